//! A way out when no single deletion keeps a failure: other small selections from the input as found.

use std::ops::Range;
use std::sync::Arc;

use scramble_generator::Candidates;
use scramble_generator::random::{Random, Urn};

use super::page::Page;
use super::{Edit, Editor, Place};

/// Enough to meet, nearly always, a bug that one selection in forty shows.
const SAMPLES: u64 = 300;
const LARGEST_SAMPLE: usize = 12;
const MOST_LISTS: usize = 3;

/// Texts with fewer tokens than `stuck`, each made of a few items of a list in `found`.
pub fn samples(found: &[u8], stuck: &[u8]) -> Candidates<'static, Edit> {
    let editor = Arc::new(Editor::new(Page::new(found.to_vec())));
    let most_tokens = count_tokens(stuck);
    let lists = 0..editor.lists.len().min(MOST_LISTS);
    Box::new(lists.flat_map(move |list| {
        let editor = Arc::clone(&editor);
        let is_smaller = move |edit: &Edit| count_tokens(&edit.text) < most_tokens;
        let fits = |&size: &usize| editor.sample(list, size, 0).as_ref().is_some_and(is_smaller);
        let largest = (1..=LARGEST_SAMPLE).take_while(fits).last();
        let numbered = largest
            .into_iter()
            .flat_map(|largest| (0..SAMPLES).map(move |number| (largest, number)));
        // Most are only just smaller, since those fail most often.
        let sampled = numbered.filter_map(move |(largest, number)| match number % 8 {
            0 => editor.sample(list, 1 + number as usize / 8 % largest, number),
            _ => editor.sample(list, largest, number),
        });
        sampled.filter(is_smaller)
    }))
}

fn count_tokens(text: &[u8]) -> usize {
    text.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty()).count()
}

impl Editor {
    /// The same `size` and `number` always keep the same items.
    fn sample(&self, list: usize, size: usize, number: u64) -> Option<Edit> {
        let (list, guess) = &self.lists[list];
        if !guess.is_standing() || !list.is_announced() || size >= list.length() {
            return None;
        }
        let (mut urn, mut random) =
            (Urn::new(list.length() as u64), Random::stream(size as u64, number));
        let mut kept: Vec<_> = (0..size).map(|_| urn.draw(&mut random) as usize).collect();
        kept.sort_unstable();
        let starts = std::iter::once(0).chain(kept.iter().map(|item| item + 1));
        let ends = kept.iter().copied().chain([list.length()]);
        let gaps: Vec<Range<usize>> =
            starts.zip(ends).map(|(start, end)| start..end).filter(|gap| !gap.is_empty()).collect();
        Some(Edit {
            text: self.page.changed(list.without(&gaps, &self.page)?),
            place: Place::Start,
            guess: Some(Arc::clone(guess)),
        })
    }
}
