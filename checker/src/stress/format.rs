//! The inputs that a hunt draws from an input format: mostly tiny ones, and between them extreme
//! values, growing sizes, and each shape at full size.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use scramble_generator::input_format::{Plan, Shape};
use scramble_generator::random::Random;
use scramble_runner::{ByteSize, lock};

use super::ceiling::{Ceiling, TIME_TO_ANSWER};
use super::text::TextInput;
use super::{Inputs, Stress, little};
use crate::fault::Fault;
use crate::files::data;
use crate::judge::{Answering, Attempt, Prepared};
use crate::problem::GivenFormat;
use crate::report::{Coverage, Round};
use crate::wording::{counted, grouped};

const LARGEST_TINY: u64 = 8;
const MOST_REFUSED: usize = 24;
/// Most bugs show on tiny inputs, and their report should not wait for a large one to end.
const TINY_ROUNDS_FIRST: u64 = 200;
const TINY_TIME_FIRST: Duration = Duration::from_millis(800);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Class {
    Tiny,
    /// Tiny, with large values.
    Extreme,
    Medium,
    Full,
}

const CLASSES: [Class; 4] = [Class::Tiny, Class::Extreme, Class::Medium, Class::Full];
/// In turn, unless a class has taken more than its share of the time, which is given in percent.
const TURNS: [(Class, u32); 8] = [
    (Class::Tiny, 100),
    (Class::Medium, 30),
    (Class::Extreme, 25),
    (Class::Tiny, 100),
    (Class::Tiny, 100),
    (Class::Full, 45),
    (Class::Extreme, 25),
    (Class::Tiny, 100),
];

/// What was chosen for a round, by how the hunt had gone until then. A `Round` holds it in its size, for `--replay`.
#[derive(Clone, Copy, Debug)]
struct Choice {
    class: Class,
    size: u64,
    /// The magnitude is below two to this power.
    bits: u32,
    /// A place among the format's shapes; past them, shapes are mixed.
    shape: u64,
    is_answered: bool,
}

impl Choice {
    fn packed(self) -> u64 {
        self.size << 17
            | u64::from(self.bits) << 9
            | self.shape << 3
            | (self.class as u64) << 1
            | u64::from(self.is_answered)
    }

    fn unpacked(number: u64) -> Self {
        Self {
            size: number >> 17,
            bits: (number >> 9 & 255) as u32,
            shape: number >> 3 & 63,
            class: CLASSES[(number >> 1 & 3) as usize],
            is_answered: number & 1 == 1,
        }
    }

    fn magnitude(self) -> u128 {
        1_u128.checked_shl(self.bits).map_or(u128::MAX, |power| power - 1)
    }
}

const MIXED: u64 = 63;

pub(super) struct FormatInputs<'a> {
    stress: &'a Stress<'a>,
    given: &'a GivenFormat,
    shapes: Vec<Shape>,
    seed: u64,
    replay: Option<Round>,
    /// Whether outputs can be judged at all.
    is_judged: bool,
    largest: (u64, u128),
    started: Instant,
    state: Mutex<State>,
}

struct State {
    rounds: u64,
    sizes: Ceiling,
    values: Ceiling,
    /// By class: the rounds begun, those that passed, and their time.
    begun: [u64; 4],
    passed: [usize; 4],
    time: [Duration; 4],
    /// The full-size rounds that were to be answered.
    answered_in_full: u64,
    under_way: HashMap<u64, (Class, Instant)>,
    unanswered: usize,
    /// Rounds for which a validator accepted no input.
    refused: usize,
    largest_input: u64,
    largest_size: u64,
}

impl State {
    fn end(&mut self, round: Round) {
        if let Some((class, begun)) = self.under_way.remove(&round.start) {
            self.time[class as usize] += begun.elapsed();
        }
    }
}

impl<'a> FormatInputs<'a> {
    pub fn new(
        stress: &'a Stress<'a>,
        given: &'a GivenFormat,
        seed: u64,
        replay: Option<Round>,
        is_judged: bool,
    ) -> Self {
        let (begun, passed, time, under_way) = Default::default();
        let (sizes, values) = (Ceiling::above(LARGEST_TINY.into()), Ceiling::above(100));
        let state = State {
            rounds: 0,
            sizes,
            values,
            begun,
            passed,
            time,
            answered_in_full: 0,
            under_way,
            unanswered: 0,
            refused: 0,
            largest_input: 0,
            largest_size: 0,
        };
        let (format, started) = (&given.format, Instant::now());
        Self {
            stress,
            given,
            shapes: format.shapes(),
            seed,
            replay,
            is_judged,
            largest: (format.largest_size(), format.largest_magnitude()),
            started,
            state: state.into(),
        }
    }

