//! Reading a definition's TOML. A file that loads today must load, and mean the same, forever:
//! keys may be added, and nothing else may change without a new `format` number.

mod cells;
mod field;
mod goals;
mod grips;
mod input;
mod keys;
mod moves;
mod output;
mod pattern;
mod template;
pub(super) mod tws;

use std::sync::Arc;
use std::time::Duration;

use toml::de::DeTable;

use super::input::{Cases, Gives};
use super::output::Ties;
use super::picture::Board;
use super::rules::{ANY, Grip, Rules, Stock};
use super::{Sample, Wording};
use crate::Info;
use crate::text::{self, Place};
use cells::Cells;
pub(super) use cells::MAX_CELLS;
use field::{Field, Result, Table};
use goals::Goals;
pub(super) use moves::MAX_MOVES;
use moves::MoveReader;

const NEWEST_FORMAT: i64 = 1;
const MAX_GOALS_IN_ALL_GRIPS: usize = 50_000;

pub(super) fn read(name: &str, source: &str) -> Result<(Rules, Wording)> {
    let document = DeTable::parse(source).map_err(|error| {
        let place = Place::of(source, error.span().map_or(0, |span| span.start));
        place.error(format!("not valid TOML: {}", text::visible(error.message())))
    })?;
    let top = Table::new(source, document.get_ref(), 0);
    top.optional("format", check_format)?;
    keys::TOP.check(&top)?;
    read_checked(name, &top)
}

fn check_format(field: &Field) -> Result<()> {
    match field.integer(1..=i64::from(u16::MAX))? {
        ..=NEWEST_FORMAT => Ok(()),
        newer => Err(field.error(format_args!(
            "this file is in format {newer}, and this scramble reads up to {NEWEST_FORMAT}; install a newer one"
        ))),
    }
}

/// `goal`, or `start` where the input gives the target.
fn fixed_end<'a>(top: &Table<'a>) -> Result<Field<'a>> {
    match (top.get("goal"), top.get("start")) {
        (Some(_), Some(start)) => Err(start.key_error(
            "the input gives one end of the solution; keep `goal` or `start`, not both",
        )),
        (None, Some(start)) => Ok(start),
        _ => top.required("goal", "give each cell its colour, as in `goal = \"1 2 3\"`"),
    }
}

fn read_rules(top: &Table, cells: &Cells) -> Result<(Rules, Board)> {
    let mut goals = Goals::read(top, &fixed_end(top)?, cells.count())?;
    let drawn_goals = goals.patterns.clone();
    let blank = top.optional("blank", |field| read_blank(field, &goals))?;
    if let Some(field) = top.get("any_colours")
        && field.flag()?
    {
        goals.allow_any_colours(&field, blank)?;
    }
    let moves = MoveReader::new(cells, &goals.stock, blank).read(top)?;
    let rotations = top.optional("rotations", |field| grips::read(field, cells, &moves))?;
    let (rotations, grips) =
        rotations.unwrap_or_else(|| (Vec::new(), vec![Grip::unturned(cells.count())]));
    let board = Board {
        cells: cells.names.clone(),
        places: cells.places.clone(),
        colours: goals.colours,
        picture: cells.picture.clone(),
        drawn_goals,
        rotations,
    };
    let rules = Rules {
        cells: cells.count(),
        stock: goals.stock,
        blank,
        moves: moves.into(),
        grips: grips.into(),
        goals: goals.patterns,
    };
    Ok((rules, board))
}

