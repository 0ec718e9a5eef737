//! Comparing an output with an answer, for problems that have no solver.
//!
//! Neither text is ever held whole, so their size does not matter.

mod align;
mod excerpt;
mod explain;
mod pieces;
mod rows;
mod source;
#[cfg(test)]
mod tests;
mod walk;

use std::io;

use scramble_runner::Input;

use crate::problem::{Comparison, Layout, number};
use crate::report::{Diff, Judgement};
pub(super) use excerpt::CONTEXT_LINES;
use source::Source;
use walk::Pair;

impl Comparison {
    /// AC, or WA with the first difference, a diff around it and a count of the rest.
    pub fn judge(&self, answer: Input, output: Input) -> io::Result<Judgement> {
        let (answer, output) = (Source::open(answer)?, Source::open(output)?);
        let pair = Pair { comparison: self, answer: answer.text(), output: output.text() };
        match pair.first_difference()? {
            None => Ok(Judgement::accepted()),
            Some(difference) => explain::wrong_answer(&pair, &difference),
        }
    }

    /// The lines around the first difference of two texts, each of which begins on the given line.
    pub(crate) fn diff(
        &self,
        (answer, answer_line): (&[u8], usize),
        (output, output_line): (&[u8], usize),
    ) -> Option<Diff> {
        let mut diff = self.judge(Input::Bytes(answer), Input::Bytes(output)).ok()?.detail?.diff?;
        for row in &mut diff.rows {
            row.line +=
                if row.side == crate::report::Side::Expected { answer_line } else { output_line }
                    - 1;
        }
        Some(diff)
    }

    fn has_tolerance(&self) -> bool {
        self.absolute_tolerance.is_some() || self.relative_tolerance.is_some()
    }

    fn number(&self, token: &[u8]) -> Option<f64> {
        if self.like_kattis { number::parse_like_c(token) } else { number::parse(token) }
    }

    fn tolerates(&self, expected: f64, got: f64) -> bool {
        let error = (expected - got).abs();
        let relative = self.relative_tolerance.map(|part| part * expected.abs());
        let mut allowed = self.absolute_tolerance.into_iter().chain(relative);
        // Reading decimals rounds them, which must not push a number that is at the bound past it.
        let rounding =
            if self.like_kattis { 0.0 } else { 2.0 * f64::EPSILON * expected.abs().max(got.abs()) };
        allowed.any(|most| error <= most + rounding.min(most / 1000.0))
    }

    fn tokens_match(&self, expected: &[u8], got: &[u8]) -> bool {
        if self.has_tolerance() && expected != got {
            let (expected, got) = (self.before_nul(expected), self.before_nul(got));
            if let Some(expected) = self.number(expected) {
                return self.number(got).is_some_and(|got| self.tolerates(expected, got));
            }
        }
        let same = self.common_prefix(expected, got);
        let ends_there = |token: &[u8]| self.ends_token(token.get(same).copied());
        (ends_there(expected) && ends_there(got)) || self.before_nul(&got[..same]).len() < same
    }

    fn before_nul<'a>(&self, token: &'a [u8]) -> &'a [u8] {
        let is_nul = |&byte: &u8| byte == 0;
        match self.like_kattis.then(|| token.iter().position(is_nul)) {
            Some(Some(end)) => &token[..end],
            _ => token,
        }
    }

    /// Whether a token has nothing more to compare if this byte comes next in it.
    fn ends_token(&self, next: Option<u8>) -> bool {
        next.is_none_or(|byte| byte == 0 && self.like_kattis)
    }

    fn common_prefix(&self, left: &[u8], right: &[u8]) -> usize {
        let same = |(left, right): &(&u8, &u8)| {
            left == right || (!self.case_sensitive && left.eq_ignore_ascii_case(right))
        };
        left.iter().zip(right).take_while(same).count()
    }
}
