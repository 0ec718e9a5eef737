//! A mistake in a format, shown at its place.

use std::fmt;

use scramble_solver::text::{Place, visible};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct FormatError {
    place: Place,
    line: String,
    cause: String,
}

impl FormatError {
    /// `at` is a byte offset in the format's `text`.
    pub(super) fn new(text: &str, at: usize, cause: impl Into<String>) -> Self {
        let place = Place::of(text, at);
        let line = text.split('\n').nth(place.line - 1).unwrap_or_default().replace('\t', " ");
        Self { place, line, cause: cause.into() }
    }
}

impl fmt::Display for FormatError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        const AROUND: usize = 70;
        let (letters, index): (Vec<_>, _) = (self.line.chars().collect(), self.place.column - 1);
        let part = |from: usize, to: usize| {
            visible(
                letters[from.min(letters.len())..to.min(letters.len())].iter().collect::<String>(),
            )
        };
        let (before, after) =
            (part(index.saturating_sub(AROUND), index), part(index, index + AROUND));
        let indent = " ".repeat(before.chars().count());
        write!(out, "{}\n    {before}{after}\n    {indent}^", self.place.error(&self.cause))
    }
}
