//! Quick draws for `stress`: mostly solvable, since programs spend their time on the others.

use scramble_solver::vet::{
    Equations, MAX_LEGAL_COUNT, MAX_SET_SIZE, MAX_SETS, Machines, Question,
};

use super::hunt::{draw_herd, draw_machines};
use super::{question, sets};
use crate::random::Random;

/// What one level draws.
struct Level {
    largest_given: u32,
    largest_held: u32,
    /// How many sets of machines are tried for the longest question.
    tries: u32,
}

const fn level(largest_given: u32, largest_held: u32, tries: u32) -> Level {
    Level { largest_given, largest_held, tries }
}

const ALL_LEVELS: [Level; 10] = [
    level(1, 1, 1),
    level(1, 2, 1),
    level(2, 2, 1),
    level(2, 3, 1),
    level(3, 3, 1),
    level(3, 5, 1),
    level(4, 9, 1),
    level(MAX_LEGAL_COUNT, MAX_LEGAL_COUNT, 1),
    level(MAX_LEGAL_COUNT, MAX_LEGAL_COUNT, 4),
    level(MAX_LEGAL_COUNT, MAX_LEGAL_COUNT, 24),
];

pub const LEVELS: u32 = ALL_LEVELS.len() as u32;

/// One question in this many has herds drawn blindly, which is mostly NO SOLUTION.
const BLIND_ODDS: u64 = 10;

/// How many pairs of herds are tried for a solvable one.
const TRIES: usize = 200;

pub fn first(level: u32, random: &mut Random) -> Question {
    many(&[level], random)[0]
}

/// A question for each level, in sets of varied size that are never too many.
pub fn many(levels: &[u32], random: &mut Random) -> Vec<Question> {
    let smallest = levels.len().div_ceil(MAX_SETS).min(MAX_SET_SIZE);
    let mut sets = Vec::new();
    let mut rest = levels;
    while !rest.is_empty() {
        let size = random.between(smallest as u32, MAX_SET_SIZE as u32) as usize;
        let (levels, later) = rest.split_at(size.min(rest.len()));
        sets.push(draw_set(levels, random));
        rest = later;
    }
    sets::numbered(sets)
}

fn draw_set(levels: &[u32], random: &mut Random) -> Vec<Question> {
    let level_at = |level: u32| &ALL_LEVELS[level.min(LEVELS - 1) as usize];
    let opening = level_at(levels[0]);
    let tries = (0..opening.tries).map(|_| solvable_on_new_machines(opening, random));
    let (longest, _) =
        tries.max_by_key(|&(_, length)| length).expect("every level tries at least once");
    let machines = longest.machines();
    let draw = |(index, &level): (usize, &u32)| match index {
        _ if random.one_in(BLIND_ODDS) => blind(machines, level_at(level), random),
        0 => longest,
        _ => match solvable(machines, level_at(level), random) {
            Some((question, _)) => question,
            None => super::with_herds(&longest, longest.goal(), longest.start()),
        },
    };
    levels.iter().enumerate().map(draw).collect()
}

fn solvable_on_new_machines(level: &Level, random: &mut Random) -> (Question, u64) {
    loop {
        if let Some(found) = solvable(draw_machines(level.largest_given, random), level, random) {
            return found;
        }
    }
}

/// A question that takes at least one step, and its length.
fn solvable(machines: Machines, level: &Level, random: &mut Random) -> Option<(Question, u64)> {
    let equations = Equations::new(machines);
    (0..TRIES).find_map(|_| {
        let question = blind(machines, level, random);
        let length = equations.shortest(question.start(), question.goal())?.length();
        (length > 0).then_some((question, length))
    })
}

fn blind([first, second, third]: Machines, level: &Level, random: &mut Random) -> Question {
    let [start, goal] = [(); 2].map(|()| draw_herd(level.largest_held, random));
    question([first, second, third, start, goal])
}
