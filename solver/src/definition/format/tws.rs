//! Reading a `.tws` file.

use super::{MAX_CELLS, MAX_MOVES, default_info};
use crate::Info;
use crate::definition::ksolve::{Line, Notation, Pieces, Result, Set};
use crate::definition::picture::Picture;
use crate::definition::rules::{count_colours, sorted_once};
use crate::definition::{
    Board, Cases, Gives, Grip, InputFormat, Move, OutputFormat, Part, Rules, Slot, Step, Stock,
    Template, Ties, Wording,
};
use crate::text::{Place, Reader, quote, visible};

const MAX_CASES: usize = 1000;

#[derive(Default)]
struct Draft {
    title: Option<String>,
    notation: Notation,
    solved: Option<Vec<Option<Pieces>>>,
    moves: Vec<Move>,
}

pub(in crate::definition) fn read(name: &str, text: &str) -> Result<(Rules, Wording)> {
    let (mut reader, mut draft, mut composed) = (Reader::new(text), Draft::default(), Vec::new());
    while Line::follows(&mut reader) {
        match Line::read(&mut reader, "")? {
            // These may name moves that come later.
            line @ Line { first: "MoveAlias" | "MoveSequence", .. } => composed.push(line),
            line => draft.read_entry(&line, &mut reader)?,
        }
    }
    composed.iter().try_for_each(|line| draft.read_entry(line, &mut reader))?;
    let Draft { title, notation, solved, moves } = draft;
    let Some(solved) = solved.filter(|_| !moves.is_empty()) else {
        return Err(Place::START
            .error("a puzzle needs a `Set`, a `Solved` block and a `Move`; add what is missing"));
    };
    let mut shown = Vec::new();
    for (number, (set, pieces)) in notation.sets.iter().zip(solved).enumerate() {
        shown.extend(pieces.unwrap_or_else(|| Pieces::in_order(set)).colours(number, set));
    }
    // Their order is the order of positions, so it must never change.
    let mut colours = sorted_once(shown.clone());
    colours.sort_by_key(String::len);
    let number =
        |name: &String| colours.iter().position(|known| known == name).map(|colour| colour as u8);
    let goal: Vec<u8> = shown.iter().filter_map(number).collect();
    let rules = Rules {
        cells: goal.len(),
        stock: Stock::Counted(count_colours(&goal, colours.len())),
        blank: None,
        moves: moves.into(),
        grips: [Grip::unturned(goal.len())].into(),
        goals: vec![goal],
    };
    let info = default_info(name);
    let info = Info {
        title: title.unwrap_or(info.title),
        max_cases: MAX_CASES,
        single_case: false,
        many_answers: true,
        ..info
    };
    let board = board(&notation, colours, &rules);
    Ok((rules, wording(info, board, notation)))
}

impl Draft {
    fn read_entry(&mut self, line: &Line, reader: &mut Reader) -> Result<()> {
        let refuse = |cause: &str| Err(line.place.error(format!("{} {cause}", quote(line.first))));
        match (line.first, &self.solved) {
            ("Name", _) => {
                self.title = Some(visible(line.rest.join(" "))).filter(|title| !title.is_empty())
            }
            ("Illegal", _) => {
                return refuse(
                    "is not supported: here a move cannot be barred by where pieces lie",
                );
            }
            ("Set", None) => self.add_set(line)?,
            ("Solved" | "StartState", None) => {
                let [] = line.arguments("")?;
                self.solved =
                    Some(self.notation.read_block(reader, usize::from(line.first == "Solved"))?);
            }
            ("Set" | "Solved" | "StartState", Some(_)) => {
                return refuse("cannot follow the solved state; move it up, or remove it");
            }
            ("Move" | "MoveTransformation", Some(_)) => {
                let [name] = line.arguments("NAME")?;
                let step = self.notation.read_move(reader, line.first != "Move")?;
                self.add_powers(line, name, &step)?;
            }
            ("MoveAlias", Some(_)) => {
                let [name, known] = line.arguments("NAME MOVE")?;
                self.add_name(line, name, self.notation.sequence(line, &[known])?)?;
            }
            ("MoveSequence", Some(_)) => {
                let [name, names @ ..] = &line.rest[..] else {
                    return refuse("needs a name, and then moves");
                };
                self.add_powers(line, name, &self.notation.sequence(line, names)?)?;
            }
            ("Move" | "MoveTransformation" | "MoveAlias" | "MoveSequence", None) => {
                return refuse("must follow the `Solved` block; move it down");
            }
            _ => {
                return refuse(
                    "is not supported; a .tws file may have Name, Set, Solved, StartState, Move, MoveTransformation, MoveAlias and MoveSequence",
                );
            }
        }
        Ok(())
    }

