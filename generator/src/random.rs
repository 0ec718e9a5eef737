//! Randomness that is the same on every machine and in every release.
//!
//! Only ChaCha's raw output is used: libraries are free to change how they draw from a range.

use std::collections::HashMap;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

#[derive(Clone, Debug)]
pub struct Random(ChaCha8Rng);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self::stream(seed, 0)
    }

    /// One of a seed's many unrelated streams, for work that is split between threads.
    pub fn stream(seed: u64, stream: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        key[8..16].copy_from_slice(&stream.to_le_bytes());
        Self(ChaCha8Rng::from_seed(key))
    }

    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Uniform in `0..bound`, which must not be empty.
    pub fn below(&mut self, bound: u64) -> u64 {
        loop {
            let drawn = self.next_u64();
            // The first test is nearly always enough, and saves a division.
            if drawn < bound.wrapping_neg() || drawn < u64::MAX - u64::MAX % bound {
                return drawn % bound;
            }
        }
    }

    /// Uniform in `least..=most`.
    pub fn between(&mut self, least: u32, most: u32) -> u32 {
        least + self.below(u64::from(most - least) + 1) as u32
    }

    pub fn index(&mut self, length: usize) -> usize {
        self.below(length as u64) as usize
    }

    pub fn one_in(&mut self, odds: u64) -> bool {
        self.below(odds) == 0
    }

    pub fn pick<'a, Item>(&mut self, items: &'a [Item]) -> &'a Item {
        &items[self.index(items.len())]
    }

    pub fn shuffle<Item>(&mut self, items: &mut [Item]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }
}

/// Draws from `0..size` without repeats, and starts afresh once all are drawn.
#[derive(Clone, Debug)]
pub struct NoRepeats {
    size: u64,
    left: u64,
    /// A Fisher–Yates shuffle that stores only the slots it has changed.
    moved: HashMap<u64, u64>,
}

impl NoRepeats {
    pub fn new(size: u64) -> Self {
        Self { size, left: size, moved: HashMap::new() }
    }

    /// Whether the next draw repeats an earlier one.
    pub fn is_spent(&self) -> bool {
        self.left == 0
    }

    pub fn draw(&mut self, random: &mut Random) -> u64 {
        if self.is_spent() {
            *self = Self::new(self.size);
        }
        let slot = random.below(self.left);
        self.left -= 1;
        let last = self.moved.remove(&self.left).unwrap_or(self.left);
        if slot == self.left { last } else { self.moved.insert(slot, last).unwrap_or(slot) }
    }
}

/// Draws `count` states as (depth, rank at that depth), from layers given as (depth, size): first a
/// depth, uniformly among those with states left, then a state of it. Nothing repeats until every
/// state is drawn; the warning says when that happened.
pub fn draw_ranks(
    layers: &[(u32, u64)],
    count: usize,
    random: &mut Random,
) -> (Vec<(u32, u64)>, Option<String>) {
    let mut open: Vec<(u32, NoRepeats)> = Vec::new();
    let mut drawn = Vec::with_capacity(count);
    for _ in 0..count {
        if open.is_empty() {
            open.extend(layers.iter().map(|&(depth, size)| (depth, NoRepeats::new(size))));
        }
        let chosen = random.index(open.len());
        let (depth, urn) = &mut open[chosen];
        drawn.push((*depth, urn.draw(random)));
        if urn.is_spent() {
            open.remove(chosen);
        }
    }
    let states: u64 = layers.iter().map(|&(_, size)| size).sum();
    let warning = (states < count as u64).then(|| match states {
        1 => "there is only one such state, so it repeats".to_owned(),
        _ => format!("there are only {states} such states, so some repeat"),
    });
    (drawn, warning)
}
