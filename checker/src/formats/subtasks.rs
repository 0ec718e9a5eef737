//! Judges that have a flat list of subtasks, whose points add up.

use crate::fault::Fault;
use crate::problem::{
    Aggregation, CheckerPoints, Comparing, Comparison, GivenLimits, Grading, Group, Judging,
    Member, Problem, Scoring, Test,
};
use crate::report::group_of;

pub(super) const FULL_MARKS: f64 = 100.0;

#[derive(Default)]
pub(super) struct Subtask {
    pub id: usize,
    /// `Sum`, `Min` or `Max`.
    pub points: Aggregation,
    /// The ids of those that must pass.
    pub requires: Vec<usize>,
    /// Each with its points.
    pub tests: Vec<(Test, f64)>,
}

impl Subtask {
    pub fn most(&self) -> f64 {
        let points = self.tests.iter().map(|&(_, points)| points);
        match self.points {
            Aggregation::Min => points.reduce(f64::min).unwrap_or(0.0),
            Aggregation::Max => points.fold(0.0, f64::max),
            _ => points.sum(),
        }
    }
}

/// Those without points of their own share the rest of `total` in whole points, and the last take what is over.
pub(super) fn share_out(total: f64, stated: &[Option<f64>]) -> Vec<f64> {
    let mut points_left = (total - stated.iter().flatten().sum::<f64>()).max(0.0);
    let mut takers = stated.iter().filter(|points| points.is_none()).count() as f64;
    let mut share = || {
        let share = (points_left / takers).floor();
        (points_left, takers) = (points_left - share, takers - 1.0);
        share
    };
    stated.iter().map(|points| points.unwrap_or_else(&mut share)).collect()
}

/// Gives the problem these tests, with the widest of their limits, and the usual comparison.
pub(super) fn read(subtasks: Vec<Subtask>, problem: &mut Problem) {
    let limits =
        || subtasks.iter().flat_map(|subtask| &subtask.tests).map(|(test, _)| test.setup.limits);
    let widest = GivenLimits {
        time: limits().filter_map(|own| own.time).max(),
        memory: limits().filter_map(|own| own.memory).max(),
        output: None,
    };
    let (name, is_alone) = (|id| format!("subtask{id}"), subtasks.len() == 1);
    let groups = subtasks.into_iter().map(|Subtask { id, points, requires, tests }| {
        let tests = tests.into_iter().map(|(mut test, points)| {
            if !is_alone {
                test.name = format!("{}/{}", name(id), test.name);
            }
            let setup = test.setup_mut();
            (setup.points_if_accepted, setup.checker_points) = (points, CheckerPoints::Bounded);
            setup.limits =
                if setup.limits == widest { GivenLimits::default() } else { setup.limits };
            Member::Test(test)
        });
        let grading = Grading {
            points,
            requires: requires.into_iter().map(name).collect(),
            ..Grading::default()
        };
        Group {
            name: if is_alone { String::new() } else { name(id) },
            grading,
            members: tests.collect(),
        }
    });
    let mut groups: Vec<_> = groups.collect();
    problem.tests = if is_alone {
        groups.remove(0)
    } else {
        Group { members: groups.into_iter().map(Member::Group).collect(), ..Group::default() }
    }
    .into();
    (problem.limits, problem.scoring) = (widest, Scoring::Maximised);
    problem.judging =
        Judging::Compare(Comparing { own: Comparison::of_lines(), ..Comparing::default() });
}

/// The problem's tests as subtasks, numbered from 0.
pub(super) fn of(problem: &Problem, judge: &str) -> Result<Vec<Subtask>, Fault> {
    let root = problem.tests.tree()?;
    if let Some(test) = root
        .tests()
        .iter()
        .find(|test| !test.setup.solution_arguments.is_empty() || !test.setup.files.is_empty())
    {
        return Err(problem.cannot_express(
            judge,
            format_args!("the arguments or files that {} gives a solution", test.name),
        ));
    }
    if !problem.building.graders.is_empty() || problem.most_passes.is_some() {
        return Err(
            problem.cannot_express(judge, "a grader, an `include` folder or several passes")
        );
    }
    let refuse = |what: String| {
        problem.cannot_express(judge, format_args!("{what}; --pass-fail leaves that out"))
    };
    let mut subtasks = match problem.scoring {
        Scoring::Minimised => return Err(refuse("a score that is minimised".to_owned())),
        Scoring::Maximised => of_scored(root).map_err(refuse)?,
        _ if problem.forgives_failures() => {
            return Err(refuse("grader flags that forgive a failed test".to_owned()));
        }
        _ => by_folder(root),
    };
    (0..).zip(&mut subtasks).for_each(|(id, subtask)| subtask.id = id);
    Ok(subtasks)
}

