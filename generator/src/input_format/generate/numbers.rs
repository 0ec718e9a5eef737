//! Drawing one number: narrowing its range to what the later rules allow, and choosing within that.

use super::pattern::{spread, uniform};
use super::quota::steer;
use super::shapes::Shape;
use super::{Maker, Pin, Step};
use crate::input_format::estimate::Known;
use crate::input_format::syntax::{Expr, Id, Interval, Kind, Op, Total, Variable};

/// How many intervals one search may try.
const SEARCH_STEPS: u32 = 400;

/// The least value in `range`, or the greatest, that `may_hold` cannot rule out.
pub(super) fn first_allowed(
    range: Interval,
    from_top: bool,
    work: &mut u64,
    may_hold: impl Fn(Interval) -> bool,
) -> Option<i128> {
    let end = |(low, high): Interval| if from_top { high } else { low };
    *work += 1;
    if range.0 > range.1 {
        return None;
    }
    if may_hold((end(range), end(range))) {
        return Some(end(range));
    }
    let mut waiting = vec![range];
    for _ in 0..SEARCH_STEPS {
        let (low, high) = waiting.pop()?;
        *work += 1;
        if may_hold((low, high)) {
            if low == high {
                return Some(low);
            }
            let middle = (low >> 1) + (high >> 1) + (low & high & 1);
            waiting.extend(if from_top {
                [(low, middle), (middle + 1, high)]
            } else {
                [(middle + 1, high), (low, middle)]
            });
        }
    }
    waiting.pop().map(end)
}

/// The allowed value in `range` that is nearest to `target`.
pub(super) fn nearest_allowed(
    target: i128,
    range: Interval,
    work: &mut u64,
    may_hold: impl Fn(Interval) -> bool,
) -> Option<i128> {
    let near = [0, 1, -1].into_iter().map(|step| target.saturating_add(step));
    near.filter(|value| (range.0..=range.1).contains(value))
        .find(|&value| may_hold((value, value)))
        .or_else(|| {
            let found = [
                first_allowed((target, range.1), false, work, &may_hold),
                first_allowed((range.0, target), true, work, &may_hold),
            ];
            found.into_iter().flatten().min_by_key(|value| value.abs_diff(target))
        })
}

