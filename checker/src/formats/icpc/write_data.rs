//! A legacy package's `data/`, with a `testdata.yaml` wherever a group has something to say.

use std::collections::BTreeMap;

use serde_json::Value;

use super::config::{ACCEPT_IF_ANY, IGNORE_SAMPLE, POINT_FLAGS, VERDICT_FLAGS};
use crate::fault::Fault;
use crate::formats::yaml;
use crate::problem::{
    Aggregation, Bundle, CheckerPoints, Comparison, Grading, Group, Judging, Member, Problem, Test,
    best_score, plain_name,
};

type Keys = BTreeMap<&'static str, Value>;

struct Writer<'a> {
    judge: &'a str,
    problem: &'a Problem,
    has_checker: bool,
    has_validator_flags: bool,
    /// The checker's flags, where all tests have the same.
    common_flags: Option<String>,
}

/// Gives the `validator_flags` for problem.yaml.
pub(super) fn write(
    judge: &str,
    problem: &Problem,
    has_checker: bool,
    bundle: &mut Bundle,
) -> Result<String, Fault> {
    let root = problem.tests.tree()?;
    let has_validator_flags = root.tests().iter().any(|test| !validator_flags(test).is_empty());
    let mut writer =
        Writer { judge, problem, has_checker, has_validator_flags, common_flags: None };
    let mut flags =
        root.tests().into_iter().map(|test| writer.flags(test)).collect::<Result<Vec<_>, _>>()?;
    flags.dedup();
    writer.common_flags = flags.pop().filter(|_| flags.is_empty());
    writer.group(
        "data",
        &with_sample_and_secret(&with_required_tests(root, root)),
        None,
        bundle,
    )?;
    Ok(writer.common_flags.unwrap_or_default())
}

/// The validator of an input format takes its subtask as testlib's take their group.
fn validator_flags(test: &Test) -> Vec<String> {
    let subtask = test.setup.subtask.iter().flat_map(|name| ["--group".to_owned(), name.clone()]);
    test.setup.validator_arguments.for_all.iter().cloned().chain(subtask).collect()
}

/// A legacy package has no dependencies. A group that scores its worst test can hold the tests that it needs instead.
fn with_required_tests(group: &Group, root: &Group) -> Group {
    let members = group.members.iter().map(|member| match member {
        Member::Group(inner) => Member::Group(with_required_tests(inner, root)),
        test => test.clone(),
    });
    let mut group = Group {
        name: group.name.clone(),
        grading: group.grading.clone(),
        members: members.collect(),
    };
    let worth = group.tests().first().map_or(0.0, |test| test.setup.points_if_accepted);
    if matches!(group.grading.points, Aggregation::Min | Aggregation::AllOrNothing(_)) {
        let required =
            root.required_by(&group).into_iter().flat_map(Group::tests).cloned().map(|mut test| {
                test.setup_mut().points_if_accepted = worth;
                Member::Test(test)
            });
        let required: Vec<_> = required.collect();
        group.members.splice(..0, required);
        group.grading.requires.clear();
    }
    group
}

/// A package has these two groups at the top, and needs a secret test.
fn with_sample_and_secret(root: &Group) -> Group {
    if root.group("secret").is_some()
        && root.members.iter().all(|member| matches!(member.name(), "sample" | "secret"))
    {
        let mut whole = root.clone();
        // A sample that earns points lies in its subtask, and is shown from a copy.
        for member in &mut whole.members {
            if let Member::Group(sample) = member
                && sample.name == "sample"
            {
                let mut copies = Group::of(
                    root.tests()
                        .into_iter()
                        .filter(|test| test.is_sample() && sample.members.is_empty())
                        .cloned(),
                );
                copies.change_tests(&mut |test| test.setup_mut().points_if_accepted = 0.0);
                sample.members.extend(copies.tests().into_iter().cloned().map(Member::Test));
            }
        }
        return whole;
    }
    let is_sample = |test: &&Test| test.is_sample() && test.setup.points_if_accepted == 0.0;
    let samples = root.tests().into_iter().filter(is_sample).cloned().map(Member::Test).collect();
    let mut secret = Group { name: "secret".to_owned(), ..root.clone() };
    if !root.tests().iter().all(is_sample) {
        secret.members.retain(|member| !member.tests().iter().all(is_sample));
    }
    let sample = Group { name: "sample".to_owned(), members: samples, ..Group::default() };
    Group { members: [sample, secret].map(Member::Group).into(), ..Group::default() }
}

