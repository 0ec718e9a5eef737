//! Twenty-four knights on a 5×5 board jump into the one blank until the colours are sorted.
//!
//! ```
//! use scramble_solver::Puzzle;
//! use scramble_solver::knights::{Board, Knights};
//!
//! let boards = Knights.parse("1\n10110\n01*11\n10111\n01001\n00000\n")?;
//! let solution = Knights.solve(&boards[0])?;
//! assert_eq!(solution.answer(), 7);
//!
//! let mut moves = solution.moves().into_iter().flatten();
//! let end = moves.try_fold(boards[0], |board, &from| board.apply(from));
//! assert_eq!(end, Some(Board::GOAL));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod draw;
mod format;
mod rank;
mod search;
mod spread;
mod table;

use std::sync::LazyLock;
use std::time::Duration;

use rayon::prelude::*;

pub use Dialect::{Knights, KnightsFen};
pub use board::{Board, Cell, Square};
#[doc(hidden)]
pub use rank::{BOARDS, board_of_rank};
#[doc(hidden)]
pub use search::{solve_within, solve_wrapping};

use crate::drawing::Drawing;
use crate::search::SortedLayers;
use crate::text::{Located, Reader};
use crate::{Info, InputError, Puzzle, Undecided};
use table::Table;

/// The two problems that ask this puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dialect {
    /// `knights`: the blank is `*`, and the answer a number, -1 past 15 moves.
    Knights,
    /// `knights-fen`: the blank is a space, and the answer a sentence, with a cap of 10 moves.
    KnightsFen,
}

impl Dialect {
    /// The most moves that the statement asks about.
    pub fn cap(self) -> u32 {
        match self {
            Knights => 15,
            KnightsFen => 10,
        }
    }

    /// What a program prints when it finds this many moves, or none.
    #[doc(hidden)]
    pub fn wording(self, moves: Option<u32>) -> String {
        match (self, moves) {
            (Knights, Some(moves)) => moves.to_string(),
            (Knights, None) => "-1".to_owned(),
            (KnightsFen, Some(moves)) => format!("Solvable in {moves} move(s)."),
            (KnightsFen, None) => "Unsolvable in less than 11 move(s).".to_owned(),
        }
    }

    fn solution(self, moves: Option<Vec<Square>>) -> Solution {
        let cap = self.cap();
        Solution { moves, cap }
    }
}

/// The answer for a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    moves: Option<Vec<Square>>,
    cap: u32,
}

impl Solution {
    /// The fewest moves, or -1 if that is more than the statement's cap.
    pub fn answer(&self) -> i32 {
        self.within_cap().map_or(-1, |moves| moves as i32)
    }

    /// A shortest solution, as the squares that the knights jump from; `None` where the search
    /// stopped at the cap, as `solve` does.
    pub fn moves(&self) -> Option<&[Square]> {
        self.moves.as_deref()
    }

    fn length(&self) -> Option<u32> {
        self.moves().map(|moves| moves.len() as u32)
    }

    fn within_cap(&self) -> Option<u32> {
        self.length().filter(|&length| length <= self.cap)
    }

    /// The moves, found now if the search stopped at the cap.
    fn moves_at_any_depth(&self, board: Board) -> Vec<Square> {
        let known = self.moves.clone();
        known.unwrap_or_else(|| solve_at_any_depth(board, 1))
    }
}

static SHALLOW: SortedLayers<16> = SortedLayers::new();

/// How many boards have this depth.
#[doc(hidden)]
pub fn layer_size(depth: u32) -> u64 {
    match SHALLOW.get(&*board::TRUE_JUMPS, depth) {
        Some(layer) => layer.len() as u64,
        None => Table::shared().layer_size(depth),
    }
}

/// The board with this rank among those of its depth.
#[doc(hidden)]
pub fn board_at(depth: u32, rank: u64) -> Option<Board> {
    match SHALLOW.get(&*board::TRUE_JUMPS, depth) {
        Some(layer) => layer.get(rank as usize).copied().map(Board),
        None => Table::shared().board_at(depth, rank),
    }
}

