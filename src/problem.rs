//! The PROBLEM argument: a built-in name, a definition, or a folder or zip.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;
use scramble_checker::fault::Fault;
use scramble_checker::outside::{OutsideOptions, OutsideProblem};
use scramble_checker::problem::{Problem, PuzzleProblem};
use scramble_checker::warnings::Warnings;
use scramble_checker::wording::did_you_mean;
use scramble_generator::erased::AnyPuzzle;
use scramble_generator::registry;
use scramble_runner::HarnessError;

use crate::definition::{DefinitionOptions, is_definition};
use crate::outside::OutsideFlags;
use crate::{console, shipped};

/// How a PROBLEM of any kind is opened.
#[derive(Args, Default)]
pub struct ProblemOptions {
    /// Set by `check`, the only command that feeds test files to a program.
    #[arg(skip)]
    pub raw_input: bool,
    #[command(flatten)]
    definition: DefinitionOptions,
    #[command(flatten)]
    pub outside: OutsideFlags,
}

pub fn warnings() -> Warnings {
    Warnings::new(console::warn)
}

impl ProblemOptions {
    pub fn open(&self, name: &Path, warnings: &Warnings) -> Result<Box<dyn Problem>, Fault> {
        let Some(puzzle) = find_puzzle(name, &self.definition)? else {
            if !name.exists() {
                return Err(unknown(name));
            }
            let options = OutsideOptions { raw_input: self.raw_input, ..self.outside.options() };
            return Ok(Box::new(OutsideProblem::open(name, &options, warnings)?));
        };
        if let Some(flag) = self.outside.unfit_for_puzzles() {
            return Err(Fault::unusable(
                name.display(),
                format_args!(
                    "it is judged by its exact solver, so it takes no {flag}; that flag is for a folder or zip"
                ),
            ));
        }
        Ok(Box::new(as_problem(puzzle, self.raw_input, warnings)))
    }
}

/// For a command that needs an exact solver.
#[derive(Args)]
pub struct PuzzleArgument {
    /// A built-in (see `scramble list`) or a puzzle definition (.toml)
    problem: PathBuf,
    #[command(flatten)]
    definition: DefinitionOptions,
}

impl PuzzleArgument {
    /// `ability` completes "so it has no …", for a folder.
    pub fn open(&self, ability: &str) -> Result<PuzzleProblem, Fault> {
        match find_puzzle(&self.problem, &self.definition)? {
            Some(puzzle) => Ok(as_problem(puzzle, false, &warnings())),
            None if self.problem.exists() => Err(Fault::unusable(
                self.problem.display(),
                format_args!(
                    "it is neither a built-in nor a puzzle definition (.toml), so it has no {ability}"
                ),
            )),
            None => Err(unknown(&self.problem)),
        }
    }
}

fn find_puzzle(name: &Path, options: &DefinitionOptions) -> Result<Option<Arc<AnyPuzzle>>, Fault> {
    let built_in = name.to_str().and_then(registry::built_in);
    if built_in.is_none() && !is_definition(name) {
        return Ok(None);
    }
    let action = "start a thread for each core (RAYON_NUM_THREADS asks for fewer)".to_owned();
    scramble_solver::search::start_thread_pool()
        .map_err(|cause| HarnessError::Io { action, cause })?;
    built_in.map_or_else(|| options.open(name), Ok).map(Some)
}

fn as_problem(puzzle: Arc<AnyPuzzle>, raw_input: bool, warnings: &Warnings) -> PuzzleProblem {
    let package = puzzle.info().package.as_deref().map(shipped::package).unwrap_or_default();
    PuzzleProblem { puzzle, package, raw_input, warnings: warnings.clone() }
}

fn unknown(name: &Path) -> Fault {
    let built_ins = registry::built_ins();
    let name = name.to_string_lossy();
    let near = did_you_mean(&name, built_ins.iter().map(|puzzle| puzzle.info().name.as_str()));
    let remedy =
        if near.is_empty() { "; `scramble list` shows the built-ins".to_owned() } else { near };
    Fault::Unusable(format!("`{name}` is no built-in problem, file or folder{remedy}"))
}
