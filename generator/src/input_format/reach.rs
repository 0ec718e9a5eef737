//! Which bounds and shapes some inputs reach. A gap counts only if an input that closes it can be made.

use std::collections::BTreeMap;

use super::edges::Edge;
use super::generate::{End, Pin, Plan, Shape};
use super::print::print_number;
use super::state::State;
use super::syntax::{Block, Id, InputFormat, Kind, Op};
use super::values::{Node, Values};

/// Those that can be recognised in an input.
#[rustfmt::skip]
const RECOGNISED: [Shape; 11] = [
    Shape::Max, Shape::Sorted, Shape::Reversed, Shape::Equal, Shape::FewDistinct, Shape::Negative,
    Shape::Periodic, Shape::Palindrome, Shape::WideRanges, Shape::Path, Shape::Star,
];

/// Anything shorter has a shape by chance.
const SHORTEST: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Goal {
    Bound(Id, End),
    /// A token or a branch.
    Choice(Id, i128),
    Total(usize),
    /// By its place in `RECOGNISED`.
    Shape(usize, Id),
}

/// Whether a goal was met exactly, and how near it was come to: more is nearer.
type Score = (bool, i128);

#[derive(Clone, Debug, Default)]
pub struct Reach(BTreeMap<Goal, Score>);

/// Something that no input reaches.
#[derive(Clone, Debug)]
pub struct Gap {
    /// For a test that closes it: `k-max`, or a shape's.
    pub name: String,
    pub plan: Plan,
    /// A clause; `None` for a shape.
    pub bound: Option<String>,
}

impl Reach {
    pub fn add(&mut self, other: Self) {
        other.0.into_iter().for_each(|(goal, score)| self.note(goal, score));
    }

    fn note(&mut self, goal: Goal, score: Score) {
        let best = self.0.entry(goal).or_insert(score);
        *best = (best.0 || score.0, best.1.max(score.1));
    }

    fn is_behind(&self, other: &Self, goal: Goal) -> bool {
        match (self.0.get(&goal), other.0.get(&goal), goal) {
            (_, None, _) => false,
            (None, ..) => true,
            (Some(own), Some(other), Goal::Shape(..)) => own.1 < other.1 / 4,
            (Some(own), Some(other), _) => !own.0 && (other.0 || own.1 < other.1),
        }
    }
}

struct Walk<'a> {
    state: State<'a>,
    reach: Reach,
    /// By variable and end. These change with each value, so they are not kept in the map.
    ends: Vec<Option<[Score; 2]>>,
}

impl InputFormat {
    /// An illegal input reaches nothing.
    pub fn reach(&self, input: &[u8]) -> Reach {
        let mut walk = Walk {
            state: State::new(self),
            reach: Reach::default(),
            ends: vec![None; self.variables.len()],
        };
        walk.values(&self.read(input).unwrap_or_default(), Some(&self.body));
        for (id, [low, high]) in
            walk.ends.into_iter().enumerate().filter_map(|(id, ends)| Some((id, ends?)))
        {
            walk.reach.note(Goal::Bound(id, End::Low), low);
            walk.reach.note(Goal::Bound(id, End::High), high);
        }
        walk.reach
    }

