//! Numbering a machine's states with one coordinate for each factor.

use std::ops::Range;

use super::machine::{Factor, Machine};
use super::prefetch::prefetch;
use super::ranking::Ranking;
use crate::definition::step::Step;

/// A coordinate that no solvable state has, or the result of a step that does not apply.
const NONE: u32 = u32::MAX;

/// Steps as they are, or undone.
#[derive(Clone, Copy)]
pub(super) enum Direction {
    Forward,
    Backward,
}

pub(super) struct Index {
    /// The first changes slowest.
    coordinates: Vec<Coordinate>,
    size: u32,
    steps: usize,
    width: usize,
}

/// States that differ only in the last coordinate, if that has a move table. One step takes them
/// all into one other row, which stays in the cache meanwhile.
pub(super) struct Row<'a> {
    first: u32,
    /// For each step, the first number of the row that it leads to.
    targets: &'a [u64],
    /// By the place in the row, then step.
    moves: &'a [u32],
}

impl Row<'_> {
    pub fn len(&self) -> usize {
        self.moves.len() / self.targets.len().max(1)
    }

    /// The first number of the row that a step leads to, and the place in it that a number goes to.
    /// A sum past the index's size means that there is no such state.
    #[inline]
    pub fn by_step(&self, step: usize) -> (u64, impl Fn(u32) -> u64) {
        let (first, steps, moves) = (self.first, self.targets.len(), &self.moves[step..]);
        (self.targets[step], move |number| u64::from(moves[(number - first) as usize * steps]))
    }

    #[inline]
    pub fn neighbours(&self, number: u32) -> impl Iterator<Item = u64> {
        let moves = &self.moves[(number - self.first) as usize * self.targets.len()..];
        self.targets.iter().zip(moves).map(|(target, &place)| target + u64::from(place))
    }
}

/// Room for one thread to work in.
struct Scratch {
    state: Vec<u8>,
    next: Vec<u8>,
    sums: Vec<u64>,
}

impl Index {
    /// A factor gets a move table if that has at most `largest_move_table` entries. `None` if the
    /// numbers would not fit in 31 bits.
    pub fn new(machine: &Machine, largest_move_table: u64) -> Option<Self> {
        const LARGEST: u64 = 1 << 31;
        // Move tables leave out what cannot be solved, which seldom saves more than this.
        const LIKELY_SAVING: u64 = 16;
        let too_large = |factor: &Factor| factor.size() > LARGEST;
        if machine.size() > LARGEST * LIKELY_SAVING || machine.factors.iter().any(too_large) {
            return None;
        }
        let coordinate = |factor| Coordinate::new(factor, machine, largest_move_table);
        let mut coordinates: Vec<_> = machine.factors.iter().map(coordinate).collect();
        let mut size = 1;
        for coordinate in coordinates.iter_mut().rev() {
            coordinate.stride = size as u32;
            size *= u64::from(coordinate.size);
        }
        let (steps, width) = (machine.forward.len(), machine.width());
        (size <= LARGEST).then_some(Self { coordinates, size: size as u32, steps, width })
    }

    pub fn size(&self) -> u32 {
        self.size
    }

    pub fn steps(&self) -> usize {
        self.steps
    }

    pub fn coordinates(&self) -> usize {
        self.coordinates.len()
    }

    pub fn has_move_tables(&self) -> bool {
        self.coordinates.iter().all(|coordinate| coordinate.table.is_some())
    }

    /// What its move tables take.
    pub fn bytes(&self) -> u64 {
        let tables = self.coordinates.iter().filter_map(|coordinate| coordinate.table.as_ref());
        tables
            .map(|table| {
                4 * (table.values.len() + table.ranks.len() + 2 * table.moves[0].len()) as u64
            })
            .sum()
    }

    /// The value of each coordinate.
    pub fn values(&self, state: &[u8]) -> impl Iterator<Item = u32> {
        self.coordinates.iter().map(|coordinate| {
            let rank = coordinate.ranking.rank(&state[coordinate.places.clone()]);
            coordinate.table.as_ref().map_or(rank, |table| table.values[rank as usize])
        })
    }

    /// `None` for some of the states that cannot be solved.
    pub fn number(&self, state: &[u8]) -> Option<u32> {
        self.coordinates
            .iter()
            .zip(self.values(state))
            .try_fold(0, |number, (coordinate, value)| {
                (value != NONE).then(|| number * coordinate.size + value)
            })
    }

    /// For the values of all coordinates, the move tables' entries with the coordinates' strides.
    #[inline]
    fn entries(&self, values: &[u32], step: usize) -> impl Iterator<Item = (&u32, u32)> {
        self.coordinates.iter().zip(values).map(move |(coordinate, &value)| {
            let moves = coordinate
                .table
                .as_ref()
                .map_or(&[][..], |table| &table.moves[Direction::Forward as usize]);
            (&moves[value as usize * self.steps + step], coordinate.stride)
        })
    }

    #[inline]
    pub fn prefetch(&self, values: &[u32], step: usize) {
        self.entries(values, step).for_each(|(entry, _)| prefetch(entry));
    }

    /// From values to the number after a step, by move tables. It is past the size if there is none.
    #[inline]
    pub fn number_after(&self, values: &[u32], step: usize) -> u64 {
        self.entries(values, step)
            .map(|(&value, stride)| u64::from(value) * u64::from(stride))
            .sum()
    }

    /// Makes a step in the values, by move tables.
    #[inline]
    pub fn advance(&self, values: &[u32], step: usize, next: &mut [u32]) {
        next.iter_mut()
            .zip(self.entries(values, step))
            .for_each(|(next, (&value, _))| *next = value);
    }

