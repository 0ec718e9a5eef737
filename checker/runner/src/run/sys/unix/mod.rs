//! `helper`, `single` and `interaction` run in the harness; `linux` or `posix` runs in the helper
//! process; `channel` joins the two.

mod channel;
mod helper;
mod idle;
mod interaction;
mod interrupts;
#[cfg(target_os = "linux")]
mod linux;
mod posix;
mod relay;
mod single;

use std::os::fd::{BorrowedFd, FromRawFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::ExitStatus;
use std::time::Duration;
use std::{fs, io};

use channel::Channel;
pub(in crate::run) use helper::Helper;
pub(in crate::run) use interaction::interact;
pub(in crate::run) use interrupts::{catch_interrupts, interrupted};
#[cfg(target_os = "linux")]
pub(in crate::run) use linux::{lift_soft_limits, shortfall};
use rustix::event::{PollFd, PollFlags, Timespec};

use crate::run::protocol::Event;
use crate::run::{Doing, Ending, HarnessError};

#[cfg(not(target_os = "linux"))]
pub(in crate::run) fn lift_soft_limits() {}

#[cfg(not(target_os = "linux"))]
pub(in crate::run) fn shortfall(
    _: &crate::run::Run,
    _: crate::ByteSize,
    _: &Path,
) -> Option<String> {
    None
}

pub(in crate::run) fn serve_if_asked() {
    let Some(back_end) = std::env::var_os(helper::HELPER_VARIABLE) else { return };
    // SAFETY: the harness made standard input a socket, and nothing else here uses it.
    let channel = Channel(unsafe { UnixStream::from_raw_fd(0) });
    let served = match back_end.to_str() {
        Some("posix") => posix::serve(&channel),
        #[cfg(target_os = "linux")]
        _ => linux::serve(&channel),
        #[cfg(not(target_os = "linux"))]
        _ => posix::serve(&channel),
    };
    if let Err(error) = served {
        let _ = channel.send(&failure(error), &[]);
    }
    // SAFETY: `_exit` has no preconditions; the caller's exit handlers are not this process's.
    unsafe { libc::_exit(0) }
}

fn failure(error: HarnessError) -> Event {
    let (action, cause) = match error {
        HarnessError::Overloaded => return Event::Overloaded,
        HarnessError::Io { action, cause } => (action, cause.to_string()),
        other => ("run a program".to_owned(), other.to_string()),
    };
    Event::Failed { action, cause }
}

fn ending_of(status: ExitStatus) -> Ending {
    match status.signal() {
        Some(libc::SIGXFSZ) => Ending::OutputLimit,
        Some(signal) => Ending::Signalled(signal),
        None => Ending::Exited(status.code().unwrap_or_default()),
    }
}

fn tell(channel: &Channel, event: &Event) -> Result<(), HarnessError> {
    channel.send(event, &[]).doing("reach the harness")
}

/// Whether this is a file that the user may run.
pub(crate) fn is_executable(path: &Path) -> bool {
    path.is_file() && rustix::fs::access(path, rustix::fs::Access::EXEC_OK).is_ok()
}

/// Opens a device or a pipe for writing. A pipe's reader is waited for, but not for ever.
pub fn open_stream(path: &Path) -> io::Result<fs::File> {
    use rustix::fs::{Mode, OFlags, fcntl_setfl, open};
    for _ in 0..200 {
        match open(path, OFlags::WRONLY | OFlags::NONBLOCK | OFlags::CLOEXEC, Mode::empty()) {
            Err(rustix::io::Errno::NXIO) => std::thread::sleep(Duration::from_millis(10)),
            opened => {
                return Ok(opened
                    .and_then(|file| fcntl_setfl(&file, OFlags::empty()).map(|()| file))?
                    .into());
            }
        }
    }
    Err(io::Error::other("it is a pipe that nothing reads"))
}

/// Turns the -1 of a failed C call into its error.
fn check<T: PartialEq + From<i8>>(result: T) -> io::Result<T> {
    if result == T::from(-1) {
        return Err(io::Error::last_os_error());
    }
    Ok(result)
}

fn readable(descriptor: BorrowedFd<'_>) -> PollFd<'_> {
    PollFd::from_borrowed_fd(descriptor, PollFlags::IN)
}

/// Waits until a descriptor is ready, the time is up, or a signal arrives.
fn wait(descriptors: &mut [PollFd], timeout: Option<Duration>) -> io::Result<()> {
    let timeout = timeout.and_then(|timeout| Timespec::try_from(timeout).ok());
    match rustix::event::poll(descriptors, timeout.as_ref()) {
        Ok(_) | Err(rustix::io::Errno::INTR) => Ok(()),
        Err(error) => Err(error.into()),
    }
}

fn is_ready(descriptor: &PollFd) -> bool {
    !descriptor.revents().is_empty()
}
