//! The states within some distance of the goals, kept in whichever way fits.

use super::budget::{OutOfRoom, Progress, Resources};
use super::machine::Machine;
use super::table::Table;
use super::wave::Wave;
use crate::search::on_own_threads;

/// Goals that leave more states open than this are not listed.
pub(super) const MOST_GOAL_STATES: u64 = 20_000_000;

/// How a ball may be kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    /// A table of every state, where that fits.
    Fastest,
    /// A hash table, which costs nothing to set up.
    Hashed,
    /// Cases are solved by IDA* even where a ball would be faster, so that tests can reach it.
    Patterns,
}

pub(super) enum Ball {
    Table(Table),
    Hashed(Wave),
    /// The goals cannot even be listed: the radius stays 0, and states are compared with them.
    Unlisted,
}

impl Ball {
    pub fn new(machine: &Machine, storage: Storage, resources: &Resources) -> Self {
        if machine.goal_states() > MOST_GOAL_STATES {
            return Self::Unlisted;
        }
        if storage == Storage::Fastest
            && let Some(table) = Table::new(machine, &resources.tables)
        {
            return Self::Table(table);
        }
        hashed(machine, 0, resources).map_or(Self::Unlisted, Self::Hashed)
    }

    pub fn radius(&self) -> u32 {
        match self {
            Self::Table(table) => table.radius(),
            Self::Hashed(wave) => wave.radius(),
            Self::Unlisted => 0,
        }
    }

    /// For a depth within the radius.
    pub fn layer_size(&self, depth: u32) -> u64 {
        match self {
            Self::Table(table) => table.layer_size(depth),
            Self::Hashed(wave) => wave.layer(depth).len() as u64,
            Self::Unlisted => u64::MAX,
        }
    }

    /// Whether it holds every solvable state.
    pub fn is_complete(&self) -> bool {
        self.layer_size(self.radius()) == 0
    }

    /// What the next layer costs, counted in states expanded by a hashed search.
    pub fn cost_of_growth(&self) -> u64 {
        const TABLE_SPEEDUP: u64 = 4;
        let frontier = self.layer_size(self.radius());
        match self {
            Self::Table(_) => frontier / TABLE_SPEEDUP,
            _ => frontier,
        }
    }

    pub fn depth(&self, machine: &Machine, state: &[u8]) -> Option<u32> {
        match self {
            Self::Table(table) => table.depth(state),
            Self::Hashed(wave) => wave.depth(state),
            Self::Unlisted => machine.is_goal(state).then_some(0),
        }
    }

    /// Adds a layer, though it may give up once it has found more than `most` states in all.
    pub fn grow(
        &mut self,
        machine: &Machine,
        most: u64,
        resources: &Resources,
    ) -> Result<(), OutOfRoom> {
        let (radius, (positions, at_most)) = match self {
            Self::Table(table) => (table.radius(), (table.len(), Some(table.capacity()))),
            Self::Hashed(wave) => (wave.radius(), (wave.len() as u64, None)),
            Self::Unlisted => return Err(OutOfRoom),
        };
        let progress = Progress::Searching { depth: radius + 1, positions, at_most };
        if resources.is_stopped() {
            return Err(OutOfRoom);
        }
        resources.reporting(machine.cost_of_hashing(self.layer_size(radius)), progress, || {
            match self {
                Self::Table(table) if radius < Table::GREATEST_RADIUS => table.grow(),
                Self::Hashed(wave) => wave.grow(&machine.backward, most)?,
                _ => *self = Self::Hashed(hashed(machine, radius + 1, resources)?),
            }
            Ok(())
        })
    }

    /// Hands the states at `depth` to `work` in batches, end to end, and sums what it returns.
    pub fn sum_over_layer(
        &self,
        depth: u32,
        width: usize,
        work: impl Fn(&[u8]) -> u64 + Sync,
    ) -> u64 {
        let batch = 1024 * width;
        match self {
            Self::Table(table) => table.sum_over_layer(depth, width, work),
            Self::Hashed(wave) => match wave.states(wave.layer(depth)) {
                states if states.len() <= batch => work(states),
                states => on_own_threads(states.chunks(batch), &work).iter().sum(),
            },
            Self::Unlisted => unreachable!("an unlisted ball has no whole layer"),
        }
    }
}

fn hashed(machine: &Machine, radius: u32, resources: &Resources) -> Result<Wave, OutOfRoom> {
    let mut wave = Wave::new(machine.width(), &resources.tables);
    machine.visit_goal_states(|goal| wave.insert(goal))?;
    wave.close_layer();
    while wave.radius() < radius {
        wave.grow(&machine.backward, u64::MAX)?;
    }
    Ok(wave)
}
