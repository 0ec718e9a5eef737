//! Building and running a package's own submissions.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::OutsideProblem;
use super::package::Example;
use crate::fault::Fault;
use crate::problem::{Entry, Judgement, Test};
use crate::report::{SubmissionReport, TestReport};
use crate::submission::{Submission, Terms};
use crate::workshop::{Station, Workshop};
use scramble_runner::Limits;
use scramble_runner::Program;
use scramble_runner::Source;
use scramble_runner::Verdict;

/// What a submission that should pass is given while there is no time limit yet.
pub(super) const GENEROUS_TIME: Duration = Duration::from_secs(30);

/// One of the package's submissions, and what came of it so far.
pub(super) struct Tried<'a> {
    pub example: &'a Example,
    pub report: SubmissionReport,
    /// `None` if the report says why it was not built.
    pub program: Option<Program>,
}

/// One program's runs on some tests.
pub(super) struct Series<'a> {
    pub program: &'a Program,
    pub tests: Vec<&'a Test>,
    pub limits: Limits,
    /// Skip the rest after a run that is too slow, since each would take as long.
    pub stop_when_slow: bool,
}

impl OutsideProblem {
    pub(super) fn build_example<'a>(
        &self,
        example: &'a Example,
        station: &mut Station,
    ) -> Result<Tried<'a>, Fault> {
        let submission =
            Submission { name: example.name.clone(), source: Source::Path(example.path.clone()) };
        let (report, contender) = submission.build(self, &Terms::default(), station)?;
        Ok(Tried { example, report, program: contender.map(|contender| contender.program) })
    }

    pub(super) fn run_series(
        &self,
        series: &Series,
        workshop: &Workshop,
    ) -> Result<Vec<TestReport>, Fault> {
        let entry = Entry { program: series.program, limits: series.limits, file_io: None };
        let was_slow = AtomicBool::new(false);
        let results = workshop.each(series.tests.len(), |station, index| {
            if series.stop_when_slow && was_slow.load(Ordering::Relaxed) {
                return Ok(None);
            }
            let test = series.tests[index];
            let trial = workshop.beside_others(|| self.trial(test, station));
            let result = match trial.and_then(|trial| entry.attempt_fairly(&trial, station)) {
                Ok(attempt) => TestReport::of(&test.name, &attempt),
                Err(Fault::Jury(fault)) => TestReport::without_run(
                    &test.name,
                    Judgement::new(Verdict::JudgeError, fault.to_string()),
                ),
                Err(fault) => return Err(fault),
            };
            was_slow.fetch_or(result.verdict() == Verdict::TimeLimitExceeded, Ordering::Relaxed);
            Ok(Some(result))
        })?;
        Ok(results.into_iter().flatten().collect())
    }
}
