//! The edges of a tree or a graph, in a shape.

use rustc_hash::FxHashSet;

use super::shapes::Shape;
use crate::input_format::edges::Edge;
use crate::input_format::syntax::Graph;
use crate::random::Random;

struct Edges<'a> {
    graph: &'a Graph,
    wanted: usize,
    list: Vec<Edge>,
    /// Kept only for a simple graph.
    taken: FxHashSet<Edge>,
}

impl Edges<'_> {
    fn is_full(&self) -> bool {
        self.list.len() >= self.wanted
    }

    /// Unless the graph may not have it. All edges of an acyclic graph lead upwards.
    fn add(&mut self, (from, to): Edge) {
        let Graph { simple, directed, acyclic, is_tree, .. } = *self.graph;
        let upwards = (from.min(to), from.max(to));
        let edge = if acyclic { upwards } else { (from, to) };
        let is_barred = self.is_full() || from == to && (simple || acyclic);
        if !is_barred
            && (is_tree || !simple || self.taken.insert(if directed { edge } else { upwards }))
        {
            self.list.push(edge);
        }
    }
}

/// The counts must be ones for which such a graph exists; otherwise there are too few edges.
/// Vertex 0 is the root, and is given the label `root` if there is one.
pub(super) fn make(
    graph: &Graph,
    vertices: u32,
    wanted: usize,
    root: Option<u32>,
    shape: Shape,
    random: &mut Random,
) -> Vec<Edge> {
    let mut edges =
        Edges { graph, wanted, list: Vec::with_capacity(wanted), taken: FxHashSet::default() };
    let is_forest = graph.is_tree || graph.acyclic && !graph.directed;
    let must_span = is_forest || graph.connected || root.is_some();
    let width = 2 + random.below(u64::from(vertices.isqrt().min(9)) + 1) as u32;
    if must_span || !matches!(shape, Shape::Random | Shape::Components) {
        let is_deep = random.one_in(3);
        for child in 1..vertices {
            let parent = match shape {
                Shape::Path | Shape::ShuffledPath | Shape::Cycle | Shape::Hub => child - 1,
                Shape::Star => 0,
                Shape::Broom => (child - 1).min(vertices / 2),
                Shape::Caterpillar if child < vertices / 2 => child - 1,
                Shape::Caterpillar => random.below((vertices / 2).into()) as u32,
                Shape::BinaryTree => (child - 1) / 2,
                Shape::Grid if child % width == 0 => child - width,
                Shape::Grid => child - 1,
                Shape::Diamonds => child - 1 - u32::from(child % 3 == 2),
                _ if is_deep => child - 1 - random.below(child.min(width).into()) as u32,
                _ => random.below(child.into()) as u32,
            };
            let may_turn = graph.directed
                && root.is_none()
                && !graph.acyclic
                && matches!(shape, Shape::Random | Shape::Caterpillar | Shape::BinaryTree);
            edges.add(if may_turn && random.one_in(2) { (child, parent) } else { (parent, child) });
        }
    }
    if !is_forest && vertices > 0 {
        add_others(&mut edges, vertices, width, shape, random);
    }
    let mut edges = edges.list;
    let is_shuffled = shape == Shape::ShuffledPath
        || !matches!(shape, Shape::Path | Shape::Hub) && !random.one_in(3);
    let mut labels: Vec<u32> = (0..vertices).collect();
    if is_shuffled {
        // Programs mostly start from vertex 1, where a path is deepest.
        let fixed = usize::from(root.is_some() || random.one_in(2)).min(labels.len());
        random.shuffle(&mut labels[fixed..]);
        random.shuffle(&mut edges);
    }
    if let Some(holder) = labels.iter().position(|&label| Some(label) == root) {
        labels.swap(0, holder);
    }
    for edge in &mut edges {
        let (from, to) = (labels[edge.0 as usize], labels[edge.1 as usize]);
        *edge = if is_shuffled && !graph.directed && random.next_u64() & 1 == 1 {
            (to, from)
        } else {
            (from, to)
        };
    }
    edges
}

fn add_others(edges: &mut Edges, vertices: u32, width: u32, shape: Shape, random: &mut Random) {
    let hub = vertices / 2;
    for vertex in 0..vertices {
        match shape {
            Shape::Cycle if vertex + 1 == vertices => edges.add((vertex, 0)),
            Shape::Grid if vertex > width && vertex % width != 0 => {
                edges.add((vertex - width, vertex))
            }
            Shape::Diamonds if vertex > 0 && vertex % 3 == 0 => edges.add((vertex - 2, vertex)),
            Shape::Hub if vertex != hub => edges.add((vertex.min(hub), vertex.max(hub))),
            _ => {}
        }
    }
    // Edges that stay near keep a long shape long.
    let stays_near = matches!(
        shape,
        Shape::Path | Shape::ShuffledPath | Shape::Grid | Shape::Diamonds | Shape::Cycle
    );
    let part = if shape == Shape::Components { vertices.div_ceil(width.min(3)) } else { vertices };
    for attempt in 0..6 * edges.wanted {
        if edges.is_full() {
            return;
        }
        let from = random.below(vertices.into()) as u32;
        let to = match attempt < 3 * edges.wanted {
            true if stays_near => from + 1 + random.below(width.into()) as u32,
            true => from - from % part + random.below(part.into()) as u32,
            false => random.below(vertices.into()) as u32,
        };
        edges.add((from, to.min(vertices - 1)));
    }
    // The graph is nearly complete.
    for (from, to) in (0..vertices)
        .flat_map(|from| (0..vertices).map(move |to| (from, to)))
        .cycle()
        .take(4 * edges.wanted + 4)
    {
        edges.add((from, to));
    }
}
