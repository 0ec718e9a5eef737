//! Answering an input that has no answer file.

use std::sync::Arc;

use scramble_runner::{Input, Run, Verdict, lock};

use super::{Answering, GENEROUS_TIME, Judge, TrustedProgram};
use crate::fault::{Fault, JuryPart};
use crate::problem::{
    CommandLine, GeneratorArguments, Judging, JurySolution, Reference, Setup, Test,
};

/// How many tests a submission must pass before its answers are trusted. All could take minutes.
const TESTS_OF_A_REFERENCE: usize = 10;

const TIME_FOR_A_TEST: std::time::Duration = std::time::Duration::from_millis(500);

/// Languages that start and run quickly, best first.
const FAST_LANGUAGES: [&str; 5] = ["cpp", "c", "rust", "go", "java"];

impl Judge<'_> {
    /// The program that gives right answers, if there is one. A puzzle needs none.
    pub(crate) fn reference(&self) -> Result<Option<Arc<TrustedProgram>>, Fault> {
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
                Some(TrustedProgram::build(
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

    /// A run of the reference, whose output is the answer; `None` where `answering` excuses its failure.
    pub(crate) fn ask_reference(
        &self,
        reference: &TrustedProgram,
        input: Input,
        setup: &Setup,
        answering: Answering,
    ) -> Result<Option<Run>, Fault> {
        let mut job = reference.job(GeneratorArguments::default(), input)?;
        setup.apply_to(&mut job);
        if let Answering::UnlessSlow(time) | Answering::IfPossible(time) = answering {
            job.limits.time = job.limits.time.min(time);
        }
        let run = match &self.problem.judging {
            Judging::Interactor(interactor, _) => {
                self.jury.built(interactor)?.result_of(&job, setup)?
            }
            _ => self.run_with_files(job)?,
        };
        match (run.failure(), answering) {
            (Some(_), Answering::IfPossible(_)) => Ok(None),
            (Some((verdict, _)), Answering::UnlessSlow(_)) if verdict != Verdict::RunTimeError => {
                Ok(None)
            }
            _ => reference.unless_failed(run, GeneratorArguments::default()).map(Some),
        }
    }

    /// A reference that the user names must get the problem's smallest tests right, as far as it is quick on them.
    pub(crate) fn verify_reference(&self) -> Result<(), Fault> {
        let (Some(Reference::Program(_)), Ok(tree), Some(reference)) =
            (&self.problem.reference, self.problem.tests.tree(), self.reference()?)
        else {
            return Ok(());
        };
        let mut tests = tree.tests();
        tests.retain(|test| test.answer.is_some() && !self.problem.is_interactive_or_multi_pass());
        tests.sort_by_cached_key(|test| test.size());
        for test in tests.into_iter().take(TESTS_OF_A_REFERENCE) {
            let prepared = self.prepare(test)?;
            let Some(run) = self.ask_reference(
                &reference,
                prepared.plain_input()?,
                &test.setup,
                Answering::IfPossible(TIME_FOR_A_TEST),
            )?
            else {
                break;
            };
            let judgement = prepared.judge_output(Input::Bytes(&run.stdout))?;
            if !judgement.is_accepted() {
                let cause = format!(
                    "the reference is wrong on the test {}: {}; mend it first",
                    test.name, judgement.message
                );
                return Err(JuryPart::Program.fault(&reference.command, cause).into());
            }
        }
        Ok(())
    }

    /// The accepted solutions: those that score best first, and of them the model one or one in a fast language.
    pub(crate) fn ranked_solutions(&self) -> Result<Vec<&JurySolution>, Fault> {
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
        Ok(accepted.into_iter().map(|(solution, _)| solution).collect())
    }

    /// It must build, and pass the smallest tests.
    fn best_solution(&self) -> Result<Option<TrustedProgram>, Fault> {
        let problem = self.problem;
        let limits =
            scramble_runner::Limits { time: GENEROUS_TIME, ..problem.limits_or(GENEROUS_TIME) };
        for solution in self.ranked_solutions()? {
            if let Some(program) = self.build_solution(solution)?.program {
                let name = CommandLine::named(problem.show(&solution.source));
                let reference = TrustedProgram::new("reference", name, program, limits);
                if self.passes_smallest_tests(&reference)? {
                    return Ok(Some(reference));
                }
            }
        }
        Ok(None)
    }

    fn passes_smallest_tests(&self, reference: &TrustedProgram) -> Result<bool, Fault> {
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
