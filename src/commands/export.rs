//! `scramble export`

use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use scramble_checker::export;
use scramble_checker::fault::Fault;
use scramble_checker::formats::JUDGES;
use scramble_checker::problem::{Flags, Format};
use scramble_checker::view::terminal;

use crate::console::{self, Progress};
use crate::exit::Exit;
use crate::options::{FormatOptions, JudgingOptions, LimitOptions, ProblemOptions, RunOptions};

const EXAMPLES: &str = "\
Examples:
  scramble export vet --format domjudge --out vet.zip
  scramble export knights --format luogu --out knights.zip --time-limit 2s
  scramble export eight.toml --format kattis --out eight --statement eight.md --solution bfs.cpp
  scramble export tests/ --format hydro --out sum.zip --checker check.cpp --solution sol.cpp";

/// Write a package for a judge: statement, tests, validator, checker and solutions
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Export {
    /// A built-in, a puzzle definition (.toml, .tws), or a folder or zip
    problem: PathBuf,
    /// The judge
    #[arg(long, ignore_case = true, value_parser = judges())]
    format: &'static dyn Format,
    /// A .zip, or a folder; what the judge has no room for goes into NAME-extras beside it
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
    /// Make fresh tests from this seed [default: the tests that `check` uses]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Your statement, as .tex, .md or .pdf
    #[arg(long, value_name = "FILE")]
    statement: Option<PathBuf>,
    /// A right solution to judge and include; may be repeated
    #[arg(long, value_name = "FILE")]
    solution: Vec<PathBuf>,
    /// A wrong or slow solution to judge and include; may be repeated
    #[arg(long, value_name = "FILE")]
    wrong_solution: Vec<PathBuf>,
    /// Leave out the points, so that a submission must pass every test
    #[arg(long)]
    pass_fail: bool,
    #[command(flatten)]
    input_format: FormatOptions,
    #[command(flatten)]
    opening: ProblemOptions,
    #[command(flatten)]
    judging: JudgingOptions,
    #[command(flatten)]
    limits: LimitOptions,
    #[command(flatten)]
    running: RunOptions,
}

fn judges() -> impl TypedValueParser<Value = &'static dyn Format> {
    let names = JUDGES.map(|judge| &*judge.name().to_lowercase().leak());
    PossibleValuesParser::new(names).try_map(|name| {
        JUDGES
            .into_iter()
            .find(|judge| judge.name().eq_ignore_ascii_case(&name))
            .ok_or("it is no judge")
    })
}

impl Export {
    pub fn run(self) -> Result<Exit, Fault> {
        let pool = self.running.pool()?;
        let flags = Flags {
            input_format: self.input_format.read()?,
            limits: self.limits.given(),
            statement: self.statement,
            ..self.judging.flags()
        };
        let problem = self.opening.open(&self.problem, flags, &pool)?;
        let export = export::Export {
            format: self.format,
            out: &self.out,
            seed: self.seed,
            pass_fail: self.pass_fail,
            right_solutions: &self.solution,
            wrong_solutions: &self.wrong_solution,
        };
        let progress = Progress::start(None);
        let exported = export.run(problem, &pool, &|step| progress.say(|| step.to_owned()))?;
        drop(progress);
        console::show(&terminal::exported(&exported))?;
        Ok(if exported.are_as_claimed { Exit::Success } else { Exit::Rejected })
    }
}
