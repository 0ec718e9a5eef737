//! What can go wrong other than a submission. None of it is ever blamed on one.

use std::fmt::Display;
use std::path::Path;

use scramble_generator::GenerateError;

use scramble_runner::{HarnessError, interrupt};

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    /// The call, or a file that it names, cannot be used.
    #[error("{0}")]
    Unusable(String),
    #[error(transparent)]
    Jury(#[from] JuryFault),
    #[error(transparent)]
    Harness(#[from] HarnessError),
}

impl Fault {
    pub fn unusable(what: impl Display, cause: impl Display) -> Self {
        Self::Unusable(format!("{what}: {cause}"))
    }

    /// A request for cases that do not exist is the caller's fault; a budget that ran out is not.
    pub fn of_generator(problem: &str, error: GenerateError) -> Self {
        match error {
            GenerateError::Undecided(reason) => JuryPart::Program.fault(problem, reason).into(),
            impossible => Self::unusable(problem, impossible),
        }
    }

    /// An unreadable input is the jury's fault in a test set, but not where the caller names the file.
    pub fn of_users_input(self) -> Self {
        match self {
            Self::Jury(fault) if fault.part == JuryPart::Input => Self::Unusable(fault.to_string()),
            other => other,
        }
    }

    /// For `map_err`, when a result cannot be stored: a full disk, a read-only folder.
    pub fn writing(path: &Path) -> impl FnOnce(std::io::Error) -> Self {
        let action = format!("write {}", path.display());
        move |cause| HarnessError::Io { action, cause }.into()
    }
}

/// A fault in the problem's data or jury programs.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{file}: {cause}")]
pub struct JuryFault {
    pub part: JuryPart,
    pub file: String,
    pub cause: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JuryPart {
    Input,
    Answer,
    Program,
}

impl JuryPart {
    pub fn fault(self, file: impl Display, cause: impl Display) -> JuryFault {
        JuryFault { part: self, file: file.to_string(), cause: cause.to_string() }
    }
}

pub(crate) fn check_interrupt() -> Result<(), Fault> {
    if interrupt::requested() { Err(HarnessError::Interrupted.into()) } else { Ok(()) }
}