    fn class(&self, state: &State, number: u64) -> Class {
        let (class, share) = TURNS[(number % TURNS.len() as u64) as usize];
        let is_early = number < TINY_ROUNDS_FIRST
            && self.started.elapsed() < TINY_TIME_FIRST
            && self.stress.runs.is_none_or(|runs| number < runs / 4);
        let is_busy = state.under_way.values().any(|(other, _)| *other == class)
            && self.stress.judge.pool.jobs() < 4;
        let has_had_its_share =
            state.time[class as usize] * 100 > state.time.iter().sum::<Duration>() * share;
        match class {
            _ if number < 8 => Class::Tiny,
            Class::Medium | Class::Full
                if is_early || is_busy || self.largest.0 <= LARGEST_TINY =>
            {
                Class::Tiny
            }
            _ if has_had_its_share && self.started.elapsed() > TINY_TIME_FIRST => Class::Tiny,
            _ => class,
        }
    }

    fn choose(&self, state: &mut State, number: u64) -> Choice {
        let (class, mut random) = (self.class(state, number), Random::stream(!self.seed, number));
        let turn = state.begun[class as usize];
        state.begun[class as usize] += 1;
        let bits = |magnitude: u128| {
            if magnitude >= self.largest.1 { 128 } else { magnitude.max(1).ilog2() + 1 }
        };
        let answered_bits = if state.values.too_much.is_some() {
            bits(state.values.answered / 2)
        } else {
            bits(state.values.answered)
        };
        let place_of = |shape| {
            self.shapes.iter().position(|own| *own == shape).map_or(MIXED, |place| place as u64)
        };
        let tiny = Choice {
            class,
            size: (1 + number / 3).min(2 + random.below(LARGEST_TINY - 1)),
            bits: 0,
            shape: MIXED,
            is_answered: self.is_judged,
        };
        match class {
            Class::Tiny => tiny,
            Class::Extreme => {
                let shape = if turn < 10 || random.one_in(4) {
                    place_of(
                        [Shape::Max, Shape::Large, Shape::Min, Shape::Bounds]
                            [turn as usize % if turn < 10 { 2 } else { 4 }],
                    )
                } else {
                    MIXED
                };
                match state.values.too_much {
                    _ if !self.is_judged => Choice { bits: 128, shape, ..tiny },
                    None => Choice { bits: bits(state.values.next(256, u128::MAX)), shape, ..tiny },
                    Some(_) if turn.is_multiple_of(3) => {
                        Choice { bits: 128, shape, is_answered: false, ..tiny }
                    }
                    Some(_) => Choice { bits: answered_bits, shape, ..tiny },
                }
            }
            Class::Medium => {
                let most = state.sizes.next(8, self.largest.0.into()) as u64;
                let is_growing = u128::from(most) > state.sizes.answered;
                let size = if is_growing {
                    most
                } else {
                    (most >> random.below(u64::from(most.max(8).ilog2()) - 2))
                        .max(LARGEST_TINY)
                        .min(most)
                };
                let shape = if random.one_in(2) || is_growing {
                    MIXED
                } else {
                    random.below(self.shapes.len() as u64)
                };
                Choice {
                    size,
                    bits: if random.one_in(3) { 2 + random.below(6) as u32 } else { answered_bits },
                    shape,
                    ..tiny
                }
            }
            Class::Full => {
                // Values that the reference cannot take are tried at full size too, without it.
                let is_answered = self.is_judged
                    && state.sizes.answered >= self.largest.0.into()
                    && (state.values.too_much.is_none() || turn.is_multiple_of(2));
                let turn = if is_answered {
                    state.answered_in_full
                } else {
                    turn - state.answered_in_full
                };
                state.answered_in_full += u64::from(is_answered);
                let shape = if turn < self.shapes.len() as u64 {
                    turn
                } else if random.one_in(2) {
                    MIXED
                } else {
                    random.below(self.shapes.len() as u64)
                };
                Choice {
                    class,
                    size: self.largest.0,
                    bits: if is_answered { answered_bits } else { 128 },
                    shape,
                    is_answered,
                }
            }
        }
    }

    fn plan(&self, number: u64, choice: Choice) -> Plan {
        let mut random = Random::stream(self.seed, number);
        let (seed, shape) = (random.next_u64(), self.shapes.get(choice.shape as usize).copied());
        let small = Plan::small(seed, choice.size);
        // Many tiny cases cost no more than one, and show what is left over between them.
        let cases = if number >= 12 && random.one_in(2) { Some(30) } else { small.cases };
        match choice.class {
            Class::Tiny => Plan { cases, ..small },
            Class::Extreme => Plan {
                magnitude: choice.magnitude(),
                shape,
                is_full: shape.is_some() && random.one_in(2),
                ..small
            },
            Class::Medium => Plan {
                magnitude: choice.magnitude(),
                cases: Some(2),
                ..Plan::full(seed, choice.size, shape)
            },
            Class::Full => Plan {
                magnitude: choice.magnitude(),
                cases: shape.is_none().then_some(choice.size),
                ..Plan::full(seed, choice.size, shape)
            },
        }
    }
}

