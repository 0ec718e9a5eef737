//! Meeting a `count` or a `sum` over the values that are being drawn.

use super::Maker;
use super::pattern::uniform;
use crate::input_format::estimate::Known;
use crate::input_format::syntax::{Expr, Id, Interval, Op, Variable};
use crate::random::Random;

/// How often a counted value must and may still occur, among so many values to come.
pub(super) struct Quota {
    value: i128,
    allowed: Interval,
    to_come: i128,
}

/// The value as drawn, unless a quota needs or bars another. Each place is as likely to get a needed one.
pub(super) fn steer(
    quotas: &mut [Quota],
    drawn: i128,
    variable: &Variable,
    range: Interval,
    random: &mut Random,
) -> i128 {
    let is_barred = |value| {
        quotas.iter().any(|quota| quota.value == value && quota.allowed.1 <= quota.allowed.0.max(0))
    };
    let mut ticket =
        uniform(random, (0, quotas.first().map_or(1, |quota| quota.to_come).max(1) - 1));
    let needed = quotas.iter().find(|quota| {
        ticket -= quota.allowed.0.max(0);
        ticket < 0
    });
    let mut other = || {
        if variable.choices.is_empty() {
            uniform(random, range)
        } else {
            *random.pick(&variable.choices)
        }
    };
    let free = || {
        std::iter::once(drawn)
            .chain(std::iter::repeat_with(&mut other).take(40))
            .find(|&value| !is_barred(value))
    };
    let value = needed
        .map(|quota| quota.value)
        .filter(|value| (range.0..=range.1).contains(value))
        .or_else(free)
        .unwrap_or(drawn);
    for quota in quotas {
        let used = i128::from(quota.value == value);
        (quota.allowed, quota.to_come) = (
            (quota.allowed.0.saturating_sub(used), quota.allowed.1.saturating_sub(used)),
            quota.to_come - 1,
        );
    }
    value
}

impl Maker<'_> {
    /// What a total must and may still grow by.
    fn room(&self, index: usize, id: Id) -> Interval {
        let total = &self.format.totals[index];
        let (low, high) = self.state.estimate_before(&total.bound, id);
        let (least, most) = match total.comparison {
            Op::Less => (i128::MIN, high.saturating_sub(1)),
            Op::AtMost => (i128::MIN, high),
            Op::Equal => (low, high),
            Op::AtLeast => (low, i128::MAX),
            Op::Greater => (low.saturating_add(1), i128::MAX),
            _ => (i128::MIN, i128::MAX),
        };
        (
            least.saturating_sub(self.state.totals[index]),
            most.saturating_sub(self.state.totals[index]),
        )
    }

    /// For the next `count` values of a variable.
    pub(super) fn quotas(&self, id: Id, count: u64) -> Vec<Quota> {
        let quotas = self.format.variables[id].terms.iter().filter_map(|&(index, term)| {
            let term = &self.format.totals[index].terms[term];
            let later = self.state.in_later_rounds(term, &1.into(), Known::before(id)).0;
            Some(Quota {
                value: term.counted?,
                allowed: self.room(index, id),
                to_come: later.saturating_add(count.into()),
            })
        });
        quotas.collect()
    }

    /// Moves the elements towards one end of their range, each by the same share, until `sum a` fits.
    pub(super) fn fit_sums(&self, id: Id, list: &mut [i128], (low, high): Interval) {
        for &(index, term) in &self.format.variables[id].terms {
            let term = &self.format.totals[index].terms[term];
            if !matches!(term.value, Expr::Element(own, _) if own == id)
                || term.over.is_none()
                || !self.format.variables[id].choices.is_empty()
            {
                continue;
            }
            let (room, later) = (
                self.room(index, id),
                self.state.in_later_rounds(term, &term.value, Known::before(id)),
            );
            let sum = list.iter().fold(0_i128, |sum, &value| sum.saturating_add(value));
            let wanted =
                sum.min(room.1.saturating_sub(later.0)).max(room.0.saturating_sub(later.1));
            let (end, mut to_move) = (if wanted < sum { low } else { high }, wanted.abs_diff(sum));
            let mut movable =
                list.iter().fold(0_u128, |sum, value| sum.saturating_add(value.abs_diff(end)));
            for value in list.iter_mut().filter(|value| **value != end) {
                let own = value.abs_diff(end);
                let share = own
                    .checked_mul(to_move)
                    .map_or(to_move / (movable / own).max(1), |product| product / movable.max(1));
                let step = share
                    .max(to_move.saturating_sub(movable.saturating_sub(own)))
                    .min(own)
                    .min(to_move);
                *value = if wanted < sum {
                    value.wrapping_sub(step as i128)
                } else {
                    value.wrapping_add(step as i128)
                };
                (to_move, movable) = (to_move - step, movable.saturating_sub(own));
            }
        }
    }
}
