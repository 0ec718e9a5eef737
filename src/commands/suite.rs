//! `scramble suite`

use std::path::PathBuf;

use clap::Args;
use scramble_checker::fault::Fault;
use scramble_checker::problem::Flags;
use scramble_checker::suite;
use scramble_checker::view::terminal;
use scramble_checker::warnings::Warnings;

use crate::console::{self, Progress};
use crate::exit::Exit;
use crate::options::{self, ProblemOptions};

/// Write judge data: the sample, edge cases, every depth, and a test for each known mistake
#[derive(Args)]
#[command(after_help = "Example:\n  scramble suite knights data/ --seed 1")]
pub struct Suite {
    /// A built-in, a puzzle definition (.toml), or a folder or zip
    problem: PathBuf,
    /// Gets sample/ and secret/; files that scramble did not write are left alone
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Fixes the bytes, within one version [default: a fresh one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    #[command(flatten)]
    opening: ProblemOptions,
}

impl Suite {
    pub fn run(self) -> Result<Exit, Fault> {
        let warnings = Warnings::new(console::warn);
        let problem = self.opening.open(&self.problem, Flags::default(), &warnings)?;
        let seed = options::seed_or_fresh(self.seed);
        let progress = Progress::start(None);
        progress.say(|| "searching for cases".to_owned());
        let (suite, info) = suite::write(&problem, seed, &self.folder, &warnings)?;
        drop(progress);
        console::show(&terminal::suite(&suite, info, &self.folder))?;
        Ok(Exit::Success)
    }
}
