//! `gen`, `solve` and `census`: a problem's own inputs and answers.

use std::path::Path;

use scramble_generator::Request;

use crate::fault::Fault;
use crate::files::damage::{self, PlainText};
use crate::files::data::Data;
use crate::files::storing;
use crate::judge::{Answers, GivenProgram, Judge};
use crate::problem::{Draw, Generator, Problem, Reference};
use crate::report::SolvedCase;

/// One input from the problem's generator. Its answer is written to `answer`.
pub fn generate(judge: &Judge, request: &Request, answer: Option<&Path>) -> Result<Vec<u8>, Fault> {
    let Some(path) = answer else { return generate_input(judge, request) };
    // The shell has already replaced the input, so an old answer must not stay beside it.
    let is_an_answer = || {
        ["ans", "out", "a", "txt"]
            .iter()
            .any(|end| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(end)))
    };
    storing::check_destination(path, "--answer", is_an_answer)?;
    let input = generate_input(judge, request)?;
    storing::store(path, solve(judge, Data::memory("the input", input.clone()))?)?;
    Ok(input)
}

fn generate_input(judge: &Judge, request: &Request) -> Result<Vec<u8>, Fault> {
    let Judge { problem, pool, .. } = judge;
    match &problem.generator {
        None => Err(problem.lacks("generator", "name a program with --gen")),
        Some(Generator::Scrambles(puzzle)) => {
            let generated = request
                .fulfil(&**puzzle)
                .map_err(|error| Fault::of_generator(&problem.name, error))?;
            generated.warnings.iter().for_each(|warning| pool.warnings.warn(warning));
            Ok(puzzle.print(&generated.cases).into_bytes())
        }
        Some(Generator::Program(command, _)) => {
            let asks_for_more =
                request.depths.is_some() || request.shape.is_some() || request.count != 1;
            if asks_for_more || command.takes_size() != request.size.is_some() {
                let cause = "a generator program takes --seed, and --size exactly if {size} is among its arguments";
                return Err(Fault::unusable(command, cause));
            }
            let building = &problem.building;
            let generator = GivenProgram::build(
                "generator",
                command,
                &building.for_the_jury(),
                building.jury_limits(),
                pool,
            )?;
            generator
                .generate(Draw { seed: request.seed, size: request.size.unwrap_or(0) as u64 }, pool)
        }
    }
}

/// What the reference answers.
pub fn solve(judge: &Judge, input: Data) -> Result<Vec<u8>, Fault> {
    let problem = judge.problem;
    if let Some(Reference::Solver(puzzle)) = &problem.reference {
        return Ok(Answers::read(&**puzzle, &input)
            .map_err(Fault::of_users_input)?
            .answer_file()
            .into());
    }
    if problem.judging.is_interactive() && !matches!(problem.reference, Some(Reference::Program(_)))
    {
        return Err(Fault::unusable(
            &problem.name,
            "it is interactive, so an input has no answer to print",
        ));
    }
    let reference = judge.reference()?.ok_or_else(|| {
        problem.lacks("reference", "name a program that is right with --reference")
    })?;
    let test = problem.test_of(input, None, &judge.pool.warnings);
    let mended = damage::mend(&test.input)
        .map_err(|cause| Fault::unusable(&test.input, cause))?
        .filter(PlainText::is_certain);
    let input = mended.map_or(test.input, |mended| mended.text);
    Ok(judge.run_reference(&reference, input.as_input(), &test.setup)?.stdout)
}

/// Gives `show` each case with the moves that solve it.
pub fn explain(
    problem: &Problem,
    input: &Data,
    show: impl FnMut(SolvedCase) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let Some(Reference::Solver(puzzle)) = &problem.reference else {
        return Err(problem
            .lacks("exact solver", "--explain is for a built-in or a puzzle definition (.toml)"));
    };
    Answers::read(&**puzzle, input).map_err(Fault::of_users_input)?.explained().try_for_each(show)
}

/// How many states lie at each depth.
pub fn census(problem: &Problem) -> Result<Vec<u64>, Fault> {
    let Some(Reference::Solver(puzzle)) = &problem.reference else {
        return Err(problem
            .lacks("exact solver", "a census is of a built-in or a puzzle definition (.toml)"));
    };
    puzzle.census().map_err(|reason| Fault::unusable(&problem.name, reason))
}
