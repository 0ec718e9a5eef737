//! Simpler inputs. Each is made from the parsed values, and read again to be sure that it is legal.

mod edits;
mod rewrite;

use std::sync::Arc;

use edits::{Edit, Place};
use rewrite::rewrite;

use super::syntax::InputFormat;
use crate::Candidates;
use crate::random::Random;

/// How many other small inputs are tried once no edit of the input in hand helps.
const FRESH_TRIES: u64 = 60;

/// How far shrinking has come. Going on from the last edit that helped, instead of starting over,
/// keeps the number of tries near linear.
#[derive(Clone, Copy, Debug, Default)]
pub struct Progress(Option<Place>);

#[derive(Clone, Debug)]
pub struct Candidate {
    pub text: Vec<u8>,
    pub progress: Progress,
}

impl InputFormat {
    /// Legal inputs that are simpler than `text`, the boldest first; none if it is not legal itself.
    pub fn simpler(
        self: &Arc<Self>,
        text: &[u8],
        Progress(resumed): Progress,
    ) -> Candidates<'static, Candidate> {
        let Ok(values) = self.read(text) else { return Box::new(std::iter::empty()) };
        let weight = rewrite(self, &values, &Edit::None).unwrap_or_default().1;
        let (format, mut edits) = (self.clone(), edits::all(self, &values));
        // A cut is tried again, since other items are now in its place.
        let done = edits.partition_point(|(place, edit)| {
            Some(*place) < resumed || Some(*place) == resumed && !matches!(edit, Edit::Cut(_))
        });
        edits.rotate_left(done);
        Box::new(edits.into_iter().filter_map(move |(place, edit)| {
            let (text, _) = rewrite(&format, &values, &edit)
                .filter(|(text, own)| *own < weight && format.validate(text).is_ok())?;
            Some(Candidate { text, progress: Progress(Some(place)) })
        }))
    }

    /// For when no single edit keeps a failure: other small selections from the input as it
    /// was `found`, each with fewer values than `text`.
    pub fn selections(self: &Arc<Self>, found: &[u8], text: &[u8]) -> Candidates<'static, Vec<u8>> {
        let (Ok(found), Ok(current)) = (self.read(found), self.read(text)) else {
            return Box::new(std::iter::empty());
        };
        let (format, weight) =
            (self.clone(), rewrite(self, &current, &Edit::None).unwrap_or_default().1);
        let selections = edits::selections(
            self,
            &found,
            &current,
            FRESH_TRIES,
            &mut Random::new(text.len() as u64),
        );
        Box::new(selections.into_iter().filter_map(move |edit| {
            rewrite(&format, &found, &edit)
                .filter(|(text, own)| own.0 < weight.0 && format.validate(text).is_ok())
                .map(|(text, _)| text)
        }))
    }

    /// For the same case: newly generated inputs that have fewer tokens than `text`.
    pub fn smaller_draws(self: &Arc<Self>, text: &[u8]) -> Candidates<'static, Vec<u8>> {
        let tokens = |text: &[u8]| {
            text.split(u8::is_ascii_whitespace).count()
                + text
                    .iter()
                    .filter(|byte| {
                        !byte.is_ascii_digit() && byte.is_ascii_graphic() && **byte != b'-'
                    })
                    .count()
        };
        let (format, most) = (self.clone(), tokens(text));
        let plans = (0..FRESH_TRIES).map(move |number| super::Plan {
            cases: Some(1),
            ..super::Plan::small(number + 1000 * most as u64, 2 + number / 15)
        });
        Box::new(
            plans
                .map_while(move |plan| format.generate(plan).ok())
                .map(|made| made.text)
                .filter(move |text| tokens(text) < most),
        )
    }
}
