//! What a class has in common: its verdicts, its hardest tests and its mistakes.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::Badge;
use crate::report::Report;
use scramble_runner::Verdict;

const LONGEST_LIST: usize = 5;

pub(super) struct Overview<'a> {
    pub verdicts: Vec<(Badge, usize)>,
    /// Tests by how many submissions fail them, and known mistakes by how many make them.
    pub hardest: Vec<(&'a str, usize)>,
    pub mistakes: Vec<(&'a str, usize)>,
}

impl<'a> Overview<'a> {
    pub fn of(report: &'a Report) -> Self {
        let submissions = report.submissions.iter();
        let results = submissions.clone().flat_map(|submission| &submission.tests);
        let failures = results
            .filter(|test| !matches!(test.verdict(), Verdict::Accepted | Verdict::JudgeError));
        let mistakes = submissions.filter_map(|submission| submission.mistake.as_ref());
        let counts = report.verdict_counts().into_iter();
        Self {
            verdicts: counts.map(|(verdict, count)| (Badge(verdict), count)).collect(),
            hardest: commonest(failures.map(|test| test.name.as_str())),
            mistakes: commonest(mistakes.map(|mistake| mistake.explanation.as_str())),
        }
    }
}

fn commonest<'a>(names: impl Iterator<Item = &'a str>) -> Vec<(&'a str, usize)> {
    let mut counts = BTreeMap::new();
    for name in names {
        *counts.entry(name).or_default() += 1;
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts.truncate(LONGEST_LIST);
    counts
}
