//! What the search asks of a pattern database.

use crate::definition::engine::bits::{bits_where, keep_where};
use crate::definition::engine::prefetch::prefetch;

/// The bound of a state that cannot be solved. No other value in a table is as great.
pub(super) const UNREACHABLE: u8 = u8::MAX;

/// A state of the search: one step from a node of the level above.
#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    pub parent: u32,
    /// The state of the `Pruning`.
    pub history: u32,
    pub step: u16,
}

/// The rows of a level's nodes, end to end, and the steps as one look-up sees them.
pub(super) struct Parents<'a> {
    pub rows: &'a [u32],
    pub steps: &'a [u16],
}

/// It never gives a bound above the true distance. A *row* is a state in the form that it needs.
pub(super) trait Database: Send + Sync {
    /// All that decides its content.
    fn key(&self) -> &str;

    fn bytes(&self) -> u64;

    fn width(&self) -> usize;

    /// A state's row and bound; `None` if it cannot be solved.
    fn row(&self, state: &[u8]) -> Option<(Vec<u32>, u32)>;

    /// Where the bound after a step is kept, and what must be added to that. Reading is left to
    /// the caller, who reads many at once so that their waits for memory overlap.
    fn locate(&self, row: &[u32], step: usize) -> (&u8, u32);

    /// Prefetches what `locate` will read beside the row.
    fn prepare(&self, _row: &[u32], _step: usize) {}

    fn advance(&self, row: &[u32], step: usize, next: &mut [u32]);

    /// Keeps the nodes whose bound is at most `left`, and gives the least bound of the others.
    fn prune(&self, nodes: &mut Vec<Node>, parents: &Parents, left: u32) -> u32 {
        let (width, mut least) = (self.width(), u32::MAX);
        let mut located = [(&0, 0); 64];
        let row = |node: &Node| &parents.rows[node.parent as usize * width..][..width];
        let step = |node: &Node| usize::from(parents.steps[usize::from(node.step)]);
        keep_where(nodes, |nodes| {
            nodes.iter().for_each(|node| self.prepare(row(node), step(node)));
            for (place, node) in located.iter_mut().zip(nodes) {
                *place = self.locate(row(node), step(node));
                prefetch(place.0);
            }
            bits_where(&located[..nodes.len()], |&(&value, more)| {
                let bound = u32::from(value) + more;
                least = least.min(bound.wrapping_sub(left + 1));
                bound <= left
            })
        });
        // The bounds that were kept have wrapped round to great numbers.
        if least > u32::MAX / 2 { u32::MAX } else { least + left + 1 }
    }

    fn append_rows(&self, nodes: &[Node], parents: &Parents, rows: &mut Vec<u32>) {
        let (width, start) = (self.width(), rows.len());
        rows.resize(start + nodes.len() * width, 0);
        for (next, node) in rows[start..].chunks_exact_mut(width).zip(nodes) {
            let row = &parents.rows[node.parent as usize * width..][..width];
            self.advance(row, parents.steps[usize::from(node.step)].into(), next);
        }
    }
}
