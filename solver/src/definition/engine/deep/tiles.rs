//! Splitting a sliding puzzle's tiles into groups, and finding how many slides a group needs.

use crate::definition::engine::bits::{bits_where, keep_where, set_bits};
use crate::definition::engine::prefetch::prefetch;
use std::collections::BTreeMap;

use super::database::UNREACHABLE;
use crate::definition::engine::budget::Resources;
use crate::definition::engine::machine::{Factor, Machine};
use crate::definition::rules::{ANY, Pattern, Stock};

/// A set of cells, a bit for each.
type Cells = u64;

#[derive(Clone, Copy, Debug)]
pub(super) struct Tile {
    pub kind: u8,
    /// A cell where a goal has its kind. It only guides the grouping.
    home: usize,
}

#[derive(Debug)]
pub(super) struct Board {
    pub cells: usize,
    /// For each step, the cell that the tile leaves and the one that it goes to.
    pub slides: Vec<(u8, u8)>,
    /// The slides by how far they go: a rotation of the bits, and the cells that a tile can so leave.
    /// A grid has only four, so all its tiles are moved in four operations.
    directions: Vec<(u32, Cells)>,
    blank: u8,
    counts: Vec<usize>,
    goals: Vec<Pattern>,
}

impl Board {
    /// `None` unless every step is a slide, on at most 64 cells.
    pub fn new(machine: &Machine) -> Option<Self> {
        let [Factor { stock: Stock::Counted(counts), .. }] = &machine.factors[..] else {
            return None;
        };
        let cells = Some(machine.width()).filter(|&cells| cells <= Cells::BITS as usize)?;
        let (mut slides, mut directions) = (Vec::new(), BTreeMap::new());
        for step in &machine.forward {
            let to = step.guard().filter(|_| step.changes().len() == 2)?.at;
            let from = Some(step.destination(to)).filter(|&from| from != to)?;
            slides.push((from, to));
            *directions.entry(u32::from(to.wrapping_sub(from)) % Cells::BITS).or_insert(0) |=
                1 << from;
        }
        let (blank, counts, goals) =
            (machine.blank()?.value, counts.clone(), machine.goals.clone());
        Some(Self {
            cells,
            slides,
            directions: directions.into_iter().collect(),
            blank,
            counts,
            goals,
        })
    }

    /// Tiles whose homes are close get in each other's way most, and a table sees that only within
    /// a group. So groups are kept round. They start far from the blank's home, where room is tightest.
    pub fn groups(&self, size: usize) -> Vec<Vec<Tile>> {
        let homes = |kind: u8| {
            let goals = self.goals.iter();
            goals.flat_map(move |goal| (0..self.cells).filter(move |&cell| goal[cell] == kind))
        };
        let kinds = (0..).zip(&self.counts).filter(|&(kind, _)| kind != self.blank);
        let mut waiting: Vec<Tile> = kinds
            .flat_map(|(kind, &count)| {
                homes(kind).cycle().take(count).map(move |home| Tile { kind, home })
            })
            .collect();
        let apart: Vec<Vec<usize>> = (0..self.cells).map(|cell| self.steps_to(cell)).collect();
        let from_blank = &apart[homes(self.blank).next().unwrap_or(0)];
        let mut groups = Vec::new();
        while !waiting.is_empty() {
            let mut group: Vec<Tile> = Vec::new();
            while group.len() < size && !waiting.is_empty() {
                waiting.sort_by_key(|tile| {
                    let spread: usize =
                        group.iter().map(|other| apart[other.home][tile.home]).sum();
                    (std::cmp::Reverse(spread), from_blank[tile.home], tile.home)
                });
                group.extend(waiting.pop());
            }
            groups.push(group);
        }
        groups
    }

    /// A *place* in a group's table has its tiles' cells as digits, the first tile's the lowest.
    pub fn table_size(&self, group: &[Tile]) -> usize {
        self.cells.pow(group.len() as u32)
    }

    /// What `distances` needs beside the table: a set of cells for each place, and two layers.
    pub fn working_bytes(&self, group: &[Tile]) -> u64 {
        self.table_size(group) as u64 * (self.cells.next_power_of_two() as u64 / 8 + 2)
    }

