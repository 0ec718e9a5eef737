//! The lines around the first difference, matched up as a diff.

use std::borrow::Cow;
use std::io;
use std::ops::Range;

use super::align::{Step, align};
use super::pieces::Piece;
use super::rows::{Line, SHORT_TOKEN, changed_rows, pair_of};
use super::source::{Text, is_space};
use super::walk::{Difference, Pair};
use super::{Comparison, Layout};
use crate::report::{Diff, Side};

/// How many lines of each text are matched up, and how many rows are shown.
const WINDOW_LINES: usize = 60;
const MOST_ROWS: usize = 14;
pub(in crate::judge) const CONTEXT_LINES: usize = 2;
/// How many bytes are read on each side of the difference.
const REACH: u64 = if cfg!(test) { 256 } else { 16 << 10 };

/// What was read of a text around one piece.
struct Excerpt<'a> {
    bytes: Cow<'a, [u8]>,
    /// What differs, in `bytes`.
    mark: Range<usize>,
    first_line: usize,
    lacks_start: bool,
    lacks_end: bool,
    layout: Layout,
}

/// The two pieces begin with `agreement` bytes that match.
pub fn diff(pair: &Pair, first: &Difference, agreement: u64) -> io::Result<Diff> {
    let is_long = first.expected.length().max(first.got.length()) > SHORT_TOKEN as u64;
    let mark = |piece: Piece| piece.start + if is_long { agreement } else { 0 }..piece.end;
    let layout = pair.comparison.layout;
    let expected = Excerpt::read(pair.answer, mark(first.expected), layout)?;
    let got = Excerpt::read(pair.output, mark(first.got), layout)?;
    match common_line_starts(pair.comparison, &expected, &got) {
        Some(starts) => line_by_line(pair.comparison, &expected, &got, starts),
        None => Ok(only_marked_lines(&expected, &got)),
    }
}

/// Where two whole lines begin that agree up to the difference. There are none if the texts are
/// laid out differently.
fn common_line_starts(
    comparison: &Comparison,
    expected: &Excerpt,
    got: &Excerpt,
) -> Option<(usize, usize)> {
    let begin_alike = |&(old, new): &(usize, usize)| {
        let is_whole = expected.line_at(old).is_whole() && got.line_at(new).is_whole();
        let (old, new) = (expected.line_before(old), got.line_before(new));
        is_whole && lines_match(comparison, old, new)
    };
    // A token too few on one line is noticed only on the next.
    let at_marks = (expected.mark.start, got.mark.start);
    let at_last_match = (expected.end_of_last_match(), got.end_of_last_match());
    let (old, new) = [at_marks, at_last_match].into_iter().find(begin_alike)?;
    Some((expected.line_start(old), got.line_start(new)))
}

fn lines_match(comparison: &Comparison, expected: &[u8], got: &[u8]) -> bool {
    matches!(pair_of(comparison, expected, got).first_difference(), Ok(None))
}

fn line_by_line(
    comparison: &Comparison,
    expected: &Excerpt,
    got: &Excerpt,
    (old_start, new_start): (usize, usize),
) -> io::Result<Diff> {
    let (old, old_goes_on) = expected.lines_from(old_start);
    let (new, new_goes_on) = got.lines_from(new_start);
    let mut diff = Diff::default();
    let context = got.lines_before(new_start);
    diff.rows.extend(context.iter().map(|line| line.plain_row(Side::Both)));
    let (mut old_left, mut new_left) = (old.len(), new.len());
    for step in align(&old, &new, |old, new| lines_match(comparison, old.bytes, new.bytes)) {
        // Past the end of one window, the lines of the other would seem to have no partner.
        if (old_goes_on && old_left == 0)
            || (new_goes_on && new_left == 0)
            || diff.rows.len() > MOST_ROWS
        {
            break;
        }
        match step {
            Step::Same(_, index) => diff.rows.push(new[index].plain_row(Side::Both)),
            Step::Missing(index) => diff.rows.push(old[index].plain_row(Side::Expected)),
            Step::Extra(index) => diff.rows.push(new[index].plain_row(Side::Got)),
            Step::Changed(left, right) => {
                diff.rows.extend(changed_rows(comparison, &old[left], &new[right])?);
            }
        }
        old_left -= usize::from(!matches!(step, Step::Extra(_)));
        new_left -= usize::from(!matches!(step, Step::Missing(_)));
    }
    let shown = &diff.rows[..diff.rows.len().min(MOST_ROWS)];
    let last_change = shown.iter().rposition(|row| row.side != Side::Both).unwrap_or(0);
    let kept = shown.len().min(last_change + 1 + CONTEXT_LINES);
    diff.goes_on = kept < diff.rows.len();
    diff.rows.truncate(kept);
    diff.goes_on |= old_goes_on || new_goes_on;
    Ok(match diff.rows.iter().any(|row| row.side != Side::Both) {
        true => diff,
        false => only_marked_lines(expected, got),
    })
}