impl<'a> Maker<'a> {
    pub(super) fn number(&mut self, id: Id) -> Step<'a, i128> {
        let variable = &self.format.variables[id];
        let needs = &variable.uses.needs;
        let mut range = self.state.bounds(id)?;
        let (state, work) = (&self.state, &mut self.work);
        let obstacle = |values| {
            needs.iter().find(|need| state.estimate(&need.test, Known::trying(id, values)).1 == 0)
        };
        let cause =
            |range| obstacle(range).or(needs.first()).map_or(&variable.span, |need| &need.span);
        let low = first_allowed(range, false, work, |values| obstacle(values).is_none())
            .ok_or_else(|| cause(range))?;
        range = (
            low,
            first_allowed((low, range.1), true, work, |values| obstacle(values).is_none())
                .ok_or_else(|| cause(range))?,
        );
        let mut target = if let Some(pin) = self.pin_of(id) {
            pin.value(range)
        } else if variable.is_size() && variable.choices.is_empty() {
            self.size(id, range)
        } else {
            self.plain_value(id, range)
        };
        if !variable.terms.is_empty() {
            target = steer(&mut self.quotas(id, 1), target, variable, range, &mut self.random);
        }
        let is_allowed = |values| {
            needs
                .iter()
                .all(|need| self.state.estimate(&need.test, Known::trying(id, values)).1 != 0)
        };
        let found = match &variable.choices[..] {
            [] if needs.is_empty() => Some(target),
            [] => nearest_allowed(target, range, &mut self.work, is_allowed),
            choices => [&target]
                .into_iter()
                .chain(choices)
                .copied()
                .find(|&value| is_allowed((value, value))),
        };
        self.set(id, found.ok_or(needs.first().map_or(&variable.span, |need| &need.span))?)
    }

    fn pin_of(&self, id: Id) -> Option<Pin> {
        self.plan.pin.filter(|pin| pin.id == id && !self.is_retrying)
    }

    fn size(&mut self, id: Id, (low, high): Interval) -> i128 {
        let (uses, plan) = (&self.format.variables[id].uses, self.plan);
        let cap = match plan.shape {
            Some(Shape::OneCase) if uses.counts_cases => 1,
            _ => i128::from(plan.cases.filter(|_| uses.counts_cases).unwrap_or(plan.size)),
        };
        let state = &self.state;
        let fits = |values| {
            uses.counts
                .iter()
                .all(|count| state.estimate(count, Known::trying(id, values)).0 <= cap)
        };
        // A size that is also subtracted, as in `n - k`, could grow for ever.
        let high =
            first_allowed((low, high.min(cap.max(low))), true, &mut self.work, fits).unwrap_or(low);
        let high = self.fair_share(id, (low, high));
        if !plan.is_full || self.is_retrying && self.random.one_in(2) {
            return if self.random.one_in(3) {
                high
            } else {
                uniform(&mut self.random, (low, high))
            };
        }
        if uses.counts_cases && self.has_few_cases {
            let spends_all = |values| {
                self.budgets(id).all(|(index, total)| {
                    self.state.estimate(&Expr::Total(index), Known::trying(id, values)).1
                        >= self.state.estimate_before(&total.bound, id).0
                })
            };
            let fewest = self.budgets(id).next().and_then(|_| {
                first_allowed((low.max(1).min(high), high), false, &mut 0, spends_all)
            });
            return fewest.unwrap_or(high);
        }
        if plan.is_uneven && self.random.one_in(2) {
            (high / i128::from(2 + self.random.below(5))).max(low)
        } else if plan.cases.is_some() && plan.shape.is_none() && self.random.one_in(4) {
            spread(&mut self.random, (low, high))
        } else {
            high
        }
    }

    /// The sums with an upper bound that it draws on.
    fn budgets(&self, id: Id) -> impl Iterator<Item = (usize, &'a Total)> + use<'a> {
        let format = self.format;
        let all = format.variables[id]
            .uses
            .budgets
            .iter()
            .map(move |&index| (index, &format.totals[index]));
        all.filter(|(_, total)| {
            matches!(total.comparison, Op::Less | Op::AtMost | Op::Equal)
                && total.terms[0].counted.is_none()
        })
    }

    /// The most that it can be if all later rounds are to take as much.
    fn fair_share(&mut self, id: Id, range: Interval) -> i128 {
        if !self.shares_evenly || self.budgets(id).next().is_none() {
            return range.1;
        }
        let (budgets, state): (Vec<_>, _) = (self.budgets(id).collect(), &self.state);
        let fits = |values| {
            let known = Known { evenly: true, ..Known::trying(id, values) };
            budgets.iter().all(|(index, total)| {
                state.estimate(&Expr::Total(*index), known).0
                    <= state.estimate(&total.bound, known).1
            })
        };
        first_allowed(range, true, &mut self.work, fits).unwrap_or(range.0)
    }

    fn plain_value(&mut self, id: Id, (mut low, mut high): Interval) -> i128 {
        let variable = &self.format.variables[id];
        let (place, count) = self.round;
        let different = if variable.uses.is_distinct_in_rounds { count } else { 0 };
        high = self.fair_share(id, (low, high));
        (low, high) = self.window(variable, (low, high), different);
        if variable.uses.is_sorted_in_rounds && variable.choices.is_empty() {
            let strict = i128::from(
                different > 0 && high.abs_diff(low) >= (count - 1).into() && !self.is_retrying,
            );
            let value = self.patterns[id].draw(place, count, (low, high), &mut self.random);
            let least = if place > 0 { self.state.numbers[id].saturating_add(strict) } else { low };
            return value
                .min(high - strict * i128::from(count - place - 1))
                .max(least)
                .clamp(low, high);
        }
        match self.patterns[id].shape {
            _ if self.is_retrying => self.element(id, place, count, (low, high)),
            Shape::WideRanges if variable.uses.is_index && self.has_twin(id) => {
                let margin = uniform(&mut self.random, (0, (high.abs_diff(low) / 50) as i128))
                    * i128::from(self.random.one_in(2));
                if self.is_single_index(id + 1) { low + margin } else { high - margin }
            }
            // What bounds the indices is a size in all but name.
            Shape::Random
                if variable.uses.is_bound
                    && !variable.uses.is_index
                    && self.plan.is_full
                    && count == 1 =>
            {
                high
            }
            _ => self.element(id, place, count, (low, high)),
        }
    }

    /// The next value of its pattern.
    #[inline]
    pub(super) fn element(&mut self, id: Id, place: u64, count: u64, range: Interval) -> i128 {
        let choices = &self.format.variables[id].choices;
        let range = if choices.is_empty() { range } else { (0, self.letters_used(choices.len())) };
        let drawn = match self.is_retrying {
            true => uniform(&mut self.random, range),
            false => self.patterns[id].draw(place, count, range, &mut self.random),
        };
        if choices.is_empty() { drawn } else { choices[drawn as usize] }
    }

    /// The last of a large alphabet that narrow values reach.
    fn letters_used(&self, count: usize) -> i128 {
        if count <= 6 || self.is_retrying {
            count as i128 - 1
        } else {
            self.plan.magnitude.min(count as u128 - 1) as i128
        }
    }

    /// The part of a range near its simplest value, with room for so many `different` values. An index keeps its whole range.
    pub(super) fn window(
        &self,
        variable: &Variable,
        (low, high): Interval,
        different: u64,
    ) -> Interval {
        let magnitude = if variable.uses.is_bound {
            self.plan.magnitude.max(self.plan.size.into())
        } else {
            self.plan.magnitude
        };
        let is_small = high.abs_diff(low) <= u128::from(self.plan.size);
        if magnitude == u128::MAX
            || variable.kind == Kind::Hidden
            || is_small && variable.uses.is_index
        {
            return (low, high);
        }
        // Decimals get a few whole units, or a few of their last place.
        let unit =
            if self.plan.seed.is_multiple_of(4) { 1 } else { 10_u128.pow(variable.digits()) };
        let reach = i128::try_from(magnitude.saturating_mul(unit).saturating_add(different.into()))
            .unwrap_or(i128::MAX);
        let simplest = 0.clamp(low, high);
        (low.max(simplest.saturating_sub(reach)), high.min(simplest.saturating_add(reach)))
    }
}
