//! `scramble gen`

use std::path::PathBuf;

use clap::Args;
use scramble_checker::compare::Sheet;
use scramble_checker::fault::{Fault, JuryPart};
use scramble_checker::storing;
use scramble_generator::{Depths, Request};

use crate::exit::Exit;
use crate::problem::PuzzleArgument;
use crate::{console, options};

const EXAMPLES: &str = "\
Examples:
  scramble gen knights --depth 15 --count 10 --seed 1
  scramble gen kostka --depth max --answer deep.ans
  scramble gen dice --size 500 --shape six-hidden
  scramble gen vet --shape unsolvable --count 5";

/// Print one input whose optimal answers are known exactly
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Generate {
    #[command(flatten)]
    problem: PuzzleArgument,
    /// The optimal answer of each case: D, A..B (B included) or max
    #[arg(long, value_name = "D")]
    depth: Option<Depths>,
    /// How large a case is, where it has a size and no depth
    #[arg(long, value_name = "N")]
    size: Option<usize>,
    /// A kind of case; `scramble list` names them
    #[arg(long, value_name = "NAME")]
    shape: Option<String>,
    /// How many cases the input holds
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: usize,
    /// The same seed gives the same bytes in every release [default: a fresh one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Also write the answers to this file
    #[arg(long, value_name = "FILE")]
    answer: Option<PathBuf>,
}

impl Generate {
    pub fn run(self) -> Result<Exit, Fault> {
        let puzzle = self.problem.open("generator")?.puzzle;
        if let Some(path) = &self.answer {
            // The shell has already replaced the input, so an old answer must not stay beside it.
            let is_an_answer = || {
                ["ans", "out", "a", "txt"]
                    .iter()
                    .any(|end| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(end)))
            };
            storing::check_destination(path, "--answer", is_an_answer)?;
        }
        let request = Request {
            depths: self.depth,
            size: self.size,
            shape: self.shape,
            count: self.count,
            seed: options::seed_or_fresh(self.seed),
        };
        let name = &puzzle.info().name;
        let generated =
            request.fulfil(&*puzzle).map_err(|error| Fault::of_generator(name, error))?;
        generated.warnings.iter().for_each(|warning| console::warn(warning));
        let input = puzzle.print(&generated.cases);
        if let Some(path) = &self.answer {
            let sheet = Sheet::solve(&*puzzle, generated.cases, Vec::new());
            storing::store(
                path,
                sheet.map_err(|error| JuryPart::Program.fault(name, error))?.answer_file(),
            )?;
        }
        console::emit(input)?;
        Ok(Exit::Success)
    }
}
