//! The stream of inputs that a generator gives for a seed.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use scramble_generator::random::Random;
use scramble_runner::{Input, lock};

use super::ceiling::{Ceiling, TIME_TO_ANSWER};
use crate::fault::{Fault, JuryPart};
use crate::files::data;
use crate::judge::{Answering, Judge, Prepared, TrustedProgram, with_excerpt};
use crate::problem::{CommandLine, GeneratorArguments, Judging, Setup, Sizes};
use crate::report::{Block, Coverage, Round, StressReport};
use crate::wording::{counted, grouped};

/// Seeds fit a signed 32-bit integer and are not zero, which suits every language's library.
const LARGEST_SEED: u32 = i32::MAX as u32;
/// The generator is tried out this far above the least size, where it should have choices to make.
const TRIAL_SIZE: u64 = 7;
const TRIAL_SEEDS: u64 = 8;
/// After this many different inputs, repeats no longer matter and are not counted.
const MOST_REMEMBERED: usize = 100_000;
/// Sizes stop growing where the reference has slowed down by this part of its time limit.
const SLOW_SHARE: u32 = 40;

pub(super) struct GeneratorRuns<'a> {
    judge: &'a Judge<'a>,
    pub setup: Arc<Setup>,
    pub generator: TrustedProgram,
    /// `None` if the generator takes no size.
    pub sizes: Option<Sizes>,
    seed: u64,
    replay: Option<Round>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    ceiling: Option<Ceiling>,
    unanswered: usize,
    rounds: u64,
    passed: usize,
    different: HashSet<u64>,
    sizes_passed: Option<(u64, u64)>,
    quickest_answer: Option<Duration>,
    has_answer: bool,
    /// The least size at which the reference was slow.
    slow_size: Option<u64>,
}

impl<'a> GeneratorRuns<'a> {
    /// Builds the generator and tries it out.
    pub fn start(
        judge: &'a Judge<'a>,
        command: &CommandLine,
        sizes: Option<Sizes>,
        seed: u64,
        replay: Option<Round>,
    ) -> Result<Self, Fault> {
        if sizes.is_some() && !command.takes_size() {
            return Err(Fault::unusable(
                command,
                "--size has no use unless {size} is among the generator's arguments",
            ));
        }
        let building = &judge.problem.building;
        let feed = Self {
            judge,
            setup: judge.problem.setup_of_other_inputs(&judge.pool.warnings),
            generator: TrustedProgram::build(
                "generator",
                command,
                &building.for_the_jury(),
                building.jury_limits(),
                judge.pool,
            )?,
            sizes: command.takes_size().then(|| sizes.unwrap_or_default()),
            seed,
            replay,
            state: Mutex::default(),
        };
        feed.try_out().map(|()| feed)
    }

    /// A generator's seed that is the same whichever round is under way, and unrelated to theirs.
    pub fn spare_seed(&self, number: u64) -> u64 {
        Random::stream(self.seed, u64::MAX - number).between(1, LARGEST_SEED).into()
    }

    pub fn generate(&self, draw: GeneratorArguments) -> Result<Vec<u8>, Fault> {
        self.generator.generate(draw, self.judge.pool).map(|text| self.judge.tidied_if_needed(text))
    }

    /// Warns about a generator with which a hunt would prove nothing, or could not be repeated.
    fn try_out(&self) -> Result<(), Fault> {
        let size =
            self.sizes.map_or(0, |sizes| sizes.most.min(sizes.least.saturating_add(TRIAL_SIZE)));
        let draw = |number| GeneratorArguments { seed: self.spare_seed(number), size };
        let (warnings, command) = (&self.judge.pool.warnings, &self.generator.command);
        let first = self.generate(draw(0))?;
        if self.generate(draw(0))? != first {
            let call = command.filled(draw(0));
            warnings.warn(format!(
                "the generator is not repeatable: two runs of `{call}` differ, so a seed will not repeat a failure; \
                 seed its randomness with its argument, and keep failures with --save"
            ));
            return Ok(());
        }
        for number in 1..TRIAL_SEEDS {
            if self.generate(draw(number))? != first {
                return Ok(());
            }
        }
        let (one, other) = (command.filled(draw(0)), command.filled(draw(1)));
        if first.trim_ascii().is_empty() {
            let cause = format!(
                "the generator prints nothing for `{one}`; it must write the input to standard output"
            );
            return Err(JuryPart::Program.fault(command, cause).into());
        }
        warnings.warn(format!(
            "the generator ignores its seed: {TRIAL_SEEDS} calls such as `{one}` and `{other}` print the same; \
             seed its randomness with that argument"
        ));
        Ok(())
    }

    /// The next round and its input, which is legal.
    pub fn next_text(&self) -> Result<Option<(Round, GeneratorArguments, Vec<u8>)>, Fault> {
        let Some((round, draw)) = self.next_draw() else {
            return Ok(None);
        };
        let text = self.generate(draw)?;
        let objection = self.judge.objection(Input::Bytes(&text), &self.setup);
        let Some(reason) = objection.map_err(|fault| self.with_input(fault, draw, &text))? else {
            return Ok(Some((round, draw, text)));
        };
        let remedy = match self.sizes {
            Some(Sizes { least, most }) => {
                format!("; if the size is at fault, narrow --size {least}..{most}")
            }
            None => String::new(),
        };
        let cause = format!("the validator refuses what the generator printed: {reason}{remedy}");
        let fault = JuryPart::Program.fault(&self.generator.command, cause);
        Err(self.with_input(fault.into(), draw, &text))
    }

