//! Failures of the harness itself, which are never blamed on a program.

use std::io;

/// The harness could not carry out a run, so there is no verdict.
#[derive(Debug, thiserror::Error)]
pub enum HarnessError {
    /// Ctrl-C or SIGTERM arrived; see [`interrupt`](super::interrupt).
    #[error("interrupted")]
    Interrupted,
    #[error(
        "this system offers neither Linux's Landlock nor user namespaces, so programs could read the \
         answers and change your files; if you trust them, use --no-sandbox"
    )]
    NoFileIsolation,
    #[error(
        "running programs is supported only on Linux, macOS and the like; `diff` judges an existing output"
    )]
    Unsupported,
    #[error("the machine is too busy to give the program its CPU time; try fewer --jobs")]
    Overloaded,
    #[error("a program failed, and this machine may be the cause, so there is no verdict: {0}")]
    Shortfall(String),
    #[error("{0}")]
    Setting(String),
    #[error("could not {action}: {cause}")]
    Io { action: String, cause: io::Error },
}

/// Says what the harness was doing when an I/O error met it.
pub(crate) trait Doing<T> {
    /// `action` completes "could not ...".
    fn doing(self, action: impl std::fmt::Display) -> Result<T, HarnessError>;
}

impl<T, E: Into<io::Error>> Doing<T> for Result<T, E> {
    fn doing(self, action: impl std::fmt::Display) -> Result<T, HarnessError> {
        self.map_err(|cause| HarnessError::Io { action: action.to_string(), cause: cause.into() })
    }
}
