//! Matching up two short lists, where "the same" need not be an equivalence.

use similar::{Algorithm, capture_diff_slices};

/// Indices into the expected list and the one that was got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Same(usize, usize),
    Changed(usize, usize),
    Missing(usize),
    Extra(usize),
}

/// Pairs items by position, unless leaving some out explains the lists with fewer changes.
pub fn align<Item>(
    expected: &[Item],
    got: &[Item],
    is_same: impl Fn(&Item, &Item) -> bool,
) -> Vec<Step> {
    let step = |old: Option<usize>, new: Option<usize>| match (old, new) {
        (Some(old), Some(new)) if is_same(&expected[old], &got[new]) => Some(Step::Same(old, new)),
        (Some(old), Some(new)) => Some(Step::Changed(old, new)),
        (Some(old), None) => Some(Step::Missing(old)),
        (None, new) => new.map(Step::Extra),
    };
    let side_by_side = |mut old: std::ops::Range<usize>, mut new: std::ops::Range<usize>| {
        std::iter::from_fn(move || step(old.next(), new.next()))
    };
    let by_position: Vec<_> = side_by_side(0..expected.len(), 0..got.len()).collect();
    if changes(&by_position) <= expected.len().abs_diff(got.len()).max(1) {
        return by_position;
    }

    // An item stands for the first expected one that it matches.
    let class = |item| expected.iter().position(|first| is_same(first, item));
    let old: Vec<_> = expected.iter().map(class).collect();
    let new: Vec<_> = got.iter().map(class).collect();
    let mut shifted = Vec::new();
    for operation in capture_diff_slices(Algorithm::Myers, &old, &new) {
        let (_, old, new) = operation.as_tag_tuple();
        shifted.extend(side_by_side(old, new));
    }
    std::cmp::min_by_key(by_position, shifted, |steps| changes(steps))
}

fn changes(steps: &[Step]) -> usize {
    let changed = steps.iter().filter(|step| !matches!(step, Step::Same(..)));
    changed.count()
}
