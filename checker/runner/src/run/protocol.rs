//! What a worker and its helper process say to each other.
//!
//! Paths travel as `OsString`, which survives names that are not UTF-8.

use std::ffi::OsString;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::excerpt::Excerpt;
use super::hidden::Hidden;
use super::layers::{Containment, Layer};
use super::{Ending, Streams};
use crate::limits::{ByteSize, Limits};

/// The first message to a helper.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Setup {
    pub layers: Vec<Layer>,
    pub purpose: Purpose,
    pub scratch: OsString,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Purpose {
    Running,
    /// Compilers must be able to set the permissions and times of what they write.
    Building,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) enum Request {
    Show(Visibility),
    /// Comes with the descriptors for standard input, output and error.
    Start(Launch),
    /// Ignored if the program has already ended.
    Stop(Ending),
}

/// What holds for every run, as canonical paths.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Visibility {
    pub(super) hidden: Hidden,
    pub allowed: Vec<OsString>,
    /// How often it has been changed.
    pub revision: usize,
}

/// What one run may read besides the system's own files.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Readable {
    pub unless_hidden: Vec<OsString>,
    pub always: Vec<OsString>,
    pub may_write: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Launch {
    pub command: Vec<OsString>,
    /// Entries of the form `NAME=value`.
    pub environment: Vec<OsString>,
    pub readable: Readable,
    /// With the runtime's own memory added.
    pub limits: Limits,
    pub stack: ByteSize,
    pub traps: Traps,
    pub streams: Streams,
    /// How much the scratch folder may hold.
    pub scratch_limit: ByteSize,
    /// In an interaction, the other side's wall limit. Only the worker sees both sides, so the
    /// helper then reports its activity, and leaves it to say when the program has idled too long.
    pub partner_wall: Option<Duration>,
}

/// The system calls that the helper steps in on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Traps {
    /// Opening a file that is not in the working folder gives the input.
    pub input_file: bool,
    /// Files in `/tmp` and `/dev/shm` are kept in the working folder.
    pub temporary_files: bool,
    /// Each process's time is read as it ends.
    pub exits: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) enum Event {
    Ready(Containment),
    NamespacesRefused,
    Activity(Activity),
    Ended(Measured),
    Overloaded,
    Failed { action: String, cause: String },
}

/// What a program is doing at one moment.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Activity {
    /// Whether it is computing, or waiting only for a core or a disk.
    pub busy: bool,
    pub cpu: Duration,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Measured {
    /// Why it was killed, or else its exit status.
    pub ending: Ending,
    pub cpu: Duration,
    pub wall: Duration,
    pub memory: ByteSize,
    pub served_input: bool,
    /// Whether the kernel refused the traps that were asked for.
    pub lacks_traps: bool,
    /// Whether `cpu` may lack the time of children that nobody waited for.
    pub lost_children: bool,
    /// Whether the kernel has killed a process for lack of memory.
    pub machine_ran_out: bool,
}

/// A report with the output that the worker gathered.
#[derive(Debug)]
pub(super) struct Finished {
    pub report: Measured,
    pub stdout: Vec<u8>,
    pub stderr: Excerpt,
}

/// The result of an interaction.
#[derive(Debug)]
pub(super) struct Exchange {
    pub solution: Finished,
    pub interactor: Finished,
    pub interactor_stalled: bool,
    pub interactor_saw_end: bool,
    /// Whether the solution did.
    pub wrote_too_much: bool,
    pub transcript: Excerpt,
}
