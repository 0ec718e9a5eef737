//! The searches that contestants write, each with a limit or a guess that can make it wrong.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;
use scramble_solver::vet::{Equations, Question, Step, Stock};

/// The herds that a search has met, each once, with the step that first led to it.
struct Tree {
    nodes: Vec<Node>,
    seen: FxHashSet<u64>,
}

#[derive(Clone, Copy)]
struct Node {
    herd: Stock,
    depth: u32,
    /// The index of the node before, and the step from there.
    came_by: Option<(usize, Step)>,
}

impl Tree {
    fn new(question: &Question) -> Self {
        let herd = question.start().map(u64::from);
        Self {
            nodes: vec![Node { herd, depth: 0, came_by: None }],
            seen: FxHashSet::from_iter(packed(herd)),
        }
    }

    /// Adds the neighbours of a node that are new and that `fit`.
    fn expand(&mut self, question: &Question, index: usize, fit: impl Fn(Stock) -> bool) {
        let (node, machines) = (self.nodes[index], question.machines());
        for step in Step::ALL {
            if let Some(herd) = step.apply(&machines, node.herd)
                && fit(herd)
                && packed(herd).is_some_and(|key| self.seen.insert(key))
            {
                self.nodes.push(Node { herd, depth: node.depth + 1, came_by: Some((index, step)) });
            }
        }
    }

    fn letters_to(&self, mut index: usize) -> String {
        let mut backwards = Vec::new();
        while let Some((before, step)) = self.nodes[index].came_by {
            backwards.push(step.letter());
            index = before;
        }
        backwards.iter().rev().collect()
    }
}

/// A herd as one word, which hashes faster. No search of a legal question outgrows it.
fn packed(herd: Stock) -> Option<u64> {
    const BITS: u32 = 21;
    let [first, second, third] = herd;
    ((first | second | third) >> BITS == 0).then_some(first << (2 * BITS) | second << BITS | third)
}

/// Breadth-first search among the herds that `fit`, which gives up after expanding `budget` of them.
pub fn breadth_first(
    question: &Question,
    budget: usize,
    fit: impl Fn(Stock) -> bool,
) -> Option<String> {
    let goal = question.goal().map(u64::from);
    let mut tree = Tree::new(question);
    for index in 0..budget {
        if tree.nodes.get(index)?.herd == goal {
            return Some(tree.letters_to(index));
        }
        tree.expand(question, index, &fit);
    }
    None
}

/// What `breadth_first` finds without a budget, up to the choice of letters, but found faster.
pub fn shortest_among(question: &Question, fit: impl Fn(Stock) -> bool) -> Option<String> {
    let equations = Equations::new(question.machines());
    let steps_left = |herd: Stock| {
        let runs = equations.shortest(herd.map(|count| count as u32), question.goal());
        runs.map(|runs| runs.length())
    };
    let mut tree = Tree::new(question);
    let length = steps_left(tree.nodes[0].herd)?;
    // Some truly shortest sequence nearly always fits, and following those alone is quick.
    let mut stack = vec![0];
    while let Some(index) = stack.pop() {
        let Some(left) = (length - u64::from(tree.nodes[index].depth)).checked_sub(1) else {
            return Some(tree.letters_to(index));
        };
        let first_new = tree.nodes.len();
        tree.expand(question, index, |herd| fit(herd) && steps_left(herd) == Some(left));
        stack.extend(first_new..tree.nodes.len());
    }
    breadth_first(question, usize::MAX, fit)
}

/// The usual capped search: no count may pass `cap`.
pub fn with_counts_up_to(cap: u64, question: &Question) -> Option<String> {
    shortest_among(question, |herd| herd.iter().all(|&count| count <= cap))
}

/// A* whose estimate adds up, over the species, the gap to the goal divided by the most that a
/// machine gives. One step can close three gaps, so that is too high. As in a published program, it
/// never reopens a herd, and gives up after 6,000 herds or at a count above 50.
pub fn overestimating(question: &Question) -> Option<String> {
    const BUDGET: usize = 6000;
    const LARGEST_COUNT: u64 = 50;
    let goal = question.goal().map(u64::from);
    let most_given = [0, 1, 2].map(|species| {
        let given = question.machines().map(|herd| herd[species]);
        f64::from(given.into_iter().fold(1, u32::max))
    });
    let queued = |index: usize, node: &Node| {
        let gap = |species: usize| node.herd[species].abs_diff(goal[species]) as f64;
        let steps_left: f64 = (0..3).map(|species| gap(species) / most_given[species]).sum();
        Queued { estimate: steps_left + f64::from(node.depth), index }
    };
    let mut tree = Tree::new(question);
    let mut queue = BinaryHeap::from([queued(0, &tree.nodes[0])]);
    for _ in 0..BUDGET {
        let index = queue.pop()?.index;
        let herd = tree.nodes[index].herd;
        if herd.iter().any(|&count| count > LARGEST_COUNT) {
            continue;
        }
        if herd == goal {
            return Some(tree.letters_to(index));
        }
        let first_new = tree.nodes.len();
        tree.expand(question, index, |_| true);
        for index in first_new..tree.nodes.len() {
            queue.push(queued(index, &tree.nodes[index]));
        }
    }
    None
}

/// Ordered by estimate alone, the lowest first.
struct Queued {
    estimate: f64,
    index: usize,
}

impl Ord for Queued {
    fn cmp(&self, other: &Self) -> Ordering {
        other.estimate.total_cmp(&self.estimate)
    }
}

impl PartialOrd for Queued {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Queued {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Queued {}
