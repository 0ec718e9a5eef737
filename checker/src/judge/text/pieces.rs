//! Cutting a text into the pieces that a layout compares.

use std::borrow::Cow;
use std::io;
use std::ops::Range;

use super::Layout;
use super::source::{Text, is_space};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Token,
    /// Whitespace within a line. Only [`Layout::Exact`] sees it.
    Blanks,
    /// [`Layout::Tokens`] does not see it.
    Newline,
    /// Follows the last piece, for ever.
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub kind: Kind,
    pub start: u64,
    pub end: u64,
}

impl Piece {
    pub fn range(self) -> Range<u64> {
        self.start..self.end
    }

    pub fn length(self) -> u64 {
        self.end - self.start
    }
}

pub struct Pieces<'a> {
    text: Text<'a>,
    layout: Layout,
    block: Cow<'a, [u8]>,
    block_start: u64,
    /// Of the next byte, in the block.
    index: usize,
    is_at_line_start: bool,
}

fn is_blank(byte: u8) -> bool {
    is_space(byte) && byte != b'\n'
}

impl<'a> Pieces<'a> {
    /// `start` must not be inside a piece.
    pub fn new(text: Text<'a>, layout: Layout, start: u64) -> Self {
        Self {
            text,
            layout,
            block: Cow::default(),
            block_start: start,
            index: 0,
            is_at_line_start: true,
        }
    }

    #[inline(always)]
    pub fn take(&mut self) -> io::Result<Piece> {
        let first = match self.layout {
            Layout::Tokens => self.skip(is_space)?,
            Layout::Lines => self.skip(is_blank)?,
            Layout::NonEmptyLines => {
                let first =
                    if self.is_at_line_start { self.skip(is_space)? } else { self.skip(is_blank)? };
                self.is_at_line_start = first == Some(b'\n');
                first
            }
            Layout::TrimmedLines | Layout::Exact => self.skip(|_| false)?,
        };
        let start = self.offset();
        self.index += usize::from(first.is_some());
        let kind = match first {
            None => Kind::End,
            Some(b'\n') => Kind::Newline,
            Some(byte) if is_space(byte) => match self.skip(is_blank)? {
                None | Some(b'\n') if self.layout == Layout::TrimmedLines => {
                    return self.take_again();
                }
                _ => Kind::Blanks,
            },
            Some(_) => self.skip(|byte| !is_space(byte)).map(|_| Kind::Token)?,
        };
        let end = self.offset();
        Ok(Piece { kind, start, end })
    }

    /// Keeps the recursion out of the loop that `take` is inlined into.
    #[cold]
    fn take_again(&mut self) -> io::Result<Piece> {
        self.take()
    }

    /// Goes on to the start of the next line.
    pub fn finish_line(&mut self) -> io::Result<()> {
        if self.layout == Layout::NonEmptyLines
            && std::mem::replace(&mut self.is_at_line_start, true)
        {
            self.skip(is_space)?;
        }
        let newline = self.skip(|byte| byte != b'\n')?;
        self.index += usize::from(newline.is_some());
        Ok(())
    }

    /// The bytes of the piece just taken, unless it began in an earlier block.
    #[inline(always)]
    pub fn held(&self, piece: Piece) -> Option<&[u8]> {
        let start = piece.start.checked_sub(self.block_start)?;
        Some(&self.block[start as usize..self.index])
    }

    pub fn offset(&self) -> u64 {
        self.block_start + self.index as u64
    }

    /// Stops at the first byte that is not to be skipped, and gives it.
    #[inline(always)]
    fn skip(&mut self, is_skipped: impl Fn(u8) -> bool) -> io::Result<Option<u8>> {
        loop {
            let rest = &self.block[self.index..];
            if let Some(skipped) = rest.iter().position(|&byte| !is_skipped(byte)) {
                self.index += skipped;
                return Ok(Some(rest[skipped]));
            }
            if !self.next_block()? {
                return Ok(None);
            }
        }
    }

    #[cold]
    fn next_block(&mut self) -> io::Result<bool> {
        self.index = self.block.len();
        let start = self.offset();
        if start >= self.text.length() {
            return Ok(false);
        }
        (self.block, self.block_start, self.index) = (self.text.block(start)?, start, 0);
        Ok(true)
    }
}
