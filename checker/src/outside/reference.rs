//! The package's submission that answers inputs from elsewhere.

use super::OutsideProblem;
use super::conditions::Conditions;
use super::examples::GENEROUS_TIME;
use super::package::Package;
use super::trial::OutsideTrial;
use crate::data::Data;
use crate::fault::{Fault, JuryPart};
use crate::problem::{Entry, Judgement, Problem, Reference, Test, Trial};
use crate::workshop::Station;
use scramble_runner::Job;
use scramble_runner::Verdict;
use scramble_runner::lock;

/// How many tests a submission must pass before its answers are trusted. All could take minutes.
const TESTS_OF_A_REFERENCE: usize = 10;

/// Languages that start and run quickly, best first.
const FAST_LANGUAGES: [&str; 5] = ["cpp", "c", "rust", "go", "java"];

impl OutsideProblem {
    /// Of the accepted submissions that score best, the model solution or one in a fast language.
    /// It must build, and pass the smallest tests.
    pub(super) fn find_reference(&self, station: &mut Station) -> Result<Option<Reference>, Fault> {
        let Some(package) = &self.package else {
            return Ok(None);
        };
        let mut kept = lock(&self.reference);
        if let Some(reference) = &*kept {
            return Ok(reference.clone());
        }
        let builder = station.workshop.builder()?;
        let mut accepted: Vec<_> =
            package.examples.iter().filter(|example| example.folder() == "accepted").collect();
        accepted.sort_by_cached_key(|example| {
            let language = builder.language_of(&example.path);
            let rank = FAST_LANGUAGES.iter().position(|&fast| Some(fast) == language);
            (!example.is_model, rank.unwrap_or(FAST_LANGUAGES.len()))
        });
        accepted.sort_by(|one, other| other.highest_score().total_cmp(&one.highest_score()));
        for example in accepted {
            if let Some(program) = self.build_example(example, station)?.program {
                let name = self.show(&Data::File(example.path.clone()));
                let reference = Reference { name, program };
                if self.passes_smallest_tests(&reference, package, station)? {
                    return Ok(kept.insert(Some(reference)).clone());
                }
            }
        }
        Ok(kept.insert(None).clone())
    }

    fn passes_smallest_tests(
        &self,
        reference: &Reference,
        package: &Package,
        station: &mut Station,
    ) -> Result<bool, Fault> {
        let entry = generous_entry(reference, package);
        let mut tests = package.tests();
        tests.sort_by_cached_key(Test::size);
        for test in tests.iter().take(TESTS_OF_A_REFERENCE) {
            let attempt =
                self.trial(test, station).and_then(|trial| trial.attempt(&entry, station));
            let verdict = match attempt {
                Ok(attempt) => attempt.judgement.verdict,
                Err(Fault::Jury(_)) => Verdict::JudgeError,
                Err(fault) => return Err(fault),
            };
            if !matches!(verdict, Verdict::Accepted | Verdict::JudgeError) {
                self.warnings.warn(format!(
                    "{}: it is {verdict} on {}, so its answers are not used",
                    reference.name, test.name
                ));
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// A package's answers may be hints that no output can stand in for. So a rejection on an
    /// improvised one counts only if the reference is accepted there.
    pub(super) fn vouch_for(
        &self,
        trial: &OutsideTrial,
        rejection: &mut Judgement,
        station: &mut Station,
    ) -> Result<(), Fault> {
        let (Some(package), Some(reference)) = (&self.package, self.find_reference(station)?)
        else {
            return Ok(());
        };
        if self.is_interactive() || !self.checkers.is_empty() {
            let entry = generous_entry(&reference, package);
            if trial.attempt_as_it_is(&entry, station)?.judgement.verdict == Verdict::WrongAnswer {
                let cause = "it is rejected on this input too, which may need an answer file that is no output";
                return Err(JuryPart::Program.fault(reference.name, cause).into());
            }
        }
        rejection.detail_mut().remarks.push(format!("The reference is {}.", reference.name));
        Ok(())
    }

    /// The answer to an input that is not the package's own.
    pub(super) fn answer_by_reference(
        &self,
        input: &Data,
        conditions: &Conditions,
        station: &mut Station,
    ) -> Result<Option<Data>, Fault> {
        let (Some(package), Some(reference)) = (&self.package, self.find_reference(station)?)
        else {
            return Ok(None);
        };
        let mut job =
            Job::new(&reference.program, input.as_input(), package.settings.limits(GENEROUS_TIME));
        conditions.apply_to(&mut job);
        let run = station.worker()?.run(&job)?;
        if let Some((verdict, reason)) = run.failure() {
            let cause = format!("it could not answer {input}: {verdict}, {reason}");
            return Err(JuryPart::Program.fault(reference.name, cause).into());
        }
        if input.path().is_some() {
            self.warnings
                .warn(format!("inputs without an answer are answered by {}", reference.name));
        }
        Ok(Some(Data::memory(format!("the answer of {}", reference.name), run.stdout)))
    }
}

fn generous_entry<'a>(reference: &'a Reference, package: &Package) -> Entry<'a> {
    let limits = package.settings.limits(GENEROUS_TIME);
    Entry { program: &reference.program, limits, file_io: None }
}
