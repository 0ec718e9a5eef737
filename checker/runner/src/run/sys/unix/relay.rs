//! Pipes that the harness reads without ever blocking.

use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::{AsFd, BorrowedFd};

use rustix::buffer::spare_capacity;
use rustix::event::{PollFd, PollFlags};
use rustix::io::{Errno, ioctl_fionbio};

use super::readable;
use crate::run::excerpt::Excerpt;
use crate::run::{Doing, HarnessError};

const CHUNK: usize = 64 * 1024;
/// What judges ask for, so that one side can write far ahead of the other.
const LARGE_PIPE: usize = 1 << 20;

/// A program's standard error.
pub(super) struct ErrorPipe {
    reader: PipeReader,
    /// Held open, so that the program's end is not one more reason to wake up.
    writer: PipeWriter,
    excerpt: Excerpt,
    buffer: Vec<u8>,
    enlarged: bool,
}

impl ErrorPipe {
    pub fn new() -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        ioctl_fionbio(&reader, true)?;
        Ok(Self {
            reader,
            writer,
            excerpt: Excerpt::default(),
            buffer: Vec::with_capacity(CHUNK),
            enlarged: false,
        })
    }

    pub fn read_end(&self) -> BorrowedFd<'_> {
        self.reader.as_fd()
    }

    pub fn write_end(&self) -> BorrowedFd<'_> {
        self.writer.as_fd()
    }

    /// Returns whether more may be waiting.
    pub fn read_some(&mut self) -> Result<bool, HarnessError> {
        read_chunk(&self.reader, &mut self.buffer).doing("read standard error")?;
        self.excerpt.push(&self.buffer);
        if !self.enlarged && !self.buffer.is_empty() {
            enlarge(&self.reader);
            self.enlarged = true;
        }
        Ok(self.buffer.len() >= CHUNK)
    }

    pub fn finish(mut self) -> Result<Excerpt, HarnessError> {
        while self.read_some()? {}
        Ok(self.excerpt)
    }
}

/// Carries one program's output to the other's input.
pub(super) struct Relay {
    source: Option<PipeReader>,
    sink: Option<PipeWriter>,
    /// Held open, so that writing to a program that has ended raises no signal.
    receiver_input: PipeReader,
    pending: Vec<u8>,
    pub sent: u64,
    /// Bytes sent after the receiver had ended.
    pub discarded: u64,
}

impl Relay {
    /// Also returns the end that the sending program writes to.
    pub fn new() -> io::Result<(Self, PipeWriter)> {
        let (source, sender_output) = io::pipe()?;
        let (receiver_input, sink) = io::pipe()?;
        ioctl_fionbio(&source, true)?;
        ioctl_fionbio(&sink, true)?;
        enlarge(&source);
        let relay = Self {
            source: Some(source),
            sink: Some(sink),
            receiver_input,
            pending: Vec::with_capacity(CHUNK),
            sent: 0,
            discarded: 0,
        };
        Ok((relay, sender_output))
    }

    pub fn receiver_input(&self) -> BorrowedFd<'_> {
        self.receiver_input.as_fd()
    }

    /// What must be ready before [`Self::advance`] can do anything.
    pub fn awaited(&self) -> Option<PollFd<'_>> {
        match &self.sink {
            Some(sink) if !self.pending.is_empty() => Some(PollFd::new(sink, PollFlags::OUT)),
            _ => self.source.as_ref().map(|source| readable(source.as_fd())),
        }
    }

    /// Moves what can be moved, and shows `record` what the sender has newly written.
    pub fn advance(&mut self, record: impl FnOnce(&[u8])) -> io::Result<()> {
        if let Some(source) = self.source.as_ref().filter(|_| self.pending.is_empty()) {
            if !read_chunk(source, &mut self.pending)? {
                self.source = None;
            }
            self.sent += self.pending.len() as u64;
            record(&self.pending);
        }
        let Some(sink) = &self.sink else {
            self.discarded += self.pending.drain(..).len() as u64;
            return Ok(());
        };
        if !self.pending.is_empty() {
            match rustix::io::write(sink, &self.pending) {
                Ok(written) => drop(self.pending.drain(..written)),
                Err(Errno::AGAIN | Errno::INTR) => {}
                Err(error) => return Err(error.into()),
            }
        }
        Ok(())
    }

    /// Whether the sender has closed its output and all of it has been passed on.
    pub fn is_spent(&self) -> bool {
        self.source.is_none()
    }

    /// The receiver sees the end of its input, and whatever else is sent is discarded.
    pub fn close(&mut self) {
        self.sink = None;
        self.pending.clear();
    }
}

/// Replaces the buffer's content with what is waiting. Returns false at the end of the stream.
fn read_chunk(reader: &PipeReader, buffer: &mut Vec<u8>) -> io::Result<bool> {
    buffer.clear();
    match rustix::io::read(reader, spare_capacity(buffer)) {
        Ok(length) => Ok(length > 0),
        Err(Errno::AGAIN | Errno::INTR) => Ok(true),
        Err(error) => Err(error.into()),
    }
}

/// The kernel refuses once the user has many large pipes; the usual size works too.
fn enlarge(pipe: &PipeReader) {
    #[cfg(target_os = "linux")]
    let _ = rustix::pipe::fcntl_setpipe_size(pipe, LARGE_PIPE);
    #[cfg(not(target_os = "linux"))]
    let _ = (pipe, LARGE_PIPE);
}
