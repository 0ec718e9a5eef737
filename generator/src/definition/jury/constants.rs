//! A definition written as C++ constants.

use std::fmt::Display;

use scramble_solver::definition::{
    ANY, Cases, Chain, Definition, Part, Slot, Step, Stock, Template,
};

use crate::cpp::{joined, list, literal};

const NONE: i32 = -1;

#[derive(Default)]
struct Constants(String);

impl Constants {
    fn add(&mut self, declaration: &str, value: impl Display) -> &mut Self {
        self.0 += &format!("const {declaration} = {value};\n");
        self
    }

    fn optional(&mut self, name: &str, number: Option<impl Display>) -> &mut Self {
        let value = number.map_or("NONE".to_owned(), |number| number.to_string());
        self.add(&format!("int {name}"), value)
    }

    /// As text, since a compiler is slow on long lists of numbers.
    fn table<Row: IntoIterator<Item: Display>>(
        &mut self,
        name: &str,
        rows: impl IntoIterator<Item = Row>,
    ) -> &mut Self {
        let lines: String = rows.into_iter().map(|row| joined(row, " ") + "\n").collect();
        self.add(&format!("Table {name}"), format_args!("table(R\"(\n{lines})\")"))
    }
}

fn part(kind: &str, text: &str, cell: usize) -> String {
    format!("Part{{Kind::{kind}, {}, {cell}}}", literal(text))
}

fn template(template: &Template) -> String {
    let parts = template.0.iter().map(|slot| match slot {
        Slot::Text(text) => part("Text", text, 0),
        Slot::Cell(cell) => part("Cell", "", usize::from(*cell)),
        Slot::Length => part("Length", "", 0),
        Slot::Moves => part("Moves", "", 0),
        Slot::Case => part("Case", "", 0),
    });
    format!("Template{}", list(parts))
}

fn step_row(number: i32, step: &Step) -> Vec<i32> {
    let guard = step.guard().map_or(NONE, |guard| guard.at.into());
    let changes = step.changes().iter().flat_map(|change| [change.to, change.from, change.add]);
    [number, guard].into_iter().chain(changes.map(i32::from)).collect()
}

/// What both programs need: the rules, and the input's layout.
pub fn of_puzzle(definition: &Definition) -> String {
    let (rules, input) = (definition.rules(), definition.input());
    let steps = (0..)
        .zip(rules.moves.iter())
        .flat_map(|(number, one)| one.steps.iter().map(move |step| step_row(number, step)));
    let wanted = |&colour: &u8| if colour == ANY { NONE } else { colour.into() };
    let picture = input.picture.parts.iter().map(|piece| match piece {
        Part::Text(text) => part("Text", text, 0),
        Part::Cell(cell) => part("Cell", "", *cell),
    });
    let blank_lines = |count| "\n".repeat(count);
    let ending = match &input.cases {
        Cases::ToEnd(Some(end)) => format!("{}{end}\n", blank_lines(input.blank_after)),
        _ => blank_lines(input.blank_after),
    };
    let sets = input.notation.iter().flat_map(|notation| &notation.sets);
    let mut constants = Constants::default();
    constants
        .add("int CELLS", rules.cells)
        .add("std::vector<std::string> SET_NAMES", names(sets.clone().map(|set| &set.name)))
        .table("SETS", sets.map(|set| [set.slots, set.twists]))
        .add("std::vector<std::string> COLOURS", names(definition.board().colours.iter()))
        .optional("BLANK", rules.blank)
        .table("STEPS", steps)
        .table("GRIPS", rules.grips.iter().map(|grip| &grip.0))
        .table("GOALS", rules.goals.iter().map(|goal| goal.iter().map(wanted)))
        .add("Gives GIVES", format_args!("Gives::{:?}", input.gives))
        .add("Template PICTURE", format_args!("{{\n    {}}}", joined(picture, ",\n    ")))
        .add("bool IS_COUNTED", input.cases == Cases::Counted)
        .add("int MAX_CASES", input.max_cases)
        .add("std::string BEFORE", literal(&blank_lines(input.blank_before)))
        .add("std::string BETWEEN", literal(&blank_lines(input.blank_between)))
        .add("std::string ENDING", literal(&ending));
    constants.0
}

fn names<'a>(names: impl Iterator<Item = &'a String>) -> String {
    list(names.map(|name| literal(name)))
}

pub fn of_validator(definition: &Definition) -> String {
    let may_be_unsolvable = definition.output().unsolvable.is_some();
    let max_depth = definition.input().max_depth;
    let reach = (!may_be_unsolvable || max_depth.is_some()).then(|| definition.reach()).flatten();
    let counts = match &definition.rules().stock {
        Stock::Counted(counts) => counts.as_slice(),
        Stock::Dial(_) => &[],
    };
    let levels = reach.iter().flat_map(|reach| &reach.chain.levels);
    let level_rows = levels.clone().scan(0, |end, level| {
        let start = std::mem::replace(end, *end + level.choices.len());
        Some([start, *end].into_iter().chain(level.settled.iter().map(|&point| usize::from(point))))
    });
    let ways_home = (0..).zip(reach.iter().flat_map(|reach| &reach.ways_home));
    let way_rows = ways_home.filter_map(|(cell, way)| Some([cell].into_iter().chain(way.clone()?)));
    let mut constants = Constants::default();
    constants
        .add("Row COUNTS", list(counts))
        .add("bool MAY_BE_UNSOLVABLE", may_be_unsolvable)
        .optional("MAX_DEPTH", max_depth)
        .add("int MOST_TRIES", Chain::MOST_TRIES)
        .add("Row ORBITS", list(reach.iter().flat_map(|reach| &reach.chain.orbits)))
        .table("LEVELS", level_rows)
        .table("CHOICES", levels.flat_map(|level| &level.choices))
        .table("WAYS_HOME", way_rows);
    constants.0
}

pub fn of_judge(definition: &Definition) -> String {
    let output = definition.output();
    let phrases = output.unsolvable.iter().chain(&output.past_cap).map(template);
    let mut constants = Constants::default();
    constants
        .add(
            "std::vector<std::string> MOVES",
            names(definition.rules().moves.iter().map(|one| &one.name)),
        )
        .add("std::string SEPARATOR", literal(&output.separator))
        .add("bool MOVES_ARE_WORDS", output.spaces_moves())
        .add("int WORDS_BEFORE_MOVES", output.words_before_moves())
        .optional("CAP", output.cap)
        .add("Template ANSWER", template(&output.answer))
        .add("Template SOLVED", template(&output.solved))
        .add("std::vector<Template> NO_SOLUTION", list(phrases));
    constants.0
}