fn only_marked_lines(expected: &Excerpt, got: &Excerpt) -> Diff {
    let mut diff = Diff::default();
    for (side, excerpt) in [(Side::Expected, expected), (Side::Got, got)] {
        let Range { start, end } = match excerpt.mark.start == excerpt.bytes.len() {
            true => excerpt.end_of_last_match()..excerpt.end_of_last_match(),
            false => excerpt.mark.clone(),
        };
        let (line, line_start) = (excerpt.line_at(start), excerpt.line_start(start));
        let mark = start - line_start..end - line_start;
        diff.rows.push(line.row(side, &[mark]));
        let rest = &excerpt.bytes[line_start + line.bytes.len()..];
        diff.goes_on |= !rest.trim_ascii().is_empty();
    }
    diff
}

impl<'a> Excerpt<'a> {
    fn read(text: Text<'a>, mark: Range<u64>, layout: Layout) -> io::Result<Self> {
        let start = mark.start.saturating_sub(REACH);
        let end = text.length().min(mark.start + REACH);
        Ok(Self {
            bytes: text.part(start..end).read()?,
            mark: (mark.start - start) as usize..(mark.end.min(end) - start) as usize,
            first_line: text.line_number(start)?,
            lacks_start: start > 0,
            lacks_end: end < text.length(),
            layout,
        })
    }

    fn end_of_last_match(&self) -> usize {
        let before = &self.bytes[..self.mark.start];
        let last = before.iter().rposition(|&byte| !is_space(byte));
        last.map_or(0, |last| last + 1)
    }

    fn line_start(&self, offset: usize) -> usize {
        memchr::memrchr(b'\n', &self.bytes[..offset]).map_or(0, |newline| newline + 1)
    }

    /// The line that holds `offset`, up to there.
    fn line_before(&self, offset: usize) -> &[u8] {
        &self.bytes[self.line_start(offset)..offset]
    }

    fn line_at(&self, offset: usize) -> Line<'_> {
        let start = self.line_start(offset);
        let newlines = memchr::memchr_iter(b'\n', &self.bytes[..start]).count();
        self.line(start, self.first_line + newlines)
    }

    fn line(&self, start: usize, number: usize) -> Line<'_> {
        let rest = &self.bytes[start..];
        let newline = memchr::memchr(b'\n', rest);
        Line {
            number,
            bytes: newline.map_or(rest, |newline| &rest[..=newline]),
            lacks_start: self.lacks_start && start == 0,
            lacks_end: self.lacks_end && newline.is_none(),
        }
    }

    /// A few whole lines before the one at `start`.
    fn lines_before(&self, mut start: usize) -> Vec<Line<'_>> {
        let mut lines = Vec::new();
        while start > 0 && lines.len() < CONTEXT_LINES {
            lines.insert(0, self.line_at(start - 1));
            start = self.line_start(start - 1);
        }
        lines.retain(Line::is_whole);
        lines
    }

    /// Whole lines that the layout compares, and whether the text goes on after them.
    fn lines_from(&self, mut start: usize) -> (Vec<Line<'_>>, bool) {
        let mut lines = Vec::new();
        let mut line = self.line_at(start);
        while !line.bytes.is_empty() && line.is_whole() && lines.len() < WINDOW_LINES {
            if !matches!(self.layout, Layout::Tokens | Layout::NonEmptyLines) || !line.is_blank() {
                lines.push(line);
            }
            start += line.bytes.len();
            line = self.line(start, line.number + 1);
        }
        let goes_on = self.lacks_end || !line.bytes.is_empty();
        while matches!(self.layout, Layout::Lines | Layout::TrimmedLines)
            && !goes_on
            && lines.last().is_some_and(Line::is_blank)
        {
            lines.pop();
        }
        (lines, goes_on)
    }
}
