//! The `[input]` table.

use super::cells::Cells;
use super::field::{Field, Result, Table};
use super::template::{Token, tokens};
use crate::definition::engine::MAX_DEPTH;
use crate::definition::input::{Cases, Gives, InputFormat};
use crate::definition::picture::{Board, Part, Picture};
use crate::definition::rules::{Stock, count_colours};
use crate::text::MAX_CASES;

const NEXT_CELL: char = '#';

/// `has_start` tells whether the fixed position is called `start` rather than `goal`.
pub(super) fn read(
    table: &Table,
    cells: &Cells,
    colours: &[String],
    has_start: bool,
) -> Result<InputFormat> {
    let gives = gives(table, has_start)?;
    let mut picture = match table.get("picture") {
        Some(field) => picture(&field, cells, colours, gives)?,
        None => cells.picture.clone(),
    };
    if gives == Gives::Both && picture.cells().count() == cells.count() {
        let second = picture.parts.iter().map(|part| match part {
            Part::Cell(cell) => Part::Cell(cell + cells.count()),
            text => text.clone(),
        });
        picture.parts.extend(second.collect::<Vec<_>>());
    }
    let (cases, max_cases) = cases(table)?;
    let blank_lines = |key| Ok(table.optional(key, |field| field.count(0..=100))?.unwrap_or(0));
    let max_depth = table.optional("max_depth", |field| field.count(0..=MAX_DEPTH as usize))?;
    Ok(InputFormat {
        gives,
        picture,
        notation: None,
        cases,
        max_cases,
        blank_before: blank_lines("blank_before")?,
        blank_between: blank_lines("blank_between")?,
        blank_after: blank_lines("blank_after")?,
        max_depth: max_depth.map(|depth| depth as u32),
    })
}

fn gives(table: &Table, has_start: bool) -> Result<Gives> {
    let Some(field) = table.get("gives") else {
        return Ok(if has_start { Gives::Target } else { Gives::Start });
    };
    let gives = field.choice(&[
        ("start", Gives::Start),
        ("target", Gives::Target),
        ("both", Gives::Both),
    ])?;
    match (gives, has_start) {
        (Gives::Target, false) => Err(field
            .error("then the fixed position is where the moves begin; rename `goal` to `start`")),
        (Gives::Start | Gives::Both, true) => {
            Err(field.error("then the start is not fixed; rename `start` to `goal`"))
        }
        _ => Ok(gives),
    }
}

fn cases(table: &Table) -> Result<(Cases, usize)> {
    let choices = [("one", (false, false)), ("counted", (true, true)), ("to-end", (true, false))];
    let (are_many, are_counted) =
        table.optional("cases", |field| field.choice(&choices))?.unwrap_or_default();
    if let Some(end) = table.get("end").filter(|_| are_counted || !are_many) {
        return Err(
            end.key_error("`end` goes only with `cases = \"to-end\"`; add that, or remove this")
        );
    }
    if !are_many {
        return match ["max_cases", "blank_between"].into_iter().find_map(|key| table.get(key)) {
            Some(field) => Err(field.key_error(format_args!(
                "`{}` needs several cases; add `cases = \"counted\"` or `\"to-end\"`",
                field.key
            ))),
            None => Ok((Cases::One, 1)),
        };
    }
    let max_cases = table
        .required("max_cases", "say how many cases an input may hold, as in `max_cases = 100`")?;
    let end = table.optional("end", |field| match field.text()?.trim_end() {
        "" => Err(field.expected("the text that ends an input")),
        end => Ok(end.to_owned()),
    })?;
    let cases = if are_counted { Cases::Counted } else { Cases::ToEnd(end) };
    Ok((cases, max_cases.count(1..=MAX_CASES)?))
}

/// A program could not tell an ending that is also a position from that position.
pub(super) fn check_end(field: &Field, board: &Board, stock: &Stock) -> Result<()> {
    let words = field.raw_text()?.split_whitespace();
    let shown = words.flat_map(|word| word.split_inclusive(|_| board.has_short_colours()));
    let colour =
        |name| board.colours.iter().position(|known| known == name).map(|colour| colour as u8);
    let is_position =
        shown.map(colour).collect::<Option<Vec<u8>>>().is_some_and(|shown| match stock {
            Stock::Counted(counts) => count_colours(&shown, counts.len()) == *counts,
            Stock::Dial(_) => shown.len() == board.cells.len(),
        });
    if is_position {
        return Err(field.error("this could as well be a case; end the input with something else"));
    }
    Ok(())
}

fn picture(field: &Field, cells: &Cells, colours: &[String], gives: Gives) -> Result<Picture> {
    let count = cells.count();
    let mut picture = Picture::default();
    let mut times_shown = vec![0; count];
    let mut shown = 0;
    for token in tokens(field)? {
        let cell = match token {
            Token::Plain(NEXT_CELL) => shown % count,
            Token::Braced("#") => {
                picture.push_text("#");
                continue;
            }
            Token::Braced(name) => usize::from(cells.find(field, name)?),
            Token::Plain(letter) => {
                picture.push_text(&letter.to_string());
                continue;
            }
        };
        picture.parts.push(Part::Cell(cell + count * times_shown[cell]));
        times_shown[cell] += 1;
        shown += 1;
    }
    picture.push_text("\n");
    let times = if gives == Gives::Both && shown > count { 2 } else { 1 };
    if shown != count * times {
        return Err(field.error(format_args!("it shows {shown} cells of {count}; write `#` for the next cell, or `{{name}}`, once for each")));
    }
    if let Some(cell) = times_shown.iter().position(|&shown| shown < times) {
        return Err(field.error(format_args!(
            "cell `{}` is left out, and another repeated; show each once",
            cells.names[cell]
        )));
    }
    if !can_be_read(&picture, colours) {
        return Err(field.error("colours of several characters would run together; put a space or a comma after each cell"));
    }
    Ok(picture)
}

/// A colour of several characters is read up to the character that follows its cell.
fn can_be_read(picture: &Picture, colours: &[String]) -> bool {
    let is_clear = |pair: &[Part]| match pair {
        [Part::Cell(_), Part::Cell(_)] => false,
        [Part::Cell(_), Part::Text(text)] => {
            colours.iter().all(|colour| !text.starts_with(|first| colour.contains(first)))
        }
        _ => true,
    };
    colours.iter().all(|colour| colour.chars().count() == 1)
        || picture.parts.windows(2).all(is_clear)
}
