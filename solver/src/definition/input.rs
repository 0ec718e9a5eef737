//! Reading and printing the judge's input.

use std::borrow::Cow;

use super::engine::foreign_piece;
use super::ksolve::Notation;
use super::picture::{Part, Picture};
use super::rules::{Stock, count_colours};
use super::{Case, Definition, Outcome};
use crate::InputError;
use crate::judging::Words;
use crate::text::{Located, MAX_CASES, Place, Reader, quote};

/// Which ends of the solution a case holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gives {
    Start,
    Target,
    Both,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cases {
    One,
    Counted,
    /// Up to the end of the file, where this text may stand.
    ToEnd(Option<String>),
}

#[derive(Clone, Debug)]
pub struct InputFormat {
    pub gives: Gives,
    pub picture: Picture,
    /// With this, cases are written as ksolve's scrambles, and not as the picture.
    pub notation: Option<Notation>,
    pub cases: Cases,
    pub max_cases: usize,
    pub blank_before: usize,
    pub blank_between: usize,
    pub blank_after: usize,
    /// The statement's guarantee that no case needs more moves.
    pub max_depth: Option<u32>,
}

impl Definition {
    pub(super) fn print_cases(&self, cases: &[Case]) -> String {
        let (input, board) = (self.input(), self.board());
        let mut text = match input.cases {
            Cases::Counted => format!("{}\n", cases.len()),
            _ => String::new(),
        };
        for (index, case) in cases.iter().enumerate() {
            text += &"\n".repeat(if index == 0 { input.blank_before } else { input.blank_between });
            text += &match &input.notation {
                Some(notation) => notation.print(board, &case.0),
                None => input.picture.filled(|cell| board.colour_name(case.0[cell])),
            };
        }
        text += &"\n".repeat(input.blank_after);
        if let Cases::ToEnd(Some(end)) = &input.cases {
            text += end;
            text += "\n";
        }
        text
    }

    pub(super) fn read_cases(&self, reader: &mut Reader) -> Result<Vec<Located<Case>>, InputError> {
        match &self.input().cases {
            Cases::One => {
                let case = reader.case(|reader| self.read_case(reader))?;
                let Ok(extra) = reader.word("") else {
                    return Ok(vec![case]);
                };
                let (found, noun) = (quote(extra.text), &self.wording.info.noun);
                Err(extra.place.error(format!(
                    "{found} follows the {noun}; an input holds only one, so remove the rest"
                )))
            }
            Cases::Counted => {
                reader.counted_cases(&self.wording.info, |reader| self.read_case(reader))
            }
            Cases::ToEnd(end) => self.read_to_end(reader, end.as_deref().unwrap_or("")),
        }
    }

    fn read_to_end(
        &self,
        reader: &mut Reader,
        end: &str,
    ) -> Result<Vec<Located<Case>>, InputError> {
        let (noun, plural, most) =
            (&self.wording.info.noun, &self.wording.info.plural, self.input().max_cases);
        let mut cases = Vec::new();
        let has_more = |reader: &mut Reader| match self.input().notation {
            Some(_) => Notation::has_more(reader),
            None => !reader.at_end(),
        };
        while has_more(reader)
            && !Words::new(reader.rest().as_bytes()).eq(Words::new(end.as_bytes()))
        {
            let number = cases.len() + 1;
            let case = reader.case(|reader| self.read_case(reader)).map_err(|error| {
                let (line, column) = (error.line(), error.column());
                Place { line, column }.error(format!("{noun} {number}: {}", error.cause()))
            })?;
            let start = Place { line: *case.lines.start(), column: 1 };
            if number > MAX_CASES {
                return Err(
                    start.error(format!("an input holds at most {MAX_CASES} {plural}; split it"))
                );
            } else if number == most + 1 {
                reader.breach(
                    start.error(format!(
                        "this is {noun} {number}; the statement allows 1 to {most}"
                    )),
                );
            }
            cases.push(case);
        }
        while reader.word("").is_ok() {}
        if cases.is_empty() {
            reader.breach(
                Place::START.error(format!("there is no {noun}; the statement allows 1 to {most}")),
            );
        }
        Ok(cases)
    }

    fn read_picture(&self, reader: &mut Reader) -> Result<(Place, Vec<u8>), InputError> {
        let start = reader.clone().symbol(format_args!("the {}", self.wording.info.noun))?.place;
        let picture = &self.input().picture;
        let mut colours = vec![0; picture.cells().count()];
        for (number, part) in picture.parts.iter().enumerate() {
            match part {
                Part::Text(text) => read_text(reader, text)?,
                Part::Cell(cell) => {
                    colours[*cell] = self.read_colour(reader, *cell, &picture.parts[number + 1])?
                }
            }
        }
        Ok((start, colours))
    }

