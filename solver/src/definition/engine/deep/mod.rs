//! IDA*, for puzzles too large to meet in the middle.
//!
//! Its bounds come from pattern databases: `additive` ones where every move slides one tile, and
//! else the greatest of several `projected` ones. They are built larger whenever the searches have
//! spent as much as that costs. All work is counted in nodes of this search.

mod additive;
mod database;
mod heuristic;
mod pattern;
mod points;
mod projected;
mod pruning;
mod search;
mod symmetry;
#[cfg(test)]
mod tests;
mod tiles;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};

use super::budget::{NO_PANIC, OutOfRoom, Progress, Resources};
use super::machine::Machine;
use database::Database;
use heuristic::{Heuristic, Root};
use points::Points;
use pruning::Pruning;
use search::Round;
use symmetry::Symmetry;
use tiles::Board;

/// The most entries that one table may have at each stage.
const STAGES: [u64; 7] = [1 << 12, 1 << 15, 1 << 18, 1 << 21, 1 << 24, 1 << 27, 1 << 31];
/// Reading a stage from the store costs so many times less than building it.
const SAVING_BY_STORE: u64 = 16;
/// A round of more nodes runs on all cores.
const LARGE_ROUND: u64 = 1_000_000;

pub(super) struct Deep {
    board: Option<Board>,
    points: Option<Arc<Points>>,
    symmetries: OnceLock<Vec<Arc<Symmetry>>>,
    costs: [u64; STAGES.len()],
    tables: Mutex<Tables>,
    /// By all searches of any kind.
    spent: AtomicU64,
}

#[derive(Default)]
struct Tables {
    stages_tried: usize,
    databases: Vec<Arc<dyn Database>>,
    heuristic: Option<Arc<Heuristic>>,
}

/// How far the rounds for one case have come.
#[derive(Default)]
pub(super) struct Deepening {
    /// No solution is shorter.
    pub length: u32,
    /// The nodes of the last round, and how many times those of the round before that was.
    nodes: u64,
    growth: u64,
    pub spent: u64,
    root: Option<(Arc<Heuristic>, Root)>,
}

impl Deepening {
    /// What the next round is likely to cost.
    pub fn cost(&self) -> u64 {
        self.nodes.saturating_mul(self.growth)
    }
}

pub(super) enum Deepened {
    /// The first shortest solution in the order of the steps.
    Solved(Vec<u16>),
    NotYet,
    Unsolvable,
}

impl Deep {
    pub fn new(machine: &Machine, resources: &Resources) -> Self {
        let board = Board::new(machine);
        // In nodes for each entry. Small tables cost more, for their move tables and their pruning.
        let slides = board.is_some();
        let of_entry = |size| if slides || size < 1 << 24 { 4 } else { 1 };
        let cost = |size| {
            let saving = if resources.is_noted(size, || stage_key(machine, size)) {
                SAVING_BY_STORE
            } else {
                1
            };
            // The last stage is bounded by the memory, and not by its size.
            size.min(resources.tables.left() / 2) * of_entry(size) / saving
        };
        Self {
            board,
            points: Points::new(machine).map(Arc::new),
            symmetries: OnceLock::new(),
            costs: STAGES.map(cost),
            tables: Mutex::default(),
            spent: AtomicU64::new(0),
        }
    }

    /// Work that better tables might have saved.
    pub fn charge(&self, nodes: u64) {
        self.spent.fetch_add(nodes, Relaxed);
    }

