//! One submission: its figures, and its failures in full.

use askama::Template;
use scramble_solver::drawing::Tint;

use super::Badge;
use super::gauge::Gauge;
use crate::report::Side;
use crate::report::{Block, BuildStatus, Detail, Report, SubmissionReport, Tally, TestReport};
use crate::view::SizeBudget;
use scramble_runner::Limits;

pub(super) struct Card<'a> {
    /// From 1. Anchors are made of numbers, never of names.
    pub number: usize,
    pub submission: &'a SubmissionReport,
    pub badge: Badge,
    /// `None` if it did not run.
    pub tally: Option<Tally>,
    pub compiler_message: Option<Block>,
    /// For each result, the markup that explains it, if it is a failure and there was room.
    pub explanations: Vec<Option<String>>,
    limits: &'a Limits,
}

#[derive(Template)]
#[template(path = "report/failure.html")]
struct Explanation<'a> {
    anchor: String,
    test: &'a TestReport,
    detail: &'a Detail,
    is_open: bool,
}

impl<'a> Card<'a> {
    pub fn of(report: &'a Report, number: usize, submission: &'a SubmissionReport) -> Self {
        let mut card = Self {
            number,
            submission,
            badge: Badge(submission.verdict()),
            tally: (submission.status == BuildStatus::Ran).then(|| submission.tally()),
            compiler_message: submission.compiler_message(),
            explanations: Vec::new(),
            limits: &report.limits,
        };
        let mut budget = SizeBudget::of(report, submission);
        card.explanations =
            (0..submission.tests.len()).map(|index| card.explain(index, &mut budget)).collect();
        card
    }

    fn explain(&self, index: usize, budget: &mut SizeBudget) -> Option<String> {
        let test = &self.submission.tests[index];
        if test.judgement.is_accepted() {
            return None;
        }
        let no_detail = Detail::default();
        let explanation = Explanation {
            anchor: self.anchor(index),
            test,
            detail: test.detail().unwrap_or(&no_detail),
            is_open: budget.is_decisive(test),
        };
        budget.take(test, || explanation.to_string())
    }

    fn anchor(&self, index: usize) -> String {
        format!("s{}-t{}", self.number, index + 1)
    }

    /// Where the result at this index is explained.
    pub fn link(&self, &index: &usize) -> Option<String> {
        self.explanations.get(index)?.as_ref().map(|_| self.anchor(index))
    }

    /// How many failures there was no room to explain.
    pub fn unexplained(&self) -> usize {
        let failed = self.tally.map_or(0, |tally| tally.run - tally.passed);
        failed - self.explanations.iter().flatten().count()
    }

    pub fn time_of(&self, test: &TestReport) -> Gauge {
        Gauge::time(test.cpu, self.limits)
    }

    pub fn worst_usage(&self, tally: &Tally) -> [Gauge; 2] {
        [Gauge::time(tally.worst_cpu, self.limits), Gauge::memory(tally.worst_memory, self.limits)]
    }
}

impl Explanation<'_> {
    fn badge(&self) -> Badge {
        Badge(Some(self.test.verdict()))
    }

    fn message(&self) -> Option<&str> {
        self.test.judgement.message_to_show()
    }
}

fn class_of_tint(tint: &Tint) -> Option<String> {
    match tint {
        Tint::Plain => None,
        Tint::Faint => Some("faint".to_owned()),
        Tint::Strong => Some("strong".to_owned()),
        Tint::Tile(colour) => Some(format!("c{}", colour % Tint::PALETTE_SIZE)),
    }
}

fn class_of_side(side: &Side) -> &'static str {
    match side {
        Side::Both => "both",
        Side::Expected => "expected",
        Side::Got => "got",
    }
}
