//! `stress`: hunting for an input on which a submission fails, and shrinking it.

mod case_source;
mod ceiling;
mod format;
mod generator;
mod hunt;
mod killers;
mod origin;
mod puzzle;
mod saving;
mod schedule;
mod shrink;
mod text;

use std::fmt::Debug;
use std::hash::Hash;
use std::time::{Duration, Instant};

pub(crate) use killers::{Killer, KillerHunt};
pub use origin::Origin;
pub use saving::SavedCase;
use scramble_generator::Candidates;
use scramble_runner::{HarnessError, Limits, Program, interrupt};

use crate::fault::{Fault, JuryPart};
use crate::files::data;
use crate::judge::{Attempt, Judge, Prepared};
use crate::report::{Counterexample, Coverage, Round, StressReport, TestFiles};

/// Where inputs come from.
trait Inputs<Input>: Sync {
    /// The next one to try, or `None` when there are no more. Threads call this at once.
    fn next(&self) -> Result<Option<(Round, Input)>, Fault>;

    /// The submission passed a round.
    fn passed(&self, round: Round, test: &Prepared, attempt: &Attempt);

    /// What the rounds that passed covered.
    fn coverage(&self) -> Coverage;
}

/// How an input is made into a test, and made simpler.
trait Shrinker: Sync {
    type Input: Clone + Debug + Hash + Send;

    /// `None` if it has no answer or is not legal.
    fn prepare(&self, input: &Self::Input) -> Result<Option<Prepared<'_>>, Fault>;

    /// A fault of the jury's, with the input on which it arose.
    fn explain(&self, fault: Fault, _input: &Self::Input) -> Fault {
        fault
    }

    /// Readies the failure that was found for being shrunk.
    fn begin(&self, _found: &mut Failure<Self::Input>) {}

    /// Simpler inputs that this very failure suggests, to be tried before `simpler`.
    fn suggested_by(&self, _failure: &Failure<Self::Input>) -> Vec<Self::Input> {
        Vec::new()
    }

    /// Strictly simpler inputs, the boldest first.
    fn simpler(&self, input: &Self::Input) -> Candidates<'_, Self::Input>;

    /// How large an input is: "3 boards".
    fn measure(&self, input: &Self::Input) -> String;

    /// Adds what more can be learnt about the failure, now that it is shrunk.
    fn conclude(
        &self,
        shrunk: &Failure<Self::Input>,
        finding: &mut Counterexample,
        stress: &Stress,
    ) -> Result<(), Fault>;
}

#[derive(Clone, Debug)]
struct Failure<Input> {
    input: Input,
    attempt: Attempt,
    /// Kept with the failure, since after Ctrl-C no reference can be run to make them again.
    files: TestFiles,
}

impl<Input> Failure<Input> {
    fn new(input: Input, test: &Prepared, attempt: Attempt) -> Result<Self, Fault> {
        let held = |file| {
            data::read(file)
                .map(Vec::from)
                .map_err(|error| Fault::unusable("the failing test", error))
        };
        Ok(Self {
            input,
            attempt,
            files: TestFiles {
                input: held(test.input())?,
                answer: (!test.is_unanswered).then(|| held(test.answer())).transpose()?,
            },
        })
    }
}

pub struct Stress<'a> {
    pub judge: &'a Judge<'a>,
    pub program: &'a Program,
    pub limits: Limits,
    pub is_sanitized: bool,
    /// How long to hunt, and for how many runs; `None` is no bound.
    pub time: Option<Duration>,
    pub runs: Option<u64>,
    pub shrink_time: Duration,
    /// Told what is going on, often; it calls the function only if it wants the words.
    pub observe: &'a (dyn Fn(&dyn Fn() -> String) + Sync),
}

impl Stress<'_> {
    fn run<S: Shrinker>(
        &self,
        inputs: &dyn Inputs<S::Input>,
        shrinker: &S,
    ) -> Result<StressReport, Fault> {
        let started = Instant::now();
        let (runs, found) = hunt::hunt(self, inputs, shrinker)?;
        if runs == 0 && !interrupt::requested() {
            let cause = "no input could be made and answered, so nothing was tried";
            return Err(JuryPart::Program.fault("the hunt", cause).into());
        }
        let hunted_for = started.elapsed();
        let finding = found
            .map(|(round, failure)| shrink::investigate(self, shrinker, round, failure))
            .transpose()?;
        Ok(StressReport {
            runs,
            hunted_for,
            coverage: inputs.coverage(),
            was_interrupted: interrupt::requested(),
            finding,
        })
    }
}

/// Turns Ctrl-C into `None`, so that what was found so far is kept.
fn none_if_interrupted<Done>(result: Result<Done, Fault>) -> Result<Option<Done>, Fault> {
    match result {
        Err(Fault::Harness(HarnessError::Interrupted)) => Ok(None),
        result => result.map(Some),
    }
}

/// A remark for a pass that covered little.
fn little(inputs: usize, has_reached_full_size: bool) -> Option<String> {
    const FEW: usize = 100;
    let lack = match (inputs < FEW, has_reached_full_size) {
        (_, false) => "the largest size was not reached",
        (true, true) => "those are few inputs",
        (false, true) => return None,
    };
    Some(format!(
        "That proves little, since {lack}; --time 60s tries more, and so does a faster reference."
    ))
}
