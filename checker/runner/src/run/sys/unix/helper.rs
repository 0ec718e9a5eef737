//! The harness's handle on a helper process.

use std::io;
use std::net::Shutdown;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use super::channel::Channel;
use crate::run::layers::Containment;
use crate::run::protocol::{Event, Request, Setup, Visibility};
use crate::run::{Doing, HarnessError};

/// Set in a helper's environment.
pub(super) const HELPER_VARIABLE: &str = "SCRAMBLE_SERVE_AS_HELPER";

/// `posix` takes the plain back end on Linux too, so that it can be tested there.
const BACK_END: &str = "SCRAMBLE_BACK_END";

#[derive(Debug)]
pub(in crate::run) struct Helper {
    /// The helper ends when this closes, so it also ends if the harness is killed. A parent-death
    /// signal would not do: it comes when the starting thread ends, and workers change threads.
    pub(super) channel: Channel,
    process: Child,
    containment: Containment,
}

impl Helper {
    /// Gives `None` if namespaces were asked for and the kernel refused them.
    pub fn start(executable: &Path, setup: &Setup) -> Result<Option<Self>, HarnessError> {
        let action = format_args!("start the helper {}", executable.display());
        let (ours, theirs) = UnixStream::pair().doing(action)?;
        let process = Command::new(executable)
            // With these two, a test binary runs the test of that name on its only thread.
            .arg("scramble_helper")
            .env_clear()
            .env("RUST_TEST_THREADS", "1")
            .env(HELPER_VARIABLE, std::env::var_os(BACK_END).unwrap_or("native".into()))
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            // Ctrl-C is for the harness alone: in a program it would look like a crash.
            .process_group(0)
            .spawn()
            .doing(action)?;
        let mut helper =
            Self { channel: Channel(ours), process, containment: Containment::default() };
        helper.channel.send(setup, &[]).doing(action)?;
        match helper.next_event()? {
            Event::Ready(containment) => helper.containment = containment,
            Event::NamespacesRefused => return Ok(None),
            other => return Err(unexpected(&other)),
        }
        Ok(Some(helper))
    }

    pub fn containment(&self) -> &Containment {
        &self.containment
    }

    pub fn show(&mut self, visibility: Visibility) -> Result<(), HarnessError> {
        self.request(&Request::Show(visibility), &[])
    }

    pub(super) fn request(
        &self,
        request: &Request,
        descriptors: &[BorrowedFd],
    ) -> Result<(), HarnessError> {
        let sent = self.channel.send(request, descriptors);
        sent.doing("reach the helper process")
    }

    pub(super) fn next_event(&self) -> Result<Event, HarnessError> {
        match self.channel.receive().doing("hear from the helper process")? {
            (Event::Failed { action, cause }, _) => Err(io::Error::other(cause)).doing(action),
            (Event::Overloaded, _) => Err(HarnessError::Overloaded),
            (event, _) => Ok(event),
        }
    }
}

impl Drop for Helper {
    fn drop(&mut self) {
        let _ = self.channel.0.shutdown(Shutdown::Both);
        let _ = self.process.wait();
    }
}

pub(super) fn unexpected(event: &Event) -> HarnessError {
    HarnessError::Io {
        action: "understand the helper process".to_owned(),
        cause: io::Error::other(format!("it said {event:?}")),
    }
}
