//! Moving the numbers of an input towards zero.

use std::collections::BTreeMap;

use super::page::{Change, Page, Span};

/// A number without exponent or padding. It keeps its sign and its count of decimals.
#[derive(Clone, Debug)]
pub struct Number {
    span: Span,
    is_negative: bool,
    /// Its digits, read without the point.
    magnitude: u128,
    decimals: usize,
}

impl Number {
    fn read(page: &Page, token: &Span) -> Option<Self> {
        let word = page.word(token)?;
        let unsigned = word.strip_prefix('-').unwrap_or(word);
        let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
        if fraction.len() > u128::MAX.ilog10() as usize {
            return None;
        }
        let number = Self {
            span: token.clone(),
            is_negative: unsigned.len() < word.len(),
            magnitude: [whole, fraction].concat().parse().ok()?,
            decimals: fraction.len(),
        };
        (number.magnitude > 0 && number.lowered(0).1 == word).then_some(number)
    }

    /// What to take off it, the most first: all, all but one, then each power of two.
    pub fn steps(&self) -> impl Iterator<Item = u128> + use<> {
        let magnitude = self.magnitude;
        let powers = (0..=magnitude.ilog2()).rev().map(|power| 1 << power);
        let boldest = [magnitude, magnitude - 1].into_iter().filter(|&step| step > 0);
        boldest.chain(powers.filter(move |&step| step < magnitude - 1))
    }

    pub fn lowered(&self, step: u128) -> Change {
        let magnitude = self.magnitude - step;
        let mut word = format!("{magnitude:0width$}", width = self.decimals + 1);
        if self.decimals > 0 {
            word.insert(word.len() - self.decimals, '.');
        }
        if self.is_negative && magnitude > 0 {
            word.insert(0, '-');
        }
        (self.span.clone(), word)
    }
}

/// Each set of two or more equal numbers, then each number alone.
pub fn groups(page: &Page) -> Vec<Vec<Number>> {
    let numbers: Vec<_> = page.tokens().filter_map(|token| Number::read(page, token)).collect();
    let mut equal: BTreeMap<_, Vec<Number>> = BTreeMap::new();
    for number in &numbers {
        let value = (number.magnitude, number.decimals);
        equal.entry(value).or_default().push(number.clone());
    }
    let shared = equal.into_values().filter(|group| group.len() > 1);
    shared.chain(numbers.into_iter().map(|number| vec![number])).collect()
}
