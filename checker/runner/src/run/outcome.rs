//! How a run ended, what it used, and what that means as a verdict.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Program, stderr};
use crate::limits::{ByteSize, Limits, Seconds};
use crate::verdict::Verdict;

/// The most processes that a program may have at once.
pub(super) const MOST_PROCESSES: usize = 64;
/// The most threads that a program may have at once, over all its processes.
pub(super) const MOST_THREADS: usize = 512;

/// How a run ended. A limit that was passed wins over the exit code or signal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Exited(i32),
    Signalled(i32),
    CpuLimit,
    WallLimit,
    MemoryLimit,
    OutputLimit,
    TooManyProcesses,
    /// Stopped by the harness through no fault of its own: its interactor had given up on it.
    Stopped,
}

/// The result of one run.
#[derive(Clone, Debug)]
pub struct Run {
    pub ending: Ending,
    /// User plus system time of the program and all that it started.
    pub cpu: Duration,
    pub wall: Duration,
    /// Peak resident memory.
    pub memory: ByteSize,
    /// Standard output, cut off at the output limit. Empty in an interaction.
    pub stdout: Vec<u8>,
    /// The start and the end of standard error, with a line saying how much was left out.
    pub stderr: String,
    /// Those of [`Job::collect`](super::Job::collect) that exist as regular files. With
    /// [`Job::serves_input`](super::Job::serves_input), or if it printed nothing, all that it made.
    pub files: BTreeMap<PathBuf, Vec<u8>>,
    pub is_interactive: bool,
    /// Whether it read its input from a file that was served to it.
    pub opened_input: bool,
    /// Whether its runtime says that memory was refused. After a thread's death it may still exit with 0.
    pub lacked_memory: bool,
    pub limits: Limits,
}

impl Run {
    pub(super) fn limit_passed(&self, program: &Program, wrote_too_much: bool) -> Option<Ending> {
        if self.memory > self.limits.memory + program.runtime_memory {
            Some(Ending::MemoryLimit)
        } else if self.cpu > self.limits.time {
            Some(Ending::CpuLimit)
        } else if wrote_too_much {
            Some(Ending::OutputLimit)
        } else {
            self.was_refused_memory(program).then_some(Ending::MemoryLimit)
        }
    }

    /// A program can print anything, so its words may only relabel a run that failed anyway.
    fn was_refused_memory(&self, program: &Program) -> bool {
        if matches!(self.ending, Ending::Exited(0) | Ending::Stopped) {
            return false;
        }
        // Static data that the machine cannot map kills a program before it touches any.
        let too_large_to_load = self.ending == Ending::Signalled(SEGMENTATION_FAULT)
            && program.static_memory > self.limits.memory;
        too_large_to_load || self.lacked_memory
    }

    /// The exit code, if the program ended by itself and within its limits.
    pub fn exit_code(&self) -> Option<i32> {
        match self.ending {
            Ending::Exited(code) => Some(code),
            _ => None,
        }
    }

    /// The content of a collected file.
    pub fn file(&self, name: impl AsRef<Path>) -> Option<&[u8]> {
        self.files.get(name.as_ref()).map(Vec::as_slice)
    }

    /// The verdict and its reason in words, unless it is now for the output to decide.
    pub fn failure(&self) -> Option<(Verdict, String)> {
        Some(match self.ending {
            Ending::Exited(0) | Ending::Stopped => return None,
            Ending::Exited(code) => {
                let finding = stderr::sanitizer_finding(&self.stderr);
                (Verdict::RunTimeError, finding.unwrap_or(format!("exited with code {code}")))
            }
            Ending::Signalled(signal) => {
                (Verdict::RunTimeError, format!("killed by {}", describe_signal(signal)))
            }
            Ending::TooManyProcesses => (
                Verdict::RunTimeError,
                format!("started more than {MOST_PROCESSES} processes or {MOST_THREADS} threads"),
            ),
            Ending::CpuLimit => {
                let limit = Seconds(self.limits.time);
                let reason = format!("over the limit of {limit}: {}", self.clocks());
                (Verdict::TimeLimitExceeded, reason)
            }
            Ending::WallLimit => (Verdict::TimeLimitExceeded, format!("idle: {}", self.clocks())),
            Ending::MemoryLimit => (Verdict::MemoryLimitExceeded, self.memory_reason()),
            Ending::OutputLimit => {
                (Verdict::OutputLimitExceeded, format!("wrote more than {}", self.limits.output))
            }
        })
    }

    /// Whether this failed on time by so little that it is worth running again alone.
    pub fn narrowly_failed_on_time(&self) -> bool {
        match self.ending {
            Ending::CpuLimit => self.cpu < cpu_cutoff(&self.limits),
            // A program that mostly computed was probably held up, where one that slept was not.
            Ending::WallLimit => self.cpu > self.limits.time / 2,
            _ => false,
        }
    }

    fn clocks(&self) -> String {
        let (cpu, wall) = (self.cpu.as_secs_f64(), self.wall.as_secs_f64());
        format!("{cpu:.2} s CPU in {wall:.1} s")
    }

    pub fn memory_reason(&self) -> String {
        let limit = self.limits.memory;
        if self.memory > limit {
            format!("over the limit of {limit}: reached {}", self.memory)
        } else {
            format!("asked for more memory than the limit of {limit}")
        }
    }
}

/// The CPU time at which a program is stopped: past the limit, so that a near miss shows as one.
pub(super) fn cpu_cutoff(limits: &Limits) -> Duration {
    let margin = (limits.time / 4).max(Duration::from_millis(50));
    limits.time.saturating_add(margin)
}

/// The result of [`Worker::interact`](super::Worker::interact).
#[derive(Clone, Debug)]
pub struct Interaction {
    pub solution: Run,
    pub interactor: Run,
    /// Whether the interactor met the end of the solution's output. If not, it decided before
    /// EOF, so a later crash of the solution did not cause its verdict.
    pub interactor_saw_end: bool,
    /// Whether the solution idled to its limit while the interactor was not listening.
    pub interactor_stalled: bool,
    /// The start and the end of the exchange. As in ICPC samples, `<` begins a line from the
    /// interactor and `>` a line from the solution.
    pub transcript: String,
}

/// The same number on every system.
const SEGMENTATION_FAULT: i32 = 11;

#[cfg(not(unix))]
fn describe_signal(signal: i32) -> String {
    format!("signal {signal}")
}

#[cfg(unix)]
fn describe_signal(signal: i32) -> String {
    let words = match signal {
        libc::SIGSEGV => "SIGSEGV (invalid memory access)",
        libc::SIGABRT => "SIGABRT (aborted, as by a failed assertion or an uncaught exception)",
        libc::SIGFPE => "SIGFPE (arithmetic error, such as division by zero)",
        libc::SIGILL => "SIGILL (illegal instruction, as after a missing return)",
        libc::SIGBUS => "SIGBUS (misaligned or unbacked memory access)",
        libc::SIGTRAP => "SIGTRAP (a trap or breakpoint)",
        libc::SIGSYS => "SIGSYS (a system call for another architecture)",
        libc::SIGPIPE => "SIGPIPE (wrote to a closed pipe)",
        libc::SIGKILL => "SIGKILL (killed outright)",
        libc::SIGALRM => "SIGALRM (its own timer)",
        libc::SIGTERM => "SIGTERM (asked to end)",
        libc::SIGINT => "SIGINT (interrupted)",
        _ => return format!("signal {signal}"),
    };
    words.to_owned()
}