    /// By breadth-first search from the goals. The other tiles move for free, so the blank is
    /// anywhere in the region that the group leaves open round it.
    pub fn distances(&self, group: &[Tile], resources: &Resources) -> Option<Vec<u8>> {
        let mut search = Search {
            board: self,
            table: vec![UNREACHABLE; self.table_size(group)],
            seen: vec![0; (self.table_size(group) * self.cells.next_power_of_two()).div_ceil(64)],
            next: Vec::new(),
            depth: 0,
            stride: self.cells.next_power_of_two(),
        };
        for goal in &self.goals {
            search.add_goals(goal, group, 0, 0);
        }
        let (mut weights, mut found) = ([0; Cells::BITS as usize], Vec::new());
        // Multiplying by this divides any 32-bit number exactly, and faster.
        let reciprocal = u128::from(u64::MAX / self.cells as u64 + 1);
        while !search.next.is_empty() {
            (!resources.is_stopped()).then_some(())?;
            search.depth = (search.depth + 1).min(UNREACHABLE - 1);
            for states in std::mem::take(&mut search.next).chunks(32) {
                for &(place, region) in states {
                    let (mut digits, mut weight, mut taken): (_, u32, Cells) = (place, 1, 0);
                    for _ in group {
                        let rest = ((u128::from(digits) * reciprocal) >> 64) as u32;
                        let cell = digits - rest * self.cells as u32;
                        weights[cell as usize] = weight;
                        taken |= 1 << cell;
                        (digits, weight) = (rest, weight.wrapping_mul(self.cells as u32));
                    }
                    for &(turn, sources) in &self.directions {
                        for before in set_bits(sources & region & taken.rotate_right(turn)) {
                            let cell = (before + turn as usize) % weights.len();
                            let place =
                                place - cell as u32 * weights[cell] + before as u32 * weights[cell];
                            prefetch(&search.seen[search.bit(place) / 64]);
                            found.push((place, taken ^ 1 << cell ^ 1 << before, 1 << cell));
                        }
                    }
                }
                keep_where(&mut found, |found| {
                    bits_where(found, |&(place, _, blank)| search.seen_at(place) & blank == 0)
                });
                found.drain(..).for_each(|(place, taken, blank)| search.add(place, taken, blank));
            }
        }
        Some(search.table)
    }

    /// The cells from which one slide brings the blank to one of these.
    #[inline]
    fn before(&self, cells: Cells) -> Cells {
        self.directions
            .iter()
            .fold(0, |all, &(turn, sources)| all | (cells & sources).rotate_left(turn))
    }

    /// In how many slides the blank comes from each cell to this one.
    fn steps_to(&self, cell: usize) -> Vec<usize> {
        let (mut steps, mut reached) = (vec![self.cells; self.cells], 1 << cell);
        for count in 0..self.cells {
            set_bits(reached).for_each(|cell| steps[cell] = steps[cell].min(count));
            reached |= self.before(reached);
        }
        steps
    }
}

struct Search<'a> {
    board: &'a Board,
    table: Vec<u8>,
    /// For each place, the cells on which the blank has been.
    seen: Vec<u64>,
    /// Places, each with the cells on which the blank is for the first time.
    next: Vec<(u32, Cells)>,
    depth: u8,
    /// How many bits of `seen` a place has.
    stride: usize,
}

impl Search<'_> {
    /// Puts the tiles, the last first, on each cell where the goal allows their kind.
    fn add_goals(&mut self, goal: &[u8], tiles: &[Tile], place: u32, taken: Cells) {
        let allowed = |kind: u8| {
            let cells =
                goal.iter().enumerate().filter(|&(_, &wanted)| wanted == kind || wanted == ANY);
            cells.fold(0, |cells: Cells, (cell, _)| cells | 1 << cell) & !taken
        };
        let Some((tile, rest)) = tiles.split_last() else {
            return self.add(place, taken, allowed(self.board.blank));
        };
        for cell in set_bits(allowed(tile.kind)) {
            self.add_goals(goal, rest, place * goal.len() as u32 + cell as u32, taken | 1 << cell);
        }
    }

    /// Where a place's cells begin in `seen`.
    #[inline]
    fn bit(&self, place: u32) -> usize {
        place as usize * self.stride
    }

    #[inline]
    fn seen_at(&self, place: u32) -> Cells {
        let bit = self.bit(place);
        self.seen[bit / 64] >> (bit % 64) & Cells::MAX >> (64 - self.stride)
    }

    #[inline]
    fn add(&mut self, place: u32, taken: Cells, blank: Cells) {
        let seen = self.seen_at(place);
        let closed = taken | seen;
        let (mut region, mut edge) = (0, blank & !closed);
        if edge == 0 {
            return;
        }
        while edge != 0 {
            region |= edge;
            edge = self.board.before(edge) & !closed & !region;
        }
        if seen == 0 {
            self.table[place as usize] = self.depth;
        }
        let bit = self.bit(place);
        self.seen[bit / 64] |= region << (bit % 64);
        self.next.push((place, region));
    }
}
