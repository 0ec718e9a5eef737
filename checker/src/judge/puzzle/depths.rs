//! How many cases lie at each depth.

use std::collections::BTreeMap;

use scramble_generator::erased::{AnyPuzzle, AnySolution};

use crate::report::{Histogram, Section, Severity};
use crate::wording::in_runs;

/// Depths up to this get a row each; beyond, rows cover ever wider ranges.
const SINGLE_ROWS: u32 = 40;

#[derive(Clone, Debug, Default)]
pub(crate) struct DepthCounts {
    by_depth: BTreeMap<u32, u64>,
    /// Unsolvable, or past the cap of a search that stopped there.
    without_depth: u64,
}

impl DepthCounts {
    pub(crate) fn add<'a>(
        &mut self,
        puzzle: &AnyPuzzle,
        solutions: impl IntoIterator<Item = &'a AnySolution>,
    ) {
        for solution in solutions {
            match puzzle.depth(solution) {
                Some(depth) => *self.by_depth.entry(depth).or_default() += 1,
                None => self.without_depth += 1,
            }
        }
    }

    /// Rows from depth 0 to at least `last`; neighbouring empty rows are joined.
    pub(crate) fn histogram(&self, puzzle: &AnyPuzzle, last: u32) -> Histogram {
        let last = self.by_depth.keys().next_back().map_or(last, |&deepest| deepest.max(last));
        let mut ranges: Vec<(u32, u32, u64)> = Vec::new();
        let mut start = 0;
        while start <= last {
            let end = if start <= SINGLE_ROWS { start } else { last.min(2 * (start - 1)) };
            let count = self.by_depth.range(start..=end).map(|(_, count)| count).sum();
            match ranges.last_mut() {
                Some((_, hole_end, 0)) if count == 0 => *hole_end = end,
                _ => ranges.push((start, end, count)),
            }
            start = end + 1;
        }
        let label = |start, end| {
            if start == end { format!("{start}") } else { format!("{start}-{end}") }
        };
        let mut rows: Vec<_> =
            ranges.into_iter().map(|(start, end, count)| (label(start, end), count)).collect();
        rows.extend((self.without_depth > 0).then(|| ("none".to_owned(), self.without_depth)));
        Histogram { counted: puzzle.info().plural.clone(), rows }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.by_depth.is_empty()
    }

    pub(crate) fn section(&self, puzzle: &AnyPuzzle) -> Option<Section> {
        let deepest = puzzle.deepest_tested()?;
        let holes: Vec<u32> =
            (0..=deepest).filter(|depth| !self.by_depth.contains_key(depth)).collect();
        let finding = match holes[..] {
            [] => Severity::Fine.finding(format!("every depth from 0 to {deepest} occurs")),
            _ => Severity::Warning.finding(format!(
                "no {} has depth {}",
                puzzle.info().noun,
                in_runs(&holes)
            )),
        };
        Some(Section {
            histogram: Some(self.histogram(puzzle, deepest)),
            ..Section::new("Depths", vec![finding])
        })
    }
}
