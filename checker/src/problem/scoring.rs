//! From the results of tests to the verdicts and points of groups.

use std::collections::HashMap;

use scramble_runner::Verdict;

use super::{Aggregation, CheckerPoints, Group, Member, Problem, Test, VerdictRule};
use crate::report::{Score, TestReport};

/// The tolerance for comparing points, which are sums of rounded fractions.
pub(crate) const SLACK: f64 = 1e-6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scoring {
    /// There is a score only if the checker gives points, and then it is their sum.
    #[default]
    Unsaid,
    PassFail,
    /// By the groups.
    Maximised,
    Minimised,
}

#[derive(Clone, Debug)]
pub(crate) struct Grade {
    pub group: String,
    pub verdict: Verdict,
    pub points: f64,
    /// What the problem allows the group.
    pub most: Option<f64>,
}

/// `result_of` gives a test's verdict, and the points that a checker gave it.
struct Scorer<'a, Results> {
    root: &'a Group,
    result_of: Results,
}

impl<Results: Fn(&Test) -> (Verdict, Option<f64>)> Scorer<'_, Results> {
    /// Each group's grade, after those of the groups in it.
    fn grades(&self) -> Vec<Grade> {
        let mut grades = Vec::new();
        self.grade(self.root, &mut grades);
        grades
    }

    fn grade(&self, group: &Group, grades: &mut Vec<Grade>) -> (Verdict, f64) {
        let grading = &group.grading;
        let members = group.members.iter().filter(|member| !member.tests().is_empty());
        let graded = members.map(|member| match member {
            Member::Group(inner) => (self.grade(inner, grades), inner.grading.is_ignored),
            Member::Test(test) => (self.grade_test(test), false),
        });
        let mut parts: Vec<_> = graded.collect();
        let first_failure =
            parts.iter().position(|((verdict, _), _)| *verdict != Verdict::Accepted);
        if let Some(last) = first_failure.filter(|_| grading.stops_at_failure) {
            parts.truncate(last + 1);
        }
        if parts.iter().any(|&(_, is_ignored)| !is_ignored) {
            parts.retain(|&(_, is_ignored)| !is_ignored);
        }
        let (verdicts, points): (Vec<_>, Vec<_>) = parts.into_iter().map(|(part, _)| part).unzip();
        let mut failures = verdicts.iter().copied().filter(|&verdict| verdict != Verdict::Accepted);
        let failure = match grading.verdict {
            _ if grading.accepts_if_any && verdicts.contains(&Verdict::Accepted) => None,
            VerdictRule::AlwaysAccepted => None,
            VerdictRule::FirstFailure => failures.next(),
            VerdictRule::WorstFailure => failures.max(),
        };
        let (count, points) = (points.len().max(1) as f64, points.into_iter());
        let points = match grading.points {
            _ if !self.meets_requirements(group) => 0.0,
            Aggregation::Sum => points.sum(),
            Aggregation::Average => points.sum::<f64>() / count,
            Aggregation::Min => points.reduce(f64::min).unwrap_or(0.0),
            Aggregation::Max => points.reduce(f64::max).unwrap_or(0.0),
            Aggregation::AllOrNothing(all) => failure.map_or(all, |_| 0.0),
        };
        let verdict = failure.unwrap_or(Verdict::Accepted);
        grades.push(Grade { group: group.name.clone(), verdict, points, most: grading.most });
        (verdict, points)
    }

    fn grade_test(&self, test: &Test) -> (Verdict, f64) {
        let (verdict, given) = (self.result_of)(test);
        let usual = if verdict == Verdict::Accepted {
            test.setup.points_if_accepted
        } else {
            test.setup.points_if_rejected
        };
        (verdict, given.unwrap_or(usual))
    }

    fn meets_requirements(&self, group: &Group) -> bool {
        let mut tests = self.root.required_by(group).into_iter().flat_map(Group::tests);
        tests.all(|test| (self.result_of)(test).0 == Verdict::Accepted)
    }
}

impl Problem {
    pub(crate) fn is_scored(&self) -> bool {
        matches!(self.scoring, Scoring::Maximised | Scoring::Minimised)
    }

