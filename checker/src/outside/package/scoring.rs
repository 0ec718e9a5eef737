//! From the results of tests to those of groups, by either version's rules.

use std::collections::HashMap;

use super::config::{Aggregation, OnReject};
use super::groups::{Case, Group, Member};
use super::yaml::Words;
use crate::outside::conditions::Worth;
use crate::report::TestReport;
use scramble_runner::Verdict;

/// The results of one submission, by test. A test that was not run counts as failed.
pub(super) struct Results<'a>(HashMap<&'a str, &'a TestReport>);

#[derive(Clone, Debug)]
pub(in crate::outside) struct Grade {
    pub group: String,
    pub verdict: Verdict,
    pub points: f64,
    /// What the package allows the group.
    pub most: Option<f64>,
}

impl<'a> Results<'a> {
    pub fn of(results: &'a [TestReport]) -> Self {
        Self(results.iter().map(|result| (result.name.as_str(), result)).collect())
    }

    fn of_case(&self, case: &Case) -> (Verdict, Option<f64>) {
        match self.0.get(&*case.test.name) {
            Some(result) => (result.verdict(), result.judgement.score),
            None => (Verdict::WrongAnswer, None),
        }
    }

    /// Every group's grade by the legacy default grader, each after those of its own groups.
    pub fn legacy_grades(&self, group: &Group, grades: &mut Vec<Grade>) -> (Verdict, f64) {
        let config = &group.config;
        let members = group.members.iter().filter(|member| !member.cases().is_empty());
        let graded = members.map(|member| match member {
            Member::Group(inner) => self.legacy_grades(inner, grades),
            Member::Case(case) => self.legacy_grade(case),
        });
        let mut parts: Vec<_> = graded.collect();
        let first_failure = parts.iter().position(|part| part.0 != Verdict::Accepted);
        if let Some(last) = first_failure.filter(|_| config.on_reject != Some(OnReject::Continue)) {
            parts.truncate(last + 1);
        }
        let flags = config.grader_flags.clone().unwrap_or_default();
        if flags.has("ignore_sample") && group.name.is_empty() {
            parts.drain(..parts.len().saturating_sub(1));
        }
        let (verdict, points) = (legacy_verdict(&flags, &parts), legacy_points(&flags, &parts));
        grades.push(Grade {
            group: group.name.clone(),
            verdict,
            points,
            most: config.highest_score(),
        });
        (verdict, points)
    }

    fn legacy_grade(&self, case: &Case) -> (Verdict, f64) {
        let (verdict, given) = self.of_case(case);
        let points = match verdict {
            Verdict::Accepted => {
                given.unwrap_or(case.config.accept_score.map_or(1.0, |points| points.0))
            }
            _ => case.config.reject_score.map_or(0.0, |points| points.0),
        };
        (verdict, points)
    }

    /// The grades of the groups of `secret`, then its own, by the rules of 2025-09.
    pub fn current_grades(&self, data: &Group) -> Vec<Grade> {
        let Some(secret) = data.subgroup("secret") else {
            return Vec::new();
        };
        let groups = scored_groups(secret);
        let mut grades: Vec<_> =
            groups.iter().map(|group| self.grade(data, group, Vec::new())).collect();
        let parts = grades.iter().map(|grade| grade.points).collect();
        grades.push(self.grade(data, secret, parts));
        grades
    }

    /// `parts` holds the points of its groups, if it has any.
    fn grade(&self, data: &Group, group: &Group, mut parts: Vec<f64>) -> Grade {
        if parts.is_empty() {
            parts.extend(group.cases().into_iter().map(|case| match self.of_case(case) {
                (Verdict::Accepted, points) => points.unwrap_or(0.0),
                _ => 0.0,
            }));
        }
        let verdict = self.verdict_of(group);
        let mut required = required_for(data, group).into_iter();
        let points = match aggregation(group) {
            _ if required.any(|other| self.verdict_of(other) != Verdict::Accepted) => 0.0,
            Aggregation::PassFail if verdict == Verdict::Accepted => maximum(group).unwrap_or(0.0),
            Aggregation::PassFail => 0.0,
            Aggregation::Sum => parts.iter().sum(),
            Aggregation::Min => parts.into_iter().reduce(f64::min).unwrap_or(0.0),
        };
        Grade { group: group.name.clone(), verdict, points, most: maximum(group) }
    }

