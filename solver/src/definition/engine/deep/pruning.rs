//! Which steps are worth trying after which.
//!
//! A run of steps is left out if a shorter run, or an earlier one as long, does the same from the
//! same place of the blank. The first shortest solution holds no such run, so it is never lost.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::definition::engine::machine::Machine;
use crate::definition::step::Step;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Edge {
    pub step: u16,
    pub state: u32,
}

/// An automaton whose state is all that matters of the blank's place and of the last few steps.
pub(super) struct Pruning {
    /// By the blank's place; there is one if there is no blank.
    starts: Vec<u32>,
    /// Where each state's edges begin, and then where the last end.
    firsts: Vec<u32>,
    edges: Vec<Edge>,
}

/// A run of steps that is not left out.
struct Run {
    /// The blank's first place, then the source of each place, then what is added there.
    effect: Box<[u8]>,
    blank: u8,
    /// The same run without its first step.
    tail: Option<u32>,
    edges: Vec<Edge>,
}

impl Pruning {
    /// Looks at runs of two steps, and at longer ones while there are at most `most`.
    pub fn new(machine: &Machine, most: usize) -> Self {
        let width = machine.width();
        let has_blank = machine.forward.iter().any(|step| step.guard().is_some());
        let places = if has_blank { width } else { 1 };
        let carries: Vec<Step> = machine.forward.iter().map(Step::carrying_only).collect();
        let empty = |blank: u8| {
            let effect = [blank].into_iter().chain(0..width as u8).chain(vec![0; width]).collect();
            Run { effect, blank, tail: None, edges: Vec::new() }
        };
        let mut runs: Vec<Run> = (0..places as u8).map(empty).collect();
        let mut seen: FxHashSet<Box<[u8]>> = runs.iter().map(|run| run.effect.clone()).collect();
        let mut longest = 0..runs.len();
        for length in 1.. {
            for number in longest.clone() {
                for Edge { step, state: tail } in tails_after(&runs, number, machine, has_blank) {
                    let (run, index) = (&runs[number], usize::from(step));
                    let mut effect = run.effect.clone();
                    carries[index].write(&run.effect[1..=width], &mut effect[1..=width]);
                    machine.forward[index]
                        .write(&run.effect[width + 1..], &mut effect[width + 1..]);
                    if seen.insert(effect.clone()) {
                        let (state, blank) = (runs.len() as u32, runs[tail as usize].blank);
                        runs[number].edges.push(Edge { step, state });
                        runs.push(Run { effect, blank, tail: Some(tail), edges: Vec::new() });
                    }
                }
            }
            let next = longest.end..runs.len();
            let expected = next.len() * next.len() / longest.len();
            longest = next;
            if longest.is_empty() || length >= 2 && runs.len() + expected > most {
                break;
            }
        }
        Self::merged(&runs, longest, places)
    }

    pub fn start(&self, blank: Option<usize>) -> u32 {
        self.starts[blank.unwrap_or(0)]
    }

    /// In the order of the steps.
    #[inline]
    pub fn edges(&self, state: u32) -> &[Edge] {
        &self.edges[self.firsts[state as usize] as usize..self.firsts[state as usize + 1] as usize]
    }

    /// Runs that allow the same futures become one state, so that the automaton stays in the cache.
    /// Nothing is known of what follows the `longest`, so each stands for its tail.
    fn merged(runs: &[Run], longest: Range<usize>, places: usize) -> Self {
        let mut states = vec![0; longest.start];
        let mut count = 1;
        loop {
            let renamed = |edge: &Edge| {
                let tail = runs[edge.state as usize]
                    .tail
                    .filter(|_| longest.contains(&(edge.state as usize)));
                Edge { step: edge.step, state: states[tail.unwrap_or(edge.state) as usize] }
            };
            let mut automaton = Self { starts: Vec::new(), firsts: vec![0], edges: Vec::new() };
            let mut known: FxHashMap<Vec<Edge>, u32> = FxHashMap::default();
            let state_of = |run: &Run| {
                *known.entry(run.edges.iter().map(renamed).collect()).or_insert_with_key(|edges| {
                    automaton.edges.extend(edges);
                    automaton.firsts.push(automaton.edges.len() as u32);
                    automaton.firsts.len() as u32 - 2
                })
            };
            states = runs[..longest.start].iter().map(state_of).collect();
            // States are numbered as they first appear, so the same count means the same numbers.
            if known.len() == count {
                return Self { starts: states[..places].to_vec(), ..automaton };
            }
            count = known.len();
        }
    }
}

/// The steps that may follow a run as far as its tail tells, each with the longer run's tail.
fn tails_after(runs: &[Run], number: usize, machine: &Machine, has_blank: bool) -> Vec<Edge> {
    let Run { blank, tail, .. } = runs[number];
    if let Some(tail) = tail {
        return runs[tail as usize].edges.clone();
    }
    let steps = (0..).zip(&machine.forward);
    let possible = steps.filter(|(_, step)| step.guard().is_none_or(|guard| guard.at == blank));
    let onward = |step: &Step| if has_blank { step.destination(blank).into() } else { 0 };
    possible.map(|(number, step)| Edge { step: number, state: onward(step) }).collect()
}
