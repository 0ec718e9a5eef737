//! `scramble export`

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum};
use scramble_checker::export::{
    Bundle, Claim, Destination, Format, Package, Recipe, Solution, Statement, Stored,
};
use scramble_checker::fault::Fault;
use scramble_checker::view::terminal::paragraph;
use scramble_checker::wording::counted;
use scramble_runner::parse_duration;

use crate::console::{self, Progress};
use crate::exit::Exit;
use crate::options::RunOptions;
use crate::problem::PuzzleArgument;

const EXAMPLES: &str = "\
Examples:
  scramble export vet --format domjudge --out vet.zip
  scramble export knights --format luogu --out knights.zip --time-limit 2s
  scramble export eight.toml --format kattis --out eight --statement eight.md --solution bfs.cpp";

/// Write a package for a judge: statement, tests, validator, checker and solutions
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Export {
    #[command(flatten)]
    problem: PuzzleArgument,
    /// The judge
    #[arg(long, ignore_case = true)]
    format: Judge,
    /// A .zip, or a folder; what the judge has no room for goes into NAME-extras beside it
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
    /// CPU time for one test, such as 2s or 500ms [default: the problem's]
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    time_limit: Option<Duration>,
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
    #[command(flatten)]
    running: RunOptions,
}

#[derive(Clone, Copy, ValueEnum)]
enum Judge {
    Kattis,
    Domjudge,
    Luogu,
    Hydro,
}

impl Export {
    pub fn run(self) -> Result<Exit, Fault> {
        let problem = self.problem.open("reference to make a package from")?;
        let warnings = &problem.warnings;
        let destination = Destination::new(&self.out)?;
        let solutions = self.solutions()?;
        let workshop = self.running.workshop(warnings)?;
        let recipe = Recipe {
            time_limit: self.time_limit,
            seed: self.seed,
            statement: self.statement.as_deref().map(Statement::read).transpose()?,
        };

        let progress = Progress::start(None);
        progress.say(|| "making the tests".to_owned());
        let mut package = Package::assemble(&problem, recipe)?;
        progress.say(|| "judging the solutions".to_owned());
        let are_as_claimed = package.add_solutions(&solutions, &problem, &workshop)?;
        drop(progress);
        if !package.has_accepted_solution() {
            warnings.warn("the package has no accepted solution; give one with --solution");
        }
        let bundle = self.format().lay_out(&package, warnings)?;
        let stored = destination.store(&bundle, warnings)?;
        console::show(&self.summary(&package, &bundle, &stored))?;
        Ok(if are_as_claimed { Exit::Success } else { Exit::Rejected })
    }

    fn format(&self) -> Format {
        match self.format {
            Judge::Kattis => Format::Kattis,
            Judge::Domjudge => Format::Domjudge,
            Judge::Luogu => Format::Luogu,
            Judge::Hydro => Format::Hydro,
        }
    }

    fn solutions(&self) -> Result<Vec<Solution>, Fault> {
        let right = self.solution.iter().map(|path| Solution::read(path, Claim::Right));
        let wrong = self.wrong_solution.iter().map(|path| Solution::read(path, Claim::Wrong));
        right.chain(wrong).collect()
    }

    fn summary(&self, package: &Package, bundle: &Bundle, stored: &Stored) -> String {
        let (path, format, limits) = (self.out.display(), self.format(), package.limits());
        let tests = counted(package.test_count(), "test", "tests");
        let mut lines = vec![format!("{path}: a {format} package of {tests}; {limits}")];
        if let Some(extras) = &stored.extras {
            lines.push(format!("{}: what {format} has no room for", extras.display()));
        }
        lines.iter().chain(&bundle.steps).map(|line| paragraph("", line)).collect()
    }
}
