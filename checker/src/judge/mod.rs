//! Running programs on a problem's tests, and deciding their verdicts. Every command judges through here.

mod checktestdata;
pub(crate) mod hints;
mod identity;
mod jury;
mod making;
mod order;
mod output;
mod prepared;
mod prompts;
mod puzzle;
mod recipes;
mod reference;
mod series;
mod submission;
mod text;
mod timing;
mod trusted;

use std::sync::{Arc, Mutex};

pub(crate) use identity::hash_of_path;
pub(crate) use prepared::Answering;
pub use prepared::{Attempt, Prepared};
pub use puzzle::Answers;
pub(crate) use puzzle::depths::DepthCounts;
pub(crate) use puzzle::mistakes::{Predictions, Seen, Suspects};
use scramble_runner::{Input, Limits};
use scramble_solver::validate;
pub(crate) use series::{Remembered, Series};
pub use submission::Submission;
pub(crate) use timing::{GENEROUS_TIME, Slowest, SolutionRuns};
pub(crate) use trusted::{TrustedProgram, with_excerpt};

use crate::fault::{Fault, JuryPart};
use crate::files::data;
use crate::pool::Pool;
use crate::problem::{GivenFormat, JuryProgram, Problem, Setup, Test, Validator};
use jury::Jury;
use scramble_generator::input_format::{Made, Plan, tidied};
use scramble_generator::random::Random;

/// A problem with its programs, each built when it is first needed.
pub struct Judge<'a> {
    pub problem: &'a Problem,
    pub pool: &'a Pool,
    /// Whether a passing run's output and standard error are kept for the report.
    pub shows_output: bool,
    jury: Jury<'a>,
    /// The outer option is whether it was looked for.
    reference: Mutex<Option<Option<Arc<TrustedProgram>>>>,
}

impl<'a> Judge<'a> {
    pub fn new(problem: &'a Problem, pool: &'a Pool) -> Self {
        Self {
            problem,
            pool,
            shows_output: false,
            jury: Jury::new(pool, &problem.building),
            reference: Mutex::default(),
        }
    }

    /// The limits of a submission. Deriving a time limit means running the jury's solutions.
    pub fn limits(&self) -> Result<Limits, Fault> {
        let problem = self.problem;
        problem.refuse_unread(true)?;
        // This comes before any build, which must not find the answers in the zip either.
        if let Some(zip) = problem.folder.as_ref().filter(|folder| folder.shown.is_file()) {
            self.pool.hide(&zip.shown)?;
        }
        Ok(problem.limits_or(match (problem.time_limit(), problem.margins) {
            (None, Some(margins)) => self.derive_time_limit(margins)?,
            _ => Limits::default().time,
        }))
    }

    /// Keeps the tests from builds and runs, even where they lie in a folder that programs may read.
    pub(crate) fn hide(&self, tests: &[Test]) -> Result<(), Fault> {
        tests.iter().flat_map(Test::files).filter_map(|data| data.path()).try_for_each(|path| {
            let original = self.problem.folder.as_ref().and_then(|folder| folder.original(path));
            original.iter().try_for_each(|original| self.pool.hide(original))?;
            self.pool.hide(path)
        })
    }

    /// Builds the checkers and the interactor now, to learn whether they do build.
    pub(crate) fn build_jury(&self) -> Result<(), Fault> {
        self.problem
            .judging
            .programs()
            .into_iter()
            .try_for_each(|program| self.jury.built(program).map(drop))
    }

    /// How many validators can be run.
    pub(crate) fn validators(&self) -> usize {
        let runnable = self
            .problem
            .validators
            .iter()
            .filter(|validator| !matches!(validator, Validator::Unsupported(_)));
        runnable.count() + usize::from(self.problem.input_format.is_some())
    }

    /// For each validator that cannot be run, a clause that says so.
    pub(crate) fn unsupported_validators(&self) -> Vec<String> {
        let names = self.problem.validators.iter().filter_map(|validator| match validator {
            Validator::Unsupported(program) => Some(&program.name),
            _ => None,
        });
        names.map(|name| format!("{name}: it is not run, since VIVA is not supported")).collect()
    }

