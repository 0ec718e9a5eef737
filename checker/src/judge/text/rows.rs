//! One line as a row of a diff: cut around what differs, which is marked.

use std::io;
use std::ops::Range;

use scramble_solver::text::visible;

use super::align::{Step, align};
use super::pieces::{Kind, Piece, Pieces};
use super::source::{Text, is_space};
use super::walk::{Difference, Pair};
use super::{Comparison, Layout};
use crate::report::{DiffPart, DiffRow, Side};

/// How many bytes of a line are shown, and how many of them come before the difference.
const LINE_WIDTH: usize = 90;
const LEAD_IN: usize = 30;
/// How many pieces of two lines are matched up, from their first difference on: more than a row shows.
const WINDOW_PIECES: usize = LINE_WIDTH;
/// In a longer token only the part that differs is marked.
pub const SHORT_TOKEN: usize = 12;

/// A line with its newline, or the part of one that was read.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    pub number: usize,
    pub bytes: &'a [u8],
    pub lacks_start: bool,
    pub lacks_end: bool,
}

type Marks = Vec<Range<usize>>;

impl Line<'_> {
    pub fn is_whole(&self) -> bool {
        !self.lacks_start && !self.lacks_end
    }

    pub fn is_blank(&self) -> bool {
        self.bytes.iter().all(|&byte| is_space(byte))
    }

    /// For a line that is the same on both sides, or stands on one only.
    pub fn plain_row(&self, side: Side) -> DiffRow {
        let content = self.bytes.strip_suffix(b"\n").unwrap_or(self.bytes);
        let is_shown_blank = side != Side::Both && self.is_blank();
        let marks = is_shown_blank.then_some(0..content.len());
        let mut row = self.row(side, marks.as_slice());
        for part in &mut row.parts {
            part.differs = side != Side::Both;
        }
        row
    }

    /// `marks` are in order. The row is cut around the first, which may be empty.
    pub fn row(&self, side: Side, marks: &[Range<usize>]) -> DiffRow {
        let last_marked = marks.iter().rfind(|mark| !mark.is_empty());
        let marked_end = last_marked.map_or(0, |mark| mark.end);
        let length = self.bytes.trim_ascii_end().len().max(marked_end);
        let focus = marks.first().map_or(0, |mark| mark.start.min(length));
        let start = match focus + LEAD_IN <= LINE_WIDTH {
            true => 0,
            false => self.character_start(focus - LEAD_IN),
        };
        let end = self.character_start(length.min(start + LINE_WIDTH));
        let mut parts = Vec::new();
        let mut push = |text: String, differs| {
            parts.extend((!text.is_empty()).then_some(DiffPart { text, differs }));
        };
        let ellipsis = |is_cut| if is_cut { "…" } else { "" }.to_owned();
        push(ellipsis(start > 0 || self.lacks_start), false);
        let mut shown = start;
        for mark in marks {
            let from = self.character_start(mark.start).clamp(shown, end);
            let to = self.character_end(mark.end).clamp(from, end);
            push(visible(&self.bytes[shown..from]), false);
            push(visible(&self.bytes[from..to]).replace(' ', "·"), true);
            shown = to;
        }
        push(visible(&self.bytes[shown..end]), false);
        push(ellipsis(end < length || self.lacks_end), false);
        let line = self.number;
        DiffRow { side, line, parts }
    }

    fn is_inside_character(&self, index: usize) -> bool {
        self.bytes.get(index).is_some_and(|byte| byte & 0xC0 == 0x80)
    }

    fn character_start(&self, index: usize) -> usize {
        let mut earlier = (index.saturating_sub(3)..=index).rev();
        let start = earlier.find(|&index| !self.is_inside_character(index));
        start.unwrap_or(index)
    }

    fn character_end(&self, index: usize) -> usize {
        let end = (index..=index + 3).find(|&index| !self.is_inside_character(index));
        end.unwrap_or(index)
    }
}

pub fn pair_of<'a>(comparison: &'a Comparison, expected: &'a [u8], got: &'a [u8]) -> Pair<'a> {
    Pair { comparison, answer: Text::Held(expected), output: Text::Held(got) }
}

/// Two whole lines that should match. What the comparison lets pass is not marked.
pub fn changed_rows(
    comparison: &Comparison,
    expected: &Line,
    got: &Line,
) -> io::Result<[DiffRow; 2]> {
    let first = pair_of(comparison, expected.bytes, got.bytes).first_difference()?;
    let (old, new) = match first {
        Some(first) => marks(comparison, expected.bytes, got.bytes, &first)?,
        None => Default::default(),
    };
    Ok([expected.row(Side::Expected, &old), got.row(Side::Got, &new)])
}

fn marks(
    comparison: &Comparison,
    expected: &[u8],
    got: &[u8],
    first: &Difference,
) -> io::Result<(Marks, Marks)> {
    let old = pieces_from(comparison, expected, first.expected)?;
    let new = pieces_from(comparison, got, first.got)?;
    // An empty mark keeps a row in place where only the other one has something to mark.
    let place = |piece: Piece| piece.start as usize..piece.start as usize;
    let (mut old_marks, mut new_marks) = (Marks::new(), Marks::new());
    let steps = align(&old, &new, |(_, left), (_, right)| comparison.tokens_match(left, right));
    for step in steps {
        let whole = |(start, bytes): (usize, &[u8])| start..start + bytes.len();
        match step {
            Step::Same(..) => {}
            Step::Missing(index) => {
                new_marks.extend(new_marks.is_empty().then(|| place(first.got)));
                old_marks.push(whole(old[index]));
            }
            Step::Extra(index) => {
                old_marks.extend(old_marks.is_empty().then(|| place(first.expected)));
                new_marks.push(whole(new[index]));
            }
            Step::Changed(left, right) => {
                let (head, tail) = common_ends(comparison, old[left].1, new[right].1);
                let inner = |range: Range<usize>| range.start + head..range.end - tail;
                old_marks.push(inner(whole(old[left])));
                new_marks.push(inner(whole(new[right])));
            }
        }
    }
    Ok((old_marks, new_marks))
}

/// Each piece's start and bytes. A newline counts only where a missing one is a fault.
fn pieces_from<'a>(
    comparison: &Comparison,
    line: &'a [u8],
    first: Piece,
) -> io::Result<Vec<(usize, &'a [u8])>> {
    let mut pieces = Pieces::new(Text::Held(line), comparison.layout, first.start);
    let mut found = Vec::new();
    while found.len() < WINDOW_PIECES {
        let piece = pieces.take()?;
        let (start, end) = (piece.start as usize, piece.end as usize);
        match piece.kind {
            Kind::End => break,
            Kind::Newline if comparison.layout != Layout::Exact => break,
            _ => found.push((start, &line[start..end])),
        }
    }
    Ok(found)
}

/// How many bytes at the start and at the end of two long tokens need no mark.
fn common_ends(comparison: &Comparison, expected: &[u8], got: &[u8]) -> (usize, usize) {
    if expected.len().max(got.len()) <= SHORT_TOKEN {
        return (0, 0);
    }
    let head = comparison.common_prefix(expected, got);
    let backwards = expected[head..].iter().rev().zip(got[head..].iter().rev());
    (head, backwards.take_while(|(left, right)| left == right).count())
}
