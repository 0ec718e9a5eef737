//! The edits that may make an input simpler, in the order in which they are tried.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::Range;

use crate::input_format::syntax::{Id, InputFormat, Kind};
use crate::input_format::values::Values;
use crate::random::Random;

/// A long list is cut into no more parts than this, since each try is a run on all of it.
const MOST_PARTS: usize = 32;
/// Only in an input of up to so many values is each changed by itself.
const MOST_SINGLES: usize = 200;
/// Of the sizes that one name has, as in each of many cases, only the first so many are cut.
const MOST_SIZES: usize = 16;
const LARGEST_SIZE: i128 = 10_000_000;

#[derive(Clone, Debug)]
pub(super) enum Edit {
    None,
    Cut(Cut),
    /// Some values of one variable, by their place among all of its values; or those of all plain numbers.
    Change(Option<(Id, Range<usize>)>, Change),
}

/// Lowers a size, and deletes items from all that it counts.
#[derive(Clone, Debug)]
pub(super) struct Cut {
    pub size: Id,
    /// Which of that variable's values.
    pub instance: usize,
    /// The places that go, from 0, in order.
    pub gone: Vec<Range<usize>>,
    pub indices: Indices,
    /// Whether a number that goes is added to its neighbour.
    pub merges: bool,
}

/// What becomes of the numbers that the size bounds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Indices {
    /// They follow their items. One whose item is gone moves to the item before; a vertex is merged into a neighbour.
    Down,
    /// The same, but to the item after; a vertex takes its edges along.
    Up,
    /// They stay, as far as their range allows.
    Kept,
}

#[derive(Clone, Debug)]
pub(super) enum Change {
    Simplest,
    To(i128),
    Replace(i128, i128),
    Divide(i128),
    Subtract(i128),
    /// Each becomes its rank among these, counted from this one for 0.
    Rank(Vec<i128>, i128),
}

/// Where an edit stands among all: its pass, its variable, and two numbers that order it there.
pub(super) type Place = (u8, Id, usize, Reverse<u128>, Reverse<usize>);

/// The values of each variable, in reading order.
fn columns(format: &InputFormat, values: &Values) -> Vec<Vec<i128>> {
    let mut columns = vec![Vec::new(); format.variables.len()];
    values.walk(&mut |id, values| columns[id].extend(values));
    columns
}

fn can_be_cut(format: &InputFormat, id: Id) -> bool {
    let variable = &format.variables[id];
    variable.length.is_none()
        && (variable.is_size() || variable.uses.is_bound && !variable.uses.is_index)
}

/// The largest first, and of those the last. All but the first or the last item come before them.
fn chunks(length: usize) -> impl Iterator<Item = (u128, Range<usize>)> {
    let smallest = if length > 2 * MOST_PARTS { length / MOST_PARTS } else { 1 };
    let sizes = std::iter::successors(Some(length.next_power_of_two()), |size| Some(size / 2))
        .take_while(move |&size| size >= smallest);
    let chunks = sizes.flat_map(move |size| {
        (0..length)
            .step_by(size)
            .rev()
            .map(move |start| (size as u128, start..length.min(start + size)))
    });
    [1..length, 0..length.saturating_sub(1)]
        .into_iter()
        .filter(move |_| length > 2)
        .map(|chunk| (u128::MAX, chunk))
        .chain(chunks)
}

/// What a number may become, the boldest first, each with its distance.
fn lowered(value: i128, simplest: i128) -> impl Iterator<Item = (u128, i128)> {
    let distance = value.abs_diff(simplest);
    let halves =
        std::iter::successors(distance.checked_ilog2().map(|power| 1_u128 << power), |step| {
            Some(step / 2)
        })
        .take_while(|&step| step > 0);
    let boldest =
        [0, 1, 2].into_iter().filter(move |&left| left < distance).map(move |left| distance - left);
    let steps = boldest.chain(halves.filter(move |&step| step + 2 < distance));
    let positive = (value < 0).then_some((0, value.saturating_neg()));
    steps
        .map(move |step| {
            (
                step,
                if value > simplest {
                    value.wrapping_sub(step as i128)
                } else {
                    value.wrapping_add(step as i128)
                },
            )
        })
        .chain(positive)
}

