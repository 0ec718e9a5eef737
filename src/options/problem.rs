//! Opening the PROBLEM argument: a built-in name, a definition, or a folder or zip.

use std::path::Path;
use std::sync::{Arc, Mutex};

use clap::Args;
use scramble_checker::fault::Fault;
use scramble_checker::formats::{self, Puzzles};
use scramble_checker::judge::{Judge, Submission};
use scramble_checker::pool::Pool;
use scramble_checker::problem::{Flags, Place, Problem};
use scramble_checker::settings;
use scramble_checker::warnings::Warnings;
use scramble_checker::wording::grouped;
use scramble_generator::definition::{self, Budget, TableStore};
use scramble_runner::{ByteSize, TableCache, interrupt, lock};

use crate::console::{self, Progress};
use crate::shipped;

#[derive(Args)]
pub struct ProblemOptions {
    /// The memory budget for solving a puzzle definition [default: 1G]
    #[arg(long, value_name = "SIZE")]
    table_memory: Option<ByteSize>,
}

impl ProblemOptions {
    /// Without a name, the problem is what the flags say.
    pub fn open_if_named(
        &self,
        name: Option<&Path>,
        flags: Flags,
        pool: &Pool,
    ) -> Result<Problem, Fault> {
        match name {
            Some(name) => self.open(name, flags, pool),
            None => Problem::unnamed().with(flags),
        }
    }

    pub fn open(&self, name: &Path, flags: Flags, pool: &Pool) -> Result<Problem, Fault> {
        complete(self.read(&Place::new(name, pool.readable()), &pool.warnings)?, flags, pool)
    }

    pub fn read(&self, place: &Place, warnings: &Warnings) -> Result<Problem, Fault> {
        let bar = Mutex::new(None);
        let budget = Budget {
            memory: self.table_memory.map_or(Budget::default().memory, ByteSize::bytes),
            progress: Some(Arc::new(move |step| show(step, &mut lock(&bar)))),
            is_stopped: interrupt::requested,
            store: Some(Arc::new(Tables(TableCache::of_user()))),
        };
        formats::open(place, &Puzzles { budget, shipped: shipped::package }, warnings)
    }
}

/// Applies the flags, and runs the package's generators for the tests that it does not hold.
fn complete(problem: Problem, flags: Flags, pool: &Pool) -> Result<Problem, Fault> {
    let problem = problem.with(flags)?;
    if !problem.recipes.is_empty() {
        let progress = Progress::start(None);
        Judge::new(&problem, pool).make_tests(&|step| progress.say(|| step.to_owned()))?;
    }
    Ok(problem)
}

/// Like `complete`, with the user's `scramble.toml`. `name` is the PROBLEM argument, if there is one.
pub fn complete_with_settings(
    problem: Problem,
    name: Option<&Path>,
    submission: &Submission,
    mut flags: Flags,
    pool: &Pool,
) -> Result<Problem, Fault> {
    let Some(file) = settings::find(submission.path(), name) else {
        return complete(problem, flags, pool);
    };
    let builder = pool.builder()?;
    console::inform("settings", &file.display().to_string());
    let limits = settings::apply(&file, &mut flags, |name| builder.language_named(name).is_some())?;
    let mut problem = complete(problem, flags, pool)?;
    problem.assume(limits);
    Ok(problem)
}

struct Tables(TableCache);

impl TableStore for Tables {
    fn recall(&self, key: &str) -> Option<Vec<u8>> {
        self.0.recall(key)
    }

    fn keep(&self, key: &str, table: &[u8]) {
        self.0.keep(key, table);
    }
}

fn show(step: definition::Progress, bar: &mut Option<Progress>) {
    match step {
        definition::Progress::Idle => *bar = None,
        definition::Progress::RuledOut { depth } => {
            let bar = bar.get_or_insert_with(|| Progress::start(None));
            bar.say(|| format!("searching: no solution within {depth} moves"));
        }
        definition::Progress::Searching { depth, positions, at_most } => {
            let bar = bar.get_or_insert_with(|| Progress::start(at_most));
            bar.reach(positions);
            bar.say(|| format!("searching: depth {depth}, {} positions", grouped(positions)));
        }
    }
}