/// Samples come first and earn nothing, and the other tests share the points evenly.
fn by_folder(root: &Group) -> Vec<Subtask> {
    let mut tests = root.tests();
    tests.sort_by_key(|test| !test.is_sample());
    let has_secret = tests.iter().any(|test| !test.is_sample());
    let stated: Vec<_> =
        tests.iter().map(|test| (has_secret && test.is_sample()).then_some(0.0)).collect();
    let tests: Vec<_> = tests.into_iter().cloned().zip(share_out(FULL_MARKS, &stated)).collect();
    let folders = tests.chunk_by(|(one, _), (next, _)| {
        group_of(&one.name) == group_of(&next.name) && one.is_sample() == next.is_sample()
    });
    folders.map(|tests| Subtask { tests: tests.to_vec(), ..Subtask::default() }).collect()
}

/// The error says what cannot be expressed.
fn of_scored(root: &Group) -> Result<Vec<Subtask>, String> {
    let mut found = Vec::new();
    collect(root, &mut found)?;
    let names: Vec<_> = found.iter().map(|(group, _)| &group.name).collect();
    let ids_in = |name: &String| {
        let within =
            (0..).zip(&names).filter(|(_, own)| format!("{own}/").starts_with(&format!("{name}/")));
        within.map(|(id, _)| id).collect::<Vec<_>>()
    };
    let requires: Vec<_> = found
        .iter()
        .map(|(group, _)| group.grading.requires.iter().flat_map(ids_in).collect())
        .collect();
    Ok(found
        .into_iter()
        .zip(requires)
        .map(|((_, subtask), requires)| Subtask { requires, ..subtask })
        .collect())
}

/// The subtasks whose points add up to the group's, each with the group that it comes from.
fn collect<'a>(group: &'a Group, found: &mut Vec<(&'a Group, Subtask)>) -> Result<(), String> {
    let (grading, tests) = (&group.grading, group.tests());
    if tests.iter().any(|test| {
        test.setup.checker_points == CheckerPoints::Required || test.setup.points_if_rejected != 0.0
    }) {
        return Err("points that the checker sets, or points for a rejected output".to_owned());
    }
    let subtask = |points, tests: Vec<&Test>, each: Option<f64>| {
        let tests = tests
            .into_iter()
            .map(|test| (test.clone(), each.unwrap_or(test.setup.points_if_accepted)));
        (group, Subtask { points, tests: tests.collect(), ..Subtask::default() })
    };
    let is_worthless = grading.is_ignored || grading.points == Aggregation::AllOrNothing(0.0);
    let counted = group.members.iter().filter(|member| !member.tests().is_empty());
    let goes_on = !grading.stops_at_failure || counted.count() == 1;
    let is_uniform = group.groups().iter().all(|inner| inner.grading.points == grading.points);
    match grading.points {
        _ if tests.is_empty() => {}
        Aggregation::AllOrNothing(all) if !is_worthless => {
            found.push(subtask(Aggregation::Min, tests, Some(all)))
        }
        _ if is_worthless || tests.iter().all(|test| test.setup.points_if_accepted == 0.0) => {
            found.push(subtask(Aggregation::Sum, tests, Some(0.0)))
        }
        Aggregation::Min if is_uniform => found.push(subtask(Aggregation::Min, tests, None)),
        Aggregation::Max if is_uniform && goes_on => {
            found.push(subtask(Aggregation::Max, tests, None))
        }
        Aggregation::Sum if goes_on => {
            for members in group
                .members
                .chunk_by(|one, next| matches!((one, next), (Member::Test(_), Member::Test(_))))
            {
                match members {
                    [Member::Group(inner)] => collect(inner, found)?,
                    _ => found.push(subtask(
                        Aggregation::Sum,
                        members.iter().flat_map(Member::tests).collect(),
                        None,
                    )),
                }
            }
        }
        _ => {
            return Err(format!(
                "how data/{} is scored, since a subtask there is the plain sum, minimum or maximum of its tests",
                group.name
            ));
        }
    }
    Ok(())
}
