//! Hunting for an input on which a submission fails, and shrinking it.

mod hunt;
mod origin;
pub mod own;
mod puzzle;
mod schedule;
mod shrink;
mod supply;

use std::fmt::{self, Debug};
use std::hash::Hash;
use std::str::FromStr;
use std::time::{Duration, Instant};

pub use origin::Origin;
use puzzle::PuzzleQuarry;
use scramble_generator::Candidates;
use supply::Supply;

use crate::audit::Histogram;
use crate::fault::{Fault, JuryPart};
use crate::problem::{Attempt, Trial};
use crate::report::{KnownMistake, TestReport};
use crate::submission::{Contender, Terms};
use crate::workshop::{Station, Workshop};
use scramble_runner::interrupt;

/// Where inputs come from, and how they are made simpler.
pub trait Quarry: Sync {
    type Input: Clone + Debug + Hash + Send;

    /// The next input to try, or `None` when there are no more. Threads call this at once.
    fn next_input(&self, station: &mut Station) -> Result<Option<(Round, Self::Input)>, Fault>;

    /// The input with its answer, or `None` if it has none or is not legal.
    fn trial(
        &self,
        input: &Self::Input,
        station: &mut Station,
    ) -> Result<Option<Box<dyn Trial + '_>>, Fault>;

    /// The submission passed a round of the hunt.
    fn passed(&self, round: Round, trial: &dyn Trial, attempt: &Attempt);

    /// What the rounds that passed covered.
    fn coverage(&self) -> Coverage;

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
        _shrunk: &Failure<Self::Input>,
        _finding: &mut Counterexample,
        _stress: &Stress,
        _station: &mut Station,
    ) -> Result<(), Fault> {
        Ok(())
    }
}

/// With the seed, this fixes one input of a hunt. Of two failures, the one that starts first is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Round {
    pub start: u64,
    pub size: u64,
}

#[derive(Clone, Debug)]
pub struct Failure<Input> {
    pub input: Input,
    pub attempt: Attempt,
    /// Kept with the failure, since after Ctrl-C no reference can be run to make them again.
    files: Files,
}

/// An input as the program was given it, and its answer.
#[derive(Clone, Debug)]
pub struct Files {
    pub input: Vec<u8>,
    pub answer: Option<Vec<u8>>,
}

impl<Input> Failure<Input> {
    fn new(input: Input, trial: &dyn Trial, attempt: Attempt) -> Result<Self, Fault> {
        let held = |file| {
            let bytes = crate::data::read(file)
                .map_err(|error| Fault::unusable("the failing test", error))?;
            Ok::<_, Fault>(bytes.into_owned())
        };
        let files =
            Files { input: held(trial.input())?, answer: trial.answer().map(held).transpose()? };
        Ok(Self { input, attempt, files })
    }
}

pub struct Stress<'a> {
    pub workshop: &'a Workshop,
    pub contender: &'a Contender,
    pub terms: &'a Terms,
    /// How long to hunt, and for how many runs; `None` is no bound.
    pub time: Option<Duration>,
    pub runs: Option<u64>,
    pub shrink_time: Duration,
    /// Told what is going on, often; it calls the function only if it wants the words.
    pub observe: &'a (dyn Fn(&dyn Fn() -> String) + Sync),
}

#[derive(Clone, Debug)]
pub struct StressReport {
    /// Runs of the hunt, not of shrinking.
    pub runs: u64,
    pub hunted_for: Duration,
    pub coverage: Coverage,
    pub was_interrupted: bool,
    pub finding: Option<Counterexample>,
}

#[derive(Clone, Debug, Default)]
pub struct Coverage {
    /// "12,400 boards, up to 10 a run".
    pub summary: String,
    pub histogram: Option<Histogram>,
    /// Whole sentences.
    pub remarks: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Counterexample {
    pub round: Round,
    /// The size of the input as found, and as shrunk.
    pub found_size: String,
    pub shrunk_size: String,
    pub was_shrunk: bool,
    pub shrink_runs: u64,
    /// The failure on the shrunk input.
    pub test: TestReport,
    pub files: Files,
    /// Whole sentences.
    pub remarks: Vec<String>,
    pub mistake: Option<KnownMistake>,
}

impl Stress<'_> {
    pub fn run<Q: Quarry>(&self, quarry: &Q) -> Result<StressReport, Fault> {
        let started = Instant::now();
        let (runs, found) = self.workshop.ignoring_small_peaks(|| hunt::hunt(self, quarry))?;
        if runs == 0 && !interrupt::requested() {
            return Err(JuryPart::Program
                .fault("the hunt", "no input could be made and answered, so nothing was tried")
                .into());
        }
        let hunted_for = started.elapsed();
        let finding = found
            .map(|(round, failure)| shrink::investigate(self, quarry, round, failure))
            .transpose()?;
        Ok(StressReport {
            runs,
            hunted_for,
            coverage: quarry.coverage(),
            was_interrupted: interrupt::requested(),
            finding,
        })
    }
}

/// Turns Ctrl-C into `None`, so that what was found so far is kept.
fn none_if_interrupted<Done>(result: Result<Done, Fault>) -> Result<Option<Done>, Fault> {
    match result {
        Err(Fault::Harness(scramble_runner::HarnessError::Interrupted)) => Ok(None),
        result => result.map(Some),
    }
}

impl fmt::Display for Round {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}+{}", self.start, self.size)
    }
}

impl FromStr for Round {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text
            .split_once('+')
            .and_then(|(start, size)| Some((start.parse().ok()?, size.parse().ok()?)));
        match numbers {
            Some((start, size)) if u64::checked_add(start, size).is_some() => {
                Ok(Self { start, size })
            }
            _ => Err("copy it from a report; it looks like 120+8"),
        }
    }
}