    /// Raises the case's `length`, or finds a solution of that length. It fails where there are no
    /// tables, or the round would take too long.
    pub fn deepen(
        &self,
        machine: &Machine,
        resources: &Resources,
        start: &[u8],
        case: &mut Deepening,
    ) -> Result<Deepened, OutOfRoom> {
        let ruled_out = Progress::RuledOut { depth: case.length.saturating_sub(1) };
        let heuristic =
            self.heuristic(machine, resources, case.cost(), ruled_out).ok_or(OutOfRoom)?;
        let Some((_, root)) =
            case.root.as_ref().filter(|(known, _)| Arc::ptr_eq(known, &heuristic))
        else {
            if machine.is_goal(start) {
                return Ok(Deepened::Solved(Vec::new()));
            }
            let root = heuristic.root(self.points.as_deref(), start, machine.place_of_blank(start));
            let Some(root) = root else { return Ok(Deepened::Unsolvable) };
            case.length = case.length.max(root.bound).max(1);
            // Tables eight times the size leave some times fewer nodes.
            case.nodes /= 4;
            case.root = Some((heuristic, root));
            return Ok(Deepened::NotYet);
        };
        if case.cost() > resources.most_nodes() {
            return Err(OutOfRoom);
        }
        // A round may be far larger than foreseen, and another way may then be better.
        let most_nodes = (8 * case.cost()).max(LARGE_ROUND).min(2 * resources.most_nodes());
        let round = Round {
            machine,
            resources,
            heuristic: &heuristic,
            start,
            root,
            length: case.length,
            most_nodes,
        };
        let tally = if case.cost() < LARGE_ROUND {
            round.on_one_core()
        } else {
            let _turn = resources.all_cores.lock().expect(NO_PANIC);
            resources.reporting(case.cost(), ruled_out, || round.on_all_cores())
        };
        self.charge(tally.nodes);
        case.spent += tally.nodes;
        case.growth =
            (tally.nodes / case.nodes.max(1)).clamp(2, (2.0 * machine.branching()).max(8.0) as u64);
        (case.nodes, case.length) = (tally.nodes, tally.next_length);
        Ok(match tally.solution {
            Some(steps) => Deepened::Solved(steps),
            None if tally.next_length == u32::MAX => Deepened::Unsolvable,
            None => Deepened::NotYet,
        })
    }

    /// The best that the work so far, and the `coming` round, pay for.
    fn heuristic(
        &self,
        machine: &Machine,
        resources: &Resources,
        coming: u64,
        progress: Progress,
    ) -> Option<Arc<Heuristic>> {
        let mut tables = self.tables.lock().expect(NO_PANIC);
        loop {
            let credit = self.spent.load(Relaxed).saturating_add(coming);
            let paid =
                self.costs.iter().rposition(|&cost| cost <= credit).map_or(0, |last| last + 1);
            // A puzzle whose smallest pattern is large starts at a later stage.
            let wanted = paid.max(if tables.heuristic.is_none() {
                (tables.stages_tried + 1).min(4)
            } else {
                0
            });
            if wanted <= tables.stages_tried || resources.is_stopped() {
                return tables.heuristic.clone();
            }
            let size = STAGES[wanted - 1];
            resources
                .reporting(size * 2, progress, || self.grow(&mut tables, machine, size, resources));
            tables.stages_tried = wanted;
        }
    }

    fn grow(&self, tables: &mut Tables, machine: &Machine, size: u64, resources: &Resources) {
        /// Below this, finding symmetries takes longer than the searches.
        const WORTH_SYMMETRY: u64 = 1 << 21;
        const MOST_RUNS: u64 = 60_000;
        // The old tables are held until the new are whole, so these must be able to be larger.
        if resources.tables.left()
            < 2 * size.min(tables.databases.iter().map(|database| database.bytes()).sum())
        {
            return;
        }
        let points = self.points.as_deref();
        let find = || {
            points.iter().flat_map(|points| Symmetry::all(machine, points)).map(Arc::new).collect()
        };
        if size >= WORTH_SYMMETRY {
            self.symmetries.get_or_init(find);
        }
        let symmetries = self.symmetries.get().map_or(&[][..], Vec::as_slice);
        let old = &tables.databases;
        let databases = match &self.board {
            Some(board) => additive::database(board, size, old, resources).into_iter().collect(),
            None => projected::databases(
                machine,
                self.points.as_ref(),
                symmetries.len() > 2,
                size,
                old,
                resources,
            ),
        };
        let bytes = |databases: &[Arc<dyn Database>]| {
            databases.iter().map(|database| database.bytes()).sum::<u64>()
        };
        if bytes(&databases) <= bytes(old) {
            return;
        }
        resources.note(size, || stage_key(machine, size));
        let pruning = Pruning::new(machine, (size / 128).min(MOST_RUNS) as usize);
        tables.heuristic =
            Some(Arc::new(Heuristic::new(machine, points, &databases, symmetries, pruning)));
        tables.databases = databases;
    }
}

fn stage_key(machine: &Machine, size: u64) -> String {
    format!("stage {size} {machine:?}")
}
