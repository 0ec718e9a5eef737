//! Counting and listing the positions at each depth. All grips of a position count as one.

use std::sync::Arc;

use super::Engine;
use super::budget::OutOfRoom;
use super::layer::{Layer, UnsortedLayer};
use super::space::{MAX_DEPTH, too_deep};
use super::view::View;
use crate::Undecided;
use crate::definition::rules::{Grip, Position, Stock};

// These two decide which cases a seed gives, so they can never change.
/// A puzzle is small if its pieces have at most this many arrangements.
const SMALL_PUZZLE: u64 = 100_000_000;
/// A depth is shallow if at most this many positions lie within it, each grip counted.
const SHALLOW: u64 = 1_000_000;

impl Engine {
    pub fn is_small(&self) -> bool {
        let sizes = self.exact_views().iter().map(|view| view.space.machine.size());
        sizes.fold(0, u64::saturating_add) <= SMALL_PUZZLE
    }

    /// The greatest depth, up to `wanted`, whose positions `gen` lists. The budget has no say in it.
    pub fn listed_depth(&self, wanted: u32) -> Result<Option<u32>, Undecided> {
        if self.is_small() {
            return Ok(Some(wanted));
        }
        let views: Vec<&View> = self.exact_views().iter().collect();
        let weight = |view: &View| {
            if view.is_anchored() { self.rules.grips.len() as u64 } else { 1 }
        };
        self.depth_holding(&views, weight, SHALLOW, wanted)
    }

    /// A depth to which a case is solved in a moment, whatever the puzzle's size.
    pub fn comfortable_depth(&self) -> Result<u32, Undecided> {
        const ONE_SIDE: u64 = 100_000;
        if let Some(dials) = self.dials().filter(|dials| dials.is_quick()) {
            return Ok(dials.longest().min(MAX_DEPTH));
        }
        let mut least = MAX_DEPTH;
        for view in self.searching_views() {
            let radius = self.depth_holding(&[view], |_| 1, ONE_SIDE, least)?;
            least = radius.unwrap_or(0);
        }
        Ok((least * 2).clamp(2, MAX_DEPTH))
    }

    /// A depth that takes a bound of some kind to solve in time, but not a large table.
    pub fn tested_depth(&self) -> Result<u32, Undecided> {
        let comfortable = self.comfortable_depth()?;
        let has_bounds = matches!(self.rules.stock, Stock::Counted(_));
        Ok(if has_bounds { (comfortable + comfortable / 3).min(MAX_DEPTH) } else { comfortable })
    }

    /// The greatest depth up to `wanted` with at most `most` states within it.
    fn depth_holding(
        &self,
        views: &[&View],
        weight: impl Fn(&View) -> u64,
        most: u64,
        wanted: u32,
    ) -> Result<Option<u32>, Undecided> {
        let mut total = 0;
        for depth in 0..=wanted.min(MAX_DEPTH) {
            let before = total;
            for view in views {
                let size = view.space.layer_size(depth, most / weight(view));
                let size = size.map_err(|_| self.cannot_count(depth))?;
                total += size.map_or(most + 1, |size| size * weight(view));
                if total > most {
                    return Ok(depth.checked_sub(1));
                }
            }
            if total == before {
                break;
            }
        }
        Ok(Some(wanted))
    }

    /// How many positions lie at each depth up to `deepest`, or as far as there are any.
    pub fn layer_sizes(&self, deepest: u32) -> Result<Vec<u64>, Undecided> {
        let mut sizes = Vec::new();
        for depth in 0..=deepest {
            match self.layer_size(depth)? {
                0 => break,
                _ if depth > MAX_DEPTH => return Err(too_deep()),
                size => sizes.push(size),
            }
        }
        Ok(sizes)
    }

    /// Layers stay at hand until their memory is wanted for another.
    pub fn layer(&self, depth: u32) -> Result<Arc<Layer>, Undecided> {
        let mut kept = self.layers.lock().expect("listing cannot panic");
        if let Some(layer) = kept.get(&depth) {
            return Ok(Arc::clone(layer));
        }
        let size = self.layer_size(depth)?;
        let start = || UnsortedLayer::new(&self.rules, size, &self.resources.lists);
        let unsorted = start().or_else(|OutOfRoom| {
            kept.clear();
            start()
        });
        let what = format_args!("list the {size} positions at depth {depth}");
        let unsorted = unsorted.map_err(|_| self.resources.exhausted(what))?;
        for view in self.exact_views() {
            self.sum_over_layer(view, depth, |states| {
                let mut batch = Vec::new();
                let pack = |position: &Position, grip: &Grip| {
                    unsorted.pack(grip.show(position), &mut batch)
                };
                let count = self.visit_once_each(view, states, pack);
                unsorted.add(&batch);
                count
            });
        }
        let layer = Arc::new(unsorted.sorted());
        kept.insert(depth, Arc::clone(&layer));
        Ok(layer)
    }

    fn layer_size(&self, depth: u32) -> Result<u64, Undecided> {
        let mut total = 0;
        for view in self.exact_views() {
            let states = view.space.layer_size(depth, u64::MAX).ok().flatten();
            let states = states.ok_or_else(|| self.cannot_count(depth))?;
            total += if view.is_anchored() || self.rules.grips.len() == 1 {
                states
            } else {
                self.sum_over_layer(view, depth, |states| {
                    self.visit_once_each(view, states, |_, _| ())
                })
            };
        }
        Ok(total)
    }

    fn sum_over_layer(&self, view: &View, depth: u32, work: impl Fn(&[u8]) -> u64 + Sync) -> u64 {
        let ball = view.space.ball();
        if depth > ball.radius() {
            return 0;
        }
        ball.sum_over_layer(depth, view.space.machine.width(), work)
    }

    /// Visits and counts the positions of `states`, each with its least grip. A view that holds
    /// every grip of a position yields only the least.
    fn visit_once_each(
        &self,
        view: &View,
        states: &[u8],
        mut visit: impl FnMut(&Position, &Grip),
    ) -> u64 {
        let mut position = Position::new();
        let mut count = 0;
        for state in states.chunks(view.space.machine.width()) {
            view.decode(state, &mut position);
            let grip = self.rules.least_grip(&position);
            if view.is_anchored() || *grip == self.rules.grips[0] {
                visit(&position, grip);
                count += 1;
            }
        }
        count
    }

    fn cannot_count(&self, depth: u32) -> Undecided {
        self.resources.exhausted(format_args!("count the positions at depth {depth}"))
    }
}
