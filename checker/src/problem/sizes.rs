//! Which size each round asks the generator for.

use std::str::FromStr;

use scramble_generator::random::Random;

/// How many rounds pass before the largest size grows.
const ROUNDS_A_STEP: u64 = 4;
/// Up to this far above the least size it grows by one, which even a factorial reference survives.
const SINGLE_STEPS: u64 = 20;
const GROWTH: f64 = 1.1;

/// Both ends are included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sizes {
    pub(crate) least: u64,
    pub(crate) most: u64,
}

impl Default for Sizes {
    fn default() -> Self {
        Self { least: 1, most: 100 }
    }
}

impl FromStr for Sizes {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (least, most) = text.split_once("..").unwrap_or((text, text));
        match (least.parse(), most.parse()) {
            (Ok(least), Ok(most)) if least <= most => Ok(Self { least, most }),
            _ => Err(
                "write one size, such as 8, or a range from the least to the most, such as 1..1000",
            ),
        }
    }
}

impl Sizes {
    /// Some rounds are as large as is allowed by then. The others are spread evenly over the
    /// orders of magnitude below, since most bugs show on small inputs.
    pub(crate) fn of_round(self, round: u64, random: &mut Random) -> u64 {
        let step = round / ROUNDS_A_STEP;
        let grown = match step.checked_sub(SINGLE_STEPS) {
            None => step,
            Some(later) => (SINGLE_STEPS as f64 * GROWTH.powf(later as f64)) as u64,
        };
        let span = grown.min(self.most - self.least);
        let largest_every = if grown == span { 2 } else { 8 };
        if round.is_multiple_of(largest_every) {
            return self.least + span;
        }
        let share = random.below(1 << 32) as f64 / (1_u64 << 32) as f64;
        self.least + ((span as f64 + 2.0).powf(share) as u64 - 1).min(span)
    }

    /// Sizes worth trying instead of `size`, ascending and ending with it.
    pub(crate) fn up_to(self, size: u64) -> Vec<u64> {
        let span = size.saturating_sub(self.least);
        let doubling = (0..u64::BITS).map(|power| 1 << power);
        let near = [0, 3, span - span / 4, span - span / 8, span.saturating_sub(1), span];
        let mut offsets: Vec<_> = doubling.chain(near).filter(|&offset| offset <= span).collect();
        offsets.sort_unstable();
        offsets.dedup();
        offsets.into_iter().map(|offset| self.least + offset).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hunt(sizes: &str) -> Vec<u64> {
        let (sizes, mut random) = (sizes.parse::<Sizes>().unwrap(), Random::new(1));
        (0..3000).map(|round| sizes.of_round(round, &mut random)).collect()
    }

    #[test]
    fn sizes_grow_from_the_least_and_then_cover_the_range() {
        let sizes = hunt("3..40");
        assert_eq!(sizes[..5], [3, 3, 3, 3, 4]);
        assert!(sizes[..40].iter().all(|&size| size <= 12));
        assert!(sizes.iter().all(|size| (3..=40).contains(size)));
        assert!((3..=40).all(|size| sizes[500..].contains(&size)));
    }

    #[test]
    fn any_range_is_spanned() {
        assert!(hunt("1..200000")[..500].contains(&200_000));
        assert!(hunt("0..18446744073709551615").contains(&u64::MAX));
        assert!(hunt("7").iter().all(|&size| size == 7));
    }
}
