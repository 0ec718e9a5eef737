//! Searches shared by the puzzles whose states fit in a machine word.

mod ball;
mod layers;
mod threads;

pub(crate) use ball::Ball;
pub(crate) use layers::SortedLayers;
pub use threads::{can_start_a_thread, on_own_threads, start_thread_pool};

/// A packed position. Its numeric order is the order that `gen` ranks by.
pub(crate) type State = u64;

/// A set of moves: bit `n` stands for move `n`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct MoveSet(pub u32);

impl MoveSet {
    pub fn without(self, other: MoveSet) -> MoveSet {
        MoveSet(self.0 & !other.0)
    }
}

impl Iterator for MoveSet {
    type Item = u8;

    #[inline]
    fn next(&mut self) -> Option<u8> {
        (self.0 != 0).then(|| {
            let lowest = self.0.trailing_zeros() as u8;
            self.0 &= self.0 - 1;
            lowest
        })
    }
}

impl FromIterator<u8> for MoveSet {
    fn from_iter<Moves: IntoIterator<Item = u8>>(moves: Moves) -> Self {
        Self(moves.into_iter().fold(0, |set, step| set | 1 << step))
    }
}

pub(crate) trait Graph {
    fn goals(&self) -> Vec<State>;

    fn moves(&self, state: State) -> MoveSet;

    fn apply(&self, state: State, step: u8) -> State;

    /// Moves that never follow `step` from `before` in the first of the shortest solutions.
    fn pointless_after(&self, before: State, step: u8) -> MoveSet;

    /// The states one move before this one. Only one-way moves need their own.
    fn predecessors(&self, state: State) -> impl Iterator<Item = State> {
        self.moves(state).map(move |step| self.apply(state, step))
    }

    /// A number of moves that the state is sure to need.
    fn lower_bound(&self, _state: State) -> u32 {
        0
    }
}

/// The first shortest solution, in the order of the moves' numbers, of a state of this depth.
pub(crate) fn descend(
    graph: &impl Graph,
    (mut state, depth): (State, u32),
    depth_of: impl Fn(State) -> Option<u32>,
) -> Vec<u8> {
    let step_down = |left| {
        let mut moves = graph.moves(state);
        let step = moves.find(|&step| depth_of(graph.apply(state, step)) == Some(left));
        let step = step.expect("a state that is not a goal has a shallower neighbour");
        state = graph.apply(state, step);
        step
    };
    (0..depth).rev().map(step_down).collect()
}
