//! `export`: any problem as a package for somebody else's judge. The same call gives the same bytes.

mod destination;
mod read_back;
mod solutions;

use std::path::{Path, PathBuf};

use destination::Destination;
use solutions::GivenSolution;

use crate::fault::Fault;
use crate::judge::Judge;
use crate::pool::Pool;
use crate::problem::{CheckerPoints, Format, GivenLimits, Group, Problem, Scoring};
use crate::report::{Exported, Severity};
use crate::suite::Suite;

pub struct Export<'a> {
    pub format: &'a dyn Format,
    pub out: &'a Path,
    /// For fresh tests.
    pub seed: Option<u64>,
    /// Leave out the points, and all that forgives a failed test.
    pub pass_fail: bool,
    pub right_solutions: &'a [PathBuf],
    pub wrong_solutions: &'a [PathBuf],
}

impl Export<'_> {
    /// `observe` is told each step as it begins.
    pub fn run(
        &self,
        mut problem: Problem,
        pool: &Pool,
        observe: &(dyn Fn(&str) + Sync),
    ) -> Result<Exported, Fault> {
        if problem.judging.puzzle().is_some_and(|puzzle| puzzle.info().borrows_inputs) {
            let cause = "this variant shares another problem's inputs, and has no statement or solutions of its own to export; `scramble suite` writes its tests";
            return Err(Fault::unusable(&problem.name, cause));
        }
        let destination = Destination::new(self.out)?;
        let right = self.right_solutions.iter().map(|path| GivenSolution::new(path, true));
        let given: Vec<_> = right
            .chain(self.wrong_solutions.iter().map(|path| GivenSolution::new(path, false)))
            .collect::<Result<_, _>>()?;
        solutions::choose_reference(&given, &mut problem);

        observe("making the tests");
        if let Some(seed) = self.seed {
            let findings = Suite::new(seed, observe).renew(&mut problem, pool)?;
            findings
                .into_iter()
                .filter(|finding| finding.severity == Severity::Error)
                .for_each(|finding| pool.warnings.warn(finding.text));
        }
        let limits = Judge::new(&problem, pool).limits()?;
        let mut tests = finished_tests(&problem, pool)?;
        if self.pass_fail {
            tests = Group::of(tests.tests().into_iter().cloned());
            tests.change_tests(&mut |test| {
                (test.setup_mut().checker_points, test.setup_mut().points_if_accepted) =
                    (CheckerPoints::Free, 0.0)
            });
            problem.scoring = Scoring::PassFail;
        }
        let output = problem.given_limits.output.or(problem.limits.output);
        (problem.tests, problem.limits) = (
            tests.into(),
            GivenLimits { time: Some(limits.time), memory: Some(limits.memory), output },
        );

        observe("judging the solutions");
        let are_as_claimed = solutions::add(&given, &mut problem, pool)?;
        solutions::refile_partial(&mut problem, pool)?;
        if !problem.solutions.iter().any(|solution| solution.is_accepted()) {
            pool.warnings.warn("the package has no accepted solution; give one with --solution");
        }
        let bundle = self.format.write(&problem, &pool.warnings)?;
        observe("trying the package");
        read_back::verify(self.format, &bundle, &problem, pool)?;
        let extras = destination.store(self.format.name(), &bundle, &pool.warnings)?;
        let tests = problem.tests.tree()?.tests().len();
        Ok(Exported {
            path: self.out.to_owned(),
            judge: self.format.name(),
            tests,
            limits,
            extras,
            steps: bundle.steps,
            are_as_claimed,
        })
    }
}

/// Each with an answer, as plain text, and with no limit of its own that the user has overruled.
fn finished_tests(problem: &Problem, pool: &Pool) -> Result<Group, Fault> {
    let (judge, tests) = (Judge::new(problem, pool), problem.tests_or(Vec::new(), &pool.warnings)?);
    let finished = pool.each(tests.len(), |index| {
        let mut test = judge.answered(&tests[index])?;
        test.setup_mut().limits = test.setup.limits.without(problem.given_limits);
        Ok(test)
    })?;
    Ok(problem.tests.tree()?.with_tests(&mut finished.into_iter()))
}
