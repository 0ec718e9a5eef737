//! `suite`: making judge data, and writing it into a folder.

mod hand_written;
mod hunting;
mod planned;
mod puzzle;

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use scramble_runner::ByteSize;

use crate::fault::Fault;
use crate::files::Files;
use crate::files::storing::OwnedFolder;
use crate::judge::Judge;
use crate::pool::Pool;
use crate::problem::{Generator, Group, Problem, Test};
use crate::report::{Finding, WrittenSuite, group_of};
use crate::wording::counted;

/// The record of what was written, inside the folder.
const RECORD: &str = ".scramble-suite";

pub struct Suite<'a> {
    pub seed: u64,
    pub most_tests: usize,
    /// How many mutants to hunt, if any.
    pub mutants: Option<usize>,
    pub hunting_time: Duration,
    /// Told each step as it begins.
    pub observe: &'a (dyn Fn(&str) + Sync),
}

/// Answered tests, and what there is to say about them.
#[derive(Default)]
struct MadeSuite {
    tests: Vec<Test>,
    /// By group: what it holds besides tests.
    contents: BTreeMap<String, String>,
    findings: Vec<Finding>,
    closing: Vec<String>,
}

impl<'a> Suite<'a> {
    pub const MOST_TESTS: usize = 80;
    pub const HUNTING_TIME: Duration = Duration::from_secs(20);

    pub fn new(seed: u64, observe: &'a (dyn Fn(&str) + Sync)) -> Self {
        Self {
            seed,
            most_tests: Self::MOST_TESTS,
            mutants: None,
            hunting_time: Self::HUNTING_TIME,
            observe,
        }
    }

    pub fn write(
        &self,
        mut problem: Problem,
        pool: &Pool,
        folder: &Path,
    ) -> Result<WrittenSuite, Fault> {
        let hand_written = hand_written::tests(&problem, Some(folder))?;
        let MadeSuite { tests, contents, findings, closing } =
            self.make(&mut problem, pool, hand_written.clone())?;
        let mut files = Files::new();
        for test in &tests {
            // What the setter keeps in the folder stays theirs.
            let own = hand_written
                .iter()
                .find(|own| own.name == test.name && hand_written::lies_in(own, folder));
            let wanted = [
                ("in", Some(&test.input).filter(|_| own.is_none())),
                (
                    "ans",
                    test.answer.as_ref().filter(|_| own.is_none_or(|own| own.answer.is_none())),
                ),
            ];
            for (end, file) in wanted.into_iter().filter_map(|(end, file)| Some((end, file?))) {
                files.insert(
                    format!("{}.{end}", test.name),
                    file.read().map_err(|error| Fault::unusable(file, error))?.into_owned(),
                );
            }
        }
        OwnedFolder { folder, record: &folder.join(RECORD) }.write(&files)?;
        let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
        tests.iter().for_each(|test| *counts.entry(group_of(&test.name)).or_default() += 1);
        let holds = |(group, count): (&str, usize)| {
            (
                group.to_owned(),
                counted(count, "test", "tests") + contents.get(group).map_or("", String::as_str),
            )
        };
        let size = ByteSize::from_bytes(tests.iter().map(Test::size).sum());
        let title = format!(
            "{}: {} ({size}) in {}",
            problem.name,
            counted(tests.len(), "test", "tests"),
            folder.display()
        );
        Ok(WrittenSuite {
            title,
            groups: counts.into_iter().map(holds).collect(),
            findings,
            closing,
        })
    }

    /// Gives the problem fresh tests in place of all but its hand-written ones, and tells what survives them.
    pub(crate) fn renew(&self, problem: &mut Problem, pool: &Pool) -> Result<Vec<Finding>, Fault> {
        let mut made = self.make(problem, pool, hand_written::tests(problem, None)?)?;
        made.tests.sort_by(|one, other| one.name.cmp(&other.name));
        (problem.tests, problem.scoring) = (Group::of(made.tests).into(), Default::default());
        problem.apply_subtasks();
        Ok(made.findings)
    }

    fn make(
        &self,
        problem: &mut Problem,
        pool: &Pool,
        hand_written: Vec<Test>,
    ) -> Result<MadeSuite, Fault> {
        if let Some(Generator::Scrambles(puzzle)) = &problem.generator {
            (self.observe)("searching for cases");
            return puzzle::make(&**puzzle, self, &pool.warnings);
        }
        if problem.input_format.is_none() && problem.calls.is_empty() {
            return Err(problem.lacks(
                "input format",
                "describe its inputs in input.format or with --input-format",
            ));
        }
        let (groups, secret) = (
            problem.secret_groups(),
            problem.tests.tree().ok().and_then(|root| root.group("secret")),
        );
        let scored: Vec<_> =
            secret.into_iter().filter(|_| problem.is_scored()).flat_map(Group::subgroups).collect();
        if let Some(group) =
            scored.iter().find(|group| groups.iter().all(|(name, _)| *name != group.name))
        {
            return Err(problem.lacks(
                &format!("subtask for the scored group {}", group.name),
                "add a `subtask` of that name to the input format",
            ));
        }
        // Answers from an earlier run must not speak against a solution that has been mended since.
        problem.tests = Group::of(hand_written.clone()).into();
        let judge = Judge::new(problem, pool);
        judge.hide(&hand_written)?;
        // First, or an illegal input would be held against the reference.
        let own = hand_written::validated(&judge, self, hand_written, &groups)?;
        if !problem.is_interactive_or_multi_pass() && judge.reference()?.is_none() {
            return Err(problem.lacks("reference", "put a solution that builds and passes the samples into submissions/accepted, or name one with --reference"));
        }
        (self.observe)("answering the hand-written inputs");
        let own = pool.each(own.len(), |index| judge.answered(&own[index]))?;
        let planned = planned::tests(&judge, self, &groups, &own)?;
        hunting::complete(&judge, self, &groups, own, planned)
    }
}
