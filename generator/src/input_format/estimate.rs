//! Interval arithmetic: what an expression can still come to, while some of its names are not drawn.
//! An interval may be too wide, but never too narrow.

use super::state::State;
use super::syntax::{Expr, Id, Interval, Kind, Level, Op, Term};

const ANY: Interval = (i128::MIN, i128::MAX);
/// How far the bounds of names that are not drawn are followed; beyond that, their widest range stands.
const FOLLOWED: u32 = 3;

/// What is known.
#[derive(Clone, Copy)]
pub(super) struct Known {
    /// The variables before this one have their values. With `Id::MAX`, indices do too.
    pub before: Id,
    /// A variable, perhaps only one place of it, and the values that are being tried for it.
    pub tried: Option<(Id, Option<i128>, Interval)>,
    /// Take the later rounds of a repeat to add as much to a total as this one.
    pub evenly: bool,
    pub depth: u32,
}

impl Known {
    pub fn before(before: Id) -> Self {
        Self { before, tried: None, evenly: false, depth: 0 }
    }

    pub fn trying(id: Id, values: Interval) -> Self {
        Self { tried: Some((id, None, values)), ..Self::before(id) }
    }
}

impl State<'_> {
    pub fn estimate_before(&self, expr: &Expr, before: Id) -> Interval {
        self.estimate(expr, Known::before(before))
    }

    pub fn range_before(&self, id: Id, before: Id) -> Interval {
        self.range(id, Known::before(before))
    }

    fn range(&self, id: Id, known: Known) -> Interval {
        let variable = &self.format.variables[id];
        if known.depth == FOLLOWED {
            return variable.uses.widest;
        }
        let known = Known { depth: known.depth + 1, ..known };
        let (low, high) =
            (self.estimate(&variable.low, known).0, self.estimate(&variable.high, known).1);
        // An empty range is ruled out by a need of its own.
        (low.min(high), high.max(low))
    }

    pub fn estimate(&self, expr: &Expr, known: Known) -> Interval {
        match (expr, known.tried) {
            (Expr::Constant(number), _) => (*number, *number),
            (Expr::Variable(id) | Expr::Element(id, _), Some((tried, None, values)))
                if *id == tried =>
            {
                values
            }
            (&Expr::Variable(id), _)
                if id < known.before
                    && (known.before == Id::MAX
                        || self.format.variables[id].kind != Kind::Index) =>
            {
                (self.numbers[id], self.numbers[id])
            }
            (&Expr::Variable(id), _) => self.range(id, known),
            (Expr::Element(id, place), tried) => {
                let (place, last) = self.estimate(place, known);
                let element = usize::try_from(place)
                    .ok()
                    .and_then(|place| self.lists[*id].get(place))
                    .filter(|_| place == last && *id < known.before);
                match (tried, element) {
                    (Some((tried, at, values)), _) if tried == *id && at == Some(place) => values,
                    (_, Some(&element)) => (element, element),
                    _ => self.range(*id, known),
                }
            }
            (Expr::Binary(op, sides), _) => {
                combine(*op, self.estimate(&sides.0, known), self.estimate(&sides.1, known))
            }
            (Expr::Compared(_), _) => (-1, 1),
            (Expr::Total(id), _) => self.format.totals[*id].terms.iter().fold(
                (self.totals[*id], self.totals[*id]),
                |sum, term| {
                    let this_round = if term.last >= known.before {
                        self.yield_of(term, &term.value, 0, known)
                    } else {
                        (0, 0)
                    };
                    combine(
                        Op::Add,
                        sum,
                        combine(
                            Op::Add,
                            this_round,
                            self.in_later_rounds(term, &term.value, known),
                        ),
                    )
                },
            ),
        }
    }

    /// What the rounds that have not begun will add, if each of the term's values is `value`.
    pub fn in_later_rounds(&self, term: &Term, value: &Expr, known: Known) -> Interval {
        term.path.iter().enumerate().fold((0, 0), |sum, (level, step)| match *step {
            Level::Repeat(id) if self.rounds_left[id] > 0 => {
                let first = self.format.repeats[id].inner.start;
                let fresh = if known.evenly {
                    known
                } else {
                    Known { tried: None, ..Known::before(first.min(known.before)) }
                };
                combine(
                    Op::Add,
                    sum,
                    combine(
                        Op::Multiply,
                        (self.rounds_left[id], self.rounds_left[id]),
                        self.yield_of(term, value, level + 1, fresh),
                    ),
                )
            }
            _ => sum,
        })
    }

    /// What the term adds in the repeats and branches, from `level` on, that have not been entered.
    fn yield_of(&self, term: &Term, value: &Expr, level: usize, known: Known) -> Interval {
        let at_least_none = |count| combine(Op::Max, count, (0, 0));
        let places = term.over.map_or((1, 1), |index| {
            let index = &self.format.variables[index];
            at_least_none(combine(
                Op::Add,
                combine(
                    Op::Subtract,
                    self.estimate(&index.high, known),
                    self.estimate(&index.low, known),
                ),
                (1, 1),
            ))
        });
        let is_ahead =
            |first: Id| first > known.before || first == known.before && known.tried.is_none();
        term.path[level..].iter().fold(
            combine(Op::Multiply, self.estimate(value, known), places),
            |sum, step| match *step {
                Level::Repeat(id) if is_ahead(self.format.repeats[id].inner.start) => combine(
                    Op::Multiply,
                    sum,
                    at_least_none(self.estimate(&self.format.repeats[id].count, known)),
                ),
                Level::Branch(first) if is_ahead(first) => combine(Op::Multiply, sum, (0, 1)),
                _ => sum,
            },
        )
    }
}