    /// What inputs with this reach lack.
    pub fn gaps(&self, reach: &Reach) -> Vec<Gap> {
        let full = |shape| Plan::full(0, self.largest_size(), Some(shape));
        let reach_of =
            |plan| self.generate(plan).map(|made| self.reach(&made.text)).unwrap_or_default();
        let mut gaps = Vec::new();
        let mut tries =
            |goal, name: String, plans: &[Plan], bound: &dyn Fn(Option<i128>) -> String| {
                let own = reach.0.get(&goal);
                if own.is_none_or(|score| !score.0) {
                    let closing =
                        plans.iter().find(|&&plan| reach.is_behind(&reach_of(plan), goal));
                    gaps.extend(closing.map(|&plan| Gap {
                        name,
                        plan,
                        bound: Some(bound(own.map(|score| score.1))),
                    }));
                }
            };
        for (id, variable) in
            self.variables.iter().enumerate().filter(|&(id, _)| !self.is_edge_end(id))
        {
            let (name, written) = (&variable.name, self.quoted(&variable.span));
            for (end, side, best, sign) in
                [(End::Low, "lower", "least", -1), (End::High, "upper", "greatest", 1)]
                    .into_iter()
                    .filter(|_| variable.has_range())
            {
                let pin = Pin { id, end };
                let plans = [full(Shape::Random), Plan::full(0, 9, Some(Shape::Random))]
                    .map(|plan| Plan { pin: Some(pin), ..plan });
                tries(Goal::Bound(id, end), self.name_of(pin), &plans, &|nearest| {
                    let nearest = nearest
                        .map(|value| format!("; the {best} is {}", variable.shown(sign * value)))
                        .unwrap_or_default();
                    format!("{name} is never at its {side} bound, in {written}{nearest}")
                });
            }
            let choices = match &variable.kind {
                Kind::Token(tokens) => {
                    tokens.iter().map(|token| format!("{name} is never `{token}`")).collect()
                }
                Kind::Hidden if !variable.is_size() => (0..=variable.uses.widest.1)
                    .map(|branch| format!("branch {} of {written} is never taken", branch + 1))
                    .collect(),
                _ => Vec::new(),
            };
            for (lack, choice) in choices.iter().zip(0..) {
                let plans: Vec<_> =
                    (0..20).map(|seed| Plan::full(seed, 50, Some(Shape::Random))).collect();
                tries(Goal::Choice(id, choice), "each-kind".to_owned(), &plans, &|_| lack.clone());
            }
        }
        for (index, total) in self.totals.iter().enumerate().filter(|(_, total)| {
            !total.is_limit && matches!(total.comparison, Op::Less | Op::AtMost)
        }) {
            tries(
                Goal::Total(index),
                "sum-max".to_owned(),
                &[full(Shape::Max), full(Shape::ManyCases)],
                &|nearest| {
                    let mut shown = Vec::new();
                    print_number(nearest.unwrap_or(0), total.digits, &mut shown);
                    format!(
                        "{} is never at its bound; the greatest is {}",
                        self.quoted(&total.span),
                        String::from_utf8_lossy(&shown)
                    )
                },
            );
        }
        let shapes = self.shapes();
        for (place, &shape) in
            RECOGNISED.iter().enumerate().filter(|(_, shape)| shapes.contains(shape))
        {
            let other = reach_of(full(shape));
            let mut goals = other
                .0
                .keys()
                .filter(|goal| matches!(goal, Goal::Shape(own, _) if *own == place))
                .peekable();
            if goals.peek().is_some() && goals.all(|&goal| reach.is_behind(&other, goal)) {
                gaps.push(Gap { name: shape.name().to_owned(), plan: full(shape), bound: None });
            }
        }
        gaps
    }
}

