//! One round of IDA*: every way of exactly some length that the bounds allow, in order.
//!
//! It goes depth first, but a batch of nodes at a time, so that their table look-ups overlap.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::database::{Node, Parents};
use super::heuristic::{Heuristic, Root};
use crate::definition::engine::budget::Resources;
use crate::definition::engine::machine::Machine;
use crate::search::on_own_threads;

/// A level is filled to about this many nodes before the search goes down.
const BATCH: usize = 256;

pub(super) struct Round<'a> {
    pub machine: &'a Machine,
    pub resources: &'a Resources,
    pub heuristic: &'a Heuristic,
    pub start: &'a [u8],
    pub root: &'a Root,
    /// At least 1, and no solution is shorter.
    pub length: u32,
    /// It is given up after about so many nodes.
    pub most_nodes: u64,
}

pub(super) struct Tally {
    pub solution: Option<Vec<u16>>,
    /// Each counts once for every look-up that it needed.
    pub nodes: u64,
    /// No solution is shorter, if none was found; `u32::MAX` if there is none at all, and the
    /// round's own length if it was given up.
    pub next_length: u32,
}

#[derive(Clone, Default)]
struct Level {
    nodes: Vec<Node>,
    /// For each look-up.
    rows: Vec<Vec<u32>>,
    expanded: usize,
}

impl Round<'_> {
    pub fn on_one_core(&self) -> Tally {
        self.below(&[], &|nodes| nodes > self.most_nodes)
    }

    /// The cores share out the first few steps. A solution counts once all before it are ruled out.
    pub fn on_all_cores(&self) -> Tally {
        let wanted = 200 * rayon::current_num_threads();
        let mut openings = vec![Vec::new()];
        let mut total = Tally { solution: None, nodes: 0, next_length: u32::MAX };
        for depth in 1..self.length {
            openings.clear();
            total = self.walk(&[], depth, &|_| false, |path| {
                openings.push(path.to_vec());
                false
            });
            if openings.is_empty() || openings.len() >= wanted {
                break;
            }
        }
        let (first, spent) = (AtomicUsize::new(usize::MAX), AtomicU64::new(0));
        let mut tallies = on_own_threads(openings.iter().enumerate(), |(number, opening)| {
            let is_given_up = |nodes| {
                first.load(Relaxed) < number || spent.load(Relaxed) + nodes > self.most_nodes
            };
            let tally = self.below(opening, &is_given_up);
            spent.fetch_add(tally.nodes, Relaxed);
            if tally.solution.is_some() {
                first.fetch_min(number, Relaxed);
            }
            (number, tally)
        });
        tallies.sort_by_key(|&(number, _)| number);
        for (_, tally) in tallies {
            total.solution =
                total.solution.or(tally.solution.filter(|_| total.next_length > self.length));
            total.nodes += tally.nodes;
            total.next_length = total.next_length.min(tally.next_length);
        }
        total
    }

    fn below(&self, opening: &[u16], is_given_up: &dyn Fn(u64) -> bool) -> Tally {
        let mut has_missed = false;
        let (mut state, mut next) = (self.start.to_vec(), self.start.to_vec());
        let tally = self.walk(opening, self.length, is_given_up, |path| {
            state.copy_from_slice(self.start);
            for &step in path {
                self.machine.forward[usize::from(step)].write(&state, &mut next);
                std::mem::swap(&mut state, &mut next);
            }
            has_missed = true;
            self.machine.is_goal(&state)
        });
        let after_miss = if has_missed { self.length + 1 } else { u32::MAX };
        Tally { next_length: tally.next_length.min(after_miss), ..tally }
    }

    /// Visits the ways of `depth` steps that begin with `opening`, until `is_solution` takes one.
    fn walk(
        &self,
        opening: &[u16],
        depth: u32,
        is_given_up: &dyn Fn(u64) -> bool,
        mut is_solution: impl FnMut(&[u16]) -> bool,
    ) -> Tally {
        let mut tally = Tally { solution: None, nodes: 0, next_length: u32::MAX };
        let nodes = vec![Node { history: self.root.history, ..Node::default() }];
        let mut levels = vec![Level { nodes, rows: self.root.rows.clone(), expanded: 0 }];
        let (mut taken, mut children, mut path) = (0, Vec::new(), vec![0; depth as usize]);
        while !is_given_up(tally.nodes) && !self.resources.is_stopped() {
            if taken == depth as usize {
                for last in 0..levels[taken].nodes.len() {
                    let mut number = last;
                    for (step, level) in path.iter_mut().zip(&levels[1..]).rev() {
                        (*step, number) =
                            (level.nodes[number].step, level.nodes[number].parent as usize);
                    }
                    if is_solution(&path) {
                        return Tally { solution: Some(path), ..tally };
                    }
                }
            } else if levels[taken].expanded < levels[taken].nodes.len() {
                if levels.len() == taken + 1 {
                    levels.push(Level {
                        rows: vec![Vec::new(); self.root.rows.len()],
                        ..Level::default()
                    });
                }
                let [above, below, ..] = &mut levels[taken..] else {
                    unreachable!("it was pushed")
                };
                below.nodes.clear();
                below.rows.iter_mut().for_each(Vec::clear);
                below.expanded = 0;
                while below.nodes.len() < BATCH && above.expanded < above.nodes.len() {
                    self.list_children(above, &mut children);
                    if let Some(&step) = opening.get(taken) {
                        children.retain(|child| child.step == step);
                    }
                    self.descend(above, &mut children, below, taken as u32 + 1, &mut tally);
                }
                taken += 1;
                continue;
            }
            let Some(above) = taken.checked_sub(1) else { return tally };
            taken = above;
        }
        Tally { next_length: self.length, ..tally }
    }

    fn list_children(&self, level: &mut Level, children: &mut Vec<Node>) {
        children.clear();
        while children.len() < 2 * BATCH && level.expanded < level.nodes.len() {
            let parent = level.expanded as u32;
            let edges = self.heuristic.pruning.edges(level.nodes[level.expanded].history);
            children.extend(edges.iter().map(|edge| Node {
                parent,
                history: edge.state,
                step: edge.step,
            }));
            level.expanded += 1;
        }
    }

    /// Adds the children, which have `taken` so many steps, that may be solved in the rest.
    fn descend(
        &self,
        above: &Level,
        children: &mut Vec<Node>,
        below: &mut Level,
        taken: u32,
        tally: &mut Tally,
    ) {
        let lookups = self.heuristic.lookups.iter().zip(&above.rows);
        let lookups = lookups
            .map(|(lookup, rows)| (&lookup.database, Parents { rows, steps: &lookup.steps }));
        for (database, parents) in lookups.clone() {
            tally.nodes += children.len() as u64;
            let least = database.prune(children, &parents, self.length - taken);
            tally.next_length = tally.next_length.min(least.saturating_add(taken));
        }
        for ((database, parents), rows) in lookups.zip(&mut below.rows) {
            database.append_rows(children, &parents, rows);
        }
        below.nodes.extend_from_slice(children);
    }
}
