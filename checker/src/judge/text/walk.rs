//! Going through an answer and an output side by side. This is what decides the verdict.

use std::io;

use super::pieces::{Kind, Piece, Pieces};
use super::source::{Text, is_space};
use super::{Comparison, Layout};

/// A longer token is never a number, so that no token need be held whatever its length.
const LONGEST_NUMBER: u64 = if cfg!(test) { 64 } else { 8 << 20 };

#[derive(Clone, Copy)]
pub struct Pair<'a> {
    pub comparison: &'a Comparison,
    pub answer: Text<'a>,
    pub output: Text<'a>,
}

#[derive(Clone, Copy, Debug)]
pub struct Difference {
    pub expected: Piece,
    pub got: Piece,
}

impl<'a> Pair<'a> {
    pub fn first_difference(&self) -> io::Result<Option<Difference>> {
        let exactly = Comparison::default();
        let identical = self
            .answer
            .common_prefix(self.output, |left, right| exactly.common_prefix(left, right))?;
        if identical == self.answer.length() && identical == self.output.length() {
            return Ok(None);
        }
        let start = self.start_of_last_piece(self.answer.part(0..identical))?;
        self.walk_from(start, start).next_difference()
    }

    fn start_of_last_piece(&self, text: Text) -> io::Result<u64> {
        match text.byte(text.length().saturating_sub(1))? {
            _ if self.comparison.layout == Layout::NonEmptyLines => {
                text.after_last(|byte| byte == b'\n')
            }
            Some(last) if !is_space(last) => text.after_last(is_space),
            _ => text.after_last(|byte| byte == b'\n' || !is_space(byte)),
        }
    }

    pub fn walk_from(&self, in_answer: u64, in_output: u64) -> Walk<'a> {
        let layout = self.comparison.layout;
        Walk {
            pair: *self,
            expected: Pieces::new(self.answer, layout, in_answer),
            got: Pieces::new(self.output, layout, in_output),
        }
    }

    /// How many bytes the two pieces begin with that match as text.
    pub fn common_prefix(&self, pieces: &Difference) -> io::Result<u64> {
        let got = self.output.part(pieces.got.range());
        self.answer
            .part(pieces.expected.range())
            .common_prefix(got, |left, right| self.comparison.common_prefix(left, right))
    }

    /// Like [`Comparison::tokens_match`], for pieces that must be read again.
    #[cold]
    fn stored_pieces_match(&self, pieces: &Difference) -> io::Result<bool> {
        let comparison = self.comparison;
        let expected = self.before_nul(self.answer.part(pieces.expected.range()))?;
        let got = self.before_nul(self.output.part(pieces.got.range()))?;
        if comparison.has_tolerance() && expected.length().max(got.length()) <= LONGEST_NUMBER {
            return Ok(comparison.tokens_match(&expected.read()?, &got.read()?));
        }
        Ok(expected.length() == got.length() && self.common_prefix(pieces)? >= got.length())
    }

    fn before_nul(&self, token: Text<'a>) -> io::Result<Text<'a>> {
        if self.comparison.like_kattis {
            for block in token.blocks() {
                let (offset, bytes) = block?;
                if let Some(index) = memchr::memchr(0, &bytes) {
                    return Ok(token.part(0..offset + index as u64));
                }
            }
        }
        Ok(token)
    }
}

/// Compares unit by unit: a unit is a token where layout is free, and otherwise a line.
pub struct Walk<'a> {
    pair: Pair<'a>,
    expected: Pieces<'a>,
    got: Pieces<'a>,
}

impl Walk<'_> {
    /// The first difference in the next unit that has one.
    #[inline(always)]
    pub fn next_difference(&mut self) -> io::Result<Option<Difference>> {
        let layout = self.pair.comparison.layout;
        loop {
            let (expected, got) = (self.expected.take()?, self.got.take()?);
            let pieces = Difference { expected, got };
            let is_match = match (expected.kind, got.kind) {
                (Kind::Token, Kind::Token) | (Kind::Blanks, Kind::Blanks) => {
                    self.matches(&pieces)?
                }
                (Kind::End, Kind::End) => return Ok(None),
                (Kind::Newline, Kind::Newline) => true,
                (Kind::Newline, Kind::End) | (Kind::End, Kind::Newline) => layout != Layout::Exact,
                _ => false,
            };
            if is_match {
                continue;
            }
            if layout != Layout::Tokens {
                self.finish_lines(&pieces)?;
            }
            return Ok(Some(pieces));
        }
    }

    /// How many of the remaining units differ.
    pub fn count_differences(mut self) -> io::Result<usize> {
        let mut count = 0;
        while self.next_difference()?.is_some() {
            count += 1;
        }
        Ok(count)
    }

    /// Leaves out so many units of the answer and of the output.
    pub fn skip(&mut self, of_answer: usize, of_output: usize) -> io::Result<()> {
        for (pieces, count) in [(&mut self.expected, of_answer), (&mut self.got, of_output)] {
            for _ in 0..count {
                match self.pair.comparison.layout {
                    Layout::Tokens => pieces.take().map(drop)?,
                    _ => pieces.finish_line()?,
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn matches(&self, pieces: &Difference) -> io::Result<bool> {
        match (self.expected.held(pieces.expected), self.got.held(pieces.got)) {
            (Some(expected), Some(got)) => Ok(self.pair.comparison.tokens_match(expected, got)),
            _ => self.pair.stored_pieces_match(pieces),
        }
    }

    fn finish_lines(&mut self, pieces: &Difference) -> io::Result<()> {
        if pieces.expected.kind != Kind::Newline {
            self.expected.finish_line()?;
        }
        if pieces.got.kind != Kind::Newline {
            self.got.finish_line()?;
        }
        Ok(())
    }
}
