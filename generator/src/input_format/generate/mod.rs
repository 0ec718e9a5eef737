//! Making a legal input. Each value is drawn from what the rest of the format still allows; where
//! that was too hopeful, the round is made again, and at last the whole input.

mod graphs;
mod lists;
mod numbers;
mod pattern;
mod plan;
mod quota;
mod shapes;

use pattern::Pattern;
pub(super) use plan::End;
pub use plan::{Pin, Plan};
use shapes::Of;
pub use shapes::{SHAPES, Shape};

use super::FormatError;
use super::edges::{self, Edge};
use super::needs::MOST_VALUES;
use super::print::print_number;
use super::state::{Broken, Rounds, State};
use super::syntax::{Block, Graph, Id, InputFormat, Item, Kind, Repeat, Span, Statement, Until};
use crate::random::Random;

const LARGEST_INPUT: usize = 256 << 20;
/// Steps of work, each about one value drawn or one rule tried, that failed attempts may take: a few seconds.
const MOST_WORK: u64 = 40_000_000;
const ATTEMPTS: u64 = 2000;
const TRIES_A_ROUND: u64 = 12;

#[derive(Clone, Debug)]
pub struct Made {
    pub text: Vec<u8>,
    /// False where the rules allowed only a smaller input, or another shape.
    pub is_as_planned: bool,
}

/// The part of the format that could not be satisfied.
type Step<'a, Done = ()> = Result<Done, &'a Span>;

impl<'a> From<Broken<'a>> for &'a Span {
    fn from(broken: Broken<'a>) -> Self {
        broken.span
    }
}

struct Maker<'a> {
    format: &'a InputFormat,
    state: State<'a>,
    plan: Plan,
    random: Random,
    text: Vec<u8>,
    /// By variable.
    patterns: Vec<Pattern>,
    /// The place of the innermost round, and the count of its rounds.
    round: (u64, u64),
    /// Whether a shape has failed in this round, so that values are drawn at random.
    is_retrying: bool,
    /// Whether the rounds of a repeat share a sum evenly, instead of the first taking what it can.
    shares_evenly: bool,
    /// Whether to make as few cases as can use up a sum.
    has_few_cases: bool,
    /// The edge that the next line begins with.
    edge: Option<[i128; 2]>,
    work: u64,
    /// Retrying ends at this much work.
    most_work: u64,
}

impl InputFormat {
    pub fn generate(&self, plan: Plan) -> Result<Made, FormatError> {
        let (mut work, mut causes) = (0, Vec::new());
        for attempt in 0..ATTEMPTS {
            let mut random = Random::stream(plan.seed, 2 + attempt);
            let is_as_planned = attempt < 3 && work < MOST_WORK / 4;
            let mut maker = Maker::new(
                self,
                if is_as_planned { plan } else { relaxed(plan, attempt, work, &mut random) },
                random,
            );
            match maker.block(&self.body, &mut Rounds::default()) {
                Ok(()) if !self.is_ambiguous() || self.validate(&maker.text).is_ok() => {
                    return Ok(Made {
                        text: maker.text,
                        is_as_planned: is_as_planned
                            || maker.plan.size == plan.size
                                && plan.shape.is_none()
                                && plan.pin.is_none(),
                    });
                }
                Ok(()) => causes.push(self.ambiguous_part()),
                Err(span) => causes.push(span),
            }
            work += maker.work;
            if work > MOST_WORK && !is_as_planned {
                break;
            }
        }
        causes.sort_by_key(|span| span.start);
        let span = causes
            .chunk_by(|one, other| one == other)
            .max_by_key(|same| same.len())
            .map_or(&(0..0), |same| same[0]);
        let is_past_limit = self.totals.iter().any(|total| {
            total.is_limit
                && total.span == *span
                && State::new(self).estimate_before(&total.terms[0].value, 0).0 > MOST_VALUES
        });
        let cause = match is_past_limit {
            true => format!("an input is generated with at most {MOST_VALUES} values of one name; lower this bound"),
            false => "no input was found that satisfies this; loosen it, or state it in the ranges of its names".to_owned(),
        };
        Err(FormatError::new(&self.text, span.start, cause))
    }