    fn verdict_of(&self, group: &Group) -> Verdict {
        first_error(group.cases().into_iter().map(|case| self.of_case(case).0))
    }
}

fn first_error(mut verdicts: impl Iterator<Item = Verdict>) -> Verdict {
    verdicts.find(|&verdict| verdict != Verdict::Accepted).unwrap_or(Verdict::Accepted)
}

/// Of flags that conflict, the last wins.
fn last_of<'a>(flags: &'a Words, choices: &[&str]) -> Option<&'a str> {
    flags.0.iter().map(String::as_str).rfind(|flag| choices.contains(flag))
}

fn legacy_verdict(flags: &Words, parts: &[(Verdict, f64)]) -> Verdict {
    let verdicts = parts.iter().map(|part| part.0);
    let has_accepted = verdicts.clone().any(|verdict| verdict == Verdict::Accepted);
    match last_of(flags, &["worst_error", "first_error", "always_accept"]) {
        _ if has_accepted && flags.has("accept_if_any_accepted") => Verdict::Accepted,
        Some("always_accept") => Verdict::Accepted,
        Some("first_error") => first_error(verdicts),
        _ => verdicts.max().unwrap_or(Verdict::Accepted),
    }
}

fn legacy_points(flags: &Words, parts: &[(Verdict, f64)]) -> f64 {
    let points = parts.iter().map(|part| part.1);
    match last_of(flags, &["sum", "avg", "min", "max"]) {
        Some("min") => points.reduce(f64::min).unwrap_or(0.0),
        Some("max") => points.reduce(f64::max).unwrap_or(0.0),
        Some("avg") => points.sum::<f64>() / parts.len().max(1) as f64,
        _ => points.sum(),
    }
}

/// The groups that must pass for `group` to be run: those that it or `secret` names, and theirs.
fn required_for<'a>(data: &'a Group, group: &'a Group) -> Vec<&'a Group> {
    let mut required: Vec<&Group> = Vec::new();
    let mut waiting: Vec<_> = data.subgroup("secret").into_iter().chain([group]).collect();
    while let Some(asking) = waiting.pop() {
        let names = asking.config.require_pass.iter().flat_map(|names| &names.0);
        for other in names.filter_map(|name| requirable(data, name)) {
            if !required.iter().any(|known| known.name == other.name) {
                required.push(other);
                waiting.push(other);
            }
        }
    }
    required
}

/// The group that a name in `require_pass` means.
pub(super) fn requirable<'a>(data: &'a Group, name: &str) -> Option<&'a Group> {
    data.subgroup(name).or_else(|| data.subgroup("secret")?.subgroup(name))
}

/// Other folders in `secret` only organise files.
pub(super) fn scored_groups(secret: &Group) -> Vec<&Group> {
    secret.subgroups().filter(|group| group.is_configured).collect()
}

fn aggregation(group: &Group) -> Aggregation {
    let usual = if group.name == "secret" { Aggregation::Sum } else { Aggregation::PassFail };
    group.config.score_aggregation.unwrap_or(usual)
}

pub(super) fn maximum(group: &Group) -> Option<f64> {
    let usual = (group.name == "secret").then_some(100.0);
    group.config.max_score.map_or(usual, |most| most.0)
}

/// What each test of a group is worth, by the rules of 2025-09.
pub(super) fn worth_of_each(group: &Group) -> Result<Worth, String> {
    Ok(match (aggregation(group), maximum(group)) {
        (Aggregation::PassFail, None) => {
            return Err("a pass-fail group needs a max_score".to_owned());
        }
        (Aggregation::PassFail, Some(_)) => Worth::PassFail,
        (_, None) => Worth::Unbounded,
        (Aggregation::Min, Some(most)) => Worth::AtMost(most),
        (Aggregation::Sum, Some(most)) => Worth::AtMost(most / group.cases().len().max(1) as f64),
    })
}