fn read_checked(name: &str, top: &Table) -> Result<(Rules, Wording)> {
    let remedy = "draw the puzzle with a name for each cell, as in `cells = \"A B C\"`";
    let cells = Cells::read(&top.required("cells", remedy)?)?;
    let (mut rules, board) = read_rules(top, &cells)?;
    let section = |key, keys: keys::Keys| {
        let table = top.optional(key, |field| keys.table(field))?;
        Ok(table.unwrap_or_default())
    };
    let fixed = fixed_end(top)?;
    let input_table = section("input", keys::INPUT)?;
    let input = input::read(&input_table, &cells, &board.colours, fixed.key == "start")?;
    input_table.optional("end", |end| input::check_end(end, &board, &rules.stock))?;
    let output = output::read(&section("output", keys::OUTPUT)?, &cells, &rules.moves)?;
    check_goals(&fixed, &rules, input.gives)?;
    if output.ties != Ties::Listed {
        Arc::make_mut(&mut rules.moves).sort_by(|one, other| one.name.cmp(&other.name));
    }
    let wording = Wording {
        info: Info {
            max_cases: input.max_cases,
            single_case: input.cases == Cases::One,
            many_answers: output.has_many_answers(),
            ..read_info(name, top)?
        },
        board,
        input,
        output,
        sample: top.optional("sample", read_sample)?,
    };
    Ok((rules, wording))
}

fn read_blank(field: &Field, goals: &Goals) -> Result<u8> {
    let blank = goals.colour(field, field.raw_text()?)?;
    match &goals.stock {
        Stock::Dial(_) => {
            Err(field.error("cells that count have no blank; remove `blank` or `dial`"))
        }
        Stock::Counted(counts) => match counts[usize::from(blank)] {
            1 => Ok(blank),
            count => {
                Err(field.error(format_args!("{count} cells have this colour; exactly one must")))
            }
        },
    }
}

fn check_goals(field: &Field, rules: &Rules, gives: Gives) -> Result<()> {
    let is_one_position = matches!(&rules.goals[..], [only] if !only.contains(&ANY));
    if gives != Gives::Start && !is_one_position {
        return Err(field.error("where the input gives the target, this is one whole position; remove `?`, `any_colours` and further pictures"));
    }
    if rules.goals.len() * rules.grips.len() > MAX_GOALS_IN_ALL_GRIPS {
        return Err(field.error(format_args!(
            "with the rotations there are over {MAX_GOALS_IN_ALL_GRIPS} goals; use fewer"
        )));
    }
    Ok(())
}

pub(super) fn default_info(name: &str) -> Info {
    Info {
        name: text::visible(name),
        title: text::visible(name),
        source: String::new(),
        noun: "position".to_owned(),
        plural: "positions".to_owned(),
        time_limit: Duration::from_secs(2),
        memory_limit_mib: 256,
        max_cases: 1,
        single_case: true,
        many_answers: false,
        package: None,
        borrows_inputs: false,
        errata: Vec::new(),
    }
}

fn read_info(name: &str, top: &Table) -> Result<Info> {
    let usual = default_info(name);
    let line =
        |key, default: &str| Ok(top.optional(key, Field::line)?.unwrap_or(default).to_owned());
    let noun = line("noun", &usual.noun)?;
    let seconds = top.optional("time_limit", |field| {
        let seconds = field.real().filter(|seconds| (0.001..=3600.0).contains(seconds));
        seconds
            .ok_or_else(|| field.expected("a number of seconds from 0.001 to 3600, as in 2 or 0.5"))
    })?;
    let memory = top.optional("memory_limit", |field| field.count(1..=1 << 20))?;
    Ok(Info {
        title: line("title", &usual.title)?,
        source: line("source", &usual.source)?,
        plural: line("plural", &format!("{noun}s"))?,
        noun,
        time_limit: seconds.map_or(usual.time_limit, Duration::from_secs_f64),
        memory_limit_mib: memory.map_or(usual.memory_limit_mib, |mib| mib as u64),
        ..usual
    })
}

fn read_sample(field: &Field) -> Result<Sample> {
    let table = keys::SAMPLE.table(field)?;
    let input = table.required("input", "give the sample's input under [sample]")?;
    Ok(Sample {
        input: input.raw_text()?.to_owned(),
        output: table.optional("output", Field::raw_text)?.map(str::to_owned),
        line: input.error("").line(),
    })
}
