//! Exit statuses. Scripts rely on these numbers.

use std::process::ExitCode;

use scramble_checker::fault::Fault;
use scramble_checker::report::{BuildStatus, HandIn, Results, SubmissionReport};
use scramble_runner::HarnessError;
use scramble_runner::Verdict;

/// With mixed results the highest wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Success = 0,
    /// A submission, output or data set was rejected.
    Rejected = 1,
    /// The call or an input file is unusable.
    Unusable = 2,
    /// The jury's data or programs, or the harness, failed.
    Failed = 3,
    /// As shells report Ctrl-C.
    Interrupted = 130,
}

impl Exit {
    pub fn of_fault(fault: &Fault) -> Self {
        match fault {
            Fault::Unusable(_) => Self::Unusable,
            Fault::Harness(HarnessError::Interrupted) => Self::Interrupted,
            Fault::Jury(_) | Fault::Harness(_) => Self::Failed,
        }
    }

    pub fn of_verdict(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Accepted => Self::Success,
            Verdict::JudgeError => Self::Failed,
            _ => Self::Rejected,
        }
    }

    pub fn of_results(results: &Results) -> Self {
        let of_work = |work: &HandIn| match work.submission() {
            Some(submission) if !matches!(submission.status, BuildStatus::Unusable(_)) => {
                Self::of_submission(submission)
            }
            _ => Self::Rejected,
        };
        let worst = match results {
            Results::Check(report) => report.submissions.iter().map(Self::of_submission).max(),
            Results::Grade(gradebook) => {
                gradebook.students.iter().flat_map(|student| &student.work).map(of_work).max()
            }
        };
        worst.unwrap_or(Self::Success)
    }

    pub fn of_submission(submission: &SubmissionReport) -> Self {
        match submission.status {
            BuildStatus::Unusable(_) => Self::Unusable,
            _ => submission
                .unanswered
                .iter()
                .map(|run| Self::of_verdict(run.verdict()))
                .fold(submission.verdict().map_or(Self::Failed, Self::of_verdict), Self::max),
        }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}