impl Walk<'_> {
    fn values(&mut self, values: &Values, block: Option<&Block>) {
        let format = self.state.format;
        for node in &values.0 {
            match node {
                &Node::Number(id, value) => {
                    self.value(id, value);
                    self.state.numbers[id] = value;
                }
                Node::List(id, list) => {
                    let index =
                        format.variables[*id].length.as_ref().and_then(|length| length.index);
                    let first = self.state.places(index).map_or(0, |places| *places.start());
                    for (&value, place) in list.iter().zip(first..) {
                        self.state.set_index(index, place);
                        self.value(*id, value);
                    }
                    self.state.lists[*id].clone_from(list);
                    self.sequence(*id, list);
                }
                Node::Rounds(id, rounds) => {
                    rounds
                        .iter()
                        .for_each(|round| self.values(round, Some(&format.repeats[*id].body)));
                    self.columns(*id, rounds);
                }
                Node::Branch(choice, branch, values) => {
                    self.reach.note(Goal::Choice(*choice, *branch as i128), (true, 0));
                    self.values(values, None);
                }
            }
            if let Node::Number(id, _) | Node::List(id, _) = node {
                // The input is legal, so this only adds to the totals.
                let _ = self.state.complete(*id);
            }
        }
        for &index in block.iter().flat_map(|block| &block.totals) {
            let sum = std::mem::take(&mut self.state.totals[index]);
            self.reach.note(
                Goal::Total(index),
                (Some(sum) == self.state.value(&format.totals[index].bound), sum),
            );
        }
    }

    fn value(&mut self, id: Id, value: i128) {
        let variable = &self.state.format.variables[id];
        if matches!(variable.kind, Kind::Token(_)) {
            self.reach.note(Goal::Choice(id, value), (true, 0));
        } else if let (true, Ok((low, high))) = (variable.has_range(), self.state.bounds(id)) {
            let scores = [(value == low, value.saturating_neg()), (value == high, value)];
            for (best, score) in self.ends[id].get_or_insert(scores).iter_mut().zip(scores) {
                *best = (best.0 || score.0, best.1.max(score.1));
            }
        }
    }

    fn has(&mut self, shape: Shape, id: Id, size: usize) {
        let place =
            RECOGNISED.iter().position(|known| *known == shape).filter(|_| size >= SHORTEST);
        place
            .into_iter()
            .for_each(|place| self.reach.note(Goal::Shape(place, id), (false, size as i128)));
    }

    fn sequence(&mut self, id: Id, list: &[i128]) {
        let variable = &self.state.format.variables[id];
        if list.len() < SHORTEST || variable.is_size() {
            return;
        }
        let (is_word, top) = (variable.is_word(), variable.uses.widest.1);
        let has_period =
            |period: usize| list.iter().eq(list[..period].iter().cycle().take(list.len()));
        let mut different = Vec::new();
        for value in list {
            if different.len() < 4 && !different.contains(value) {
                different.push(*value);
            }
        }
        let is_varied = different.len() > 1;
        let shapes = [
            (Shape::Equal, !is_varied),
            (Shape::Max, !is_word && list.iter().all(|&value| value >= top - top.abs() / 4)),
            (Shape::Sorted, is_varied && list.is_sorted()),
            (Shape::Reversed, is_varied && list.iter().rev().is_sorted()),
            (Shape::FewDistinct, is_varied && different.len() < 4),
            (Shape::Negative, list.iter().all(|&value| value < 0)),
            (Shape::Periodic, is_word && is_varied && (2..=4).any(has_period)),
            (Shape::Palindrome, is_word && is_varied && list.iter().eq(list.iter().rev())),
        ];
        shapes
            .into_iter()
            .filter(|shape| shape.1)
            .for_each(|(shape, _)| self.has(shape, id, list.len()));
    }

    fn columns(&mut self, repeat: usize, rounds: &[Values]) {
        let format = self.state.format;
        let (repeat, mut columns) = (&format.repeats[repeat], BTreeMap::<Id, Vec<i128>>::new());
        if rounds.len() < SHORTEST {
            return;
        }
        for round in rounds {
            round.walk(&mut |id, values| {
                columns
                    .entry(id)
                    .or_default()
                    .extend(values.first().filter(|_| format.variables[id].length.is_none()))
            });
        }
        for (&id, column) in &columns {
            match columns
                .get(&(id + 1))
                .filter(|next| next.len() == column.len() && format.variables[id + 1].uses.is_index)
            {
                Some(next) if repeat.graph.is_some() && id == repeat.inner.start => {
                    self.graph(id, column, next)
                }
                Some(next) if format.variables[id].uses.is_index => {
                    let lengths =
                        column.iter().zip(next).map(|(left, right)| left.abs_diff(*right));
                    self.has(
                        Shape::WideRanges,
                        id,
                        lengths.fold(0, u128::saturating_add).try_into().unwrap_or(usize::MAX),
                    );
                }
                _ if !format.variables[id].uses.is_index => self.sequence(id, column),
                _ => {}
            }
        }
    }

    /// Its greatest degree, and its depth from its lowest vertex.
    fn graph(&mut self, id: Id, froms: &[i128], tos: &[i128]) {
        let ends = froms.iter().zip(tos).map(|(&from, &to)| (from as u32, to as u32));
        let mut edges: Vec<Edge> = ends.flat_map(|(from, to)| [(from, to), (to, from)]).collect();
        edges.sort_unstable();
        let degree = edges.chunk_by(|one, next| one.0 == next.0).map(<[Edge]>::len).max();
        let (mut layer, mut seen, mut depth) =
            (vec![edges[0].0], rustc_hash::FxHashSet::default(), 0);
        while !layer.is_empty() {
            let leaving = |&vertex: &u32| {
                edges[edges.partition_point(|edge| edge.0 < vertex)..]
                    .iter()
                    .take_while(move |edge| edge.0 == vertex)
            };
            layer = layer
                .iter()
                .flat_map(leaving)
                .map(|edge| edge.1)
                .filter(|&next| seen.insert(next))
                .collect();
            depth += 1;
        }
        self.has(Shape::Star, id, degree.unwrap_or(0));
        self.has(Shape::Path, id, depth);
    }
}
