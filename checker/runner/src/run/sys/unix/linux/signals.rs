//! Signals in the helper.

use std::os::fd::{FromRawFd, OwnedFd};
use std::{io, mem, ptr};

use super::check;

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
