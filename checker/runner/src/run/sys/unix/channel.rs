//! Messages and descriptors over a socket: a length, then the message in postcard's encoding.

use std::io::{self, IoSlice, IoSliceMut, Read};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::time::Duration;

use rustix::io::retry_on_intr;
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{is_ready, readable, wait};

#[cfg(target_os = "linux")]
const QUIETLY: SendFlags = SendFlags::NOSIGNAL;
#[cfg(target_os = "linux")]
const CLOSING_ON_EXEC: RecvFlags = RecvFlags::CMSG_CLOEXEC;
// Elsewhere SIGPIPE stays ignored, and the helper marks what it receives.
#[cfg(not(target_os = "linux"))]
const QUIETLY: SendFlags = SendFlags::empty();
#[cfg(not(target_os = "linux"))]
const CLOSING_ON_EXEC: RecvFlags = RecvFlags::empty();

const HEADER: usize = size_of::<u32>();
const DESCRIPTOR_SPACE: usize = rustix::cmsg_space!(ScmRights(3));

#[derive(Debug)]
pub(super) struct Channel(pub UnixStream);

impl Channel {
    pub fn send(&self, message: &impl Serialize, descriptors: &[BorrowedFd]) -> io::Result<()> {
        let mut bytes = Vec::with_capacity(2048);
        bytes.resize(HEADER, 0);
        let mut bytes = postcard::to_extend(message, bytes).map_err(io::Error::other)?;
        let length = u32::try_from(bytes.len() - HEADER).map_err(io::Error::other)?;
        bytes[..HEADER].copy_from_slice(&length.to_ne_bytes());

        let mut space = [MaybeUninit::uninit(); DESCRIPTOR_SPACE];
        let mut control = SendAncillaryBuffer::new(&mut space);
        if !descriptors.is_empty() {
            control.push(SendAncillaryMessage::ScmRights(descriptors));
        }
        let mut rest = bytes.as_slice();
        while !rest.is_empty() {
            let slices = [IoSlice::new(rest)];
            let sent = retry_on_intr(|| sendmsg(&self.0, &slices, &mut control, QUIETLY))?;
            control.clear();
            rest = &rest[sent..];
        }
        Ok(())
    }

    pub fn receive<T: DeserializeOwned>(&self) -> io::Result<(T, Vec<OwnedFd>)> {
        let mut header = [0; HEADER];
        let mut space = [MaybeUninit::uninit(); DESCRIPTOR_SPACE];
        let mut control = RecvAncillaryBuffer::new(&mut space);
        let mut slices = [IoSliceMut::new(&mut header)];
        let flags = CLOSING_ON_EXEC | RecvFlags::WAITALL;
        let received = retry_on_intr(|| recvmsg(&self.0, &mut slices, &mut control, flags))?;
        if received.bytes < HEADER {
            return Err(io::Error::other("it has ended"));
        }
        let mut descriptors = Vec::new();
        for message in control.drain() {
            if let RecvAncillaryMessage::ScmRights(rights) = message {
                descriptors.extend(rights);
            }
        }
        let mut body = vec![0; u32::from_ne_bytes(header) as usize];
        (&self.0).read_exact(&mut body)?;
        Ok((postcard::from_bytes(&body).map_err(io::Error::other)?, descriptors))
    }

    /// Whether a message, or the other side's end, arrives within `timeout`.
    pub fn has_news(&self, timeout: Duration) -> io::Result<bool> {
        let mut watched = [readable(self.as_fd())];
        wait(&mut watched, Some(timeout))?;
        Ok(is_ready(&watched[0]))
    }
}

impl AsFd for Channel {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}
