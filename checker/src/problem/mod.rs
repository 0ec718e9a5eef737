//! The one interface behind which built-ins, definitions and outside problems stand.

mod entry;
mod file_io;
mod judgement;
pub mod pairing;
mod puzzle;
mod trial;

use std::path::PathBuf;
use std::time::Duration;

use scramble_generator::erased::AnyPuzzle;

pub use entry::Entry;
pub use file_io::FileIo;
pub(crate) use file_io::output_file;
pub use judgement::{Attempt, Judgement};
pub(crate) use puzzle::PuzzleTrial;
pub use puzzle::{PuzzleProblem, Shipped};
pub use trial::Trial;

use crate::audit::{Audit, AuditRequest};
use crate::data::Data;
use crate::fault::Fault;
use crate::report::{Score, TestReport};
use crate::workshop::{Station, Workshop};
use scramble_runner::{BuildOptions, Source};
use scramble_runner::{ByteSize, Limits};
use scramble_runner::{Job, Program, Run};

pub trait Problem: Send + Sync {
    fn name(&self) -> &str;

    /// The problem's limits, except where the user gives one: deriving one may mean running programs.
    fn limits(&self, given: LimitOverrides, workshop: &Workshop) -> Result<Limits, Fault>;

    /// The exact solver and generator, where the problem has them.
    fn puzzle(&self) -> Option<&AnyPuzzle> {
        None
    }

    /// The tests under `paths`, or the problem's own if there are no paths.
    fn tests(&self, paths: &[PathBuf]) -> Result<Vec<Test>, Fault>;

    /// Readies a test to be run any number of times. It may be one of `tests`, or made by the caller.
    fn load(&self, test: &Test, station: &mut Station) -> Result<Box<dyn Trial + '_>, Fault>;

    /// Is this exactly legal judge data?
    fn validate(&self, input: &Data, station: &mut Station) -> Result<Validity, Fault>;

    /// Whether `validate` can answer.
    fn has_validator(&self) -> bool {
        true
    }

    fn is_interactive(&self) -> bool {
        false
    }

    /// Whether an interaction leaves a result that is held against the answer.
    fn compares_interactions(&self) -> bool {
        false
    }

    /// Runs a job that is trusted to be right. Its output is then the answer to its input.
    fn run_for_answer(&self, job: &Job, station: &mut Station) -> Result<Run, Fault> {
        Ok(station.worker()?.run(job)?)
    }

    /// Says that the inputs to come are made from this one, so that what applies to it does to them.
    fn take_as_model(&self, _input: &Data) {}

    /// A program of the problem's own that gives right answers.
    fn reference(&self, _station: &mut Station) -> Result<Option<Reference>, Fault> {
        Ok(None)
    }

    fn audit(&self, request: &AuditRequest) -> Result<Audit, Fault>;

    /// Adds what the problem brings to a submission's build, such as included files.
    fn adjust_build(
        &self,
        _source: &Source,
        _options: &mut BuildOptions,
        _workshop: &Workshop,
    ) -> Result<(), Fault> {
        Ok(())
    }

    /// The points that these results earn, where the problem is scored and they cover its own tests.
    fn score(&self, _results: &[TestReport]) -> Option<Score> {
        None
    }

    /// Whether a submission can be accepted although it fails some tests.
    fn forgives_failures(&self) -> bool {
        false
    }

    /// Whether these results, of all its tests, are accepted as a whole.
    fn forgives(&self, _results: &[TestReport]) -> bool {
        false
    }
}

#[derive(Clone, Debug)]
pub struct Reference {
    pub name: String,
    pub program: Program,
}

/// Limits that the user sets in place of the problem's.
#[derive(Clone, Copy, Debug, Default)]
pub struct LimitOverrides {
    pub time: Option<Duration>,
    pub memory: Option<ByteSize>,
    pub output: Option<ByteSize>,
}

impl LimitOverrides {
    pub fn over(self, stated: Limits) -> Limits {
        Limits {
            time: self.time.unwrap_or(stated.time),
            memory: self.memory.unwrap_or(stated.memory),
            output: self.output.unwrap_or(stated.output),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Test {
    /// Its path within the test set, without the extension: `secret/07-depth-15`.
    pub name: String,
    pub input: Data,
    pub answer: Option<Data>,
}

impl Test {
    /// A test of one input, named for it.
    pub fn of(input: Data, answer: Option<Data>) -> Self {
        Self { name: input.to_string(), input, answer }
    }

    pub(crate) fn files(&self) -> impl Iterator<Item = &Data> {
        self.answer.iter().chain([&self.input])
    }

    /// The bytes of its input and answer.
    pub(crate) fn size(&self) -> u64 {
        self.files().map(Data::size).sum()
    }

    /// Whether `--only` with this text means this test: its name, its last part, or a group that holds it.
    pub fn is_chosen_by(&self, choice: &str) -> bool {
        let choice = choice.trim_end_matches('/');
        let name = format!("/{}/", self.name);
        let is_meant = |choice: &str| name.contains(&format!("/{choice}/"));
        is_meant(choice) || choice.strip_suffix(".in").is_some_and(is_meant)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Validity {
    /// With a few words on what it holds, if known: "10 boards".
    Legal(Option<String>),
    /// With the place and the cause.
    Illegal(String),
}
