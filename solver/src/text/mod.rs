//! Reading input files. A puzzle has one lenient reader; an input is exactly legal when it is within
//! the statement's limits and equals what the puzzle prints for the cases read.

mod decode;
mod layout;
mod reader;
mod typos;
mod visible;
mod words;

use std::fmt;
use std::ops::RangeInclusive;

pub use decode::{Damage, Decoded, decode};
pub use reader::{MAX_CASES, Reader, Word};
pub use typos::did_you_mean;
pub use visible::{quote, visible};
pub use words::{Words, is_blank};

/// A position in a text; both numbers start at 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub line: usize,
    pub column: usize,
}

impl Place {
    pub const START: Place = Place { line: 1, column: 1 };

    /// Where the byte at `offset` of `text` stands.
    pub fn of(text: &str, offset: usize) -> Place {
        let before = &text[..text.floor_char_boundary(offset)];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        Place {
            line: before.matches('\n').count() + 1,
            column: before[line_start..].chars().count() + 1,
        }
    }

    pub fn error(self, cause: impl Into<String>) -> InputError {
        InputError { place: self, cause: cause.into() }
    }
}

/// Why a text cannot be read, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct InputError {
    place: Place,
    cause: String,
}

impl InputError {
    /// The line, from 1.
    pub fn line(&self) -> usize {
        self.place.line
    }

    /// The column in characters, from 1.
    pub fn column(&self) -> usize {
        self.place.column
    }

    /// What is wrong there.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "line {}, column {}: {}", self.line(), self.column(), self.cause)
    }
}

/// A case and the input lines it was read from.
#[derive(Clone, Debug)]
pub struct Located<Case> {
    pub case: Case,
    pub lines: RangeInclusive<usize>,
}

/// An input that makes sense, though it may not be legal.
#[derive(Clone, Debug)]
pub struct Parsed<Case> {
    pub cases: Vec<Case>,
    pub lines: Vec<RangeInclusive<usize>>,
    /// The first few places where it goes past the statement's limits.
    pub breaches: Vec<InputError>,
}

/// The first place where `bytes` departs from `exact`, the printed form of the same cases.
pub fn layout_fault(bytes: &[u8], exact: &str) -> Option<InputError> {
    if bytes == exact.as_bytes() {
        return None;
    }
    Some(match decode(bytes) {
        Err(error) => error,
        Ok(Decoded { text, damage }) => match damage.first() {
            Some((damage, place)) => place.error(damage.to_string()),
            None => layout::first_difference(&text, exact),
        },
    })
}
