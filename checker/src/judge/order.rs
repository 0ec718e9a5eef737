//! The order of a class's runs.
//!
//! A worker starts the same program again much faster than another one, so each submission takes a
//! band of tests in a row. Bands are small, since all of a band's tests are in memory together.

use std::ops::Range;

const MOST_TESTS_IN_A_BAND: usize = 32;
const MOST_BYTES_IN_A_BAND: u64 = 1 << 20;

pub(super) struct Order {
    bands: Vec<Range<usize>>,
    programs: usize,
}

impl Order {
    pub fn test_by_test(tests: usize, programs: usize) -> Self {
        Self { bands: (0..tests).map(|test| test..test + 1).collect(), programs }
    }

    /// `sizes` gives the bytes of each test.
    pub fn in_bands(sizes: impl IntoIterator<Item = u64>, programs: usize) -> Self {
        let mut bands: Vec<Range<usize>> = Vec::new();
        let mut bytes = 0u64;
        for (test, size) in sizes.into_iter().enumerate() {
            bytes = bytes.saturating_add(size);
            match bands.last_mut() {
                Some(band)
                    if band.len() < MOST_TESTS_IN_A_BAND && bytes <= MOST_BYTES_IN_A_BAND =>
                {
                    band.end += 1
                }
                _ => {
                    bands.push(test..test + 1);
                    bytes = size;
                }
            }
        }
        Self { bands, programs }
    }

    pub fn runs(&self) -> usize {
        self.bands.last().map_or(0, |band| band.end * self.programs)
    }

    /// The test and the program of a run.
    pub fn nth(&self, run: usize) -> (usize, usize) {
        let band = &self.bands[self.bands.partition_point(|band| band.end * self.programs <= run)];
        let within = run - band.start * self.programs;
        (band.start + within % band.len(), within / band.len())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    fn runs(sizes: &[u64], programs: usize) -> Vec<(usize, usize)> {
        let order = Order::in_bands(sizes.iter().copied(), programs);
        (0..order.runs()).map(|run| order.nth(run)).collect()
    }

    #[test]
    fn each_program_gets_every_test_once_and_in_order() {
        let size = prop_oneof![20 => 0..100u64, 1 => 0..2 * MOST_BYTES_IN_A_BAND];
        seeded((prop::collection::vec(size, 0..100), 0..5usize), |(sizes, programs)| {
            let runs = runs(&sizes, programs);
            assert_eq!(runs.len(), sizes.len() * programs);
            for program in 0..programs {
                let own = runs.iter().filter(|run| run.1 == program).map(|run| run.0);
                assert!(own.eq(0..sizes.len()));
            }
        });
    }

    #[test]
    fn a_large_test_is_finished_before_the_next_begins() {
        let expected = [(0, 0), (1, 0), (0, 1), (1, 1), (2, 0), (2, 1), (3, 0), (3, 1)];
        assert_eq!(runs(&[1, 1, u64::MAX, 1], 2), expected);
    }
}