    fn read_case(&self, reader: &mut Reader) -> Result<Case, InputError> {
        let (start, colours) = match &self.input().notation {
            Some(notation) => notation.read_case(reader, self.board())?,
            None => self.read_picture(reader)?,
        };
        if let Some(fault) =
            colours.chunks(self.rules.cells).find_map(|position| self.wrong_count(position))
        {
            return Err(start.error(fault));
        }
        let case = Case(colours);
        self.check_guarantees(&case, start, reader)?;
        Ok(case)
    }

    fn read_colour(&self, reader: &mut Reader, cell: usize, next: &Part) -> Result<u8, InputError> {
        let board = self.board();
        let what = format_args!("the colour of cell {}", board.cells[cell % self.rules.cells]);
        let first = reader.symbol(what)?;
        let mut name = first.text.to_owned();
        if let (Part::Text(text), false) = (next, board.has_short_colours()) {
            let goes_on = |letter: char| !letter.is_whitespace() && !text.starts_with(letter);
            while name.len() <= 40 && reader.rest().starts_with(goes_on) {
                name += reader.symbol(what)?.text;
            }
        }
        let colour = board.colours.iter().position(|known| *known == name);
        colour.map(|colour| colour as u8).ok_or_else(|| {
            let known = board.colours.join(" ");
            first.place.error(format!("expected {what} (one of {known}), found {}", quote(name)))
        })
    }

    fn wrong_count(&self, position: &[u8]) -> Option<String> {
        let Stock::Counted(counts) = &self.rules.stock else {
            return None;
        };
        let shown = count_colours(position, counts.len());
        let describe = |colour: usize| {
            let (name, shown, count) =
                (&self.board().colours[colour], shown[colour], counts[colour]);
            format!("{shown} of `{name}` instead of {count}")
        };
        let more = (0..counts.len()).find(|&colour| shown[colour] > counts[colour])?;
        let fewer = (0..counts.len()).find(|&colour| shown[colour] < counts[colour])?;
        Some(format!("it has {}, and {}", describe(more), describe(fewer)))
    }

    fn why_unsolvable(&self, case: &Case) -> String {
        let (board, given) = (self.board(), &case.0[..self.rules.cells]);
        let rules = match self.input().gives {
            Gives::Both => self.rules_for(case),
            Gives::Start | Gives::Target => Cow::Borrowed(&self.rules),
        };
        let Some(piece) = foreign_piece(&rules, given) else {
            return "no moves solve it, and the definition has no `unsolvable` answer".to_owned();
        };
        let describe = |&cell: &u8| {
            (board.cells[usize::from(cell)].as_str(), board.colour_name(given[usize::from(cell)]))
        };
        let (cells, colours): (Vec<_>, Vec<_>) = piece.iter().map(describe).unzip();
        let (cells, colours) = (cells.join("/"), colours.join("/"));
        format!(
            "no moves solve it: the piece at {cells} shows {colours}, and there is no such piece"
        )
    }

    /// A case must be solvable if there is nothing to print otherwise, and within any `max_depth`.
    fn check_guarantees(
        &self,
        case: &Case,
        start: Place,
        reader: &mut Reader,
    ) -> Result<(), InputError> {
        if self.output().unsolvable.is_none() {
            match self.is_solvable(case) {
                Ok(true) => {}
                Ok(false) => return Err(start.error(self.why_unsolvable(case))),
                Err(reason) => {
                    reader.breach(start.error(format!("it may be unsolvable: {reason}")))
                }
            }
        }
        let Some(most) = self.input().max_depth else {
            return Ok(());
        };
        let is_too_deep = self.solve_within(case, most).and_then(|outcome| match outcome {
            Outcome::PastLimit => self.is_solvable(case),
            _ => Ok(false),
        });
        match is_too_deep {
            Ok(false) => {}
            Ok(true) => {
                reader.breach(start.error(format!(
                    "it needs more than the {most} moves that the statement allows"
                )))
            }
            Err(reason) => {
                reader.breach(start.error(format!("it may need more than {most} moves: {reason}")))
            }
        }
        Ok(())
    }
}

/// The picture's own characters must be there; its spacing need not.
fn read_text(reader: &mut Reader, text: &str) -> Result<(), InputError> {
    for wanted in text.chars().filter(|letter| !letter.is_whitespace()) {
        let found = reader.symbol(format_args!("`{wanted}`"))?;
        if !found.text.starts_with(wanted) {
            return Err(found
                .place
                .error(format!("expected `{wanted}`, found {}", quote(found.text))));
        }
    }
    Ok(())
}
