//! A puzzle as the searches see it: rows of small values, and steps that change them.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::budget::OutOfRoom;
use crate::definition::rules::{ANY, Pattern, Stock, fits, sorted_once};
use crate::definition::step::{Guard, Step};

/// Work is counted in nodes of IDA*. A state that goes into a hash table costs this many.
const COST_OF_HASHING: f64 = 10.0;

/// Places of a state that the steps keep among themselves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Factor {
    pub places: Range<usize>,
    pub stock: Stock,
}

impl Factor {
    pub fn size(&self) -> u64 {
        self.stock.ways(self.places.len())
    }
}

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Machine {
    /// They cover the state from left to right, and there is at least one.
    pub factors: Vec<Factor>,
    pub goals: Vec<Pattern>,
    /// In the order of the moves.
    pub forward: Vec<Step>,
    pub backward: Vec<Step>,
    /// For each step, the first move that makes it.
    pub moves: Vec<u8>,
}

impl Machine {
    /// Each step comes with the number of its move.
    pub fn new(
        factors: Vec<Factor>,
        steps: impl Iterator<Item = (u8, Step)>,
        goals: Vec<Pattern>,
    ) -> Self {
        let mut seen = FxHashSet::default();
        let (moves, forward): (Vec<u8>, Vec<Step>) = steps
            .filter(|(_, step)| !step.changes().is_empty() && seen.insert(step.clone()))
            .unzip();
        let backward = forward.iter().map(Step::inverse).collect();
        Self { factors, goals: sorted_once(goals), forward, backward, moves }
    }

    /// The guard of some slide. All guards ask for the one blank, in one factor.
    pub fn blank(&self) -> Option<Guard> {
        self.forward.iter().find_map(Step::guard)
    }

    pub fn place_of_blank(&self, state: &[u8]) -> Option<usize> {
        let blank = self.blank()?;
        let factor = self.factors.iter().find(|factor| factor.places.contains(&blank.at.into()))?;
        factor.places.clone().find(|&place| state[place] == blank.value)
    }

    /// About how many steps apply to a state.
    pub fn branching(&self) -> f64 {
        let share =
            |step: &Step| if step.guard().is_some() { 1.0 / self.width() as f64 } else { 1.0 };
        self.forward.iter().map(share).sum()
    }

    /// What it costs to expand so many states in a hashed search.
    pub fn cost_of_hashing(&self, states: u64) -> u64 {
        (states as f64 * self.branching() * COST_OF_HASHING) as u64
    }

    pub fn width(&self) -> usize {
        self.factors.last().map_or(0, |factor| factor.places.end)
    }

    /// How many states there are, solvable or not.
    pub fn size(&self) -> u64 {
        self.factors.iter().map(Factor::size).fold(1, u64::saturating_mul)
    }

    pub fn is_goal(&self, state: &[u8]) -> bool {
        self.goals.iter().any(|goal| fits(state, goal))
    }

    /// How many times `visit_goal_states` would visit.
    pub fn goal_states(&self) -> u64 {
        let ways = |goal: &Pattern| {
            let of_factor = |Factor { places, stock }: &Factor| {
                let own = &goal[places.clone()];
                stock.without(own).ways(own.iter().filter(|&&value| value == ANY).count())
            };
            self.factors.iter().map(of_factor).fold(1, u64::saturating_mul)
        };
        self.goals.iter().map(ways).fold(0, u64::saturating_add)
    }

    pub fn first_goal_state(&self) -> Vec<u8> {
        let mut first = Vec::new();
        let _stopped = self.visit_goal_states(|goal| {
            first = goal.to_vec();
            Err(OutOfRoom)
        });
        first
    }

    /// Visits every state that fits a goal; one that fits several, as often.
    pub fn visit_goal_states(
        &self,
        mut visit: impl FnMut(&[u8]) -> Result<(), OutOfRoom>,
    ) -> Result<(), OutOfRoom> {
        for goal in &self.goals {
            let (mut open, mut left) = (Vec::new(), Vec::new());
            for (number, Factor { places, stock }) in self.factors.iter().enumerate() {
                open.extend(
                    places.clone().filter(|&place| goal[place] == ANY).map(|place| (number, place)),
                );
                left.push(match stock.without(&goal[places.clone()]) {
                    Stock::Counted(counts) => counts,
                    Stock::Dial(size) => vec![places.len(); size],
                });
            }
            fill(&mut goal.clone(), &open, &mut left, &mut visit)?;
        }
        Ok(())
    }
}

/// `open` has a factor's number with each place, and `left` what each factor still has of each value.
fn fill(
    state: &mut [u8],
    open: &[(usize, usize)],
    left: &mut [Vec<usize>],
    visit: &mut impl FnMut(&[u8]) -> Result<(), OutOfRoom>,
) -> Result<(), OutOfRoom> {
    let Some((&(factor, place), rest)) = open.split_first() else {
        return visit(state);
    };
    for value in 0..left[factor].len() {
        if left[factor][value] > 0 {
            left[factor][value] -= 1;
            state[place] = value as u8;
            fill(state, rest, left, visit)?;
            left[factor][value] += 1;
        }
    }
    Ok(())
}
