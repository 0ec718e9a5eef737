//! What the search asks of a pattern database.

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

    /// `next` starts as a copy of the row.
    fn advance(&self, next: &mut [u32], step: usize);

    /// Keeps the nodes whose bound is at most `left`, and gives the least bound of the others.
    fn prune(&self, nodes: &mut Vec<Node>, parents: &Parents, left: u32) -> u32 {
        const TOGETHER: usize = 64;
        let (width, mut kept, mut least) = (self.width(), 0, u32::MAX);
        let mut located = [(&0, 0); TOGETHER];
        for start in (0..nodes.len()).step_by(TOGETHER) {
            let numbers = start..nodes.len().min(start + TOGETHER);
            for (place, node) in located.iter_mut().zip(&nodes[numbers.clone()]) {
                let row = &parents.rows[node.parent as usize * width..][..width];
                *place = self.locate(row, parents.steps[usize::from(node.step)].into());
            }
            let located = &mut located[..numbers.len()];
            located.iter_mut().for_each(|(value, bound)| *bound += u32::from(**value));
            // Without a branch, since none could be predicted.
            for (number, &mut (_, bound)) in numbers.zip(located) {
                nodes[kept] = nodes[number];
                kept += usize::from(bound <= left);
                least = least.min(bound.wrapping_sub(left + 1));
            }
        }
        nodes.truncate(kept);
        // The bounds that were kept have wrapped round to great numbers.
        if least > u32::MAX / 2 { u32::MAX } else { least + left + 1 }
    }

    fn append_rows(&self, nodes: &[Node], parents: &Parents, rows: &mut Vec<u32>) {
        let (width, start) = (self.width(), rows.len());
        for node in nodes {
            rows.extend_from_slice(&parents.rows[node.parent as usize * width..][..width]);
        }
        for (row, node) in rows[start..].chunks_exact_mut(width).zip(nodes) {
            self.advance(row, parents.steps[usize::from(node.step)].into());
        }
    }
}
