//! `gen`: one input, from a puzzle, a generator program or an input format.

use std::path::Path;

use scramble_generator::Request;
use scramble_generator::input_format::{Plan, Shape};

use crate::fault::Fault;
use crate::files::data::Data;
use crate::files::storing;
use crate::judge::{Judge, TrustedProgram};
use crate::problem::{Generator, GeneratorArguments};
use crate::solve::solve;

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
