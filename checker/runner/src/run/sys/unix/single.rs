//! The harness's side of an ordinary run.
//!
//! Standard input and output are files in memory, so a program never waits for the harness and
//! the harness never waits for a program that does not read.

use std::fs::File;
use std::io::{self, Seek};
use std::os::fd::AsFd;
use std::os::unix::fs::FileExt;
use std::time::Duration;

#[cfg(target_os = "linux")]
use rustix::fs::{MemfdFlags, SealFlags, fcntl_add_seals, memfd_create};

use super::helper::{Helper, unexpected};
use super::interrupts::wait_unless_interrupted;
use super::relay::ErrorPipe;
use super::{is_ready, readable};
use crate::limits::ByteSize;
use crate::run::protocol::{Event, Finished, Launch, Measured, Request};
use crate::run::{Doing, HarnessError, Input, Streams};

/// Waking the harness for every line of standard error would slow the program that writes them.
const REST_BETWEEN_READS: Duration = Duration::from_millis(1);

impl Helper {
    pub fn run(&mut self, launch: &Launch, input: Input) -> Result<Finished, HarnessError> {
        let stdin = sealed_copy(input).doing(format_args!("read {input}"))?;
        let stdout = memory_file("stdout").doing("make room for the output")?;
        let mut stderr = ErrorPipe::new().doing("make a pipe")?;
        let own = (io::stdin(), io::stdout(), io::stderr());
        let streams = match launch.streams {
            Streams::Captured => [stdin.as_fd(), stdout.as_fd(), stderr.write_end()],
            Streams::Shown => [stdin.as_fd(), own.1.as_fd(), own.2.as_fd()],
            Streams::Attached => [own.0.as_fd(), own.1.as_fd(), own.2.as_fd()],
        };
        self.request(&Request::Start(launch.clone()), &streams)?;
        let report = self.await_report(&mut stderr)?;
        Ok(Finished {
            report,
            stdout: read_back(&stdout, launch.limits.output).doing("read the output")?,
            stderr: stderr.finish()?,
        })
    }

    fn await_report(&self, stderr: &mut ErrorPipe) -> Result<Measured, HarnessError> {
        loop {
            let mut watched = vec![readable(self.channel.as_fd()), readable(stderr.read_end())];
            wait_unless_interrupted(&mut watched)?;
            if is_ready(&watched[0]) {
                match self.next_event()? {
                    Event::Ended(report) => return Ok(report),
                    Event::Activity(_) => {}
                    other => return Err(unexpected(&other)),
                }
            }
            if !stderr.read_some()? {
                let rested = self.channel.has_news(REST_BETWEEN_READS);
                rested.doing("wait for the program")?;
            }
        }
    }
}

#[cfg(not(target_os = "linux"))]
fn memory_file(_: &str) -> io::Result<File> {
    tempfile::tempfile()
}

#[cfg(target_os = "linux")]
fn memory_file(name: &str) -> io::Result<File> {
    Ok(memfd_create(name, MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING)?.into())
}

/// Unlike the test file itself, a sealed copy can be reopened as `/dev/stdin` but never changed.
fn sealed_copy(input: Input) -> io::Result<File> {
    let mut file = memory_file("stdin")?;
    input.copy_to(&mut file)?;
    file.rewind()?;
    #[cfg(target_os = "linux")]
    fcntl_add_seals(
        &file,
        SealFlags::WRITE | SealFlags::SHRINK | SealFlags::GROW | SealFlags::SEAL,
    )?;
    Ok(file)
}

/// Reads at most one byte more than the limit.
fn read_back(file: &File, limit: ByteSize) -> io::Result<Vec<u8>> {
    let length = file.metadata()?.len().min(limit.bytes().saturating_add(1));
    let mut bytes = vec![0; usize::try_from(length).map_err(io::Error::other)?];
    file.read_exact_at(&mut bytes, 0)?;
    Ok(bytes)
}
