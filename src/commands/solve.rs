//! `scramble solve`

use std::path::PathBuf;

use clap::Args;
use scramble_checker::fault::Fault;
use scramble_checker::judge::Judge;
use scramble_checker::problem::Flags;
use scramble_checker::solve;
use scramble_checker::view::terminal;

use crate::console;
use crate::exit::Exit;
use crate::options::{self, ProblemOptions, ReferenceOptions, RunOptions};

const EXAMPLES: &str = "\
Examples:
  scramble solve knights boards.in
  scramble gen kostka --depth 3 | scramble solve kostka --explain
  scramble solve my-package/ new.in";

/// Print the answer to an input: the exact solver's, or an accepted solution's
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Solve {
    /// A built-in, a puzzle definition (.toml, .tws), or a folder or zip
    problem: PathBuf,
    /// The input file; - is standard input
    #[arg(default_value = "-")]
    input: PathBuf,
    /// Draw each case and the moves that solve it
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    opening: ProblemOptions,
    #[command(flatten)]
    answering: ReferenceOptions,
    #[command(flatten)]
    running: RunOptions,
}

impl Solve {
    pub fn run(self) -> Result<Exit, Fault> {
        let pool = self.running.pool()?;
        let problem = self.opening.open(
            &self.problem,
            Flags { reference: self.answering.reference, ..Flags::default() },
            &pool,
        )?;
        let input = options::file_or_stdin(&self.input)?;
        if self.explain {
            solve::explain(&problem, &input, |case| console::show(&terminal::solved_case(&case)))?;
        } else {
            console::emit(solve::solve(&Judge::new(&problem, &pool), input)?)?;
        }
        Ok(Exit::Success)
    }
}
