//! The values read or made so far, and the rules that they must keep.

use std::cmp::Ordering;

use rustc_hash::FxHashSet;

use super::syntax::{Block, Condition, Expr, Id, InputFormat, Key, Op, Order, Span};

/// The longest `for`, so that no input makes a rule run for ever.
const MOST_PLACES: i128 = 100_000_000;

pub(super) struct State<'a> {
    pub format: &'a InputFormat,
    /// By variable: its latest value, and the elements of a list that is kept.
    pub numbers: Vec<i128>,
    pub lists: Vec<Vec<i128>>,
    pub totals: Vec<i128>,
    /// By repeat: the rounds after this one, while it is being generated.
    pub rounds_left: Vec<i128>,
}

/// A rule that does not hold.
#[derive(Clone, Debug)]
pub(super) struct Broken<'a> {
    pub span: &'a Span,
    pub cause: Cause<'a>,
}

#[derive(Clone, Debug)]
pub(super) enum Cause<'a> {
    /// With the values that `State` holds.
    False(&'a Expr),
    /// It overflows, divides by zero, or names a place outside its array.
    NoValue,
    Total(usize, i128),
    Order,
}

/// What the `distinct` and `sorted` rules of one repeat have seen, by their place in its body.
#[derive(Default)]
pub(super) struct Rounds {
    seen: FxHashSet<(usize, Vec<i128>)>,
    previous: Vec<(usize, Vec<i128>)>,
    /// Those of the round under way, which may yet be dropped.
    pending: Vec<(usize, Vec<i128>, bool)>,
}

impl Rounds {
    pub fn drop_round(&mut self) {
        self.pending.clear();
    }

    pub fn keep_round(&mut self) {
        self.previous.clear();
        for (rule, key, is_distinct) in self.pending.drain(..) {
            if is_distinct {
                self.seen.insert((rule, key));
            } else {
                self.previous.push((rule, key));
            }
        }
    }
}

impl<'a> State<'a> {
    pub fn new(format: &'a InputFormat) -> Self {
        let count = format.variables.len();
        Self {
            format,
            numbers: vec![0; count],
            lists: vec![Vec::new(); count],
            totals: vec![0; format.totals.len()],
            rounds_left: vec![0; format.repeats.len()],
        }
    }

    #[inline]
    pub fn value(&self, expr: &Expr) -> Option<i128> {
        match expr {
            Expr::Constant(number) => Some(*number),
            Expr::Variable(id) => Some(self.numbers[*id]),
            _ => self.compound_value(expr),
        }
    }

    fn compound_value(&self, expr: &Expr) -> Option<i128> {
        match expr {
            Expr::Element(id, place) => {
                self.lists[*id].get(usize::try_from(self.value(place)?).ok()?).copied()
            }
            Expr::Binary(op, sides) => match (op, self.value(&sides.0)?) {
                (Op::And, 0) => Some(0),
                (Op::Or, 1) => Some(1),
                (_, left) => op.apply(left, self.value(&sides.1)?),
            },
            Expr::Compared(keys) => Some(
                self.key(std::slice::from_ref(&keys.0))?
                    .cmp(&self.key(std::slice::from_ref(&keys.1))?) as i128,
            ),
            _ => None,
        }
    }

    /// `span` is blamed if it has none.
    #[inline]
    pub fn value_at(&self, expr: &Expr, span: &'a Span) -> Result<i128, Broken<'a>> {
        self.value(expr).ok_or(Broken { span, cause: Cause::NoValue })
    }

    #[inline]
    pub fn bounds(&self, id: Id) -> Result<(i128, i128), Broken<'a>> {
        let variable = &self.format.variables[id];
        Ok((
            self.value_at(&variable.low, &variable.span)?,
            self.value_at(&variable.high, &variable.span)?,
        ))
    }

    /// The values of an index; a single one where there is no index.
    pub fn places(&self, over: Option<Id>) -> Result<std::ops::RangeInclusive<i128>, Broken<'a>> {
        let Some(index) = over else { return Ok(0..=0) };
        match self.bounds(index)? {
            (first, last) if last.saturating_sub(first) < MOST_PLACES => Ok(first..=last),
            _ => Err(Broken { span: &self.format.variables[index].span, cause: Cause::NoValue }),
        }
    }

    #[inline]
    pub fn set_index(&mut self, over: Option<Id>, place: i128) {
        if let Some(index) = over {
            self.numbers[index] = place;
        }
    }

    pub fn check(&mut self, condition: &'a Condition) -> Result<(), Broken<'a>> {
        for place in self.places(condition.over)? {
            self.set_index(condition.over, place);
            if self.value_at(&condition.test, &condition.span)? == 0 {
                return Err(Broken { span: &condition.span, cause: Cause::False(&condition.test) });
            }
        }
        Ok(())
    }

    /// Call this once a variable has its value.
    #[inline]
    pub fn complete(&mut self, id: Id) -> Result<(), Broken<'a>> {
        let variable = &self.format.variables[id];
        for &(index, term) in &variable.terms {
            let (total, span) = (&self.format.totals[index], &self.format.totals[index].span);
            let term = &total.terms[term];
            for place in self.places(term.over)? {
                self.set_index(term.over, place);
                self.totals[index] = self.totals[index]
                    .checked_add(self.value_at(&term.value, span)?)
                    .ok_or(Broken { span, cause: Cause::NoValue })?;
            }
        }
        variable.checks.iter().try_for_each(|check| self.check(check))
    }

    /// Checks a block's totals, and starts them afresh.
    #[inline]
    pub fn close(&mut self, block: &Block) -> Result<(), Broken<'a>> {
        for &index in &block.totals {
            let (total, sum) =
                (&self.format.totals[index], std::mem::take(&mut self.totals[index]));
            if total.comparison.apply(sum, self.value_at(&total.bound, &total.span)?) != Some(1) {
                return Err(Broken { span: &total.span, cause: Cause::Total(index, sum) });
            }
        }
        Ok(())
    }

    pub fn check_order(&self, order: &'a Order, rounds: &mut Rounds) -> Result<(), Broken<'a>> {
        let (span, rule) = (&order.span, order.span.start);
        let entry = (rule, self.key(&order.keys).ok_or(Broken { span, cause: Cause::NoValue })?);
        let is_broken = match order.is_distinct {
            true => rounds.seen.contains(&entry),
            false => rounds
                .previous
                .iter()
                .any(|before| before.0 == rule && before.1.cmp(&entry.1) == Ordering::Greater),
        };
        rounds.pending.push((rule, entry.1, order.is_distinct));
        if is_broken { Err(Broken { span, cause: Cause::Order }) } else { Ok(()) }
    }

    /// One sequence, which compares as the keys do in turn.
    fn key(&self, keys: &[Key]) -> Option<Vec<i128>> {
        let mut all = Vec::new();
        for key in keys {
            match key {
                Key::Number(number) => all.push(self.value(number)?),
                Key::List(id) => all.extend(self.lists[*id].iter().chain([&i128::MIN])),
                Key::Text(text) => all.extend(text.iter().chain([&i128::MIN])),
            }
        }
        Some(all)
    }
}
