//! Renderings of a report.

pub mod csv;
mod form;
pub mod html;
pub mod json;
pub mod junit;
pub mod terminal;

pub use form::Form;

use crate::report::{Report, SubmissionReport, TestReport};

/// How many bytes of explanations a file holds, however many tests failed.
const MOST_EXPLANATION_BYTES: usize = 3 << 20;

/// One failing submission's equal share of those bytes.
struct SizeBudget<'a> {
    bytes_left: usize,
    decisive: Option<&'a TestReport>,
}

impl<'a> SizeBudget<'a> {
    fn of(report: &Report, submission: &'a SubmissionReport) -> Self {
        let failing = report.submissions.iter().filter_map(SubmissionReport::decisive_failure);
        Self {
            bytes_left: MOST_EXPLANATION_BYTES / failing.count().max(1),
            decisive: submission.decisive_failure(),
        }
    }

    fn is_decisive(&self, test: &TestReport) -> bool {
        self.decisive.is_some_and(|decisive| std::ptr::eq(decisive, test))
    }

    /// The explanation, while there is room; the failure that decides the verdict always has it.
    fn take(&mut self, test: &TestReport, explain: impl FnOnce() -> String) -> Option<String> {
        let explanation = (self.bytes_left > 0 || self.is_decisive(test)).then(explain)?;
        self.bytes_left = self.bytes_left.saturating_sub(explanation.len());
        Some(explanation)
    }
}