    /// Whether what was made might be read in another way.
    fn is_ambiguous(&self) -> bool {
        self.variables.iter().any(|variable| variable.kind == Kind::Hidden)
    }

    fn ambiguous_part(&self) -> &Span {
        self.variables
            .iter()
            .find(|variable| variable.kind == Kind::Hidden)
            .map_or(&(0..0), |variable| &variable.span)
    }
}

/// Any shape and any values; then smaller and smaller; at last larger too, since the rules may ask for that.
fn relaxed(plan: Plan, attempt: u64, work: u64, random: &mut Random) -> Plan {
    let most = plan.size.min(MOST_VALUES as u64);
    let size = match attempt {
        _ if work > MOST_WORK / 2 => most.min(1 + random.below(12)),
        ..8 => plan.size,
        20..200 if most < 12 => most + attempt / 20,
        8..200 => (most >> (attempt - 7).min(63)).max(most.min(1 + random.below(12))),
        _ => 1 << random.below(8),
    };
    let magnitude = if attempt < 6 {
        plan.magnitude
    } else {
        *random.pick(&[plan.magnitude, 3, 100, 10_000, u128::MAX])
    };
    Plan {
        size,
        magnitude,
        is_full: plan.is_full && attempt < 40,
        shape: plan.shape.filter(|shape| shape.of() == Of::Cases),
        pin: None,
        ..plan
    }
}

impl<'a> Maker<'a> {
    fn new(format: &'a InputFormat, plan: Plan, mut random: Random) -> Self {
        let (shares_evenly, has_few_cases) = match plan.shape {
            Some(Shape::ManyCases) => (true, false),
            Some(_) => (true, true),
            None => (!random.one_in(3), random.one_in(2)),
        };
        let patterns = vec![Pattern::new(Shape::Random, &mut random); format.variables.len()];
        let mut maker = Self {
            format,
            state: State::new(format),
            plan,
            random,
            text: Vec::new(),
            patterns,
            round: (0, 1),
            is_retrying: false,
            shares_evenly,
            has_few_cases,
            edge: None,
            work: 0,
            most_work: MOST_WORK / 4,
        };
        maker.choose_patterns(0..format.variables.len());
        maker
    }

    fn choose_patterns(&mut self, ids: std::ops::Range<Id>) {
        for id in ids {
            let shape = self.shape_of(id);
            self.patterns[id] = Pattern::new(shape, &mut self.random);
        }
    }

    fn shape_of(&mut self, id: Id) -> Shape {
        use Shape::*;
        let variable = &self.format.variables[id];
        let is_number = variable.choices.is_empty() && variable.kind != Kind::Hidden;
        // With one kind of query only, a program may print nothing.
        let picks_a_kind = variable.length.is_none() && !is_number;
        let fits = |shape: &Shape| match shape.of() {
            Of::Values => !picks_a_kind,
            Of::Numbers | Of::Indices => is_number,
            Of::Words => variable.is_word(),
            _ => false,
        };
        match self.plan.shape {
            _ if variable.uses.is_sorted_in_rounds && variable.length.is_none() => Sorted,
            // Queries that all lie at one end are the easiest.
            Some(Max | Min | Large | Equal | Sorted | Reversed)
                if variable.uses.is_index && variable.length.is_none() && self.has_twin(id) =>
            {
                WideRanges
            }
            Some(shape) => Some(shape).filter(fits).unwrap_or(Random),
            None if picks_a_kind => {
                *self.random.pick(&[Random, Random, Random, MostlyEqual, Sorted])
            }
            None if self.random.one_in(2) => Random,
            None if is_number && self.random.one_in(2) => {
                *self.random.pick(&[Bounds, Bounds, Max, Large, Spread, Negative, Min])
            }
            None => Some(self.random.pick(&SHAPES).0).filter(fits).unwrap_or(FewDistinct),
        }
    }

    /// Whether it stands beside another index, as `l` and `r` do.
    fn has_twin(&self, id: Id) -> bool {
        self.is_single_index(id + 1) || id > 0 && self.is_single_index(id - 1)
    }

