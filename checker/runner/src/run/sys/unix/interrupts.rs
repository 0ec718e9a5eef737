//! Ctrl-C in the harness.

use std::io;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, OnceLock};

use rustix::event::PollFd;
use signal_hook::flag;
use signal_hook::low_level::pipe;

use super::{readable, wait};
use crate::run::{Doing, HarnessError};

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
/// Readable for good once a signal has come, which wakes every waiting worker.
static ALARM: OnceLock<Option<UnixStream>> = OnceLock::new();

pub(in crate::run) fn catch_interrupts() {
    let register = || -> io::Result<UnixStream> {
        let (alarm, trigger) = UnixStream::pair()?;
        for signal in [libc::SIGINT, libc::SIGTERM] {
            flag::register_conditional_shutdown(signal, 128 + signal, INTERRUPTED.clone())?;
            flag::register(signal, INTERRUPTED.clone())?;
            pipe::register(signal, trigger.try_clone()?)?;
        }
        Ok(alarm)
    };
    // If this fails the default reaction stays, and the helpers still clear up.
    ALARM.get_or_init(|| register().ok());
}

pub(in crate::run) fn interrupted() -> bool {
    INTERRUPTED.load(Ordering::SeqCst)
}

/// Waits until one of the descriptors is ready. One more is added at the end of the list.
pub(super) fn wait_unless_interrupted(watched: &mut Vec<PollFd>) -> Result<(), HarnessError> {
    watched.extend(ALARM.get().into_iter().flatten().map(|alarm| readable(alarm.as_fd())));
    wait(watched, None).doing("wait for the program")?;
    if interrupted() {
        return Err(HarnessError::Interrupted);
    }
    Ok(())
}