impl Writer<'_> {
    fn is_graded(&self) -> bool {
        self.problem.is_scored() || self.problem.forgives_failures()
    }

    fn words(&self, words: &[String]) -> Result<String, Fault> {
        match words.iter().find(|word| word.is_empty() || word.contains(char::is_whitespace)) {
            Some(word) => Err(self.problem.cannot_express(
                self.judge,
                format_args!("the validator argument `{word}`, which is not one word"),
            )),
            None => Ok(words.join(" ")),
        }
    }

    fn flags(&self, test: &Test) -> Result<String, Fault> {
        let comparison = match &self.problem.judging {
            _ if self.problem.judging.programs().iter().any(|program| program.speaks_kattis()) => {
                return self.words(&test.setup.checker_arguments);
            }
            _ if self.has_checker => return Ok(String::new()),
            Judging::Compare(comparing) => comparing
                .with(&test.setup.checker_arguments)
                .map_err(|cause| Fault::unusable(&test.name, cause))?,
            _ => Comparison::default(),
        };
        self.words(&comparison.kattis_flags().unwrap_or_default())
    }

    /// `points` are those of a group that scores as a whole.
    fn keys_of_test(&self, test: &Test, points: Option<f64>) -> Result<Keys, Fault> {
        let (setup, mut keys) = (&test.setup, Keys::new());
        let unsupported = [
            (setup.limits != Default::default(), "limits"),
            (
                !setup.solution_arguments.is_empty() || !setup.files.is_empty(),
                "arguments or files for the solution",
            ),
            (!setup.validator_arguments.by_name.is_empty(), "arguments for single validators"),
        ];
        if let Some((_, what)) = unsupported.into_iter().find(|&(applies, _)| applies) {
            return Err(self.problem.cannot_express(
                self.judge,
                format_args!("the {what} that {} has of its own", test.name),
            ));
        }
        if self.common_flags.is_none() {
            keys.insert("output_validator_flags", self.flags(test)?.into());
        }
        if self.has_validator_flags {
            keys.insert("input_validator_flags", self.words(&validator_flags(test))?.into());
        }
        if self.problem.is_scored() {
            keys.extend([
                ("accept_score", points.unwrap_or(setup.points_if_accepted).into()),
                ("reject_score", setup.points_if_rejected.into()),
            ]);
        }
        Ok(keys)
    }

    /// All are written, since a key that is left out is inherited.
    fn keys_of_group(&self, group: &Group) -> Result<Keys, Fault> {
        let Grading { points, verdict, accepts_if_any, stops_at_failure, requires, .. } =
            &group.grading;
        if !self.is_graded() {
            return Ok(Keys::new());
        }
        if !requires.is_empty() {
            let what = format_args!(
                "that {} needs {} to pass; --pass-fail leaves the points out",
                group.name, requires[0]
            );
            return Err(self.problem.cannot_express(self.judge, what));
        }
        let mut flags =
            vec![POINT_FLAGS.iter().find(|flag| flag.1 == *points).map_or("min", |flag| flag.0)];
        flags.extend(VERDICT_FLAGS.iter().filter(|flag| flag.1 == *verdict).map(|flag| flag.0));
        flags.extend(accepts_if_any.then_some(ACCEPT_IF_ANY));
        flags.extend(
            group.subgroups().any(|inner| inner.grading.is_ignored).then_some(IGNORE_SAMPLE),
        );
        let mut keys = Keys::from([
            ("on_reject", if *stops_at_failure { "break" } else { "continue" }.into()),
            ("grader_flags", flags.join(" ").into()),
        ]);
        if self.problem.is_scored() {
            let can_be_negative = |test: &&Test| {
                test.setup.points_if_rejected < 0.0
                    || test.setup.checker_points == CheckerPoints::Required
            };
            let least = if group.tests().iter().any(can_be_negative) { "-inf" } else { "0" };
            keys.insert(
                "range",
                format!("{least} {}", best_score(group).unwrap_or(f64::INFINITY)).into(),
            );
        }
        Ok(keys)
    }

    fn group(
        &self,
        folder: &str,
        group: &Group,
        points: Option<f64>,
        bundle: &mut Bundle,
    ) -> Result<(), Fault> {
        let points = if let Aggregation::AllOrNothing(all) = group.grading.points {
            points.or(Some(all))
        } else {
            points
        };
        let members: Vec<_> =
            group.members.iter().filter(|member| !member.tests().is_empty()).collect();
        let mut names: Vec<_> = members
            .iter()
            .map(|member| plain_name(member.name().rsplit('/').next().unwrap_or_default()))
            .collect();
        // Judges run tests in the order of their names.
        if !names.is_sorted_by(|one, next| one < next) {
            let digits = names.len().to_string().len();
            names = names
                .iter()
                .zip(1..)
                .map(|(name, number)| format!("{number:0digits$}-{name}"))
                .collect();
        }
        let mut shared = None;
        let own_keys = |member: &&Member| match member {
            Member::Test(test) => Some(self.keys_of_test(test, points)),
            Member::Group(_) => None,
        };
        let all_keys = members.iter().filter_map(own_keys).collect::<Result<Vec<_>, _>>()?;
        for (member, name) in members.into_iter().zip(names) {
            let path = format!("{folder}/{name}");
            match member {
                Member::Group(inner) => self.group(&path, inner, points, bundle)?,
                Member::Test(test)
                    if shared.is_some() || all_keys.iter().all(|keys| *keys == all_keys[0]) =>
                {
                    shared = all_keys.first();
                    bundle.put_test(&path, "ans", test)?;
                }
                // Only a group can have keys.
                Member::Test(_) => self.group(
                    &path,
                    &Group {
                        members: vec![member.clone()],
                        grading: Grading { most: points, ..Grading::default() },
                        ..Group::default()
                    },
                    points,
                    bundle,
                )?,
            }
        }
        let mut keys = self.keys_of_group(group)?;
        keys.extend(shared.cloned().unwrap_or_default());
        if !keys.is_empty() {
            bundle.put(format!("{folder}/testdata.yaml"), yaml::print(&keys));
        }
        Ok(())
    }
}
