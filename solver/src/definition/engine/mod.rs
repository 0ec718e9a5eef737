//! Exact distances in any defined puzzle.
//!
//! A `view` reduces the rules to a `machine`, by `pieces`, an `anchor` or fewer colours. Its `space`
//! searches from a case towards a `ball` round the goals, which is a `table` of every state where
//! that fits and a hashed `wave` where not. Beyond that it turns to `deep`, which is
//! IDA*, and where moves only add, to `dials`. None of these choices shows in a result.

mod anchor;
mod ball;
mod bits;
mod budget;
mod counting;
mod deep;
mod dials;
mod index;
mod layer;
mod machine;
mod pieces;
mod prefetch;
mod ranking;
mod space;
mod table;
mod view;
mod wave;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};

pub use ball::Storage;
pub use budget::{Budget, Progress, Resources, TableStore};
pub use layer::Layer;
pub(super) use pieces::foreign_piece;
pub use space::MAX_DEPTH;

use super::rules::{Rules, Stock};
use crate::Undecided;
use space::{Found, Shortest, Space};
use view::View;

/// What a search within a limit found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome<Moves> {
    Solved(Moves),
    /// Nothing within the limit, and no more is known.
    PastLimit,
    Unsolvable,
}

impl<Moves> Outcome<Moves> {
    pub fn solved(self) -> Option<Moves> {
        match self {
            Self::Solved(moves) => Some(moves),
            _ => None,
        }
    }

    fn map<Other>(self, convert: impl FnOnce(Moves) -> Other) -> Outcome<Other> {
        match self {
            Self::Solved(moves) => Outcome::Solved(convert(moves)),
            Self::PastLimit => Outcome::PastLimit,
            Self::Unsolvable => Outcome::Unsolvable,
        }
    }
}

/// Builds nothing until it is asked something.
pub struct Engine {
    rules: Rules,
    storage: Storage,
    resources: Arc<Resources>,
    exact: OnceLock<Vec<View>>,
    coarse: OnceLock<Vec<View>>,
    layers: Mutex<HashMap<u32, Arc<Layer>>>,
}

impl Engine {
    pub fn new(rules: Rules, storage: Storage, resources: &Arc<Resources>) -> Self {
        Self {
            rules,
            storage,
            resources: Arc::clone(resources),
            exact: OnceLock::new(),
            coarse: OnceLock::new(),
            layers: Mutex::default(),
        }
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn distance(&self, position: &[u8], limit: u32) -> Result<Outcome<u32>, Undecided> {
        Ok(self.nearest(position, limit)?.map(|nearest| nearest[0].1.distance()))
    }

    /// Of the shortest solutions, the first in the order of the moves, as their numbers.
    pub fn shortest(&self, position: &[u8], limit: u32) -> Result<Outcome<Vec<u8>>, Undecided> {
        let nearest = match self.nearest(position, limit)? {
            Outcome::Solved(nearest) => nearest,
            other => return Ok(other.map(|_| Vec::new())),
        };
        let paths =
            nearest.iter().map(|(view, shortest)| self.first_path(position, view, shortest));
        Ok(Outcome::Solved(
            paths.collect::<Result<Vec<_>, _>>()?.into_iter().min().unwrap_or_default(),
        ))
    }

    /// Whether the position can be solved, where the moves only add to dials.
    pub(super) fn is_solvable_by_algebra(&self, position: &[u8]) -> Option<bool> {
        Some(self.dials()?.is_solvable(position))
    }

    fn dials(&self) -> Option<&dials::Dials> {
        matches!(self.rules.stock, Stock::Dial(_)).then(|| self.exact_views()[0].space.dials())?
    }

    /// The views in which the position is nearest to a goal. With several, it deepens in all at
    /// once, so that a far goal cannot use up the budget while another is near.
    fn nearest(
        &self,
        position: &[u8],
        limit: u32,
    ) -> Result<Outcome<Vec<(&View, Shortest)>>, Undecided> {
        let views = self.searching_views().iter();
        let mut open: Vec<_> =
            views.filter_map(|view| Some((view, view.encode(&self.rules, position)?))).collect();
        let mut met: Vec<(&View, Shortest)> = Vec::new();
        let mut reach = if open.len() > 1 { 0 } else { limit };
        loop {
            for (view, state) in std::mem::take(&mut open) {
                match view.space.search(&state, reach)? {
                    Found::Solved(shortest) => met.push((view, shortest)),
                    Found::Nothing => open.push((view, state)),
                    Found::Unsolvable => {}
                }
            }
            let least = met.iter().map(|(_, shortest)| shortest.distance()).min();
            met.retain(|(_, shortest)| Some(shortest.distance()) == least);
            if open.is_empty() || reach >= least.map_or(limit, |least| least.min(limit)) {
                return Ok(match least {
                    Some(least) if least <= limit => Outcome::Solved(met),
                    None if open.is_empty() => Outcome::Unsolvable,
                    _ => Outcome::PastLimit,
                });
            }
            reach += 1;
        }
    }

    fn first_path(
        &self,
        start: &[u8],
        view: &View,
        shortest: &Shortest,
    ) -> Result<Vec<u8>, Undecided> {
        let (space, distance) = (&view.space, shortest.distance());
        let on_paths = match shortest {
            Shortest::Meeting { wave, .. } => Some(space.shortest_paths(wave, distance)),
            // With an anchor, which move makes a step depends on the grip.
            Shortest::Steps(_) if view.is_anchored() => None,
            Shortest::Steps(steps) => {
                return Ok(steps
                    .iter()
                    .map(|&step| space.machine.moves[usize::from(step)])
                    .collect());
            }
        };
        let is_on_path = |state: &[u8], taken: u32| match &on_paths {
            Some(on_paths) => Ok(on_paths(state, taken)),
            None => space.search(state, distance - taken).map(
                |found| matches!(found, Found::Solved(rest) if rest.distance() == distance - taken),
            ),
        };
        let (mut position, mut path) = (start.to_vec(), Vec::new());
        for taken in 1..=distance {
            let onward = self.rules.moves.iter().enumerate().find_map(|(number, one)| {
                let next = one.apply(&position)?;
                let is_on_path = is_on_path(&view.encode(&self.rules, &next)?, taken);
                is_on_path.map(|is| is.then_some((number, next))).transpose()
            });
            let (number, next) = onward.expect("a shortest path goes on to the goal")?;
            path.push(number as u8);
            position = next;
        }
        Ok(path)
    }

    fn exact_views(&self) -> &[View] {
        self.exact.get_or_init(|| view::exact(&self.rules, |machine| self.space(machine)))
    }

    fn searching_views(&self) -> &[View] {
        if matches!(self.rules.stock, Stock::Dial(_)) || !view::has_open_goal(&self.rules) {
            return self.exact_views();
        }
        self.coarse
            .get_or_init(|| view::by_mentioned_colours(&self.rules, |machine| self.space(machine)))
    }

    fn space(&self, machine: machine::Machine) -> Space {
        Space::new(machine, self.storage, &self.resources)
    }
}
