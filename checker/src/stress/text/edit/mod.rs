//! Simpler versions of an input whose format is unknown. They are guesses: a validator must pass each.

mod graph;
mod guess;
mod list;
mod numbers;
mod page;
mod samples;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use scramble_generator::Candidates;

use graph::Graph;
use list::List;
use numbers::Number;
use page::{Change, Page};
pub use samples::samples;

/// One simpler text.
pub struct Edit {
    pub text: Vec<u8>,
    pub place: Place,
    /// The guess that it rests on, which must be told whether the text was legal.
    pub guess: Option<Arc<Guess>>,
}

/// Where an edit stands in the order of all edits. Going on from the place of the last success,
/// instead of starting over, keeps the number of tries near linear.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    #[default]
    Start,
    /// A list, the size of the chunk that is deleted, and its start.
    Delete(usize, Reverse<usize>, Reverse<usize>),
    /// The same for a graph and its edges.
    Contract(usize, Reverse<usize>, Reverse<usize>),
    /// A group of equal numbers, and by how much they are lowered.
    Lower(usize, Reverse<u128>),
}

/// After how many refusals, with none accepted, a guess at a graph is given up.
const PATIENCE_WITH_A_GRAPH: usize = 20;

/// A guess at a list or a graph, which is dropped if the validator keeps refusing what comes of it.
#[derive(Debug)]
pub struct Guess {
    refusals_left: AtomicUsize,
}

impl Guess {
    fn new(patience: usize) -> Arc<Self> {
        Arc::new(Self { refusals_left: patience.into() })
    }

    pub fn record(&self, was_legal: bool) {
        let left = self.refusals_left.load(Ordering::Relaxed);
        let left = if was_legal { usize::MAX } else { left.saturating_sub(1) };
        self.refusals_left.store(left, Ordering::Relaxed);
    }

    fn is_standing(&self) -> bool {
        self.refusals_left.load(Ordering::Relaxed) > 0
    }
}

/// Every edit of `text`, from `resumed` on and then round to it.
pub fn edits(text: &[u8], resumed: Place) -> Candidates<'static, Edit> {
    let editor = Arc::new(Editor::new(Page::new(text.to_vec())));
    let later = editor.places().filter(move |&place| place >= resumed);
    let earlier = editor.places().take_while(move |&place| place < resumed);
    Box::new(later.chain(earlier).filter_map(move |place| editor.edit(place)))
}

struct Editor {
    page: Page,
    lists: Vec<(List, Arc<Guess>)>,
    graphs: Vec<(Graph, Arc<Guess>)>,
    /// First each set of equal numbers, since a failure may need them equal; then each alone.
    groups: Vec<Vec<Number>>,
}

impl Editor {
    fn new(page: Page) -> Self {
        let lists = guess::lists(&page).into_iter().map(|list| {
            let guess = Guess::new(list.patience());
            (list, guess)
        });
        let graphs = guess::graphs(&page).into_iter();
        let graphs = graphs.map(|graph| (graph, Guess::new(PATIENCE_WITH_A_GRAPH)));
        Self {
            lists: lists.collect(),
            graphs: graphs.collect(),
            groups: numbers::groups(&page),
            page,
        }
    }

    fn places(self: &Arc<Self>) -> impl Iterator<Item = Place> + Send + use<> {
        let editor = Arc::clone(self);
        let deletions = (0..self.lists.len()).flat_map(move |index| {
            let chunks = chunks(editor.lists[index].0.length());
            chunks.map(move |(size, start)| Place::Delete(index, Reverse(size), Reverse(start)))
        });
        let editor = Arc::clone(self);
        let contractions = (0..self.graphs.len()).flat_map(move |index| {
            let chunks = chunks(editor.graphs[index].0.ends.len());
            chunks.map(move |(size, start)| Place::Contract(index, Reverse(size), Reverse(start)))
        });
        let editor = Arc::clone(self);
        let lowerings = (0..self.groups.len()).flat_map(move |index| {
            let steps = editor.groups[index][0].steps();
            steps.map(move |step| Place::Lower(index, Reverse(step)))
        });
        deletions.chain(contractions).chain(lowerings)
    }

    fn edit(&self, place: Place) -> Option<Edit> {
        let (changes, guess): (Vec<Change>, _) = match place {
            Place::Start => return None,
            Place::Delete(index, Reverse(size), Reverse(start)) => {
                let (list, guess) =
                    Some(&self.lists[index]).filter(|(_, guess)| guess.is_standing())?;
                let chunk = start..list.length().min(start + size);
                (list.without(&[chunk], &self.page)?, Some(Arc::clone(guess)))
            }
            Place::Contract(index, Reverse(size), Reverse(start)) => {
                let (graph, guess) =
                    Some(&self.graphs[index]).filter(|(_, guess)| guess.is_standing())?;
                let chunk = start..graph.ends.len().min(start + size);
                (graph.contracted(chunk, &self.page)?, Some(Arc::clone(guess)))
            }
            Place::Lower(index, Reverse(step)) => {
                let lowered = self.groups[index].iter().map(|number| number.lowered(step));
                (lowered.collect(), None)
            }
        };
        let text = self.page.changed(changes);
        Some(Edit { text, place, guess })
    }
}

/// Sizes and starts: the largest chunks first, and of those the last. Sizes are powers of two, so
/// that the chunks before a deleted one stay as they were.
fn chunks(length: usize) -> impl Iterator<Item = (usize, usize)> {
    let largest = (length.next_power_of_two() / 2).max(1);
    let sizes = std::iter::successors(Some(largest), |&size| (size > 1).then_some(size / 2));
    sizes.flat_map(move |size| (0..length).step_by(size).rev().map(move |start| (size, start)))
}