impl Inputs<TextInput> for FormatInputs<'_> {
    fn next(&self) -> Result<Option<(Round, TextInput)>, Fault> {
        let round = {
            let mut state = lock(&self.state);
            let number = state.rounds;
            state.rounds += 1;
            let round = match self.replay {
                Some(_) if number > 0 => return Ok(None),
                Some(round) => round,
                None => Round { start: number, size: self.choose(&mut state, number).packed() },
            };
            state
                .under_way
                .insert(round.start, (Choice::unpacked(round.size).class, Instant::now()));
            round
        };
        let (choice, judge) = (Choice::unpacked(round.size), self.stress.judge);
        let plan = self.plan(round.start, choice);
        let (setup, tries) = (
            judge.problem.setup_of_other_inputs(&judge.pool.warnings),
            if choice.class == Class::Tiny { 20 } else { 4 },
        );
        let made = match judge.generate_legal(self.given, plan, &setup, tries)? {
            Ok(made) => made,
            Err(last) => {
                let mut state = lock(&self.state);
                state.end(round);
                state.refused += 1;
                let is_hopeless = state.refused > MOST_REFUSED && state.passed == [0; 4];
                return if is_hopeless {
                    Err(self.given.is_refused(&last))
                } else {
                    Ok(Some((round, TextInput::illegal())))
                };
            }
        };
        let answering = match choice.class {
            _ if !choice.is_answered => Answering::Skipped,
            _ if self.replay.is_some() => Answering::Required,
            Class::Tiny => Answering::UnlessSlow(Duration::MAX),
            _ => Answering::IfPossible(TIME_TO_ANSWER.max(self.stress.limits.time)),
        };
        Ok(Some((
            round,
            TextInput::of_format(made.text, plan.shape.filter(|_| made.is_as_planned), answering),
        )))
    }

    fn passed(&self, round: Round, test: &Prepared, _attempt: &Attempt) {
        let (choice, mut state) = (Choice::unpacked(round.size), lock(&self.state));
        state.end(round);
        state.passed[choice.class as usize] += 1;
        state.unanswered += usize::from(test.is_unanswered);
        (state.largest_input, state.largest_size) = (
            state.largest_input.max(data::size(test.input())),
            state.largest_size.max(choice.size),
        );
        match choice.class {
            _ if !choice.is_answered && self.is_judged => {}
            Class::Tiny => {}
            Class::Extreme => state.values.record(
                choice.magnitude().min(self.largest.1),
                !test.is_unanswered || !self.is_judged,
            ),
            Class::Medium | Class::Full => {
                state.sizes.record(choice.size.into(), !test.is_unanswered || !self.is_judged)
            }
        }
    }

    fn coverage(&self) -> Coverage {
        let state = lock(&self.state);
        let ([tiny, extreme, medium, full], all) = (state.passed, state.passed.iter().sum());
        let classes = [
            (tiny, "tiny"),
            (extreme, "with extreme values"),
            (medium, "larger"),
            (full, "of full size"),
        ];
        let parts: Vec<_> = classes
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, words)| format!("{} {words}", grouped(*count as u64)))
            .collect();
        let summary = format!(
            "{} of up to {}: {}",
            counted(all, "input", "inputs"),
            ByteSize::from_bytes(state.largest_input),
            parts.join(", ")
        );
        let mut remarks = Vec::new();
        if !self.is_judged {
            remarks.push("Only crashes and limits were looked for. To find wrong answers, name a program that is right, however slow, with --reference.".to_owned());
        } else if state.unanswered > 0 {
            let sizes = (state.sizes.answered < self.largest.0.into())
                .then(|| format!("sizes up to {}", grouped(state.sizes.answered as u64)));
            let values = state.values.too_much.map(|_| {
                format!(
                    "values up to {}",
                    grouped(u64::try_from(state.values.answered).unwrap_or(u64::MAX))
                )
            });
            let reach: Vec<_> = sizes.into_iter().chain(values).collect();
            let reach = if reach.is_empty() {
                String::new()
            } else {
                format!("The reference answered {}. ", reach.join(" and "))
            };
            remarks.push(format!(
                "{reach}On {} that it did not answer, only crashes and limits were looked for.",
                counted(state.unanswered, "input", "inputs")
            ));
        }
        if state.refused > 0 {
            remarks.push(format!(
                "In {} the validator accepted no input.",
                counted(state.refused, "more round", "more rounds")
            ));
        }
        remarks.extend(
            little(
                all - if self.is_judged { state.unanswered } else { 0 },
                state.largest_size >= self.largest.0,
            )
            .filter(|_| self.replay.is_none()),
        );
        Coverage { summary, histogram: None, is_unjudged: state.unanswered == all, remarks }
    }
}