/// Solves one of a `batch` of boards. Both ways give the same moves.
fn solve_at_any_depth(board: Board, batch: usize) -> Vec<Square> {
    // A search this deep, on every board of the batch, still costs far less than the table.
    let worth_searching = match batch {
        _ if Table::is_built() => return Table::shared().solve(board),
        0..=10 => 22,
        11..=1000 => 18,
        _ => 15,
    };
    solve_within(board, worth_searching).unwrap_or_else(|| Table::shared().solve(board))
}

static KNIGHTS: LazyLock<Info> = LazyLock::new(|| Info {
    name: "knights".to_owned(),
    title: "Knight's Spirit".to_owned(),
    source: "SCOI 2005; Luogu P2324; BZOJ 1085".to_owned(),
    noun: "board".to_owned(),
    plural: "boards".to_owned(),
    time_limit: Duration::from_secs(10),
    memory_limit_mib: 162,
    max_cases: 10,
    single_case: false,
    many_answers: false,
    package: Some("knights".to_owned()),
    borrows_inputs: false,
    errata: Vec::new(),
});

static KNIGHTS_FEN: LazyLock<Info> = LazyLock::new(|| Info {
    name: "knights-fen".to_owned(),
    title: "Knights in FEN".to_owned(),
    source: "UVa 10422; Kattis knightsfen".to_owned(),
    memory_limit_mib: 256,
    max_cases: 13,
    package: Some("knightsfen".to_owned()),
    ..KNIGHTS.clone()
});

impl Puzzle for Dialect {
    type Case = Board;
    type Solution = Solution;

    fn print(&self, boards: &[Board]) -> String {
        let blank = match self {
            Knights => '*',
            KnightsFen => ' ',
        };
        let mut input = format!("{}\n", boards.len());
        for row in boards.iter().flat_map(|board| board.cells()) {
            input.extend(row.map(|cell| cell.symbol(blank)));
            input.push('\n');
        }
        input
    }

    fn solve(&self, &board: &Board) -> Result<Solution, Undecided> {
        Ok(self.solution(solve_within(board, self.cap())))
    }

    fn depth(&self, solution: &Solution) -> Option<u32> {
        solution.length()
    }

    fn info(&self) -> &Info {
        match self {
            Knights => &KNIGHTS,
            KnightsFen => &KNIGHTS_FEN,
        }
    }

    fn read(&self, reader: &mut Reader) -> Result<Vec<Located<Board>>, InputError> {
        match self {
            Knights => reader.counted_cases(self.info(), format::read_starred),
            KnightsFen => reader.counted_cases(self.info(), format::read_spaced),
        }
    }

    fn solve_past_cap(&self, boards: &[Board]) -> Vec<Result<Solution, Undecided>> {
        let solve = |&board| Ok(self.solution(Some(solve_at_any_depth(board, boards.len()))));
        boards.par_iter().map(solve).collect()
    }

    fn answer(&self, _index: usize, _board: &Board, solution: &Solution) -> String {
        self.wording(solution.within_cap())
    }

    fn draw(&self, &board: &Board) -> Drawing {
        draw::board(board, None)
    }

    fn proof(&self, &board: &Board, solution: &Solution) -> String {
        let moves = solution.moves_at_any_depth(board);
        let squares: Vec<_> = moves.iter().map(Square::to_string).collect();
        let (length, squares, cap) = (moves.len() as u32, squares.join(" "), self.cap());
        match length {
            0 => "the board is already solved".to_owned(),
            _ if length <= cap => format!("a shortest solution jumps from {squares}"),
            _ => format!("it takes {length} moves, more than {cap}, jumping from {squares}"),
        }
    }

    fn explain(&self, &board: &Board, solution: &Solution) -> Drawing {
        draw::solution(board, &solution.moves_at_any_depth(board))
    }

    fn census(&self) -> Result<Vec<u64>, Undecided> {
        let sizes = (0..).map(|depth| Table::shared().layer_size(depth));
        Ok(sizes.take_while(|&size| size > 0).collect())
    }
}
