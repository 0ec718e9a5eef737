//! Meeting halfway: a small table round the goal, and a short search from the start.

use rustc_hash::FxHashMap;

use super::{Graph, MoveSet, State, descend};

/// The depth of every state within a radius of the goal.
pub(crate) struct Ball<G> {
    graph: G,
    radius: u32,
    depths: FxHashMap<State, u8>,
    filter: BloomFilter,
}

impl<G: Graph> Ball<G> {
    /// `room` is about how many states that makes; a good guess saves growing the table.
    pub fn new(graph: G, radius: u32, room: usize) -> Self {
        let mut depths = FxHashMap::with_capacity_and_hasher(room, Default::default());
        let mut frontier = graph.goals();
        depths.extend(frontier.iter().map(|&goal| (goal, 0)));
        for depth in 1..=radius as u8 {
            let mut next = Vec::new();
            for state in frontier.iter().flat_map(|&state| graph.predecessors(state)) {
                depths.entry(state).or_insert_with(|| {
                    if u32::from(depth) < radius {
                        next.push(state);
                    }
                    depth
                });
            }
            frontier = next;
        }
        Self { graph, radius, filter: BloomFilter::of(depths.keys().copied()), depths }
    }

    /// The first shortest solution, if its length is among `lengths`. These must rise, and leave
    /// out no length below the last that the state could have.
    pub fn solve(&self, start: State, lengths: impl Iterator<Item = u32>) -> Option<Vec<u8>> {
        let known = self.depth(start);
        for length in lengths {
            if known == Some(length) {
                return Some(self.finish(start, length));
            }
            if known.is_none() && length > self.radius {
                let mut moves = Vec::new();
                let approach = length - self.radius;
                if let Some(rim) = self.reach(start, MoveSet::default(), approach, &mut moves) {
                    moves.reverse();
                    moves.extend(self.finish(rim, self.radius));
                    return Some(moves);
                }
            }
        }
        None
    }

    fn depth(&self, state: State) -> Option<u32> {
        let depth = self.filter.may_hold(state).then(|| self.depths.get(&state))?;
        depth.map(|&depth| depth.into())
    }

    fn finish(&self, state: State, depth: u32) -> Vec<u8> {
        descend(&self.graph, (state, depth), |state| self.depth(state))
    }

    /// Looks for the ball `left` moves away; on success, notes the moves there, last first.
    fn reach(&self, from: State, skip: MoveSet, left: u32, path: &mut Vec<u8>) -> Option<State> {
        if self.graph.lower_bound(from) > left + self.radius {
            return None;
        }
        if left == 1 {
            let step = self.step_inside(from, skip)?;
            path.push(step);
            return Some(self.graph.apply(from, step));
        }
        self.graph.moves(from).without(skip).find_map(|step| {
            let next = self.graph.apply(from, step);
            let rim = self.reach(next, self.graph.pointless_after(from, step), left - 1, path)?;
            path.push(step);
            Some(rim)
        })
    }

    /// Nearly all the time goes here. Filtering every move, even those to skip, is quicker than
    /// branching on each.
    #[inline]
    fn step_inside(&self, from: State, skip: MoveSet) -> Option<u8> {
        let mut likely = MoveSet::default();
        for step in self.graph.moves(from) {
            let next = self.graph.apply(from, step);
            likely.0 |= u32::from(self.filter.may_hold(next)) << step;
        }
        let is_inside = |&step: &u8| self.depths.contains_key(&self.graph.apply(from, step));
        likely.without(skip).find(is_inside)
    }
}

/// It fits the processor's cache, and rules out 98 in 100 states that are not in it.
struct BloomFilter(Vec<u64>);

impl BloomFilter {
    fn of(states: impl ExactSizeIterator<Item = State>) -> Self {
        let mut filter = Self(vec![0; (states.len() / 4).next_power_of_two()]);
        for state in states {
            let (word, bits) = filter.place(state);
            filter.0[word] |= bits;
        }
        filter
    }

    #[inline]
    fn may_hold(&self, state: State) -> bool {
        let (word, bits) = self.place(state);
        self.0[word] & bits == bits
    }

    #[inline]
    fn place(&self, state: State) -> (usize, u64) {
        let hash = state.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let word = (hash >> 48) as usize & (self.0.len() - 1);
        (word, 1 << (hash >> 42 & 63) | 1 << (hash >> 36 & 63))
    }
}