    pub fn write_state(&self, mut number: u32, state: &mut [u8]) {
        for coordinate in self.coordinates.iter().rev() {
            let value = number % coordinate.size;
            number /= coordinate.size;
            let rank = coordinate.table.as_ref().map_or(value, |table| table.ranks[value as usize]);
            coordinate.ranking.unrank(rank, &mut state[coordinate.places.clone()]);
        }
    }

    /// Visits the numbers in runs that each lie in one row. In ascending order, those are long.
    #[inline]
    pub fn visit_rows(
        &self,
        mut numbers: &[u32],
        direction: Direction,
        mut visit: impl FnMut(&Row, &[u32]),
    ) {
        let (state, stays) = (vec![0; self.width], vec![0; self.steps]);
        let mut scratch = Scratch { next: state.clone(), state, sums: vec![0; self.steps] };
        let (others, length, moves) = match self.coordinates.split_last() {
            Some((Coordinate { table: Some(table), size, .. }, others)) => {
                (others, *size, &table.moves[direction as usize])
            }
            _ => (&self.coordinates[..], 1, &stays),
        };
        while let Some(&number) = numbers.first() {
            let mut rest = number / length;
            let first = rest * length;
            scratch.sums.fill(0);
            for coordinate in others.iter().rev() {
                coordinate.add_neighbours(rest % coordinate.size, direction, &mut scratch);
                rest /= coordinate.size;
            }
            let count =
                numbers.iter().take_while(|number| number.wrapping_sub(first) < length).count();
            visit(&Row { first, targets: &scratch.sums, moves }, &numbers[..count]);
            numbers = &numbers[count..];
        }
    }
}

struct Coordinate {
    places: Range<usize>,
    size: u32,
    /// The product of the later coordinates' sizes.
    stride: u32,
    ranking: Ranking,
    /// By direction.
    steps: [Vec<Step>; 2],
    table: Option<MoveTable>,
}

impl Coordinate {
    fn new(factor: &Factor, machine: &Machine, largest_move_table: u64) -> Self {
        let within = |step: &Step| step.within(&factor.places);
        let mut coordinate = Self {
            places: factor.places.clone(),
            size: factor.size() as u32,
            stride: 1,
            ranking: Ranking::new(&factor.stock),
            steps: [&machine.forward, &machine.backward]
                .map(|steps| steps.iter().map(within).collect()),
            table: None,
        };
        if factor.size() * machine.backward.len().max(1) as u64 <= largest_move_table {
            let table = MoveTable::new(&coordinate, machine);
            coordinate.size = table.ranks.len() as u32;
            coordinate.table = Some(table);
        }
        coordinate
    }

    #[inline]
    fn add_neighbours(&self, value: u32, direction: Direction, scratch: &mut Scratch) {
        let Scratch { state, next, sums } = scratch;
        let weigh = |value: u32| u64::from(value) * u64::from(self.stride);
        if let Some(table) = &self.table {
            let row = &table.moves[direction as usize][value as usize * sums.len()..];
            for (sum, &value) in sums.iter_mut().zip(row) {
                *sum += weigh(value);
            }
            return;
        }
        let (state, next) = (&mut state[self.places.clone()], &mut next[self.places.clone()]);
        self.ranking.unrank(value, state);
        for (sum, step) in sums.iter_mut().zip(&self.steps[direction as usize]) {
            *sum += weigh(self.rank_after(step, state, next));
        }
    }

    #[inline]
    fn rank_after(&self, step: &Step, state: &[u8], next: &mut [u8]) -> u32 {
        if !step.applies_to(state) {
            return NONE;
        }
        step.write(state, next);
        self.ranking.rank(next)
    }
}

/// Only the rows that can reach a goal get a value, so laws such as "the twists of a cube's corners
/// sum to zero" shrink the table without being known.
struct MoveTable {
    /// By rank.
    values: Vec<u32>,
    /// By value.
    ranks: Vec<u32>,
    /// By direction, value and step.
    moves: [Vec<u32>; 2],
}

impl MoveTable {
    fn new(coordinate: &Coordinate, machine: &Machine) -> Self {
        let mut table = Self {
            values: vec![NONE; coordinate.size as usize],
            ranks: Vec::new(),
            moves: Default::default(),
        };
        let _always_ok = machine.visit_goal_states(|goal| {
            table.value_of(coordinate.ranking.rank(&goal[coordinate.places.clone()]));
            Ok(())
        });
        let mut state = vec![0; coordinate.places.len()];
        let mut next = state.clone();
        let (mut value, mut backward) = (0, Vec::new());
        let steps = &coordinate.steps[Direction::Backward as usize];
        while let Some(&rank) = table.ranks.get(value) {
            coordinate.ranking.unrank(rank, &mut state);
            for step in steps {
                let before = match coordinate.rank_after(step, &state, &mut next) {
                    NONE => NONE,
                    rank => table.value_of(rank),
                };
                backward.push(before);
            }
            value += 1;
        }
        let mut forward = vec![NONE; backward.len()];
        for (value, row) in (0..).zip(backward.chunks(steps.len().max(1))) {
            for (step, &before) in row.iter().enumerate().filter(|&(_, &before)| before != NONE) {
                forward[before as usize * steps.len() + step] = value;
            }
        }
        Self { moves: [forward, backward], ..table }
    }

    fn value_of(&mut self, rank: u32) -> u32 {
        let value = &mut self.values[rank as usize];
        if *value == NONE {
            *value = self.ranks.len() as u32;
            self.ranks.push(rank);
        }
        *value
    }
}