    fn add_set(&mut self, line: &Line) -> Result<()> {
        let [name, slots, twists] = line.arguments("NAME SLOTS TWISTS")?;
        let sets = &mut self.notation.sets;
        let set = Set {
            name: plain_name(line, name, sets.iter().any(|set| set.name == name))?,
            first_cell: sets.last().map_or(0, |set| set.cell(set.slots, 0)),
            slots: line.number(slots, "the number of slots", 1, 255)?,
            twists: line.number(twists, "the number of twists", 1, 127)?,
        };
        if set.cell(set.slots, 0) > MAX_CELLS {
            let cause = format!(
                "this set is one too many: slots times twists, summed over the sets, is at most {MAX_CELLS}"
            );
            return Err(line.place.error(cause));
        }
        sets.push(set);
        Ok(())
    }

    /// Each power is a move of its own. A rotation is none, as in twsearch: it only has a name.
    fn add_powers(&mut self, line: &Line, name: &str, step: &Step) -> Result<()> {
        let repeats = std::iter::successors(Some(step.clone()), |power| Some(power.then(step)));
        let powers: Vec<Step> =
            repeats.take_while(|power| !power.changes().is_empty()).take(MAX_MOVES + 1).collect();
        if powers.len() + if is_rotation(name) { 0 } else { self.moves.len() } > MAX_MOVES {
            return Err(line.place.error(format!(
                "with its powers, {} makes more than {MAX_MOVES} moves",
                quote(name)
            )));
        }
        let order = powers.len() + 1;
        for (times, power) in (1..).zip(powers) {
            let (count, mark) =
                if times > order - times { (order - times, "'") } else { (times, "") };
            let full =
                if count == 1 { format!("{name}{mark}") } else { format!("{name}{count}{mark}") };
            self.add_name(line, &full, power.clone())?;
            if !is_rotation(name) {
                self.moves.push(Move { name: full, steps: vec![power] });
            }
        }
        Ok(())
    }

    fn add_name(&mut self, line: &Line, name: &str, step: Step) -> Result<()> {
        let named = &mut self.notation.named;
        named.push((plain_name(line, name, named.iter().any(|(known, _)| known == name))?, step));
        Ok(())
    }
}

fn plain_name(line: &Line, name: &str, is_taken: bool) -> Result<String> {
    if is_taken || visible(name) != name {
        return Err(line.place.error(format!(
            "{} is taken, or holds a character that cannot be shown; rename it",
            quote(name)
        )));
    }
    Ok(name.to_owned())
}

/// `x`, `y` and `z`, and capitals that end in `v`.
fn is_rotation(name: &str) -> bool {
    let is_capitals = |text: &str| {
        !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_')
    };
    let name = name.strip_suffix(['2', '\'']).unwrap_or(name);
    matches!(name, "x" | "y" | "z") || name.strip_suffix('v').is_some_and(is_capitals)
}

/// A line for each set.
fn board(notation: &Notation, colours: Vec<String>, rules: &Rules) -> Board {
    let (mut cells, mut places, mut picture) = (Vec::new(), Vec::new(), Picture::default());
    for (row, set) in (0..).zip(&notation.sets) {
        picture.push_text(&set.name);
        for column in 0..set.slots * set.twists {
            picture.push_text(" ");
            picture.parts.push(Part::Cell(cells.len()));
            let slot = format!("{}:{}", set.name, column / set.twists + 1);
            cells.push(if set.twists == 1 {
                slot
            } else {
                format!("{slot}.{}", column % set.twists)
            });
            places.push((row, column as i64));
        }
        picture.push_text("\n");
    }
    Board {
        cells,
        places,
        colours,
        picture,
        drawn_goals: rules.goals.clone(),
        rotations: Vec::new(),
    }
}

fn wording(info: Info, board: Board, notation: Notation) -> Wording {
    let input = InputFormat {
        gives: Gives::Start,
        picture: board.picture.clone(),
        notation: Some(notation),
        cases: Cases::ToEnd(None),
        max_cases: MAX_CASES,
        blank_before: 0,
        blank_between: 0,
        blank_after: 0,
        max_depth: None,
    };
    let answer = Template(vec![Slot::Length, Slot::Text(" ".to_owned()), Slot::Moves]);
    let output = OutputFormat {
        solved: answer.clone(),
        answer,
        unsolvable: None,
        cap: None,
        past_cap: None,
        separator: " ".to_owned(),
        ties: Ties::Any,
    };
    Wording { info, board, input, output, sample: None }
}
