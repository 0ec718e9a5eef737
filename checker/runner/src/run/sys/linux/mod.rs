//! Linux. `helper`, `single` and `interaction` run in the harness; `serve` and all that it calls
//! run in the helper process; `channel` joins the two.

mod channel;
mod file_rules;
mod filter;
mod helper;
mod idle;
mod interaction;
mod isolate;
mod machine;
mod new_root;
mod processes;
mod relay;
mod ruleset;
mod serve;
mod signals;
mod single;
mod spawn;
mod traps;
mod usage;
mod watch;

use std::ffi::{CString, OsStr};
use std::fs::{self};
use std::io;
use std::os::fd::BorrowedFd;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec};

pub(in crate::run) use helper::Helper;
pub(in crate::run) use interaction::interact;
pub(in crate::run) use machine::{lift_soft_limits, shortfall};
pub(in crate::run) use serve::serve_if_asked;
pub(in crate::run) use signals::{catch_interrupts, interrupted};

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

fn c_string(text: &OsStr) -> io::Result<CString> {
    Ok(CString::new(text.as_bytes())?)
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
