//! `solve` and `census`: what a problem's reference says.

use crate::fault::Fault;
use crate::files::damage::{self, PlainText};
use crate::files::data::Data;
use crate::judge::{Answering, Answers, Judge};
use crate::problem::{Problem, Reference};
use crate::report::SolvedCase;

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
