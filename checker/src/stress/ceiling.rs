//! How large an input the reference keeps up with.

use std::time::Duration;

/// What the reference is given on an input that may be too much for it.
pub(super) const TIME_TO_ANSWER: Duration = Duration::from_millis(1500);

#[derive(Clone, Copy, Debug)]
pub(super) struct Ceiling {
    /// The largest that it has answered, and the least on which it gave up.
    pub answered: u128,
    pub too_much: Option<u128>,
}

impl Ceiling {
    pub fn above(answered: u128) -> Self {
        Self { answered, too_much: None }
    }

    /// The next to try. Steps are short at first, where an exponential reference gives up.
    pub fn next(&self, growth: u128, most: u128) -> u128 {
        let grown =
            self.answered.max(1).saturating_mul(if self.answered < 32 { 2 } else { growth });
        self.too_much.map_or(grown, |too_much| grown.min(too_much / 4).max(self.answered)).min(most)
    }

    pub fn record(&mut self, tried: u128, was_answered: bool) {
        if !was_answered {
            self.too_much = Some(self.too_much.map_or(tried, |earlier| earlier.min(tried)));
            self.answered = self.answered.min(tried / 2);
        } else if self.too_much.is_none_or(|too_much| tried < too_much) {
            self.answered = self.answered.max(tried);
        }
    }
}
