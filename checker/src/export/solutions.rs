//! The setter's own solutions. Each is judged first, since a package files it by its verdict.

use std::path::Path;

use scramble_runner::{BuildOptions, Source, Verdict};

use crate::fault::Fault;
use crate::files::data::Data;
use crate::judge::{Judge, Submission};
use crate::pool::Pool;
use crate::problem::{CommandLine, JurySolution, Problem, Reference, plain_name};
use crate::report::{SubmissionReport, group_of};

pub(super) struct GivenSolution<'a> {
    path: &'a Path,
    is_right: bool,
}

impl<'a> GivenSolution<'a> {
    pub fn new(path: &'a Path, is_right: bool) -> Result<Self, Fault> {
        let (file, refuse) = (Data::File(path.to_owned()), |cause: &dyn std::fmt::Display| {
            Fault::unusable(path.display(), cause)
        });
        if path.is_dir() {
            return Err(refuse(&"it is a folder; name one source file"));
        }
        if file.read().map_err(|error| refuse(&error))?.contains(&0) || path.extension().is_none() {
            return Err(refuse(&"a judge needs source text, with its language's extension"));
        }
        Ok(Self { path, is_right })
    }

    fn folder(&self, result: &SubmissionReport) -> &'static str {
        match result.verdict() {
            _ if self.is_right => "accepted",
            Some(Verdict::TimeLimitExceeded) => "time_limit_exceeded",
            Some(Verdict::RunTimeError | Verdict::MemoryLimitExceeded) => "run_time_error",
            _ => "wrong_answer",
        }
    }

    /// How the result differs from what the setter said, if it does.
    fn mismatch(&self, result: &SubmissionReport) -> Option<String> {
        let (name, reason) = (&result.name, result.reason());
        let test =
            result.decisive_failure().map(|test| format!(" on {}", test.name)).unwrap_or_default();
        match (self.is_right, result.verdict()?) {
            (true, Verdict::Accepted) => None,
            (false, Verdict::Accepted) => {
                Some(format!("{name} is meant to be wrong, but passes every test"))
            }
            (_, Verdict::CompileError) => Some(format!("{name} does not compile: {reason}")),
            (true, verdict) => {
                Some(format!("{name} is meant to be right, but gets {verdict}{test}: {reason}"))
            }
            (false, _) => None,
        }
    }
}

/// Where the problem has nothing else to answer its inputs, the first right solution does.
pub(super) fn choose_reference(given: &[GivenSolution], problem: &mut Problem) {
    if let Some(right) = given.iter().find(|solution| {
        solution.is_right && problem.reference.is_none() && !problem.is_interactive_or_multi_pass()
    }) {
        problem.reference =
            Some(Reference::Program(CommandLine::named(right.path.display().to_string())));
    }
}

/// Judges the solutions and files them. Gives whether each was what the setter said; one that is
/// not is warned of, and filed as the setter said.
pub(super) fn add(
    given: &[GivenSolution],
    problem: &mut Problem,
    pool: &Pool,
) -> Result<bool, Fault> {
    let (judge, mut results) = (Judge::new(problem, pool), Vec::new());
    for solution in given {
        let (mut result, program) = judge.build(
            &Submission::new(Source::Path(solution.path.to_owned())),
            BuildOptions::default(),
        )?;
        if let Some(program) = program {
            let tests: Vec<_> = problem.tests.tree()?.tests().into_iter().cloned().collect();
            result.tests = judge.run_one(&program, &tests, judge.limits()?, true)?;
            result.is_forgiven = problem.forgives(&result.tests);
        }
        results.push(result);
    }
    let mut are_as_claimed = true;
    for (solution, result) in given.iter().zip(results) {
        if let Some(mismatch) = solution.mismatch(&result) {
            pool.warnings.warn(mismatch);
            are_as_claimed = false;
        } else if result.verdict().is_none() {
            pool.warnings.warn(format!("{} goes out untried: {}", result.name, result.reason()));
        }
        let name = format!(
            "{}/{}",
            solution.folder(&result),
            plain_name(&solution.path.file_name().unwrap_or_default().to_string_lossy())
        );
        let source = Data::File(solution.path.to_owned());
        match problem.solutions.iter().find(|other| other.name == name) {
            None => problem.solutions.push(JurySolution::new(name, source)),
            Some(other) if other.source.read().ok() == source.read().ok() => {}
            Some(_) => {
                return Err(Fault::unusable(
                    source,
                    format_args!("the package already has another {name}; rename this one"),
                ));
            }
        }
    }
    Ok(are_as_claimed)
}

/// A judge that gives points calls a solution accepted if it earns any, so that is no wrong answer there.
pub(super) fn refile_partial(problem: &mut Problem, pool: &Pool) -> Result<(), Fault> {
    if !problem.is_scored() || !problem.forgives_failures() {
        return Ok(());
    }
    let (judge, tests) = (Judge::new(problem, pool), problem.tests_or(Vec::new(), &pool.warnings)?);
    let mut partial = Vec::new();
    for (index, solution) in
        problem.solutions.iter().enumerate().filter(|(_, solution)| {
            !solution.is_accepted() && solution.is_accepted_overall.is_none()
        })
    {
        let Some(program) = judge.build_solution(solution)?.program else { continue };
        let mut results = Vec::new();
        for group in tests.chunk_by(|one, next| group_of(&one.name) == group_of(&next.name)) {
            results.extend(judge.run_one(&program, group, judge.limits()?, true)?);
        }
        partial.extend(
            problem
                .grades(&results)
                .last()
                .filter(|whole| whole.verdict == Verdict::Accepted)
                .map(|_| index),
        );
    }
    for index in partial {
        let mut name = problem.solutions[index].name.replacen(
            problem.solutions[index].folder(),
            "partially_accepted",
            1,
        );
        if problem
            .solutions
            .iter()
            .enumerate()
            .any(|(other, solution)| other != index && solution.name == name)
        {
            name =
                format!("partially_accepted/{}", problem.solutions[index].name.replace('/', "-"));
        }
        problem.solutions[index].name = name;
    }
    Ok(())
}
