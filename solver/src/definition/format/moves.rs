//! The `[moves]` table and `edges`.

use super::cells::{Cells, LONGEST_NAME};
use super::field::{Field, Result, Table};
use super::{keys, pattern};
use crate::definition::rules::{Move, Stock, sorted_once};
use crate::definition::step::{Change, Step};
use crate::text::{quote, visible};

pub const MAX_MOVES: usize = 250;
const MAX_STEPS: usize = 4000;
/// In the names of a pattern's moves, the cell that is pressed.
const CELL: &str = "{cell}";

const DIRECTIONS: [(&str, (i64, i64)); 4] =
    [("up", (-1, 0)), ("down", (1, 0)), ("left", (0, -1)), ("right", (0, 1))];

pub(super) struct MoveReader<'a> {
    cells: &'a Cells,
    stock: &'a Stock,
    blank: Option<u8>,
    moves: Vec<Move>,
}

impl<'a> MoveReader<'a> {
    pub fn new(cells: &'a Cells, stock: &'a Stock, blank: Option<u8>) -> Self {
        Self { cells, stock, blank, moves: Vec::new() }
    }

    /// The moves in the order written, each followed by its powers and its inverse.
    pub fn read(mut self, top: &Table) -> Result<Vec<Move>> {
        top.optional("edges", |edges| self.read_edges(edges))?;
        for field in top.optional("moves", Field::table)?.unwrap_or_default().fields {
            self.read_move(&field)?;
        }
        if self.moves.is_empty() {
            return Err(top.error(
                "there is no move; add [moves], and under it a line such as X = \"(A B C)\"",
            ));
        }
        let slides = self.moves.iter().any(|one| one.steps[0].guard().is_some());
        match top.get("blank") {
            Some(blank) if !slides => Err(blank.key_error(
                "no move slides the `blank`; add one with `slide`, or `edges`, or remove this line",
            )),
            _ => Ok(self.moves),
        }
    }

    fn read_move(&mut self, field: &Field) -> Result<()> {
        if !field.is_table() {
            let step =
                self.cells.cycles(field).map_err(|error| match keys::home_of(field.key) {
                    Some(home) => field.key_error(format_args!(
                        "`{}` is not a move; it belongs {home}",
                        field.key
                    )),
                    None => error,
                })?;
            return self.add(field, field.key, vec![step]);
        }
        let table = keys::MOVE.table(field)?;
        if let Some(pattern) = table.get("pattern") {
            return self.read_pattern(&table, &pattern);
        }
        if let Some(name) = table.get("name") {
            return Err(name
                .key_error("`name` goes only with `pattern`; any other move is named by its key"));
        }
        let steps = match table.get("slide") {
            Some(slide) => self.slides(&table, &slide)?,
            None => vec![self.turn(&table)?],
        };
        self.add(field, field.key, steps.clone())?;
        self.add_relatives(&table, &steps, str::to_owned)
    }

    /// The powers and the inverse. `name` makes a move's name of what the file says.
    fn add_relatives(
        &mut self,
        table: &Table,
        steps: &[Step],
        name: impl Fn(&str) -> String,
    ) -> Result<()> {
        let mut power = steps[0].clone();
        for field in table.get("powers").iter().flat_map(Field::items) {
            power = power.then(&steps[0]);
            self.add(&field, &name(field.raw_text()?), vec![power.clone()])?;
        }
        let inverse = steps.iter().map(Step::inverse).collect();
        table.optional("inverse", |field| self.add(field, &name(field.raw_text()?), inverse))?;
        Ok(())
    }

    /// A move for each cell in reading order, but for those where it would change nothing.
    fn read_pattern(&mut self, table: &Table, field: &Field) -> Result<()> {
        refuse_beside(table, "a `pattern`", &["cycles", "add", "slide"])?;
        let names = ["name", "inverse", "powers"].map(|key| table.get(key));
        for name in names.iter().flatten().flat_map(Field::items) {
            if !name.raw_text()?.contains(CELL) {
                return Err(name.error(format_args!(
                    "each cell has a move of its own; put `{CELL}` into this name"
                )));
            }
        }
        let (offsets, wraps, cells) =
            (pattern::offsets(field)?, self.wraps(table, field)?, self.cells);
        let (form, before) =
            (table.optional("name", Field::raw_text)?.unwrap_or(CELL), self.moves.len());
        for (cell, cell_name) in cells.names.iter().enumerate() {
            // On a small torus a cell may be met twice, and it still advances once.
            let advanced =
                offsets.iter().filter_map(|&offset| cells.neighbour(cell, offset, wraps));
            let step = self.additions(field, sorted_once(advanced.collect()))?;
            if !step.changes().is_empty() {
                let name = |form: &str| form.replace(CELL, cell_name);
                self.add(field, &name(form), vec![step.clone()])?;
                self.add_relatives(table, &[step], name)?;
            }
        }
        match self.moves.len() > before {
            true => Ok(()),
            false => {
                Err(field.error("this changes nothing, wherever it is tried; correct or remove it"))
            }
        }
    }

