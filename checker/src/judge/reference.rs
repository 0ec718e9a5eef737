//! Answering an input that has no answer file.

use std::sync::Arc;

use scramble_runner::{Input, Run, Verdict, lock};

use super::{GENEROUS_TIME, GivenProgram, Judge};
use crate::fault::Fault;
use crate::problem::{CommandLine, Draw, Judging, Reference, Setup, Test};

/// How many tests a submission must pass before its answers are trusted. All could take minutes.
const TESTS_OF_A_REFERENCE: usize = 10;

/// Languages that start and run quickly, best first.
const FAST_LANGUAGES: [&str; 5] = ["cpp", "c", "rust", "go", "java"];

impl Judge<'_> {
    /// The program that gives right answers, if there is one. A puzzle needs none.
    pub(crate) fn reference(&self) -> Result<Option<Arc<GivenProgram>>, Fault> {
        let mut kept = lock(&self.reference);
        if let Some(reference) = &*kept {
            return Ok(reference.clone());
        }
        let building = &self.problem.building;
        let found = match &self.problem.reference {
            None | Some(Reference::Solver(_)) => None,
            Some(Reference::BestSolution) => self.best_solution()?,
            Some(Reference::Program(command)) => {
                let options = self.build_options(&command.source(), building.for_the_jury())?;
                Some(GivenProgram::build(
                    "reference",
                    command,
                    &options,
                    building.jury_limits(),
                    self.pool,
                )?)
            }
        };
        Ok(kept.insert(found.map(Arc::new)).clone())
    }

    /// A run of the reference, whose output is the answer.
    pub(crate) fn run_reference(
        &self,
        reference: &GivenProgram,
        input: Input,
        setup: &Setup,
    ) -> Result<Run, Fault> {
        let mut job = reference.job(Draw::default(), input)?;
        setup.apply_to(&mut job);
        let run = match &self.problem.judging {
            Judging::Interactor(interactor, _) => {
                self.jury.built(interactor)?.result_of(&job, setup)?
            }
            _ => self.run_with_files(job)?,
        };
        reference.unless_failed(run, Draw::default())
    }

    /// Of the accepted solutions that score best, the model one or one in a fast language. It must
    /// build, and pass the smallest tests.
    fn best_solution(&self) -> Result<Option<GivenProgram>, Fault> {
        let (problem, builder) = (self.problem, self.pool.builder()?);
        let accepted = problem.solutions.iter().filter(|solution| solution.is_accepted());
        let mut accepted: Vec<_> =
            accepted.filter_map(|solution| Some((solution, solution.source.path()?))).collect();
        accepted.sort_by_cached_key(|(solution, path)| {
            let rank =
                FAST_LANGUAGES.iter().position(|&fast| Some(fast) == builder.language_of(path));
            (!solution.is_model, rank.unwrap_or(FAST_LANGUAGES.len()))
        });
        accepted
            .sort_by(|(one, _), (other, _)| other.highest_score().total_cmp(&one.highest_score()));
        let limits =
            scramble_runner::Limits { time: GENEROUS_TIME, ..problem.limits_or(GENEROUS_TIME) };
        for (solution, _) in accepted {
            if let Some(program) = self.build_solution(solution)?.program {
                let name = CommandLine::named(problem.show(&solution.source));
                let reference = GivenProgram::new("reference", name, program, limits);
                if self.passes_smallest_tests(&reference)? {
                    return Ok(Some(reference));
                }
            }
        }
        Ok(None)
    }

    fn passes_smallest_tests(&self, reference: &GivenProgram) -> Result<bool, Fault> {
        let mut tests = self.problem.tests.tree()?.tests();
        tests.retain(|test| test.answer.is_some() || test.setup.needs_answer);
        tests.sort_by_cached_key(|test| Test::size(test));
        for test in tests.into_iter().take(TESTS_OF_A_REFERENCE) {
            let attempt = self
                .prepare(test)
                .and_then(|test| test.attempt(&reference.program, reference.limits));
            let verdict = match attempt {
                Ok(attempt) => attempt.judgement.verdict,
                Err(Fault::Jury(_)) => Verdict::JudgeError,
                Err(fault) => return Err(fault),
            };
            if !matches!(verdict, Verdict::Accepted | Verdict::JudgeError) {
                let (name, test) = (&reference.command, &test.name);
                self.pool.warnings.warn(format!(
                    "{name}: it is {verdict} on {test}, so its answers are not used"
                ));
                return Ok(false);
            }
        }
        Ok(true)
    }
}