/// The ends stop at those of `i128`, and then stand for anything beyond.
fn combine(op: Op, left: Interval, right: Interval) -> Interval {
    let corners = |apply: fn(i128, i128) -> i128| {
        let all = [
            apply(left.0, right.0),
            apply(left.0, right.1),
            apply(left.1, right.0),
            apply(left.1, right.1),
        ];
        (all.into_iter().fold(i128::MAX, i128::min), all.into_iter().fold(i128::MIN, i128::max))
    };
    let truth = |is_sure: bool, is_possible: bool| (is_sure.into(), is_possible.into());
    let (are_same, may_meet) =
        (left.0 == left.1 && left == right, left.0 <= right.1 && right.0 <= left.1);
    match op {
        Op::Add => (left.0.saturating_add(right.0), left.1.saturating_add(right.1)),
        Op::Subtract => (left.0.saturating_sub(right.1), left.1.saturating_sub(right.0)),
        Op::Multiply => corners(i128::saturating_mul),
        Op::Min | Op::And => (left.0.min(right.0), left.1.min(right.1)),
        Op::Max | Op::Or => (left.0.max(right.0), left.1.max(right.1)),
        Op::Less => truth(left.1 < right.0, left.0 < right.1),
        Op::AtMost => truth(left.1 <= right.0, left.0 <= right.1),
        Op::Greater => combine(Op::Less, right, left),
        Op::AtLeast => combine(Op::AtMost, right, left),
        Op::Equal => truth(are_same, may_meet),
        Op::Unequal => truth(!may_meet, !are_same),
        Op::Divide if right.0 > 0 => corners(i128::div_euclid),
        Op::Remainder
            if right.0 > 0
                && right.0 == right.1
                && left.0.div_euclid(right.0) == left.1.div_euclid(right.0) =>
        {
            (left.0.rem_euclid(right.0), left.1.rem_euclid(right.0))
        }
        Op::Remainder if right.0 > 0 => (0, right.1 - 1),
        Op::Power if left.0 >= 0 && right.0 >= 0 => {
            corners(|base, power| base.saturating_pow(power.min(200) as u32))
        }
        Op::Power if right.0 == right.1 && (1..200).contains(&right.0) => {
            let ends = corners(|base, power| base.saturating_pow(power as u32));
            if left.1 >= 0 { (ends.0.min(0), ends.1) } else { ends }
        }
        _ => op
            .apply(left.0, right.0)
            .filter(|_| left.0 == left.1 && right.0 == right.1)
            .map_or(ANY, |exact| (exact, exact)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_interval_holds_every_exact_result() {
        use Op::*;
        let intervals: Vec<_> =
            (-4..5).flat_map(|low| (low..5).map(move |high| (low, high))).collect();
        for op in [
            Add, Subtract, Multiply, Divide, Remainder, Power, Min, Max, Less, AtMost, Equal,
            Unequal, AtLeast, Greater,
        ] {
            for (&left, &right) in
                intervals.iter().flat_map(|left| intervals.iter().map(move |right| (left, right)))
            {
                let (low, high) = combine(op, left, right);
                let mut exact = (left.0..=left.1).flat_map(|one| {
                    (right.0..=right.1).filter_map(move |other| op.apply(one, other))
                });
                assert!(
                    exact.all(|value| (low..=high).contains(&value)),
                    "{op:?} {left:?} {right:?}"
                );
            }
        }
    }
}