    fn add(&mut self, field: &Field, name: &str, steps: Vec<Step>) -> Result<()> {
        let all_steps = self.moves.iter().map(|one| one.steps.len()).sum::<usize>() + steps.len();
        let fault = if !(1..=LONGEST_NAME).contains(&name.len())
            || visible(name) != name
            || name.contains(' ')
        {
            format!("is no name for a move; use up to {LONGEST_NAME} visible characters")
        } else if self.moves.iter().any(|known| known.name == name) {
            "names two moves; give each its own name".to_owned()
        } else if steps.iter().all(|step| step.changes().is_empty()) {
            "changes nothing, wherever it is tried; correct or remove it".to_owned()
        } else if self.moves.len() == MAX_MOVES || all_steps > MAX_STEPS {
            format!(
                "is one too many: the limit is {MAX_MOVES} moves, and {MAX_STEPS} ways for the blank to go"
            )
        } else {
            let name = name.to_owned();
            self.moves.push(Move { name, steps });
            return Ok(());
        };
        Err(field.key_error(format_args!("{} {fault}", quote(name))))
    }

    /// The cycles, and then the additions.
    fn turn(&self, table: &Table) -> Result<Step> {
        if let Some(wrap) = table.get("wrap") {
            return Err(wrap.key_error("`wrap` goes only with `slide` or `pattern`; remove it"));
        }
        let cycles = table.optional("cycles", |cycles| self.cells.cycles(cycles))?;
        let additions = table
            .optional("add", |add| self.additions(add, self.cells.list(add, add.raw_text()?)?))?;
        if cycles.is_none() && additions.is_none() {
            return Err(
                table.error("the move does nothing; give it `cycles`, `add`, `slide` or `pattern`")
            );
        }
        Ok(cycles.unwrap_or_default().then(&additions.unwrap_or_default()))
    }

    fn additions(&self, field: &Field, cells: Vec<u8>) -> Result<Step> {
        let &Stock::Dial(size) = self.stock else {
            return Err(field.error(
                "cells can count only on a dial; add `dial = \"0 1 2 3\"` above the first [table]",
            ));
        };
        let mut changes: Vec<Change> =
            (0..self.cells.count() as u8).map(|cell| Change::carry(cell, cell)).collect();
        for cell in cells {
            let change = &mut changes[usize::from(cell)];
            *change = change.adding(1, size as u8);
        }
        Ok(Step::new(None, changes))
    }

    fn slides(&self, table: &Table, field: &Field) -> Result<Vec<Step>> {
        refuse_beside(table, "a move that slides", &["cycles", "add", "powers"])?;
        let (blank, wraps) = (self.blank(field)?, self.wraps(table, field)?);
        let offset = match field.items()[..] {
            [down, right] => (down.integer(-250..=250)?, right.integer(-250..=250)?),
            _ if field.is_list() => return Err(field.expected("[rows down, columns right]")),
            _ => field.choice(&DIRECTIONS)?,
        };
        let slide = |from: u8| {
            let to = self.cells.neighbour(from.into(), offset, wraps).filter(|&to| to != from)?;
            Some(Step::slide(blank, from, to))
        };
        Ok((0..self.cells.count() as u8).filter_map(slide).collect())
    }

    /// Whether the grid is a torus. It fails if the grid is drawn in a way that misleads.
    fn wraps(&self, table: &Table, field: &Field) -> Result<bool> {
        if let Some((first, other)) = self.cells.misleading_indent() {
            return Err(field.error(format_args!(
                "in `cells`, `{first}` is drawn in line with `{other}`, but counts as the first column; \
                 write `.` for each empty place before it"
            )));
        }
        Ok(table.optional("wrap", Field::flag)?.unwrap_or(false))
    }

    /// `A-B` both ways, `A>B` one way. Each move is named after the cell that the blank goes to.
    fn read_edges(&mut self, field: &Field) -> Result<()> {
        let blank = self.blank(field)?;
        let mut entering = vec![Vec::new(); self.cells.count()];
        for edge in field.raw_text()?.split_whitespace() {
            let ends = edge.split_once(['-', '>']).filter(|(from, to)| from != to);
            let Some((from, to)) = ends else {
                return Err(field.error_at(
                    edge,
                    format_args!("{} is not an edge; write A-B, or A>B for one way", quote(edge)),
                ));
            };
            let (from, to) = (self.cells.find(field, from)?, self.cells.find(field, to)?);
            entering[usize::from(to)].push(from);
            if edge.contains('-') {
                entering[usize::from(from)].push(to);
            }
        }
        let cells = self.cells;
        for (to, sources) in
            entering.into_iter().enumerate().filter(|(_, sources)| !sources.is_empty())
        {
            let steps =
                sorted_once(sources).into_iter().map(|from| Step::slide(blank, from, to as u8));
            self.add(field, &cells.names[to], steps.collect())?;
        }
        Ok(())
    }

    fn blank(&self, field: &Field) -> Result<u8> {
        let remedy = "name its colour above the first [table], as in `blank = \"x\"`";
        self.blank.ok_or_else(|| field.error(format_args!("there is no blank to slide; {remedy}")))
    }
}

fn refuse_beside(table: &Table, what: &str, keys: &[&str]) -> Result<()> {
    match keys.iter().find_map(|key| table.get(key)) {
        Some(other) => {
            Err(other
                .key_error(format_args!("{what} cannot have `{}`; remove one of them", other.key)))
        }
        None => Ok(()),
    }
}