    pub(crate) fn lack_of_validator(&self) -> String {
        match self.unsupported_validators().first() {
            Some(unsupported) => format!("{unsupported}; name another validator with --validator"),
            None => {
                "it has no input validator; give --input-format, or name a program with --validator"
                    .to_owned()
            }
        }
    }

    /// Spaces at the ends of lines, as generators print them, are no reason to refuse an input of the format.
    pub(crate) fn tidied_if_needed(&self, text: Vec<u8>) -> Vec<u8> {
        match &self.problem.input_format {
            Some(given) if given.format.validate(&text).is_err() => tidied(&text),
            _ => text,
        }
    }

    /// An input of the format that the other validators accept too. Each further try has another
    /// seed, and later ones a smaller size. The inner error is the last objection.
    pub(crate) fn generate_legal(
        &self,
        given: &GivenFormat,
        plan: Plan,
        setup: &Setup,
        tries: u64,
    ) -> Result<Result<Made, String>, Fault> {
        let mut last = String::new();
        for attempt in 0..tries {
            let smaller = plan.size.min(given.of(setup).largest_size()) >> (attempt / 10).min(63);
            let size = if attempt < 10 { plan.size } else { smaller.max(2 + attempt % 5) };
            let seed = if attempt == 0 {
                plan.seed
            } else {
                Random::stream(plan.seed, attempt).next_u64()
            };
            let shape = plan.shape.filter(|_| attempt < 3);
            let made = given.generate(
                Plan {
                    seed,
                    size,
                    shape,
                    is_full: plan.is_full && attempt < 5,
                    pin: plan.pin.filter(|_| attempt < 3),
                    ..plan
                },
                setup,
            )?;
            match self.objection_beyond_format(Input::Bytes(&made.text), setup)? {
                None => {
                    return Ok(Ok(Made {
                        is_as_planned: made.is_as_planned
                            && attempt < 5
                            && (attempt < 3 || plan.shape.is_none() && plan.pin.is_none()),
                        ..made
                    }));
                }
                Some(reason) => last = reason,
            }
        }
        Ok(Err(last))
    }

    /// Why some validator refuses an input. Without a validator, every input is legal.
    pub(crate) fn objection(&self, input: Input, setup: &Setup) -> Result<Option<String>, Fault> {
        if let Some(given) = &self.problem.input_format {
            let bytes = data::read(input).map_err(|error| JuryPart::Input.fault(input, error))?;
            if let Err(illegal) = given.of(setup).validate(&bytes) {
                return Ok(Some(illegal.to_string()));
            }
        }
        self.objection_beyond_format(input, setup)
    }

    pub(crate) fn objection_beyond_format(
        &self,
        input: Input,
        setup: &Setup,
    ) -> Result<Option<String>, Fault> {
        self.first_objection(&self.problem.validators, input, None, setup)
    }

    pub(crate) fn objection_to_answer(&self, test: &Test) -> Result<Option<String>, Fault> {
        let Some(answer) = &test.answer else { return Ok(None) };
        self.first_objection(
            &self.problem.answer_validators,
            answer.as_input(),
            Some(test.input.as_input()),
            &test.setup,
        )
    }

    fn first_objection(
        &self,
        validators: &[Validator],
        text: Input,
        input: Option<Input>,
        setup: &Setup,
    ) -> Result<Option<String>, Fault> {
        let bytes = || data::read(text).map_err(|error| JuryPart::Input.fault(text, error));
        let named = |program: &JuryProgram, reason: String| match validators.len()
            + usize::from(self.problem.input_format.is_some())
        {
            1 => reason,
            _ => format!("{}: {reason}", program.path.file_name().unwrap_or_default().display()),
        };
        for validator in validators {
            let objection = match validator {
                Validator::Unsupported(_) => None,
                Validator::Reader { puzzle, .. } => {
                    validate(&**puzzle, &bytes()?).err().map(|error| error.to_string())
                }
                Validator::Checktestdata(script) => checktestdata::objection(
                    script,
                    &bytes()?,
                    self.problem.building.jury_limits().time,
                )?
                .map(|reason| named(script, reason)),
                Validator::Program(program) => self
                    .jury
                    .built(program)?
                    .objection(text, input, setup)?
                    .map(|reason| named(program, reason)),
            };
            if objection.is_some() {
                return Ok(objection);
            }
        }
        Ok(None)
    }
}
