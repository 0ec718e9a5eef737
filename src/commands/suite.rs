//! `scramble suite`

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use clap::builder::RangedU64ValueParser;
use scramble_checker::fault::Fault;
use scramble_checker::problem::Flags;
use scramble_checker::report::Severity;
use scramble_checker::suite;
use scramble_checker::view::terminal;
use scramble_runner::parse_duration;

use crate::console::{self, Progress};
use crate::exit::Exit;
use crate::options::{
    self, FormatOptions, JudgingOptions, LimitOptions, MutantOptions, ProblemOptions,
    ReferenceOptions, RunOptions,
};

const EXAMPLES: &str = "\
Examples:
  scramble suite my-package my-package/data --mutants
  scramble suite knights data/ --seed 1";

/// Write judge data: each bound, each shape, and a test against each wrong solution
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Suite {
    /// A folder or zip with an input format, a built-in, or a puzzle definition (.toml, .tws)
    problem: PathBuf,
    /// Gets sample/ and secret/; files that scramble did not write are left alone
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Fixes the bytes, within one version [default: a fresh one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// How many tests there may be
    #[arg(long, value_name = "N", default_value_t = suite::Suite::MOST_TESTS, value_parser = RangedU64ValueParser::<usize>::new().range(1..=10_000))]
    max_tests: usize,
    /// How long to hunt the wrong solutions that pass, and then the mutants [default: 20s]
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    time: Option<Duration>,
    #[command(flatten)]
    mutating: MutantOptions,
    #[command(flatten)]
    input_format: FormatOptions,
    #[command(flatten)]
    opening: ProblemOptions,
    #[command(flatten)]
    answering: ReferenceOptions,
    #[command(flatten)]
    judging: JudgingOptions,
    #[command(flatten)]
    limits: LimitOptions,
    #[command(flatten)]
    running: RunOptions,
}

impl Suite {
    pub fn run(self) -> Result<Exit, Fault> {
        let pool = self.running.pool()?;
        let flags = Flags {
            input_format: self.input_format.read()?,
            reference: self.answering.reference,
            limits: self.limits.given(),
            ..self.judging.flags()
        };
        let problem = self.opening.open(&self.problem, flags, &pool)?;
        let seed = options::seed_or_fresh(self.seed);
        let progress = Progress::start(None);
        let suite = suite::Suite {
            seed,
            most_tests: self.max_tests,
            mutants: self.mutating.mutants,
            hunting_time: self.time.unwrap_or(suite::Suite::HUNTING_TIME),
            observe: &|step| progress.say(|| step.to_owned()),
        };
        let written = suite.write(problem, &pool, &self.folder)?;
        drop(progress);
        console::show(&terminal::suite(&written))?;
        Ok(if written.findings.iter().any(|finding| finding.severity == Severity::Error) {
            Exit::Rejected
        } else {
            Exit::Success
        })
    }
}