    fn is_single_index(&self, id: Id) -> bool {
        self.format
            .variables
            .get(id)
            .is_some_and(|other| other.uses.is_index && other.length.is_none() && !other.is_size())
    }

    fn block(&mut self, block: &'a Block, rounds: &mut Rounds) -> Step<'a> {
        for statement in &block.statements {
            match statement {
                Statement::Line(items) => self.line(items)?,
                Statement::Repeat(id) => self.repeat(*id)?,
                Statement::Either(choice, branches) => {
                    let branch = self.number(*choice)?;
                    self.block(&branches[branch as usize], &mut Rounds::default())?;
                }
                Statement::Where(condition) => self.state.check(condition)?,
                Statement::Order(order) => self.state.check_order(order, rounds)?,
            }
        }
        Ok(self.state.close(block)?)
    }

    fn line(&mut self, items: &'a [Item]) -> Step<'a> {
        let (start, edge) = (self.text.len(), self.edge.take());
        for (place, item) in items.iter().enumerate() {
            match item {
                Item::Token(token) => self.text.extend(token.bytes()),
                &Item::Value(id) if self.format.variables[id].length.is_some() => {
                    if self.list(id)? == 0 {
                        continue;
                    }
                }
                &Item::Value(id) => {
                    let value = match edge.and_then(|edge| edge.get(place).copied()) {
                        Some(end) => self.set(id, end)?,
                        None => self.number(id)?,
                    };
                    self.format.variables[id].print(value, &mut self.text);
                }
            }
            self.text.push(b' ');
        }
        self.text.truncate(start.max(self.text.len().saturating_sub(1)));
        self.text.push(b'\n');
        Ok(())
    }

    fn set(&mut self, id: Id, value: i128) -> Step<'a, i128> {
        self.state.numbers[id] = value;
        self.work += 1;
        self.state.complete(id)?;
        Ok(value)
    }

    /// Also adds it to the generator's limits for the part of the format at `span`.
    fn count(&mut self, count: &super::syntax::Expr, span: &'a Span) -> Step<'a, u64> {
        let count = self.state.value_at(count, span)?;
        for (index, _) in self
            .format
            .totals
            .iter()
            .enumerate()
            .filter(|(_, total)| total.is_limit && total.span == *span)
            .take(1)
        {
            self.state.totals[index] += count.clamp(0, MOST_VALUES);
        }
        if !(0..=MOST_VALUES).contains(&count) || self.text.len() > LARGEST_INPUT {
            Err(span)
        } else {
            Ok(count as u64)
        }
    }

    fn repeat(&mut self, id: usize) -> Step<'a> {
        let repeat = &self.format.repeats[id];
        repeat.until.iter().try_for_each(|(hidden, _)| self.number(*hidden).map(drop))?;
        let count = self.count(&repeat.count, &repeat.span)?;
        let (outer, was_retrying) = (self.round, self.is_retrying);
        let made = match &repeat.graph {
            Some(graph) => self.graph(id, graph, count),
            None => self.rounds(id, count, &mut [], (0, 0)),
        };
        (self.round, self.is_retrying, self.state.rounds_left[id]) = (outer, was_retrying, 0);
        if let Some((_, Until::Line(line))) = &repeat.until {
            self.text.extend(line.bytes());
        }
        made
    }

    fn graph(&mut self, id: usize, graph: &'a Graph, count: u64) -> Step<'a> {
        let Repeat { span, body, inner, .. } = &self.format.repeats[id];
        let vertices =
            u32::try_from(self.state.value_at(&graph.vertices, span)?.min(MOST_VALUES + 1))
                .ok()
                .filter(|&count| i128::from(count) <= MOST_VALUES)
                .ok_or(span)?;
        let root =
            graph.reachable.as_ref().map(|root| self.state.value_at(root, span)).transpose()?;
        let root = root
            .map(|root| {
                u32::try_from(root - graph.first_label)
                    .ok()
                    .filter(|&root| root < vertices)
                    .ok_or(span)
            })
            .transpose()?;
        let is_of_graphs = |shape: &Shape| matches!(shape.of(), Of::Trees | Of::Graphs);
        let shape = match self.plan.shape {
            // The heaviest weights add up most along a path.
            Some(Shape::Max | Shape::Large) => Shape::Path,
            Some(shape) => Some(shape).filter(is_of_graphs).unwrap_or(Shape::Random),
            None => Some(self.random.pick(&SHAPES).0).filter(is_of_graphs).unwrap_or(Shape::Random),
        };
        let mut edges =
            graphs::make(graph, vertices, count as usize, root, shape, &mut self.random);
        self.work += u64::from(vertices) + count;
        if edges.len() as u64 != count
            || (graph.connected || root.is_some()) && count + 1 < vertices.into()
        {
            return Err(span);
        }
        if self.format.variables[inner.start].uses.is_sorted_in_rounds {
            edges.sort_unstable();
        }
        let has_rules = body.statements.len() > 1
            || self.format.variables[inner.clone()]
                .iter()
                .any(|variable| !variable.checks.is_empty());
        let is_counted =
            self.format.variables[inner.clone()].iter().any(|variable| !variable.terms.is_empty());
        if inner.len() == 2 && !has_rules && !is_counted {
            // The usual case needs no round to be tried.
            for (from, to) in edges {
                for (end, after) in [(from, b' '), (to, b'\n')] {
                    print_number(i128::from(end) + graph.first_label, 0, &mut self.text);
                    self.text.push(after);
                }
            }
            return Ok(());
        }
        self.rounds(id, count, &mut edges, (vertices, graph.first_label))?;
        if has_rules && edges::flaw(graph, vertices, root, &edges).is_some() {
            Err(span)
        } else {
            Ok(())
        }
    }

    /// An edge that breaks a rule is turned round, and then replaced.
    fn rounds(
        &mut self,
        id: usize,
        count: u64,
        edges: &mut [Edge],
        (vertices, first_label): (u32, i128),
    ) -> Step<'a> {
        let Repeat { body, inner, until, span, .. } = &self.format.repeats[id];
        let variables = &self.format.variables[inner.clone()];
        let has_sizes =
            variables.iter().any(|variable| variable.is_size() && variable.kind != Kind::Hidden);
        let varies_by_round = has_sizes
            || variables.iter().any(|variable| variable.length.is_some()) && self.random.one_in(3);
        // The last free value may take as many tries as there are rounds.
        let tries = TRIES_A_ROUND
            + if variables.iter().any(|variable| variable.uses.is_distinct_in_rounds) {
                20 * count
            } else {
                0
            };
        let (mut rules, mut totals) = (Rounds::default(), Vec::new());
        for place in 0..count {
            if place == 0 || varies_by_round {
                self.choose_patterns(inner.clone());
            }
            let start = self.text.len();
            totals.clone_from(&self.state.totals);
            for attempt in 0.. {
                (self.round, self.is_retrying, self.state.rounds_left[id]) =
                    ((place, count), attempt > 0, (count - place - 1).into());
                if let Some(edge) = edges.get_mut(place as usize) {
                    *edge = match attempt {
                        0 => *edge,
                        1..=4 => (edge.1, edge.0),
                        _ => (
                            self.random.below(vertices.into()) as u32,
                            self.random.below(vertices.into()) as u32,
                        ),
                    };
                    self.edge = Some([edge.0, edge.1].map(|end| i128::from(end) + first_label));
                }
                let work = self.work;
                let cause = match self.block(body, &mut rules) {
                    Ok(()) if matches!(until, Some((_, Until::Line(line))) if self.text[start..].starts_with(line.as_bytes())) => {
                        span
                    }
                    Ok(()) => {
                        self.most_work += if attempt == 0 { self.work - work } else { 0 };
                        break;
                    }
                    Err(cause) => cause,
                };
                self.work += 1;
                if attempt == tries || self.work > self.most_work {
                    return Err(cause);
                }
                self.text.truncate(start);
                self.state.totals.clone_from(&totals);
                rules.drop_round();
            }
            rules.keep_round();
            if self.text.len() > LARGEST_INPUT {
                return Err(span);
            }
        }
        Ok(())
    }
}
