//! Whether edges form the kind of graph that the format names.

use super::syntax::Graph;

/// Between vertices that are counted from 0.
pub(super) type Edge = (u32, u32);

pub(super) struct Components(Vec<u32>);

impl Components {
    pub fn new(vertices: usize) -> Self {
        Self((0..vertices as u32).collect())
    }

    pub fn find(&mut self, mut vertex: u32) -> u32 {
        while self.0[vertex as usize] != vertex {
            self.0[vertex as usize] = self.0[self.0[vertex as usize] as usize];
            vertex = self.0[vertex as usize];
        }
        vertex
    }

    /// Puts the first one's component under the second's. Gives whether they were two.
    pub fn join(&mut self, from: u32, into: u32) -> bool {
        let (from, into) = (self.find(from), self.find(into));
        self.0[from as usize] = into;
        from != into
    }
}

/// The edge at fault, if there is one, and what is wrong.
pub(super) fn flaw(
    graph: &Graph,
    vertices: u32,
    root: Option<u32>,
    edges: &[Edge],
) -> Option<(Option<usize>, String)> {
    let label = |vertex: u32| i128::from(vertex) + graph.first_label;
    let at = |edge: usize, what: &str| {
        Some((
            Some(edge),
            format!("the edge {} {} {what}", label(edges[edge].0), label(edges[edge].1)),
        ))
    };
    let is_forest = graph.is_tree || graph.acyclic && !graph.directed;
    if (graph.connected || root.is_some()) && edges.len() + 1 < vertices as usize {
        return Some((None, format!("{} edges cannot connect {vertices} vertices", edges.len())));
    }
    if let Some(edge) =
        edges.iter().position(|(from, to)| (graph.simple || graph.acyclic) && from == to)
    {
        return at(edge, "is a loop");
    }
    if let Some(edge) =
        (graph.simple && !is_forest).then(|| first_repeat(edges, graph.directed)).flatten()
    {
        return at(edge, "is there twice, and the graph must be simple");
    }
    // Far more vertices than edges must cost no memory.
    let is_sparse = vertices as usize > 2 * edges.len() + 1;
    let renumbered = (is_sparse && graph.acyclic).then(|| renumbered(edges));
    let (count, near) =
        renumbered.as_ref().map_or((vertices as usize, edges), |near| (2 * edges.len(), near));
    if is_forest || graph.connected || root.is_some() && !graph.directed {
        let mut components = Components::new(count);
        if let Some(edge) =
            near.iter().position(|&(from, to)| !components.join(from, to) && is_forest)
        {
            return at(edge, "closes a cycle");
        }
        let mut apart =
            (1..vertices).take_while(|_| !graph.is_tree && (graph.connected || root.is_some()));
        if let Some(vertex) = apart.find(|&vertex| components.find(vertex) != components.find(0)) {
            return Some((
                None,
                format!(
                    "the graph is not connected: no path joins {} and {}",
                    label(0),
                    label(vertex)
                ),
            ));
        }
    }
    if graph.directed && graph.acyclic {
        let mut entering = vec![0; count];
        near.iter().for_each(|&(_, to)| entering[to as usize] += 1);
        let sources = (0..count as u32).filter(|&vertex| entering[vertex as usize] == 0).collect();
        if missed(near, sources, entering).is_some() {
            return Some((None, "the graph has a directed cycle".to_owned()));
        }
    }
    let root = root.filter(|_| graph.directed)?;
    let vertex =
        missed(edges, vec![root], (0..vertices).map(|vertex| (vertex != root).into()).collect())?;
    Some((None, format!("vertex {} cannot be reached from {}", label(vertex as u32), label(root))))
}

fn first_repeat(edges: &[Edge], directed: bool) -> Option<usize> {
    let ends =
        |&(from, to): &Edge| if directed { (from, to) } else { (from.min(to), from.max(to)) };
    let mut sorted: Vec<_> = edges.iter().map(ends).zip(0_u32..).collect();
    sorted.sort_unstable();
    sorted.windows(2).filter(|pair| pair[0].0 == pair[1].0).map(|pair| pair[1].1 as usize).min()
}

fn renumbered(edges: &[Edge]) -> Vec<Edge> {
    let mut used: Vec<_> = edges.iter().flat_map(|&(from, to)| [from, to]).collect();
    used.sort_unstable();
    let rank = |vertex| used.partition_point(|&other| other < vertex) as u32;
    edges.iter().map(|&(from, to)| (rank(from), rank(to))).collect()
}

/// A vertex that a search from `waiting` misses, if each is entered once so many edges have led to it.
fn missed(edges: &[Edge], mut waiting: Vec<u32>, mut needed: Vec<i32>) -> Option<usize> {
    let mut sorted = edges.to_vec();
    sorted.sort_unstable();
    while let Some(vertex) = waiting.pop() {
        for &(_, to) in sorted[sorted.partition_point(|edge| edge.0 < vertex)..]
            .iter()
            .take_while(|edge| edge.0 == vertex)
        {
            needed[to as usize] -= 1;
            waiting.extend((needed[to as usize] == 0).then_some(to));
        }
    }
    needed.iter().position(|&count| count > 0)
}
