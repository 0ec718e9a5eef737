//! Signals: Ctrl-C in the harness, children's ends in the helper, and names for people.

use std::os::fd::{AsFd, FromRawFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, OnceLock};
use std::{io, mem, ptr};

use rustix::event::PollFd;
use signal_hook::flag;
use signal_hook::low_level::pipe;

use super::{check, readable, wait};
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

/// Blocks every signal, and undoes any ignoring of one, which programs would inherit.
pub(super) fn block_all() {
    // SAFETY: a zeroed set is valid, and every pointer is to a live local or null. Blocked
    // signals are not delivered, so their default actions cannot end this process.
    unsafe {
        let mut all = mem::zeroed();
        libc::sigfillset(&mut all);
        libc::sigprocmask(libc::SIG_SETMASK, &all, ptr::null_mut());
        for signal in 1..=libc::SIGRTMAX() {
            libc::signal(signal, libc::SIG_DFL);
        }
    }
}

pub(super) fn unblock_all() {
    // SAFETY: a zeroed set is the empty set, and the pointers are to a live local or null.
    unsafe { libc::sigprocmask(libc::SIG_SETMASK, &mem::zeroed(), ptr::null_mut()) };
}

/// Readable when a child has ended. SIGCHLD must be blocked.
pub(super) struct ChildSignals(pub OwnedFd);

impl ChildSignals {
    pub fn new() -> io::Result<Self> {
        // SAFETY: a zeroed set is the empty set, and `signalfd` returns a new descriptor.
        unsafe {
            let mut set = mem::zeroed();
            libc::sigaddset(&mut set, libc::SIGCHLD);
            let descriptor = libc::signalfd(-1, &set, libc::SFD_CLOEXEC | libc::SFD_NONBLOCK);
            Ok(Self(OwnedFd::from_raw_fd(check(descriptor)?)))
        }
    }

    pub fn acknowledge(&self) {
        let _ = rustix::io::read(&self.0, &mut [0; size_of::<libc::signalfd_siginfo>()]);
    }
}
