//! Cases that look like any other and have no solution.

use std::collections::HashSet;

use scramble_solver::definition::{Case, Definition, Position, Rules, Stock};
use scramble_solver::{Puzzle, Undecided};

use super::case_of;
use super::climb::{InverseMoves, random_goal};
use crate::random::Random;
use crate::{GenerateError, Generated};

const TRIES: usize = 100;

/// Exchanges two cells, or turns one dial.
fn with_one_change(rules: &Rules, mut position: Position, random: &mut Random) -> Position {
    let cell = random.index(rules.cells);
    match rules.stock {
        Stock::Dial(size) => position[cell] = random.index(size) as u8,
        Stock::Counted(_) => position.swap(cell, random.index(rules.cells)),
    }
    position
}

fn first_unsolvable(
    definition: &Definition,
    positions: impl Iterator<Item = Position>,
) -> Result<Option<Case>, Undecided> {
    for case in positions.take(TRIES).map(|position| case_of(definition, position)) {
        if !definition.is_solvable(&case)? {
            return Ok(Some(case));
        }
    }
    Ok(None)
}

/// A goal with one small fault.
pub fn find_simple(
    definition: &Definition,
    random: &mut Random,
) -> Result<Option<Case>, Undecided> {
    let rules = definition.rules();
    first_unsolvable(
        definition,
        std::iter::repeat_with(|| with_one_change(rules, random_goal(rules, random), random)),
    )
}

/// A well-mixed one.
pub fn find(definition: &Definition, random: &mut Random) -> Result<Option<Case>, Undecided> {
    let rules = definition.engine().rules();
    let inverses = InverseMoves::new(rules);
    let mixed =
        || with_one_change(rules, inverses.far_before(random_goal(rules, random), random), random);
    first_unsolvable(definition, std::iter::repeat_with(mixed))
}

pub fn draw(
    definition: &Definition,
    count: usize,
    random: &mut Random,
) -> Result<Generated<Case>, GenerateError> {
    let (mut cases, mut seen, mut repeats) = (Vec::new(), HashSet::new(), 0);
    while cases.len() < count && repeats < TRIES {
        match find(definition, random)? {
            Some(case) if seen.insert(definition.identity(&case)) => {
                cases.push(case);
                repeats = 0;
            }
            Some(_) => repeats += 1,
            None => break,
        }
    }
    let (found, noun) = (cases.len(), &definition.info().noun);
    if found == 0 {
        let reason = format!("found no unsolvable {noun}; perhaps there is none");
        return Err(GenerateError::Impossible(reason));
    }
    let warning =
        (found < count).then(|| format!("only {found} unsolvable ones were found, so some repeat"));
    Ok(Generated {
        cases: cases.into_iter().cycle().take(count).collect(),
        warnings: warning.into_iter().collect(),
    })
}