pub(super) fn all(format: &InputFormat, values: &Values) -> Vec<(Place, Edit)> {
    let (columns, mut edits) = (columns(format, values), Vec::new());
    let is_small = columns.iter().map(Vec::len).sum::<usize>() <= MOST_SINGLES;
    let mut numbers = BTreeSet::new();
    for ((id, variable), column) in
        format.variables.iter().enumerate().zip(&columns).filter(|(_, column)| !column.is_empty())
    {
        if can_be_cut(format, id) {
            let ways: &[_] = if variable.uses.is_bound {
                &[Indices::Down, Indices::Up, Indices::Kept]
            } else {
                &[Indices::Down]
            };
            for (instance, &size) in column
                .iter()
                .enumerate()
                .take(MOST_SIZES)
                .filter(|(_, size)| (1..=LARGEST_SIZE).contains(*size))
            {
                for (rank, chunk) in chunks(size as usize) {
                    let mut cut = |pass, indices, merges| {
                        let cut =
                            Cut { size: id, instance, gone: vec![chunk.clone()], indices, merges };
                        edits.push((
                            (pass, id, instance, Reverse(rank), Reverse(chunk.start)),
                            Edit::Cut(cut),
                        ));
                    };
                    ways.iter().for_each(|&indices| cut(0, indices, false));
                    if chunk.len() == 1 && is_small {
                        cut(5, Indices::Down, true);
                    }
                }
            }
        }
        if variable.is_size() || variable.kind == Kind::Hidden {
            continue;
        }
        let mut change = |pass, place, rank, part: Range<usize>, change| {
            edits.push((
                (pass, id, place, Reverse(rank), Reverse(part.start)),
                Edit::Change(Some((id, part)), change),
            ))
        };
        chunks(column.len())
            .filter(|(rank, chunk)| {
                *rank < u128::MAX && (is_small || chunk.len() >= column.len() / 4)
            })
            .for_each(|(rank, chunk)| change(2, 0, rank, chunk, Change::Simplest));
        let simplest = 0.clamp(variable.uses.widest.0, variable.uses.widest.1);
        if variable.choices.is_empty() {
            let (all, different): (_, BTreeSet<_>) =
                (0..column.len(), column.iter().copied().collect());
            let least = different.first().map_or(0, |least| least.saturating_sub(simplest));
            numbers.extend(different.iter().filter(|_| !variable.uses.is_index));
            let whole = [
                rank(&different, simplest),
                Change::Subtract(least),
                Change::Divide(1000),
                Change::Divide(10),
                Change::Divide(2),
            ];
            whole
                .into_iter()
                .zip(1..)
                .for_each(|(how, place)| change(2, place, 0, all.clone(), how));
        }
        for (place, &value) in column.iter().enumerate().filter(|_| is_small) {
            let earlier = variable
                .choices
                .iter()
                .take_while(|&&choice| choice != value)
                .take(3)
                .map(|&choice| (0, choice));
            let lower = earlier.chain(
                variable.choices.is_empty().then(|| lowered(value, simplest)).into_iter().flatten(),
            );
            for (step, lower) in lower {
                // A failure may need equal values to stay equal.
                if !variable.choices.is_empty()
                    && column.iter().filter(|&&other| other == value).count() > 1
                    && !column[..place].contains(&value)
                {
                    change(3, place, step, 0..column.len(), Change::Replace(value, lower));
                }
                change(4, place, step, place..place + 1, Change::To(lower));
            }
        }
    }
    for (place, simplest) in [0, 1].into_iter().enumerate() {
        edits.push((
            (1, 0, place, Reverse(0), Reverse(0)),
            Edit::Change(None, rank(&numbers, simplest)),
        ));
    }
    for (place, divisor) in [1000, 10, 2].into_iter().enumerate() {
        edits.push((
            (1, 1, place, Reverse(0), Reverse(0)),
            Edit::Change(None, Change::Divide(divisor)),
        ));
    }
    let least = numbers.first().copied().unwrap_or(0);
    for (step, lower) in lowered(least, 0)
        .filter(|&(step, _)| step > 0 && (is_small || step + 2 >= least.unsigned_abs()))
    {
        edits.push((
            (1, 2, 0, Reverse(step), Reverse(0)),
            Edit::Change(None, Change::Subtract(least - lower)),
        ));
    }
    let shared = numbers.iter().filter(|&value| {
        is_small && columns.iter().flatten().filter(|&other| other == value).count() > 1
    });
    for (place, &value) in shared.enumerate() {
        edits.extend(lowered(value, 0).map(|(step, lower)| {
            (
                (3, Id::MAX, place, Reverse(step), Reverse(0)),
                Edit::Change(None, Change::Replace(value, lower)),
            )
        }));
    }
    edits.sort_by_key(|(place, _)| *place);
    edits
}

/// Keeps the order and the signs of the values.
fn rank(different: &BTreeSet<i128>, simplest: i128) -> Change {
    let negative = different.range(..0).count() as i128;
    let first = if negative > 0 || different.contains(&0) { -negative } else { simplest };
    Change::Rank(different.iter().copied().collect(), first)
}

/// Cuts of `found` that keep a few items at random, fewer than `current` has.
pub(super) fn selections(
    format: &InputFormat,
    found: &Values,
    current: &Values,
    tries: u64,
    random: &mut Random,
) -> Vec<Edit> {
    let (found, current) = (columns(format, found), columns(format, current));
    let sizes = (0..found.len())
        .filter(|&id| can_be_cut(format, id))
        .filter_map(|id| Some((id, *found[id].first()?, *current[id].first()?)));
    let Some((size, before, now)) = sizes
        .filter(|&(_, before, now)| (2..20).contains(&now) && before > now && before <= 1000)
        .max_by_key(|size| size.2)
    else {
        return Vec::new();
    };
    let selection = |_| {
        let mut places: Vec<_> = (0..before as usize).collect();
        random.shuffle(&mut places);
        let mut gone = places.split_off(now as usize - 1);
        gone.sort_unstable();
        Edit::Cut(Cut {
            size,
            instance: 0,
            gone: gone.into_iter().map(|place| place..place + 1).collect(),
            indices: Indices::Down,
            merges: false,
        })
    };
    (0..10 * tries).map(selection).collect()
}
