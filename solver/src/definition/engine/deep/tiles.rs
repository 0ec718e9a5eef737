//! Splitting a sliding puzzle's tiles into groups, and finding how many slides a group needs.

use super::database::UNREACHABLE;
use crate::definition::engine::budget::Resources;
use crate::definition::engine::machine::{Factor, Machine};
use crate::definition::rules::{ANY, Pattern, Stock};

/// A set of cells, a bit for each.
type Cells = u64;

fn each(mut cells: Cells) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (cells != 0).then(|| cells.trailing_zeros() as usize)?;
        cells &= cells - 1;
        Some(first)
    })
}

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
    /// For each cell, those from which the blank can come to it, and those to which it can go.
    comes_from: Vec<Cells>,
    goes_to: Vec<Cells>,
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
        let (mut slides, mut comes_from, mut goes_to) =
            (Vec::new(), vec![0; cells], vec![0; cells]);
        for step in &machine.forward {
            let to = step.guard().filter(|_| step.changes().len() == 2)?.at;
            let from = Some(step.destination(to)).filter(|&from| from != to)?;
            slides.push((from, to));
            comes_from[usize::from(from)] |= 1 << to;
            goes_to[usize::from(to)] |= 1 << from;
        }
        let (blank, counts, goals) =
            (machine.blank()?.value, counts.clone(), machine.goals.clone());
        Some(Self { cells, slides, comes_from, goes_to, blank, counts, goals })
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
        };
        for goal in &self.goals {
            search.add_goals(goal, group, 0, 0);
        }
        let mut tiles = vec![(0, 0); group.len()];
        while !search.next.is_empty() {
            (!resources.is_stopped()).then_some(())?;
            search.depth = (search.depth + 1).min(UNREACHABLE - 1);
            let mut layer = std::mem::take(&mut search.next);
            // In order of place, most of what is looked at is still in the cache.
            layer.sort_unstable_by_key(|&(place, _)| place);
            for (place, region) in layer {
                let (mut digits, mut weight, mut taken) = (place, 1u32, 0);
                for tile in &mut tiles {
                    *tile = (digits % self.cells as u32, weight);
                    taken |= 1 << tile.0;
                    (digits, weight) =
                        (digits / self.cells as u32, weight.wrapping_mul(self.cells as u32));
                }
                for &(cell, weight) in &tiles {
                    for before in each(self.goes_to[cell as usize] & region) {
                        let place = place - cell * weight + before as u32 * weight;
                        search.add(place, taken ^ 1 << cell ^ 1 << before, 1 << cell);
                    }
                }
            }
        }
        Some(search.table)
    }

    /// How far each cell is from this one, whichever way the slides go.
    fn steps_to(&self, cell: usize) -> Vec<usize> {
        let (mut steps, mut reached) = (vec![self.cells; self.cells], 1 << cell);
        for count in 0..self.cells {
            for cell in each(reached) {
                steps[cell] = steps[cell].min(count);
                reached |= self.comes_from[cell] | self.goes_to[cell];
            }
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
        for cell in each(allowed(tile.kind)) {
            self.add_goals(goal, rest, place * goal.len() as u32 + cell as u32, taken | 1 << cell);
        }
    }

    #[inline]
    fn add(&mut self, place: u32, taken: Cells, blank: Cells) {
        let bit = place as usize * self.board.cells.next_power_of_two();
        let (word, shift) = (&mut self.seen[bit / 64], bit % 64);
        let closed = taken | *word >> shift;
        let (mut region, mut edge) = (0, blank & !closed);
        if edge == 0 {
            return;
        }
        while edge != 0 {
            region |= edge;
            edge = each(edge).fold(0, |cells, cell| cells | self.board.comes_from[cell])
                & !closed
                & !region;
        }
        *word |= region << shift;
        self.table[place as usize] = self.table[place as usize].min(self.depth);
        self.next.push((place, region));
    }
}
