//! The `cells` picture, and the lists of cells that other keys hold.

use super::field::{Field, Result, suggestion};
use crate::definition::picture::{Part, Picture};
use crate::definition::step::{Change, Step};
use crate::text::quote;

pub const MAX_CELLS: usize = 250;
pub(super) const LONGEST_NAME: usize = 16;

/// Keeps a column of the grid empty.
const HOLE: &str = ".";

#[derive(Default)]
pub(super) struct Cells {
    pub names: Vec<String>,
    /// The row and column of each: its line, and which word of the line it is.
    pub places: Vec<(i64, i64)>,
    /// How many characters stand before each on its line.
    offsets: Vec<usize>,
    pub picture: Picture,
}

impl Cells {
    pub fn read(field: &Field) -> Result<Self> {
        let mut cells = Self::default();
        for (row, line) in (0..).zip(field.text()?.trim_end().lines()) {
            let (mut column, mut offset) = (0, 0);
            for piece in line.trim_end().split_inclusive(' ') {
                let word = piece.trim_end();
                if word.is_empty() || word == HOLE {
                    cells.picture.push_text(piece);
                } else {
                    cells.add(field, word, (row, column))?;
                    cells.offsets.push(offset);
                    cells.picture.push_text(&piece[word.len()..]);
                }
                column += i64::from(!word.is_empty());
                offset += piece.chars().count();
            }
            cells.picture.push_text("\n");
        }
        if cells.names.is_empty() {
            return Err(field.error("there is no cell; name them, as in \"A B C\""));
        }
        Ok(cells)
    }

    fn add(&mut self, field: &Field, name: &str, place: (i64, i64)) -> Result<()> {
        let is_plain = name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
        let fault = if !is_plain || name.len() > LONGEST_NAME {
            format!(
                "is no name for a cell; use up to {LONGEST_NAME} letters and digits, and `.` for a hole"
            )
        } else if self.names.iter().any(|known| known == name) {
            "names two cells; give each its own name".to_owned()
        } else if self.names.len() == MAX_CELLS {
            format!("is one cell too many; a puzzle has at most {MAX_CELLS}")
        } else {
            self.picture.parts.push(Part::Cell(self.names.len()));
            self.names.push(name.to_owned());
            self.places.push(place);
            return Ok(());
        };
        Err(field.error_at(name, format_args!("{} {fault}", quote(name))))
    }

    pub fn count(&self) -> usize {
        self.names.len()
    }

    pub fn find(&self, field: &Field, name: &str) -> Result<u8> {
        let found = self.names.iter().position(|known| known == name);
        found.map(|cell| cell as u8).ok_or_else(|| {
            let is_cell = |letter: &str| self.names.iter().any(|known| known == letter);
            let hint = if !name.is_empty() && name.split_inclusive(|_| true).all(is_cell) {
                "put spaces between the names".to_owned()
            } else {
                suggestion(name, &self.names, "cells")
            };
            field.error_at(name, format_args!("{} is not a cell; {hint}", quote(name)))
        })
    }

    /// Names parted by spaces or commas.
    pub fn list(&self, field: &Field, text: &str) -> Result<Vec<u8>> {
        let names = text.split(|letter: char| letter.is_whitespace() || letter == ',');
        names.filter(|name| !name.is_empty()).map(|name| self.find(field, name)).collect()
    }

    /// `(A B C) (D E)`: what is on A goes to B, from B to C, and from C to A.
    pub fn cycles(&self, field: &Field) -> Result<Step> {
        let mut changes: Vec<Change> = Vec::new();
        let mut rest = field.raw_text()?.trim();
        loop {
            let cycle = rest.strip_prefix('(').and_then(|rest| rest.split_once(')'));
            let Some((inside, after)) = cycle.filter(|(inside, _)| !inside.contains('(')) else {
                let found = quote(rest);
                return Err(field.error_at(
                    rest,
                    format_args!("expected cycles such as \"(A B C) (D E)\", found {found}"),
                ));
            };
            let cycle = self.list(field, inside)?;
            if cycle.len() < 2 {
                return Err(field.error_at(inside, "a cycle needs at least two cells"));
            }
            for (&from, &to) in cycle.iter().zip(cycle.iter().cycle().skip(1)) {
                if changes.iter().any(|change| change.from == from) {
                    let name = &self.names[usize::from(from)];
                    return Err(field.error_at(
                        name,
                        format_args!("`{name}` is named twice; a cell can go to only one place"),
                    ));
                }
                changes.push(Change::carry(from, to));
            }
            rest = after.trim_start();
            if rest.is_empty() {
                return Ok(Step::new(None, changes));
            }
        }
    }

    /// An indented cell, and the one of a later column that it is drawn right above or below.
    pub fn misleading_indent(&self) -> Option<(&str, &str)> {
        let cells = || self.names.iter().zip(&self.places).zip(&self.offsets);
        let mut firsts = cells().filter(|((_, place), _)| place.1 == 0);
        firsts.find_map(|((first, (row, _)), indent)| {
            let ((other, _), _) = cells().find(|((_, place), offset)| {
                place.0.abs_diff(*row) == 1 && place.1 > 0 && *offset == indent
            })?;
            Some((first.as_str(), other.as_str()))
        })
    }

    /// The cell so many rows down and columns right, if there is one.
    pub fn neighbour(&self, cell: usize, (down, right): (i64, i64), wraps: bool) -> Option<u8> {
        let (mut row, mut column) = self.places[cell];
        row += down;
        column += right;
        if wraps {
            row = row.rem_euclid(self.places.iter().map(|place| place.0).max()? + 1);
            column = column.rem_euclid(self.places.iter().map(|place| place.1).max()? + 1);
        }
        let found = self.places.iter().position(|&place| place == (row, column));
        found.map(|found| found as u8)
    }
}
