//! Reading any part of a text of any size, a block at a time.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;

use crate::files::data;
use scramble_runner::Input;

/// Two blocks fit a core's cache. Tests use tiny ones, so that every token meets an edge.
pub const BLOCK: u64 = if cfg!(test) { 16 } else { 64 << 10 };

pub use scramble_solver::judging::is_blank as is_space;

pub enum Source<'a> {
    Held(Cow<'a, [u8]>),
    File { file: File, length: u64 },
}

impl<'a> Source<'a> {
    pub fn open(input: Input<'a>) -> io::Result<Self> {
        let file = match input {
            Input::Bytes(bytes) => return Ok(Self::Held(bytes.into())),
            Input::File(path) => File::open(path)?,
        };
        // What cannot be read twice, such as a pipe, has no length, and so is held too.
        Ok(match file.metadata()?.len() {
            ..=BLOCK => Self::Held(data::read_stream(file)?.into()),
            length => Self::File { file, length },
        })
    }

    pub fn text(&self) -> Text<'_> {
        match self {
            Self::Held(bytes) => Text::Held(bytes),
            &Self::File { ref file, length } => Text::Stored { file, start: 0, length },
        }
    }
}

/// A source, or a part of one. Offsets count from the start of the part.
#[derive(Clone, Copy)]
pub enum Text<'a> {
    Held(&'a [u8]),
    Stored { file: &'a File, start: u64, length: u64 },
}

impl<'a> Text<'a> {
    pub fn length(self) -> u64 {
        match self {
            Self::Held(bytes) => bytes.len() as u64,
            Self::Stored { length, .. } => length,
        }
    }

    /// As much of `range` as exists.
    pub fn part(self, range: Range<u64>) -> Self {
        let end = range.end.min(self.length());
        let from = range.start.min(end);
        match self {
            Self::Held(bytes) => Self::Held(&bytes[from as usize..end as usize]),
            Self::Stored { file, start, .. } => {
                Self::Stored { file, start: start + from, length: end - from }
            }
        }
    }

    pub fn after(self, offset: u64) -> Self {
        self.part(offset..u64::MAX)
    }

    /// All of it, so it must be small.
    pub fn read(self) -> io::Result<Cow<'a, [u8]>> {
        match self {
            Self::Held(bytes) => Ok(bytes.into()),
            Self::Stored { mut file, start, length } => {
                let mut bytes = vec![0; length as usize];
                file.seek(SeekFrom::Start(start))?;
                file.read_exact(&mut bytes)?;
                Ok(bytes.into())
            }
        }
    }

    pub fn byte(self, offset: u64) -> io::Result<Option<u8>> {
        Ok(self.part(offset..offset + 1).read()?.first().copied())
    }

    pub fn block(self, offset: u64) -> io::Result<Cow<'a, [u8]>> {
        self.part(offset..offset + BLOCK).read()
    }

    /// Each block with its offset.
    pub fn blocks(self) -> impl DoubleEndedIterator<Item = io::Result<(u64, Cow<'a, [u8]>)>> {
        let offsets = (0..self.length().div_ceil(BLOCK)).map(|index| index * BLOCK);
        offsets.map(move |offset| Ok((offset, self.block(offset)?)))
    }

    /// The offset just after the last such byte, or 0.
    pub fn after_last(self, is_meant: impl Fn(u8) -> bool) -> io::Result<u64> {
        for block in self.blocks().rev() {
            let (offset, bytes) = block?;
            if let Some(index) = bytes.iter().rposition(|&byte| is_meant(byte)) {
                return Ok(offset + index as u64 + 1);
            }
        }
        Ok(0)
    }

    /// Where the line that holds `offset` begins.
    pub fn line_start(self, offset: u64) -> io::Result<u64> {
        self.part(0..offset).after_last(|byte| byte == b'\n')
    }

    /// The number, from 1, of the line that holds `offset`.
    pub fn line_number(self, offset: u64) -> io::Result<usize> {
        let mut number = 1;
        for block in self.part(0..offset).blocks() {
            number += memchr::memchr_iter(b'\n', &block?.1).count();
        }
        Ok(number)
    }

    /// The last one needs no newline.
    pub fn count_lines(self) -> io::Result<usize> {
        let last = self.length().checked_sub(1);
        last.map_or(Ok(0), |last| self.line_number(last))
    }

    pub fn count_tokens(self) -> io::Result<usize> {
        let starts_token = |before: u8, byte: u8| u8::from(is_space(before) & !is_space(byte));
        let (mut count, mut last) = (0, b' ');
        for block in self.blocks() {
            let bytes = block?.1;
            count += usize::from(starts_token(last, bytes[0]));
            // Sums that fit a byte let the compiler use vector instructions.
            for (befores, bytes) in bytes.chunks(256).zip(bytes[1..].chunks(256)) {
                let pairs = befores.iter().zip(bytes);
                let starts = pairs.map(|(&before, &byte)| starts_token(before, byte));
                count += usize::from(starts.sum::<u8>());
            }
            last = bytes[bytes.len() - 1];
        }
        Ok(count)
    }

    /// How far the two agree, where `agreeing` says so of two blocks that are not identical.
    pub fn common_prefix(
        self,
        other: Self,
        agreeing: impl Fn(&[u8], &[u8]) -> usize,
    ) -> io::Result<u64> {
        let length = self.length().min(other.length());
        for block in self.part(0..length).blocks() {
            let (offset, own) = block?;
            let others = other.part(0..length).block(offset)?;
            if own != others {
                let same = agreeing(&own, &others);
                if same < own.len() {
                    return Ok(offset + same as u64);
                }
            }
        }
        Ok(length)
    }
}