    fn next_draw(&self) -> Option<(Round, GeneratorArguments)> {
        let mut state = lock(&self.state);
        let number = state.rounds;
        state.rounds += 1;
        let start = self.replay.map_or(number, |round| round.start);
        let mut random = Random::stream(self.seed, start);
        let seed = random.between(1, LARGEST_SEED).into();
        let size = match (self.replay, self.sizes) {
            (Some(round), _) => (number == 0).then_some(round.size)?,
            (None, Some(Sizes { least, most })) => {
                if is_large_round(start) {
                    let ceiling = state.ceiling.get_or_insert(Ceiling::above(least.max(4).into()));
                    let size = ceiling.next(8, most.into()).max(least.into()) as u64;
                    return Some((Round { start, size }, GeneratorArguments { seed, size }));
                }
                let most = state.slow_size.unwrap_or(most);
                Sizes { least, most }.of_round(start, &mut random)
            }
            (None, None) => 0,
        };
        Some((Round { start, size }, GeneratorArguments { seed, size }))
    }

    /// Shows, below a fault of the jury, the input on which it arose.
    pub fn with_input(&self, fault: Fault, draw: GeneratorArguments, text: &[u8]) -> Fault {
        let Fault::Jury(fault) = fault else {
            return fault;
        };
        let title = format!("the input, from `{}`", self.generator.command.filled(draw));
        let empty = || Block { title: title.clone(), lines: vec!["(empty)".to_owned()] };
        with_excerpt(fault, Some(Block::head(&title, Input::Bytes(text)).unwrap_or_else(empty)))
            .into()
    }

    pub fn answering(&self, round: Round) -> Answering {
        let is_large = is_large_round(round.start)
            && self.replay.is_none()
            && self.sizes.is_some_and(|sizes| round.size > sizes.least);
        if is_large { Answering::IfPossible(TIME_TO_ANSWER) } else { Answering::Required }
    }

    /// A brute force that has begun to slow down would soon not end at all.
    pub fn answered(&self, round: Round, test: &Prepared, reference: &TrustedProgram) {
        let mut state = lock(&self.state);
        state.unanswered += usize::from(test.is_unanswered);
        let Some(cpu) = test.answered_in else { return };
        state.has_answer |= !data::read(test.answer()).unwrap_or_default().trim_ascii().is_empty();
        let quickest = state.quickest_answer.map_or(cpu, |quickest| quickest.min(cpu));
        state.quickest_answer = Some(quickest);
        if cpu - quickest > reference.limits.time / SLOW_SHARE
            && !is_large_round(round.start)
            && round.size > self.sizes.map_or(0, |sizes| sizes.least)
        {
            state.slow_size = Some(state.slow_size.map_or(round.size, |slow| slow.min(round.size)));
        }
    }

    pub fn count(&self, round: Round, test: &Prepared) {
        let fingerprint = match test.input() {
            Input::Bytes(text) => BuildHasherDefault::<DefaultHasher>::new().hash_one(text),
            Input::File(_) => round.start,
        };
        let mut state = lock(&self.state);
        state
            .ceiling
            .iter_mut()
            .filter(|_| is_large_round(round.start))
            .for_each(|ceiling| ceiling.record(round.size.into(), !test.is_unanswered));
        state.passed += 1;
        if state.different.len() < MOST_REMEMBERED {
            state.different.insert(fingerprint);
        }
        let (least, most) = state.sizes_passed.unwrap_or((round.size, round.size));
        state.sizes_passed = Some((least.min(round.size), most.max(round.size)));
    }

    /// A hunt of some length proves nothing if it tried one input, or compared nothing with nothing.
    pub fn refuse_empty_pass(&self, report: StressReport) -> Result<StressReport, Fault> {
        let needs_no_answers = !matches!(self.judge.problem.judging, Judging::Compare(_));
        let state = lock(&self.state);
        let (who, cause) = if report.finding.is_some() || state.passed < TRIAL_SEEDS as usize {
            return Ok(report);
        } else if state.different.len() == 1 {
            (
                "the generator",
                "it printed the same input every time; seed its randomness with its argument",
            )
        } else if state.quickest_answer.is_some() && !state.has_answer && !needs_no_answers {
            ("the reference", "it never printed anything; if it writes a file, add --file-io auto")
        } else {
            return Ok(report);
        };
        Err(JuryPart::Program
            .fault(who, format_args!("the pass proves nothing, as {cause}"))
            .into())
    }

    pub fn covered(&self) -> Coverage {
        let state = lock(&self.state);
        let mut summary = counted(state.passed, "input", "inputs");
        if state.different.len() < state.passed.min(MOST_REMEMBERED) {
            summary += &format!(", {} different", grouped(state.different.len() as u64));
        }
        match self.sizes.and(state.sizes_passed) {
            Some((least, most)) if least == most => {
                summary += &format!(", of size {}", grouped(most))
            }
            Some((least, most)) => {
                summary += &format!(", of sizes {} to {}", grouped(least), grouped(most))
            }
            None => {}
        }
        let answered = state
            .ceiling
            .map_or(0, |ceiling| ceiling.answered as u64)
            .max(state.slow_size.unwrap_or(0));
        let was_held_back = state.slow_size.is_some() || state.unanswered > 0;
        let mut remarks = Vec::new();
        if was_held_back && self.sizes.is_some_and(|sizes| answered < sizes.most) {
            remarks.push(format!(
                "Sizes stopped growing at {}, where the reference gets slow.",
                grouped(answered)
            ));
        }
        let reached = self
            .sizes
            .zip(state.sizes_passed)
            .is_none_or(|(sizes, (_, most))| most == sizes.most || was_held_back);
        remarks.extend(super::little(state.passed, reached));
        Coverage { summary, remarks, ..Coverage::default() }
    }
}

/// Such a round is as large as the reference may keep up with, so that large inputs come early.
fn is_large_round(number: u64) -> bool {
    number > 8 && number % 4 == 3
}
