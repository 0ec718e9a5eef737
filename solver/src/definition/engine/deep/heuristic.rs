//! The greatest of several look-ups, each of a database under some symmetry.

use std::cmp::Reverse;
use std::sync::Arc;

use super::database::Database;
use super::points::Points;
use super::pruning::Pruning;
use super::symmetry::Symmetry;
use crate::definition::engine::machine::Machine;

const MOST_LOOKUPS: f64 = 8.0;
const SAMPLES: usize = 250;
/// A search spends its time on states whose bound is low, so look-ups are compared on those.
const LOW_SAMPLES: usize = SAMPLES / 10;

pub(super) struct Lookup {
    pub database: Arc<dyn Database>,
    symmetry: Option<Arc<Symmetry>>,
    /// What each step becomes.
    pub steps: Vec<u16>,
}

impl Lookup {
    fn row(&self, points: Option<&Points>, state: &[u8]) -> Option<(Vec<u32>, u32)> {
        match self.symmetry.as_ref().zip(points) {
            Some((symmetry, points)) => self.database.row(&symmetry.image(points, state)?),
            None => self.database.row(state),
        }
    }
}

pub(super) struct Heuristic {
    /// Those that prune most come first.
    pub lookups: Vec<Lookup>,
    pub pruning: Pruning,
}

/// A case as the search starts from it.
pub(super) struct Root {
    /// For each look-up.
    pub rows: Vec<Vec<u32>>,
    pub history: u32,
    pub bound: u32,
}

impl Heuristic {
    /// Takes each database, and again under those symmetries that often give a greater bound.
    pub fn new(
        machine: &Machine,
        points: Option<&Points>,
        databases: &[Arc<dyn Database>],
        symmetries: &[Arc<Symmetry>],
        pruning: Pruning,
    ) -> Self {
        let samples = if symmetries.is_empty() { Vec::new() } else { mixed_states(machine) };
        let mut candidates = Vec::new();
        for symmetry in [None].into_iter().chain(symmetries.iter().cloned().map(Some)) {
            let same = || (0..machine.forward.len() as u16).collect();
            let steps = symmetry.as_ref().map_or_else(same, |symmetry| symmetry.steps.clone());
            for database in databases.iter().cloned() {
                let lookup = Lookup { database, symmetry: symmetry.clone(), steps: steps.clone() };
                let bound =
                    |state: &Vec<u8>| lookup.row(points, state).map_or(0, |(_, bound)| bound);
                candidates.push((samples.iter().map(bound).collect::<Vec<u32>>(), lookup));
            }
        }
        // The best on average comes first.
        candidates.sort_by_key(|(bounds, _)| Reverse(bounds.iter().sum::<u32>()));
        let mut wins = vec![LOW_SAMPLES; candidates.len()];
        let mut lookups = Vec::new();
        // Each costs something for every node kept, and saves that node's children for each pruned.
        while lookups.len() < machine.branching().clamp(2.0, MOST_LOOKUPS) as usize {
            let worthwhile = (0..wins.len()).filter(|&number| wins[number] >= LOW_SAMPLES / 8);
            let Some(best) = worthwhile.min_by_key(|&number| Reverse(wins[number])) else { break };
            let ((bounds, lookup), _) = (candidates.remove(best), wins.remove(best));
            let mut low = Vec::from_iter(0..samples.len());
            low.sort_by_key(|&sample| bounds[sample]);
            low.truncate(LOW_SAMPLES);
            for (wins, (others, _)) in wins.iter_mut().zip(&candidates) {
                *wins = low
                    .iter()
                    .filter(|&&sample| others[sample] > bounds[sample])
                    .count()
                    .min(*wins);
            }
            lookups.push(lookup);
        }
        // A database that seldom wins on mixed states may be the only one to see some pieces.
        for (_, lookup) in candidates {
            if lookups.iter().all(|taken| !Arc::ptr_eq(&taken.database, &lookup.database)) {
                lookups.push(lookup);
            }
        }
        Self { lookups, pruning }
    }

    /// `None` if the state cannot be solved.
    pub fn root(
        &self,
        points: Option<&Points>,
        state: &[u8],
        blank: Option<usize>,
    ) -> Option<Root> {
        let rows = self.lookups.iter().map(|lookup| lookup.row(points, state));
        let (rows, bounds): (Vec<_>, Vec<_>) = rows.collect::<Option<_>>()?;
        Some(Root { rows, history: self.pruning.start(blank), bound: bounds.into_iter().max()? })
    }
}

/// States along one long walk from a goal. They steer only the speed, so any cheap noise will do.
fn mixed_states(machine: &Machine) -> Vec<Vec<u8>> {
    const STEPS_BETWEEN: usize = 50;
    let mut state = machine.first_goal_state();
    let mut noise = 1u64;
    let sample = || {
        for _ in 0..STEPS_BETWEEN {
            noise = noise.wrapping_mul(0x9E37_79B9_7F4A_7C15).wrapping_add(1);
            let possible = machine.backward.iter().filter(|step| step.applies_to(&state));
            let step = possible.clone().nth((noise >> 40) as usize % possible.count().max(1));
            state = step.and_then(|step| step.apply(&state)).unwrap_or_else(|| state.clone());
        }
        state.clone()
    };
    std::iter::repeat_with(sample).skip(SAMPLES / 10).take(SAMPLES).collect()
}