    /// Each group's grade, and last that of the whole. A test that was not run counts as failed.
    pub(crate) fn grades(&self, results: &[TestReport]) -> Vec<Grade> {
        let results: HashMap<_, _> = results.iter().map(|result| (&result.name, result)).collect();
        let result_of = |test: &Test| {
            let result = results.get(&test.name);
            result.map_or((Verdict::WrongAnswer, None), |result| {
                (result.verdict(), result.judgement.score)
            })
        };
        self.tests.if_read().map(|root| Scorer { root, result_of }.grades()).unwrap_or_default()
    }

    /// The tree, if these are the results of all its tests.
    fn tree_of(&self, results: &[TestReport]) -> Option<&Group> {
        let is_whole = |root: &&Group| {
            root.tests().iter().map(|test| &test.name).eq(results.iter().map(|result| &result.name))
        };
        self.tests.if_read().filter(is_whole)
    }

    /// `None` where the problem has no points, or the results are not of all its tests.
    pub(crate) fn score(&self, results: &[TestReport]) -> Option<Score> {
        if self.scoring == Scoring::Unsaid {
            return sum_of_points(results);
        }
        let root = self.tree_of(results).filter(|_| self.is_scored())?;
        let grades = self.grades(results);
        let subtasks: Vec<_> =
            root.group("secret").unwrap_or(root).subgroups().map(|group| &group.name).collect();
        let subtasks = grades.iter().filter(|grade| subtasks.contains(&&grade.group));
        Some(Score {
            points: grades.last()?.points,
            maximum: best_score(root).filter(|_| self.scoring == Scoring::Maximised),
            groups: subtasks.map(|grade| (grade.group.clone(), grade.points)).collect(),
        })
    }

    /// In words, a group's score that is above what the problem allows.
    pub(crate) fn excess(&self, grades: &[Grade]) -> Option<String> {
        grades.iter().filter(|_| self.is_scored()).find_map(
            |Grade { group, points, most, .. }| {
                let most = most.filter(|most| *points > most + SLACK)?;
                Some(format!("a score in data/{group} is above the {most} that the package allows"))
            },
        )
    }

    /// Whether a submission can be accepted although it fails some tests.
    pub(crate) fn forgives_failures(&self) -> bool {
        let forgives = |group: &&Group| {
            let grading = &group.grading;
            grading.accepts_if_any
                || grading.is_ignored
                || grading.verdict == VerdictRule::AlwaysAccepted
        };
        self.tests.if_read().is_some_and(|root| root.groups().iter().any(forgives))
    }

    /// Whether nothing after a failed test can change the outcome.
    pub(crate) fn ends_at_first_failure(&self) -> bool {
        let stops = |root: &Group| root.groups().iter().all(|group| group.grading.stops_at_failure);
        !self.is_scored() && !self.forgives_failures() && self.tests.if_read().is_some_and(stops)
    }

    /// Whether the groups accept these results of all its tests, and withhold no points.
    pub(crate) fn forgives(&self, results: &[TestReport]) -> bool {
        let is_best = |score: Score| score.maximum.is_some_and(|most| score.points >= most - SLACK);
        self.forgives_failures()
            && self.tree_of(results).is_some()
            && results.iter().all(|result| result.verdict() != Verdict::JudgeError)
            && self.grades(results).last().is_some_and(|whole| whole.verdict == Verdict::Accepted)
            && (!self.is_scored() || self.score(results).is_some_and(is_best))
    }
}

pub(crate) fn best_score(root: &Group) -> Option<f64> {
    root.grading.most.or_else(|| {
        let is_open =
            root.tests().iter().any(|test| test.setup.checker_points == CheckerPoints::Required);
        let all_passed = Scorer { root, result_of: |_: &Test| (Verdict::Accepted, None) };
        Some(all_passed.grades().last()?.points).filter(|_| !is_open)
    })
}

/// A testlib checker's points, unless it accepted some test without saying what that is worth.
fn sum_of_points(results: &[TestReport]) -> Option<Score> {
    let judgements = || results.iter().map(|result| &result.judgement);
    judgements().find_map(|judgement| judgement.score)?;
    let points =
        judgements().map(|judgement| judgement.score.or((!judgement.is_accepted()).then_some(0.0)));
    Some(Score { points: points.sum::<Option<f64>>()?, maximum: None, groups: Vec::new() })
}
