//! Solving single boards by meeting halfway.

use std::sync::LazyLock;

use super::board::{Board, Jumps, SIDE, Square, TRUE_JUMPS};
use crate::search::{Ball, Graph, MoveSet, State};

impl Graph for Jumps {
    fn goals(&self) -> Vec<State> {
        vec![Board::GOAL.0]
    }

    fn moves(&self, state: State) -> MoveSet {
        self.from(Board(state).blank())
    }

    fn apply(&self, state: State, step: u8) -> State {
        Board(state).slide(Square(step)).0
    }

    fn pointless_after(&self, before: State, _step: u8) -> MoveSet {
        MoveSet(1 << Board(before).blank().0)
    }

    fn lower_bound(&self, state: State) -> u32 {
        Board(state).misplaced()
    }
}

/// The first shortest solution, if it has at most `cap` moves. Each further move triples the time.
pub fn solve_within(board: Board, cap: u32) -> Option<Vec<Square>> {
    static BALL: LazyLock<Ball<Jumps>> = LazyLock::new(|| Ball::new(*TRUE_JUMPS, 9, 28_000));
    solve_in(&BALL, board, cap)
}

/// As [`solve_within`], with the rows laid end to end so that jumps cross the board's sides.
pub fn solve_wrapping(board: Board, cap: u32) -> Option<Vec<Square>> {
    static BALL: LazyLock<Ball<Jumps>> = LazyLock::new(|| {
        let offsets = [SIDE - 2, SIDE + 2, 2 * SIDE - 1, 2 * SIDE + 1];
        let jumps = Jumps::new(|from, to| offsets.contains(&from.0.abs_diff(to.0)));
        Ball::new(jumps, 8, 100_000)
    });
    solve_in(&BALL, board, cap)
}

fn solve_in(ball: &Ball<Jumps>, board: Board, cap: u32) -> Option<Vec<Square>> {
    // Every jump takes the blank from an even square to an odd one or back, and it ends on an even.
    let shortest = u32::from(board.blank().0 % 2);
    let moves = ball.solve(board.0, (shortest..=cap).step_by(2))?;
    Some(moves.into_iter().map(Square).collect())
}
