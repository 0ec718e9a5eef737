//! Puzzles and scrambles in the notation of ksolve and twsearch.
//!
//! A piece becomes a sticker for each way that it can be twisted, so that the rest of the crate
//! sees colours on cells as in any other definition.

mod block;
mod scrambles;

pub(super) use block::{Line, Pieces, Result};

use super::step::Step;

/// Slots among which some pieces travel. A slot has a cell for each twist.
#[derive(Clone, Debug)]
pub struct Set {
    pub name: String,
    pub first_cell: usize,
    pub slots: usize,
    pub twists: usize,
}

impl Set {
    pub(super) fn cell(&self, slot: usize, twist: usize) -> usize {
        self.first_cell + slot * self.twists + twist % self.twists
    }
}

/// What it takes to read and print scrambles.
#[derive(Clone, Debug, Default)]
pub struct Notation {
    pub sets: Vec<Set>,
    /// Moves, rotations and aliases.
    pub(super) named: Vec<(String, Step)>,
}
