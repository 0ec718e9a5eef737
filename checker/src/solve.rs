//! `gen`, `format`, `solve` and `census`: a problem's own inputs and answers.

use std::path::Path;

use scramble_generator::Request;
use scramble_generator::input_format::{Bounds, Plan, Shape, infer, tidied};

use crate::fault::Fault;
use crate::files::damage::{self, PlainText};
use crate::files::data::Data;
use crate::files::storing;
use crate::judge::{Answering, Answers, Judge, TrustedProgram};
use crate::problem::{Generator, GeneratorArguments, Problem, Reference, Test};
use crate::report::SolvedCase;
use crate::warnings::Warnings;
use crate::wording::counted;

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
        None => of_format(judge, request),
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
            let generator = TrustedProgram::build(
                "generator",
                command,
                &building.for_the_jury(),
                building.jury_limits(),
                pool,
            )?;
            generator.generate(
                GeneratorArguments { seed: request.seed, size: request.size.unwrap_or(0) as u64 },
                pool,
            )
        }
    }
}

fn of_format(judge: &Judge, request: &Request) -> Result<Vec<u8>, Fault> {
    const USUAL_SIZE: u64 = 10;
    let Judge { problem, pool, .. } = judge;
    let given = problem.input_format.as_ref().ok_or_else(|| {
        problem.lacks("generator", "give --input-format, or name a program with --gen")
    })?;
    if request.depths.is_some() || request.count != 1 {
        return Err(Fault::unusable(
            &given.name,
            "an input format takes --seed, --size and --shape; --depth and --count are for puzzles",
        ));
    }
    let shape =
        request.shape.as_deref().map(str::parse::<Shape>).transpose().map_err(Fault::Unusable)?;
    if let Some(shape) = shape.filter(|shape| !given.format.shapes().contains(shape)) {
        let own: Vec<_> = given.format.shapes().into_iter().map(Shape::name).collect();
        pool.warnings.warn(format!(
            "nothing in this format can have the shape {}; it has {}",
            shape.name(),
            own.join(", ")
        ));
    }
    let plan = Plan::full(request.seed, request.size.map_or(USUAL_SIZE, |size| size as u64), shape);
    let plan = Plan { is_full: request.size.is_some() || shape.is_some(), ..plan };
    let made = judge
        .generate_legal(given, plan, &problem.setup_of_other_inputs(&pool.warnings), 300)?
        .map_err(|last| given.is_refused(&last))?;
    if !made.is_as_planned {
        pool.warnings.warn(
            "no input of that size and shape was found that keeps the rules, so this is another",
        );
    }
    Ok(made.text)
}

/// A format that all these tests satisfy, as its text.
pub fn infer_format(tests: &[Test], warnings: &Warnings) -> Result<String, Fault> {
    let read = |test: &Test| {
        let unusable = |error: &dyn std::fmt::Display| Fault::unusable(&test.input, error);
        let bytes = test.input.read().map_err(|error| unusable(&error))?;
        let text = scramble_solver::text::decode(&bytes).map_err(|error| unusable(&error))?.text;
        match text.find(|letter: char| !letter.is_ascii_graphic() && !letter.is_ascii_whitespace())
        {
            Some(at) => Err(unusable(
                &scramble_solver::text::Place::of(&text, at)
                    .error("a format describes only printable ASCII"),
            )),
            None => {
                let tidy = tidied(text.as_bytes());
                if tidy != *bytes {
                    warnings.warn_of("untidy inputs", format!("{}: its spaces or line ends are not exactly legal; the format is read off its plain form", test.input));
                }
                Ok(tidy)
            }
        }
    };
    let inputs: Vec<_> = tests.iter().map(read).collect::<Result<_, _>>()?;
    let format = infer(&inputs.iter().map(Vec::as_slice).collect::<Vec<_>>(), Bounds::Close);
    let format = format.ok_or_else(|| {
        Fault::Unusable("no format was found for these inputs; write one by hand".to_owned())
    })?;
    Ok(format!(
        "# Read off {}. Take the bounds from the statement.\n{}",
        counted(tests.len(), "input", "inputs"),
        format.text()
    ))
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
    if problem.is_interactive_or_multi_pass()
        && !matches!(problem.reference, Some(Reference::Program(_)))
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
    Ok(judge
        .ask_reference(&reference, input.as_input(), &test.setup, Answering::Required)?
        .map(|run| run.stdout)
        .unwrap_or_default())
}

/// Gives `show` each case with the moves that solve it.
pub fn explain(
    problem: &Problem,
    input: &Data,
    show: impl FnMut(SolvedCase) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let Some(Reference::Solver(puzzle)) = &problem.reference else {
        return Err(problem.lacks(
            "exact solver",
            "--explain is for a built-in or a puzzle definition (.toml, .tws)",
        ));
    };
    Answers::read(&**puzzle, input).map_err(Fault::of_users_input)?.explained().try_for_each(show)
}

/// How many states lie at each depth.
pub fn census(problem: &Problem) -> Result<Vec<u64>, Fault> {
    let Some(Reference::Solver(puzzle)) = &problem.reference else {
        return Err(problem.lacks(
            "exact solver",
            "a census is of a built-in or a puzzle definition (.toml, .tws)",
        ));
    };
    puzzle.census().map_err(|reason| Fault::unusable(&problem.name, reason))
}
