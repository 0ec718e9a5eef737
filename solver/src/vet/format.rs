//! The input, in which questions come in sets that share their machines, and the output.

use std::fmt::{Display, Write};

use super::question::MAX_COUNT;
use super::step::spaced;
use super::{Herd, Label, MAX_LEGAL_COUNT, Machines, Question, Step};
use crate::InputError;
use crate::text::{Located, MAX_CASES, Reader};

/// The most sets in a legal input.
pub const MAX_SETS: usize = 1000;
/// The most questions in a legal set.
pub const MAX_SET_SIZE: usize = 10;

/// The largest number of a set or a question in legal data, so that a C `int` can echo it.
const MAX_NUMBER: u64 = 1_000_000_000;

/// The questions of each set of an input.
pub fn sets(questions: &[Question]) -> impl Iterator<Item = &[Question]> {
    questions.chunk_by(|before, after| after.looks_like_set_of(before) && !after.label().splits_set)
}

impl Question {
    /// Whether both have the same set number and machines.
    #[doc(hidden)]
    pub fn looks_like_set_of(&self, other: &Question) -> bool {
        self.label().set == other.label().set && self.machines() == other.machines()
    }
}

pub(super) fn print(questions: &[Question]) -> String {
    let mut text = format!("{}\n", sets(questions).count());
    for set in sets(questions) {
        let _ = writeln!(text, "{}", heading(set));
        for herd in set[0].machines() {
            let _ = writeln!(text, "{}", spaced(herd));
        }
        for question in set {
            let (start, goal) = (spaced(question.start()), spaced(question.goal()));
            let _ = writeln!(text, "{} {start} {goal}", question.label().number);
        }
    }
    text
}

pub(super) fn headings(questions: &[Question]) -> Vec<Option<String>> {
    sets(questions)
        .flat_map(|set| (0..set.len()).map(|index| (index == 0).then(|| heading(set))))
        .collect()
}

fn heading(set: &[Question]) -> String {
    format!("{} {}", set[0].label().set, set.len())
}

/// The output's line for question `number`; no letters at all mean NO SOLUTION.
pub fn answer_line(number: u32, letters: Option<&str>) -> String {
    match letters {
        None => format!("{number} NO SOLUTION"),
        Some("") => format!("{number} 0"),
        Some(letters) => format!("{number} {} {letters}", letters.len()),
    }
}

pub(super) fn read(reader: &mut Reader) -> Result<Vec<Located<Question>>, InputError> {
    let count = reader.count("the number of sets", MAX_SETS)?;
    let count_place = reader.last_place();
    let mut questions = Vec::new();
    for position in 1..=count {
        reader.expect_more((count, count_place), format_args!("set {position}"), "sets")?;
        read_set(reader, &mut questions)?;
    }
    Ok(questions)
}

fn read_set(reader: &mut Reader, questions: &mut Vec<Located<Question>>) -> Result<(), InputError> {
    let set = read_number(reader, "the set's number")?;
    // An empty set has no question to carry its heading, so it cannot be read even leniently.
    let size = reader.limited_number(
        "the number of questions in the set",
        1..=MAX_CASES as u64,
        1..=MAX_SET_SIZE as u64,
    )?;
    let size_place = reader.last_place();
    let machines = read_machines(reader)?;
    for position in 1..=size {
        let next = format_args!("question {position} of this set");
        reader.expect_more((size, size_place), next, "questions")?;
        let mut located = reader.case(|reader| read_question(reader, set, machines))?;
        let question = located.case;
        let follows_twin = |before: &Located<Question>| question.looks_like_set_of(&before.case);
        located.case = question.labelled(Label {
            splits_set: position == 1 && questions.last().is_some_and(follows_twin),
            ..question.label()
        });
        questions.push(located);
    }
    Ok(())
}

fn read_machines(reader: &mut Reader) -> Result<Machines, InputError> {
    let mut machines = Machines::default();
    for (machine, given) in machines.iter_mut().enumerate() {
        let letter = Step::forward(machine).letter();
        *given = read_herd(reader, format_args!("a count of machine {letter}"))?;
        if *given == [0; 3] {
            return Err(reader.last_place().error(format!(
                "machine {letter} gives nothing; a machine must give at least one animal"
            )));
        }
    }
    Ok(machines)
}

fn read_question(
    reader: &mut Reader,
    set: u32,
    machines: Machines,
) -> Result<Question, InputError> {
    let number = read_number(reader, "the question's number")?;
    let start = read_herd(reader, "a count of the start")?;
    let goal = read_herd(reader, "a count of the goal")?;
    let question = Question::new(machines, start, goal).expect("every count was checked as read");
    Ok(question.labelled(Label::new(set, number)))
}

fn read_number(reader: &mut Reader, what: &str) -> Result<u32, InputError> {
    let number = reader.limited_number(what, 0..=u32::MAX.into(), 0..=MAX_NUMBER)?;
    Ok(number as u32)
}

fn read_herd(reader: &mut Reader, what: impl Display) -> Result<Herd, InputError> {
    let mut herd = Herd::default();
    for count in &mut herd {
        let (possible, stated) = (0..=MAX_COUNT.into(), 0..=MAX_LEGAL_COUNT.into());
        *count = reader.limited_number(&what, possible, stated)? as u32;
    }
    Ok(herd)
}
