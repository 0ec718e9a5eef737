//! A built-in or a definition: its rules and its exact solver give it every part.

use std::path::Path;
use std::sync::Arc;

use scramble_generator::definition::{Budget, Definition};
use scramble_generator::erased::{AnyPuzzle, erase};
use scramble_generator::{registry, suite};
use scramble_runner::{ByteSize, HarnessError, Limits};
use scramble_solver::Info;

use super::icpc;
use crate::fault::Fault;
use crate::files::Files;
use crate::files::data::Data;
use crate::files::tree::has_extension;
use crate::problem::{
    About, Format, Generator, GivenLimits, Group, Judging, JurySolution, Place, Problem, Reference,
    Tests, Validator,
};
use crate::warnings::Warnings;
use crate::wording::did_you_mean;

/// The files of a built-in's ICPC package, by their path within it.
pub type Shipped = Vec<(String, &'static [u8])>;

pub struct Puzzles {
    /// For solving a definition.
    pub budget: Budget,
    /// Gives the package of this name.
    pub shipped: fn(&str) -> Shipped,
}

impl Format for Puzzles {
    fn name(&self) -> &'static str {
        "puzzle"
    }

    fn read(&self, Place { path, .. }: &Place, _: &Warnings) -> Result<Option<Problem>, Fault> {
        let built_in = path.to_str().and_then(registry::built_in);
        if built_in.is_none() && !is_definition(path) {
            return Ok(None);
        }
        let action = "start a thread for each core (RAYON_NUM_THREADS asks for fewer)".to_owned();
        scramble_solver::search::start_thread_pool()
            .map_err(|cause| HarnessError::Io { action, cause })?;
        let puzzle = built_in.map_or_else(|| self.load(path), Ok)?;
        Ok(Some(match &puzzle.info().package {
            Some(package) => of_built_in(&puzzle, &(self.shipped)(package)),
            None => of_definition(&puzzle),
        }))
    }
}

pub fn is_definition(path: &Path) -> bool {
    (has_extension(path, "toml") || has_extension(path, "tws")) && !path.is_dir()
}

impl Puzzles {
    fn load(&self, path: &Path) -> Result<Arc<AnyPuzzle>, Fault> {
        let file = Data::File(path.to_owned());
        let bytes = file.read().map_err(|error| Fault::unusable(&file, error))?;
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let load = if has_extension(path, "tws") { Definition::load_tws } else { Definition::load };
        load(&name, &bytes, self.budget.clone())
            .map(erase)
            .map_err(|error| Fault::unusable(&file, error))
    }
}

pub fn stated_limits(info: &Info) -> Limits {
    Limits {
        time: info.time_limit,
        memory: ByteSize::from_mib(info.memory_limit_mib),
        ..Limits::default()
    }
}

/// With the suite of seed 0 as its tests. `validator` and `judge_h` are for other judges.
fn of_rules(puzzle: &Arc<AnyPuzzle>, validator: Files, judge_h: Option<String>) -> Problem {
    let (info, own) = (puzzle.info(), puzzle.clone());
    let Limits { time, memory, .. } = stated_limits(info);
    let suite = move || {
        suite::build(&*own, 0).map_err(|error| Fault::of_generator(&own.info().name, error))
    };
    Problem {
        name: info.name.clone(),
        about: About {
            title: Some(info.title.clone()),
            source: Some(info.source.clone()),
            ..About::default()
        },
        tests: Tests::later(move || suite().map(Group::of_suite)),
        limits: GivenLimits { time: Some(time), memory: Some(memory), output: None },
        validators: vec![Validator::Reader { puzzle: puzzle.clone(), sources: validator }],
        generator: Some(Generator::Scrambles(puzzle.clone())),
        reference: Some(Reference::Solver(puzzle.clone())),
        judging: Judging::Replay { puzzle: puzzle.clone(), judge_h },
        ..Problem::default()
    }
}

fn of_definition(puzzle: &Arc<AnyPuzzle>) -> Problem {
    let Some(sources) = puzzle.jury_sources() else {
        return of_rules(puzzle, Files::new(), None);
    };
    let validator = Files::from([("validate.cpp".to_owned(), sources.validator.into_bytes())]);
    Problem {
        statement: Some(Data::memory("problem.en.tex", sources.statement.into_bytes())),
        ..of_rules(puzzle, validator, sources.judge)
    }
}

/// Answers are left to the solver. A variant takes only the inputs from its package.
fn of_built_in(puzzle: &Arc<AnyPuzzle>, shipped: &Shipped) -> Problem {
    let within = |folder| {
        shipped.iter().filter_map(move |(path, bytes)| Some((path.strip_prefix(folder)?, *bytes)))
    };
    let file = |name| within(name).next().map(|(_, bytes)| bytes);
    let text = |name| file(name).map(|bytes| String::from_utf8_lossy(bytes).into_owned());
    let inputs = within("data/")
        .filter_map(|(path, bytes)| Some((path.strip_suffix(".in")?.to_owned(), bytes.into())));
    let tests = Group::of_inputs(inputs).into();
    if puzzle.info().borrows_inputs {
        return Problem { tests, ..of_rules(puzzle, Files::new(), None) };
    }
    let validator = within("input_validators/")
        .map(|(path, bytes)| (path.to_owned(), bytes.to_vec()))
        .collect();
    let about = text("problem.yaml").map(|text| icpc::about(&text)).unwrap_or_default();
    Problem {
        about: About { short_name: puzzle.info().package.clone(), ..about },
        statement: file("problem_statement/problem.en.tex")
            .map(|bytes| Data::memory("problem.en.tex", bytes)),
        tests,
        solutions: within("submissions/")
            .map(|(name, bytes)| JurySolution::new(name.to_owned(), Data::memory(name, bytes)))
            .collect(),
        ..of_rules(puzzle, validator, text("output_validators/checker/judge.h"))
    }
}

pub(super) fn unknown(name: &Path) -> Fault {
    let (built_ins, name) = (registry::built_ins(), name.to_string_lossy());
    let near = did_you_mean(&name, built_ins.iter().map(|puzzle| puzzle.info().name.as_str()));
    let remedy = if near.is_empty() { "; `scramble list` shows the built-ins" } else { &near };
    Fault::Unusable(format!("`{name}` is no built-in problem, file or folder{remedy}"))
}
