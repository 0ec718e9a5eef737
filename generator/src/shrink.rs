//! Shrinking as a proptest value tree, over any notion of "simpler".

use std::fmt::Debug;

use proptest::strategy::ValueTree;

use crate::{Candidates, Scrambler};

type Simpler<'a, Value> = Box<dyn Fn(&Value) -> Candidates<'a, Value> + 'a>;

/// Offers the simpler values of the simplest value known to fail, and starts over from each that fails too.
pub struct Descent<'a, Value> {
    failing: Value,
    on_trial: Option<Value>,
    untried: Option<Candidates<'a, Value>>,
    simpler: Simpler<'a, Value>,
}

impl<'a, Value> Descent<'a, Value> {
    pub fn new(failing: Value, simpler: impl Fn(&Value) -> Candidates<'a, Value> + 'a) -> Self {
        Self { failing, on_trial: None, untried: None, simpler: Box::new(simpler) }
    }

    fn try_next(&mut self) -> bool {
        let untried = self.untried.get_or_insert_with(|| (self.simpler)(&self.failing));
        self.on_trial = untried.next();
        if self.on_trial.is_none() {
            self.untried = Some(Box::new(std::iter::from_fn(|| None)));
        }
        self.on_trial.is_some()
    }
}

impl<Value: Clone + Debug> ValueTree for Descent<'_, Value> {
    type Value = Value;

    fn current(&self) -> Value {
        self.on_trial.as_ref().unwrap_or(&self.failing).clone()
    }

    fn simplify(&mut self) -> bool {
        if let Some(failing) = self.on_trial.take() {
            self.failing = failing;
            self.untried = None;
        }
        self.try_next()
    }

    /// Going back to the failing value counts as a change, so that a tuple or vector of these trees
    /// goes on to shrink its other members.
    fn complicate(&mut self) -> bool {
        let was_on_trial = self.on_trial.is_some();
        if was_on_trial {
            self.try_next();
        }
        was_on_trial
    }
}

/// What trying one value showed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Probe {
    Fails,
    Passes,
    /// The budget is spent: keep the best so far.
    Stop,
}

/// Walks a tree whose current value fails, and gives the simplest value seen to fail.
pub fn minimise<Tree: ValueTree>(
    mut tree: Tree,
    mut probe: impl FnMut(&Tree::Value) -> Probe,
) -> Tree::Value {
    let mut best = tree.current();
    let mut moved = tree.simplify();
    while moved {
        let value = tree.current();
        moved = match probe(&value) {
            Probe::Fails => {
                best = value;
                tree.simplify()
            }
            Probe::Passes => tree.complicate(),
            Probe::Stop => false,
        };
    }
    best
}

/// `items` without a half, then without a quarter, and so on down to single items; never empty.
fn without_chunks<'a, Item: Clone + Send + 'a>(items: Vec<Item>) -> Candidates<'a, Vec<Item>> {
    let length = items.len();
    let halve = |&size: &usize| (size > 1).then(|| size.div_ceil(2));
    let sizes = std::iter::successors(Some(length), halve).skip(1);
    // Later items go first: a failure is more often caused by what came before it.
    let chunks = sizes.flat_map(move |size| {
        (0..length).step_by(size).rev().map(move |start| (start, length.min(start + size)))
    });
    Box::new(chunks.map(move |(start, end)| [&items[..start], &items[end..]].concat()))
}

/// Legal inputs simpler than `cases`: first with fewer cases, then with one case made simpler.
pub fn simpler_inputs<'a, P: Scrambler + ?Sized>(
    puzzle: &'a P,
    cases: &[P::Case],
) -> Candidates<'a, Vec<P::Case>> {
    let fewer = without_chunks(cases.to_vec());
    let cases = cases.to_vec();
    let simpler = (0..cases.len()).flat_map(move |index| {
        let cases = cases.clone();
        puzzle.simpler(&cases[index]).map(move |case| {
            let mut changed = cases.clone();
            changed[index] = case;
            changed
        })
    });
    Box::new(fewer.chain(simpler).map(|cases| puzzle.arrange(cases)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_shrinks_to_the_two_items_that_fail_together() {
        let tree =
            Descent::new((0..1000).collect::<Vec<u32>>(), |items| without_chunks(items.clone()));
        let mut probes = 0;
        let least = minimise(tree, |items| {
            probes += 1;
            if items.contains(&17) && items.contains(&801) { Probe::Fails } else { Probe::Passes }
        });
        assert_eq!(least, [17, 801]);
        assert!(probes < 200, "{probes} probes");
    }

    #[test]
    fn stopping_keeps_the_best_so_far() {
        let tree = Descent::new(100_u32, |&number| Box::new((0..number).rev()));
        let least = minimise(tree, |&number| if number < 90 { Probe::Stop } else { Probe::Fails });
        assert_eq!(least, 90);
    }
}
