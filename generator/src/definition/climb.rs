//! Reaching an exact depth where the positions are too many to list.
//!
//! Only true distances steer the walk, so a seed gives the same result with any table or budget.

use scramble_solver::Undecided;
use scramble_solver::definition::{ANY, Engine, Pattern, Position, Rules, Step, Stock};

use crate::random::Random;

/// One in this many steps back towards the goal is taken, to get out of dead ends.
const ODDS_OF_STEPPING_BACK: u64 = 8;

pub fn random_goal(rules: &Rules, random: &mut Random) -> Position {
    filled(rules, random.pick(&rules.goals).clone(), random)
}

/// Gives the open cells of a goal colours at random.
pub fn filled(rules: &Rules, mut goal: Pattern, random: &mut Random) -> Position {
    let open = goal.iter().filter(|&&colour| colour == ANY).count();
    let mut spare: Vec<u8> = match rules.stock.without(&goal) {
        Stock::Dial(size) => (0..open).map(|_| random.index(size) as u8).collect(),
        Stock::Counted(counts) => {
            (0..).zip(counts).flat_map(|(colour, count)| vec![colour; count]).collect()
        }
    };
    random.shuffle(&mut spare);
    let open_cells = goal.iter_mut().filter(|colour| **colour == ANY);
    open_cells.zip(spare).for_each(|(cell, colour)| *cell = colour);
    goal
}

/// Undoes moves at random.
pub struct InverseMoves(Vec<Step>);

impl InverseMoves {
    pub fn new(rules: &Rules) -> Self {
        let steps = rules.moves.iter().flat_map(|one| &one.steps);
        Self(steps.map(Step::inverse).collect())
    }

    /// Every position one move before this one.
    pub fn all_before(&self, position: &[u8]) -> Vec<Position> {
        self.0.iter().filter_map(|step| step.apply(position)).collect()
    }

    fn one_before(&self, position: &[u8], random: &mut Random) -> Option<Position> {
        let possible: Vec<&Step> = self.0.iter().filter(|step| step.applies_to(position)).collect();
        (!possible.is_empty()).then(|| random.pick(&possible).apply(position))?
    }

    /// A well-mixed position from which `position` can be reached.
    pub fn far_before(&self, mut position: Position, random: &mut Random) -> Position {
        for _ in 0..random.between(200, 300) {
            position = self.one_before(&position, random).unwrap_or(position);
        }
        position
    }
}

/// Walks away from a goal for at most `most_tries` tries. Gives a position of the wanted depth, or
/// else the deepest one met, with its depth.
pub fn climb(
    engine: &Engine,
    wanted: u32,
    most_tries: u32,
    random: &mut Random,
) -> Result<(u32, Position), Undecided> {
    const TRIES_PER_START: u32 = 500;
    let inverses = InverseMoves::new(engine.rules());
    let (mut depth, mut position) = (0, random_goal(engine.rules(), random));
    let mut deepest = (depth, position.clone());
    for tries in 1..=most_tries + 10 * wanted {
        if deepest.0 == wanted {
            break;
        }
        let is_stuck = tries.is_multiple_of(TRIES_PER_START + 10 * wanted);
        let Some(before) = inverses.one_before(&position, random).filter(|_| !is_stuck) else {
            (depth, position) = (0, random_goal(engine.rules(), random));
            continue;
        };
        // One move leads to `position`, so what is not within its depth is exactly one deeper.
        let new_depth = engine.distance(&before, depth)?.solved().unwrap_or(depth + 1);
        if new_depth >= depth || random.one_in(ODDS_OF_STEPPING_BACK) {
            (depth, position) = (new_depth, before);
        }
        if depth > deepest.0 {
            deepest = (depth, position.clone());
        }
    }
    Ok(deepest)
}
