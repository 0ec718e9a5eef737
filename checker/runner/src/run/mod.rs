//! Runs programs: contained, limited and measured.
//!
//! A [`Worker`] owns a scratch folder and a small helper process, which is this same executable
//! started afresh. The helper sets up containment once, then starts and watches one program at a
//! time. It holds no test data, so none of the harness's memory is counted against a program.
#![cfg_attr(not(target_os = "linux"), allow(dead_code))]

mod access;
mod container;
mod error;
mod excerpt;
mod hidden;
mod job;
mod layers;
mod outcome;
mod protocol;
mod runner;
mod scratch;
mod stderr;
pub(crate) mod sys;
mod worker;

pub(crate) use container::{Container, SYSTEM_PATH};
pub(crate) use error::Doing;
pub use error::HarnessError;
pub(crate) use job::{Argument, SIZE_PLACEHOLDERS, Withheld};
pub use job::{Input, Job, Program, Streams};
pub use layers::{Layer, Sandbox};
pub use outcome::{Ending, Interaction, Run};
pub use runner::Runner;
pub use worker::Worker;

/// Call this first thing in `main`. It readies the process, or serves as a runner's helper and exits.
///
/// A test binary serves as a helper if it has
/// `#[test] fn scramble_helper() { serve_as_helper_if_asked() }`.
pub fn serve_as_helper_if_asked() {
    sys::serve_if_asked();
    sys::lift_soft_limits();
    // Other programs take an empty variable for an unset one.
    if std::env::temp_dir().as_os_str().is_empty() {
        let _ = tempfile::env::override_temp_dir("/tmp".as_ref());
    }
}

/// Ctrl-C and SIGTERM.
pub mod interrupt {
    /// From now on, the first signal makes running and later jobs return
    /// [`Interrupted`](super::HarnessError::Interrupted), and the second ends the process.
    pub fn install() {
        super::sys::catch_interrupts();
    }

    /// Whether a signal has arrived.
    pub fn requested() -> bool {
        super::sys::interrupted()
    }
}
