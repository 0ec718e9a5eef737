//! `scramble format`

use std::path::PathBuf;

use clap::Args;
use scramble_checker::fault::Fault;
use scramble_checker::problem::{Place, Test};
use scramble_checker::warnings::Warnings;
use scramble_checker::{formats, infer};

use crate::console;
use crate::exit::Exit;

/// Print an input format that some inputs satisfy, for you to correct
#[derive(Args)]
#[command(after_help = "Example:\n  scramble format tests/ > input.format")]
pub struct Format {
    /// Folders or zips of tests, or input files
    #[arg(value_name = "TESTS", required = true)]
    tests: Vec<PathBuf>,
}

impl Format {
    pub fn run(self) -> Result<Exit, Fault> {
        let warnings = Warnings::new(console::warn);
        // A zip stays unpacked for as long as its problem is held.
        let (mut problems, mut tests) = (Vec::new(), Vec::new());
        for path in &self.tests {
            if formats::is_problem(path) {
                let problem = formats::open_folder(&Place::new(path, &[]), &warnings)?;
                let is_there = |test: &Test| problem.recipes.is_empty() || test.input.size() > 0;
                tests.extend(problem.tests_or(Vec::new(), &warnings)?.into_iter().filter(is_there));
                problems.push(problem);
            } else {
                tests.extend(formats::tests_at(std::slice::from_ref(path), &warnings)?);
            }
        }
        console::emit(infer::infer_format(&tests, &warnings)?)?;
        Ok(Exit::Success)
    }
}
