//! Telling which part of a wrong output answers which case.
//!
//! A line diff would pair a wrong `7` with some other case's right `7`, so answers are taken in order.

use std::collections::HashSet;

use scramble_solver::judging::{Words, is_blank};

pub(super) fn nonblank_lines(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    let lines = text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
    lines.filter(|line| !line.iter().all(|&byte| is_blank(byte)))
}

/// How an output is cut into answers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Alignment {
    /// It has as many lines as expected.
    Lines,
    /// It has as many tokens as expected, laid out otherwise.
    Tokens,
    /// It has as many lines as expected, once those unlike any answer are left out.
    LinesAmongNoise(HashSet<Shape>),
    /// It has too many or too few lines; they are taken in order for what that is worth.
    Uneven,
}

/// For each of a line's first few tokens, whether it is a number.
pub(super) type Shape = Vec<bool>;

fn shape_of(line: &[u8]) -> Shape {
    let is_number =
        |word: &[u8]| word.strip_prefix(b"-").unwrap_or(word).iter().all(u8::is_ascii_digit);
    Words::new(line).take(8).map(is_number).collect()
}

impl Alignment {
    pub(super) fn of(expected: &[u8], output: &[u8]) -> Self {
        // Counting stops early, so a flood of output costs no more than the answer does.
        fn has_exactly<Item>(items: impl Iterator<Item = Item>, count: usize) -> bool {
            items.take(count + 1).count() == count
        }
        let line_count = nonblank_lines(expected).count();
        if has_exactly(nonblank_lines(output), line_count) {
            return Self::Lines;
        }
        if has_exactly(Words::new(output), Words::new(expected).count()) {
            return Self::Tokens;
        }
        let shapes: HashSet<Shape> = nonblank_lines(expected).map(shape_of).collect();
        let answers = nonblank_lines(output).filter(|line| shapes.contains(&shape_of(line)));
        if has_exactly(answers, line_count) { Self::LinesAmongNoise(shapes) } else { Self::Uneven }
    }

    pub(super) fn is_noise(&self, line: &[u8]) -> bool {
        matches!(self, Self::LinesAmongNoise(shapes) if !shapes.contains(&shape_of(line)))
    }

    pub(super) fn cut<'a>(&'a self, output: &'a [u8]) -> Cutter<'a> {
        let units: Box<dyn Iterator<Item = &[u8]>> = match self {
            Self::Tokens => Box::new(Words::new(output)),
            _ => Box::new(nonblank_lines(output).filter(|line| !self.is_noise(line))),
        };
        Cutter { output, by_tokens: *self == Self::Tokens, units }
    }
}

pub(super) struct Cutter<'a> {
    output: &'a [u8],
    by_tokens: bool,
    units: Box<dyn Iterator<Item = &'a [u8]> + 'a>,
}

impl<'a> Cutter<'a> {
    /// The part of the output that stands where `expected` should; `None` if the output has ended.
    pub(super) fn take(&mut self, expected: &str) -> Option<&'a [u8]> {
        let expected = expected.as_bytes();
        let count = if self.by_tokens {
            Words::new(expected).count()
        } else {
            nonblank_lines(expected).count()
        };
        if count == 0 {
            return Some(&self.output[..0]);
        }
        let first = self.units.next()?;
        let last = self.units.by_ref().take(count - 1).last().unwrap_or(first);
        Some(&self.output[offset_in(self.output, first)..offset_in(self.output, last) + last.len()])
    }

    /// The first line or token that no case has taken.
    pub(super) fn leftover(mut self) -> Option<&'a [u8]> {
        self.units.next()
    }
}

/// Where `part`, a slice of `whole`, begins.
pub(super) fn offset_in(whole: &[u8], part: &[u8]) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}
