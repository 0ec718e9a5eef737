//! Drawing an array or a word.

use super::numbers::{first_allowed, nearest_allowed};
use super::pattern::Pattern;
use super::quota::steer;
use super::shapes::Shape;
use super::{Maker, Step};
use crate::input_format::estimate::Known;
use crate::input_format::read::first_repeat;
use crate::input_format::syntax::{Condition, Expr, Id, Interval, Length};

const TRIES_A_LIST: usize = 6;
/// What is tried where a list's own shape breaks a rule.
const OTHER_SHAPES: [Shape; 6] =
    [Shape::Random, Shape::Random, Shape::Sorted, Shape::Reversed, Shape::Periodic, Shape::Equal];

impl<'a> Maker<'a> {
    /// Prints it, and gives its length.
    pub(super) fn list(&mut self, id: Id) -> Step<'a, u64> {
        let variable = &self.format.variables[id];
        let Some(length) = &variable.length else { return Ok(0) };
        length.hidden.iter().try_for_each(|&hidden| self.number(hidden).map(drop))?;
        let (count, is_spaced) = (self.count(&length.count, &variable.span)?, !variable.is_word());
        let mut print = |value, place, text: &mut Vec<u8>| {
            text.extend((is_spaced && place > 0).then_some(b' '));
            variable.print(value, text);
        };
        if !variable.uses.is_kept && !variable.sorted {
            // Nothing else looks at it, so it is never held.
            self.elements(id, length, count, &mut print)?;
        } else {
            let (pattern, was_retrying) = (self.patterns[id], self.is_retrying);
            let mut made = self.held_list(id, length, count);
            for _ in 0..TRIES_A_LIST {
                if made.is_err() && self.work <= self.most_work {
                    (self.patterns[id], self.is_retrying) =
                        (Pattern::new(*self.random.pick(&OTHER_SHAPES), &mut self.random), false);
                    made = self.held_list(id, length, count);
                }
            }
            (self.patterns[id], self.is_retrying) = (pattern, was_retrying);
            made?;
            self.state.lists[id]
                .iter()
                .zip(0..)
                .for_each(|(&value, place)| print(value, place, &mut self.text));
        }
        self.set(id, 0).map(|_| count)
    }

    /// Its bounds at the current place, less what a rule on each of its elements rules out.
    fn range_of_elements(&mut self, id: Id) -> Step<'a, Interval> {
        let (variable, range, state) =
            (&self.format.variables[id], self.state.bounds(id)?, &self.state);
        let is_about_each = |need: &&Condition| {
            need.over.is_some_and(|index| self.format.variables[index].name.is_empty())
        };
        let may_hold = |values| {
            variable
                .uses
                .needs
                .iter()
                .filter(is_about_each)
                .all(|need| state.estimate(&need.test, Known::trying(id, values)).1 != 0)
        };
        let cause = if range.0 > range.1 {
            &variable.span
        } else {
            variable.uses.needs.first().map_or(&variable.span, |need| &need.span)
        };
        let low = first_allowed(range, false, &mut self.work, may_hold).ok_or(cause)?;
        Ok((low, first_allowed((low, range.1), true, &mut self.work, may_hold).ok_or(cause)?))
    }

    /// Gives each to `take`, with its place and the text.
    fn elements(
        &mut self,
        id: Id,
        length: &Length,
        count: u64,
        take: &mut impl FnMut(i128, u64, &mut Vec<u8>),
    ) -> Step<'a> {
        let (variable, first) =
            (&self.format.variables[id], *self.state.places(length.index)?.start());
        let (mut quotas, mut range) = (self.quotas(id, count), (0, 0));
        for place in 0..count {
            if place == 0 || length.index.is_some() {
                self.state.set_index(length.index, first + i128::from(place));
                range = self.range_of_elements(id)?;
                range = self.window(variable, range, if variable.distinct { count } else { 0 });
            }
            let mut value = match self.plan.pin {
                Some(pin) if pin.id == id && place == 0 && !self.is_retrying => pin.value(range),
                _ => self.element(id, place, count, range),
            };
            if !quotas.is_empty() {
                value = steer(&mut quotas, value, variable, range, &mut self.random);
            }
            take(value, place, &mut self.text);
        }
        self.work += count;
        Ok(())
    }

    fn held_list(&mut self, id: Id, length: &Length, count: u64) -> Step<'a> {
        let (variable, mut list) =
            (&self.format.variables[id], std::mem::take(&mut self.state.lists[id]));
        list.clear();
        self.elements(id, length, count, &mut |value, _, _| list.push(value))?;
        if count > 0 && length.index.is_none() {
            let range = self.range_of_elements(id)?;
            self.fit_sums(id, &mut list, range);
            if variable.distinct {
                self.spread_apart(id, &mut list, range).ok_or(&variable.span)?;
            }
        }
        if variable.sorted {
            list.sort_unstable();
        }
        self.state.lists[id] = list;
        variable.uses.needs.iter().try_for_each(|need| self.repair(id, length, need))?;
        variable.uses.needs.iter().try_for_each(|need| self.state.check(need))?;
        let first = *self.state.places(length.index)?.start();
        for place in (0..count as usize).take_while(|_| length.index.is_some()) {
            self.state.set_index(length.index, first + place as i128);
            let (low, high) = self.state.bounds(id)?;
            (low..=high)
                .contains(&self.state.lists[id][place])
                .then_some(())
                .ok_or(&variable.span)?;
        }
        let list = &self.state.lists[id];
        let may_repeat =
            variable.distinct && (length.index.is_some() || !variable.uses.needs.is_empty());
        if variable.sorted && !list.is_sorted() || may_repeat && first_repeat(list).is_some() {
            Err(&variable.span)
        } else {
            Ok(())
        }
    }

    /// Makes the elements distinct, and keeps their order by size.
    fn spread_apart(&mut self, id: Id, list: &mut [i128], range: Interval) -> Option<()> {
        let mut choices = self.format.variables[id].choices.clone();
        choices.sort_unstable();
        let (low, high) = if choices.is_empty() { range } else { (0, choices.len() as i128 - 1) };
        high.abs_diff(low).checked_sub(list.len() as u128 - 1)?;
        let mut places: Vec<u32> = (0..list.len() as u32).collect();
        match self.patterns[id].shape {
            Shape::Sorted | Shape::Equal | Shape::Max => {}
            Shape::Reversed | Shape::Min => places.reverse(),
            _ => self.random.shuffle(&mut places),
        }
        places.sort_by_key(|&place| list[place as usize]);
        let mut least = low;
        for (rank, &place) in places.iter().enumerate() {
            let own = if choices.is_empty() {
                list[place as usize]
            } else {
                choices.partition_point(|&choice| choice < list[place as usize]) as i128
            };
            let value = own.max(least).min(high - (places.len() - rank - 1) as i128);
            (list[place as usize], least) =
                (choices.get(value as usize).copied().unwrap_or(value), value.saturating_add(1));
        }
        Some(())
    }

    /// Wherever the rule fails, changes the last element that it looks at.
    fn repair(&mut self, id: Id, length: &Length, rule: &'a Condition) -> Step<'a> {
        let (variable, mut places) = (&self.format.variables[id], Vec::new());
        rule.test.walk(&mut |part| {
            places.extend(
                if let Expr::Element(own, place) = part
                    && *own == id
                {
                    Some(Expr::clone(place))
                } else {
                    None
                },
            )
        });
        let first = *self.state.places(length.index)?.start();
        for index in self.state.places(rule.over)? {
            self.state.set_index(rule.over, index);
            self.work += 1;
            if self.state.value(&rule.test) != Some(0) {
                continue;
            }
            let count = self.state.lists[id].len();
            let place = places
                .iter()
                .filter_map(|place| usize::try_from(self.state.value(place)?).ok())
                .filter(|&place| place < count)
                .max()
                .ok_or(&rule.span)?;
            if variable.is_permutation {
                let other = if place + 1 < count {
                    place + 1 + self.random.index(count - place - 1)
                } else {
                    self.random.index(count)
                };
                self.state.lists[id].swap(place, other);
                continue;
            }
            self.state.set_index(length.index, first + place as i128);
            let (range, state) = (self.state.bounds(id)?, &self.state);
            let may_hold = |values| {
                state
                    .estimate(
                        &rule.test,
                        Known {
                            tried: Some((id, Some(place as i128), values)),
                            ..Known::before(Id::MAX)
                        },
                    )
                    .1
                    != 0
            };
            let value = match &variable.choices[..] {
                [] => nearest_allowed(state.lists[id][place], range, &mut self.work, may_hold),
                choices => choices
                    .iter()
                    .cycle()
                    .skip(self.random.index(choices.len()))
                    .take(choices.len())
                    .copied()
                    .find(|&value| may_hold((value, value))),
            };
            self.state.lists[id][place] = value.ok_or(&rule.span)?;
        }
        Ok(())
    }
}
