//! The depth of every board, found by a breadth-first search over bit sets.

use std::sync::OnceLock;

use super::board::TRUE_JUMPS;
use super::board::{Board, Square};
use super::rank::{KNIGHTS, colouring_of, digit_of, with_colouring};
use super::spread::{Jump, Spreader, WORDS, black_at};
use crate::search::{descend, on_own_threads};

/// The blank's square tells whether a depth is odd, so five bits hold any depth below 64.
const PLANES: usize = 5;

/// Boards are counted in blocks of this many words, to find one by its rank.
const BLOCK: usize = 64;

static TABLE: OnceLock<Table> = OnceLock::new();

pub(super) struct Table {
    /// One for each square of the blank.
    by_blank: Vec<BlankTable>,
}

/// The boards whose blank is on one square.
struct BlankTable {
    blank: Square,
    /// Plane `n` holds bit `n` of half of each board's depth.
    planes: [Vec<u64>; PLANES],
    /// For each half depth, how many of its boards lie up to the end of each block.
    counts: Vec<Vec<u32>>,
}

impl Table {
    pub fn shared() -> &'static Table {
        TABLE.get_or_init(Table::build)
    }

    pub fn is_built() -> bool {
        TABLE.get().is_some()
    }

    pub fn depth(&self, board: Board) -> u32 {
        let part = &self.by_blank[usize::from(board.blank().0)];
        let colouring = colouring_of(board);
        let bit = |plane: &Vec<u64>| (plane[colouring / 64] >> (colouring % 64) & 1) as u32;
        let planes = part.planes.iter().rev();
        planes.fold(0, |half, plane| half * 2 + bit(plane)) * 2 + parity(part.blank)
    }

    pub fn solve(&self, board: Board) -> Vec<Square> {
        let start = (board.0, self.depth(board));
        let moves = descend(&*TRUE_JUMPS, start, |state| Some(self.depth(Board(state))));
        moves.into_iter().map(Square).collect()
    }

    pub fn layer_size(&self, depth: u32) -> u64 {
        self.by_blank.iter().map(|part| part.size(depth)).sum()
    }

    pub fn board_at(&self, depth: u32, mut rank: u64) -> Option<Board> {
        for part in &self.by_blank {
            match rank.checked_sub(part.size(depth)) {
                Some(rest) => rank = rest,
                None => return part.board_at(depth, rank as u32),
            }
        }
        None
    }

    fn build() -> Table {
        let mut black = on_own_threads(0..KNIGHTS, |digit| (digit, black_at(digit)));
        black.sort_by_key(|&(digit, _)| digit);
        let black: Vec<_> = black.into_iter().map(|(_, set)| set).collect();

        let mut table = Table { by_blank: Square::all().map(BlankTable::new).collect() };
        // Even squares and odd squares take turns, each side growing from the other.
        let mut reached = [0, 1].map(|side| {
            let squares = Square::all().filter(|&square| parity(square) == side);
            squares.map(|_| vec![0; WORDS]).collect::<Vec<_>>()
        });
        for depth in 0.. {
            let [growing, other] = &mut reached;
            let by_blank = table.by_blank.iter_mut().skip(depth as usize % 2).step_by(2);
            on_own_threads(by_blank.zip(growing), |(part, reached)| {
                let found = match depth {
                    0 => goal_set(part.blank),
                    _ => arrivals(part.blank, other, &black),
                };
                part.add_layer(found, reached);
            });
            if table.layer_size(depth) == 0 {
                break;
            }
            reached.reverse();
        }
        table
    }
}

fn parity(square: Square) -> u32 {
    u32::from(square.0 % 2)
}

fn goal_set(blank: Square) -> Vec<u64> {
    let mut set = vec![0; WORDS];
    if blank == Board::GOAL.blank() {
        let colouring = colouring_of(Board::GOAL);
        set[colouring / 64] = 1 << (colouring % 64);
    }
    set
}

/// The boards with this blank that are one jump from a board of `reached`.
fn arrivals(blank: Square, reached: &[Vec<u64>], black: &[Vec<u64>]) -> Vec<u64> {
    let mut found = vec![0; WORDS];
    let mut spreader = Spreader::new();
    for old_blank in TRUE_JUMPS.from(blank).map(Square) {
        let jump = Jump {
            black_before: &black[digit_of(blank, old_blank)],
            black_after: &black[digit_of(old_blank, blank)],
        };
        spreader.spread(jump, &reached[usize::from(old_blank.0 / 2)], &mut found);
    }
    found
}

impl BlankTable {
    fn new(blank: Square) -> Self {
        Self { blank, planes: std::array::from_fn(|_| vec![0; WORDS]), counts: Vec::new() }
    }

    /// Gives the next depth to the boards of `found` that were not reached before.
    fn add_layer(&mut self, mut found: Vec<u64>, reached: &mut [u64]) {
        for (fresh, reached) in found.iter_mut().zip(reached) {
            *fresh &= !*reached;
            *reached |= *fresh;
        }
        let half = self.counts.len();
        for (bit, plane) in self.planes.iter_mut().enumerate() {
            if half >> bit & 1 == 1 {
                let pairs = plane.iter_mut().zip(&found);
                pairs.for_each(|(word, fresh)| *word |= fresh);
            }
        }
        let running_total = |total: &mut u32, block: &[u64]| {
            *total += block.iter().map(|word| word.count_ones()).sum::<u32>();
            Some(*total)
        };
        let counts = found.chunks(BLOCK).scan(0, running_total);
        self.counts.push(counts.collect());
    }

    fn counts(&self, depth: u32) -> &[u32] {
        match self.counts.get(depth as usize / 2) {
            Some(counts) if depth % 2 == parity(self.blank) => counts,
            _ => &[],
        }
    }

    fn size(&self, depth: u32) -> u64 {
        self.counts(depth).last().map_or(0, |&size| size.into())
    }

    fn board_at(&self, depth: u32, rank: u32) -> Option<Board> {
        let counts = self.counts(depth);
        let block = counts.partition_point(|&count| count <= rank);
        let mut rank = rank - block.checked_sub(1).map_or(0, |before| counts[before]);
        for index in block * BLOCK..WORDS {
            let mut boards = self.word_at_depth(index, depth);
            if let Some(rest) = rank.checked_sub(boards.count_ones()) {
                rank = rest;
                continue;
            }
            (0..rank).for_each(|_| boards &= boards - 1);
            let colouring = index * 64 + boards.trailing_zeros() as usize;
            return Some(with_colouring(self.blank, colouring));
        }
        None
    }

    fn word_at_depth(&self, index: usize, depth: u32) -> u64 {
        let planes = self.planes.iter().enumerate();
        planes.fold(!0, |boards, (bit, plane)| match (depth / 2) >> bit & 1 {
            1 => boards & plane[index],
            _ => boards & !plane[index],
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_is_the_same_on_any_number_of_threads() {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(7);
        let table = pool.build().unwrap().install(Table::build);
        for (ours, shared) in table.by_blank.iter().zip(&Table::shared().by_blank) {
            assert!(ours.planes == shared.planes && ours.counts == shared.counts);
        }
    }

    #[test]
    fn the_table_ranks_boards_as_the_sorted_lists_do() {
        let table = Table::shared();
        for depth in 0..=13 {
            let size = super::super::layer_size(depth);
            assert_eq!(table.layer_size(depth), size);
            for rank in (0..size).step_by(7).chain([size - 1, size]) {
                let listed = super::super::board_at(depth, rank);
                assert_eq!(table.board_at(depth, rank), listed, "{depth}, {rank}");
            }
        }
    }
}
