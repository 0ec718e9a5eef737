//! The files of a test, on disk or in memory.

use std::borrow::Cow;
use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use scramble_runner::ByteSize;
use scramble_runner::Input;

/// The most that is read into memory from one file.
pub const LARGEST_FILE: ByteSize = ByteSize::from_mib(256);

#[derive(Clone, Debug)]
pub enum Data {
    File(PathBuf),
    Memory { name: String, bytes: Arc<Cow<'static, [u8]>> },
}

impl Data {
    pub fn memory(name: impl Into<String>, bytes: impl Into<Cow<'static, [u8]>>) -> Self {
        Self::Memory { name: name.into(), bytes: Arc::new(bytes.into()) }
    }

    /// For a checker or an interactor that needs none.
    pub fn no_answer() -> Self {
        Self::memory("no answer", &b""[..])
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::File(path) => Some(path),
            Self::Memory { .. } => None,
        }
    }

    pub fn size(&self) -> u64 {
        size(self.as_input())
    }

    pub fn as_input(&self) -> Input<'_> {
        match self {
            Self::File(path) => Input::File(path),
            Self::Memory { bytes, .. } => Input::Bytes(bytes),
        }
    }

    pub fn read(&self) -> io::Result<Cow<'_, [u8]>> {
        read(self.as_input())
    }
}

impl fmt::Display for Data {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::File(path) => path.display().fmt(out),
            Self::Memory { name, .. } => name.fmt(out),
        }
    }
}

/// 0 for a file that cannot be read.
pub fn size(input: Input) -> u64 {
    match input {
        Input::File(path) => path.metadata().map_or(0, |found| found.len()),
        Input::Bytes(bytes) => bytes.len() as u64,
    }
}

/// All of an input, if it is no larger than [`LARGEST_FILE`].
pub fn read(input: Input<'_>) -> io::Result<Cow<'_, [u8]>> {
    match input {
        Input::Bytes(bytes) => Ok(Cow::Borrowed(bytes)),
        Input::File(path) => {
            let file = File::open(path)?;
            if file.metadata()?.len() > LARGEST_FILE.bytes() {
                return Err(too_large());
            }
            read_stream(file).map(Cow::Owned)
        }
    }
}

/// All of a stream, if it is no longer than [`LARGEST_FILE`].
pub fn read_stream(stream: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take(LARGEST_FILE.bytes() + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > LARGEST_FILE.bytes() { Err(too_large()) } else { Ok(bytes) }
}

/// An input as a stream, for when it may be too large to hold.
pub fn open(input: Input<'_>) -> io::Result<Box<dyn Read + Send + '_>> {
    Ok(match input {
        Input::Bytes(bytes) => Box::new(bytes),
        Input::File(path) => Box::new(File::open(path)?),
    })
}

fn too_large() -> io::Error {
    io::Error::other(format!("it is larger than the limit of {LARGEST_FILE}; split it"))
}
