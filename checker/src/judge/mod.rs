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
mod validators;

use std::sync::{Arc, Mutex};

pub(crate) use identity::hash_of_path;
pub(crate) use jury::NONSENSE;
pub(crate) use prepared::Answering;
pub use prepared::{Attempt, Prepared};
pub use puzzle::Answers;
pub(crate) use puzzle::depths::DepthCounts;
pub(crate) use puzzle::mistakes::{Predictions, Seen, Suspects};
use scramble_runner::Limits;
pub(crate) use series::{Remembered, Series};
pub use submission::Submission;
pub(crate) use timing::{GENEROUS_TIME, Slowest, SolutionRuns};
pub(crate) use trusted::{TrustedProgram, with_excerpt};

use crate::fault::Fault;
use crate::pool::Pool;
use crate::problem::{Problem, Test};
use jury::Jury;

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
            self.pool.hide([&zip.shown])?;
        }
        Ok(problem.limits_or(match (problem.time_limit(), problem.margins) {
            (None, Some(margins)) => self.derive_time_limit(margins)?,
            _ => Limits::default().time,
        }))
    }

    /// Keeps the tests from builds and runs, even where they lie in a folder that programs may read.
    pub(crate) fn hide(&self, tests: &[Test]) -> Result<(), Fault> {
        let paths = tests.iter().flat_map(Test::files).filter_map(|data| data.path());
        let original = |path| self.problem.folder.as_ref()?.original(path);
        let paths: Vec<_> =
            paths.flat_map(|path| original(path).into_iter().chain([path.to_owned()])).collect();
        // Tests that are all in memory need no sandbox yet.
        if paths.is_empty() { Ok(()) } else { self.pool.hide(paths) }
    }

    /// Builds the checkers and the interactor now, to learn whether they do build.
    pub(crate) fn build_jury(&self) -> Result<(), Fault> {
        self.problem
            .judging
            .programs()
            .into_iter()
            .try_for_each(|program| self.jury.built(program).map(drop))
    }
}
