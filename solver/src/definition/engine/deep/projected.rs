//! A pattern database that holds the distances in one smaller machine.

use std::sync::Arc;

use super::database::{Database, UNREACHABLE};
use super::pattern::{LARGEST_MOVE_TABLE, Pattern, Planner};
use super::points::Points;
use crate::definition::engine::budget::{Lease, Resources};
use crate::definition::engine::index::Index;
use crate::definition::engine::machine::Machine;
use crate::definition::engine::table::Table;

/// A row has the value of each of the index's coordinates.
pub(super) struct Projected {
    key: String,
    pattern: Pattern,
    points: Option<Arc<Points>>,
    index: Arc<Index>,
    bounds: Vec<u8>,
    _lease: Lease,
}

/// A few databases of at most `size` states each. Those of `old` are used again where they serve.
pub(super) fn databases(
    machine: &Machine,
    points: Option<&Arc<Points>>,
    is_symmetric: bool,
    size: u64,
    old: &[Arc<dyn Database>],
    resources: &Resources,
) -> Vec<Arc<dyn Database>> {
    let mut planner = Planner::new(machine, points.map(Arc::as_ref));
    let count = (planner.orbits() + if is_symmetric { 0 } else { 2 }).clamp(2, 4) as u64;
    let mut databases: Vec<Arc<dyn Database>> = Vec::new();
    for after in (0..count).rev() {
        // Sizes come in great strides, so a table seldom takes all that it is offered.
        let room = resources.tables.left() / (after + 2) * 2 / 10 * 9;
        let Some(pattern) = planner.next(size.min(room)) else { continue };
        let smaller = pattern.machine(machine, points.map(Arc::as_ref));
        let key = format!("pattern 1 {smaller:?}");
        let full_key = format!("{key} {pattern:?}");
        let is_it = |database: &&Arc<dyn Database>| database.key() == full_key;
        if smaller.goal_states() > size || databases.iter().any(|database| is_it(&database)) {
            continue;
        }
        let build = || {
            let index = Arc::new(
                Index::new(&smaller, 4 * LARGEST_MOVE_TABLE).filter(Index::has_move_tables)?,
            );
            let lease = resources.tables.lease(u64::from(index.size()) + index.bytes()).ok()?;
            let _working = resources.tables.lease(Table::working_bytes(&index)).ok()?;
            let bounds = resources
                .stored(&key, index.size() as usize, || bounds(&smaller, &index, resources))?;
            let (key, points) = (full_key.clone(), points.cloned());
            Some(Arc::new(Projected { key, pattern, points, index, bounds, _lease: lease }) as _)
        };
        databases.extend(old.iter().find(is_it).cloned().or_else(build));
    }
    databases
}

/// The last layers are not searched: they cost the most, and seldom decide anything.
fn bounds(machine: &Machine, index: &Arc<Index>, resources: &Resources) -> Option<Vec<u8>> {
    let mut table = Table::of_goals(machine, Arc::clone(index));
    let mut before = 1;
    loop {
        let last = table.layer_size(table.radius());
        let expected = table.len() + last * last / before;
        if last == 0 {
            return Some(table.into_depths(UNREACHABLE));
        }
        let beyond = table.radius() as u8 + 1;
        if beyond + 1 == UNREACHABLE || table.radius() > 1 && expected > table.capacity() / 20 * 19
        {
            return Some(table.into_depths(beyond));
        }
        (!resources.is_stopped()).then(|| table.grow())?;
        before = last;
    }
}

impl Database for Projected {
    fn key(&self) -> &str {
        &self.key
    }

    fn bytes(&self) -> u64 {
        self.bounds.len() as u64
    }

    fn width(&self) -> usize {
        self.index.coordinates()
    }

    fn row(&self, state: &[u8]) -> Option<(Vec<u32>, u32)> {
        let seen = self.pattern.see(self.points.as_deref(), state);
        let bound = self.bounds[self.index.number(&seen)? as usize];
        (bound != UNREACHABLE).then(|| (self.index.values(&seen).collect(), bound.into()))
    }

    #[inline]
    fn locate(&self, row: &[u32], step: usize) -> (&u8, u32) {
        let number = usize::try_from(self.index.number_after(row, step)).ok();
        (number.and_then(|number| self.bounds.get(number)).unwrap_or(&UNREACHABLE), 0)
    }

    #[inline]
    fn prepare(&self, row: &[u32], step: usize) {
        self.index.prefetch(row, step);
    }

    #[inline]
    fn advance(&self, row: &[u32], step: usize, next: &mut [u32]) {
        self.index.advance(row, step, next);
    }
}
