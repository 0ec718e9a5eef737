//! An outside problem behind the interface that commands use.

use std::path::PathBuf;

use super::OutsideProblem;
use super::conditions::Conditions;
use super::jury::Call;
use super::trial::OutsideTrial;
use crate::audit::{Audit, AuditRequest};
use crate::data::Data;
use crate::fault::{Fault, JuryPart};
use crate::problem::{LimitOverrides, Problem, Reference, Test, Trial, Validity, pairing};
use crate::report::{Score, TestReport};
use crate::workshop::{Station, Workshop};
use scramble_runner::Limits;
use scramble_runner::{BuildOptions, Source};
use scramble_runner::{Input, Job, Run};

impl Problem for OutsideProblem {
    fn name(&self) -> &str {
        &self.name
    }

    fn limits(&self, given: LimitOverrides, workshop: &Workshop) -> Result<Limits, Fault> {
        self.refuse_unread(Some(given))?;
        // This comes before any build, which must not find the answers in the zip either.
        if let Some(zip) = self.home.as_ref().filter(|home| home.shown.is_file()) {
            workshop.hide(&zip.shown)?;
        }
        let Some(package) = &self.package else {
            return Ok(given.over(Limits::default()));
        };
        Ok(given.over(package.settings.limits(match given.time.or(package.settings.time_limit) {
            Some(time) => time,
            None => self.derive_time_limit(package, workshop)?,
        })))
    }

    fn tests(&self, paths: &[PathBuf]) -> Result<Vec<Test>, Fault> {
        let mut tests = match (paths, &self.package, &self.home) {
            ([], Some(package), _) => package.tests(),
            ([], None, Some(home)) => self.loose_tests(home)?,
            _ => pairing::find_tests(paths, &self.warnings)?,
        };
        if tests.is_empty() && self.package.is_some() {
            let cause = "it has no tests; a package keeps them in data/sample and data/secret";
            return Err(Fault::unusable(&self.name, cause));
        }
        // Where only some lack one, it is more likely lost than not needed.
        let needs_none =
            self.package.is_none() && !self.checkers.is_empty() && self.interactor.is_none();
        if needs_none && !tests.is_empty() && tests.iter().all(|test| test.answer.is_none()) {
            self.warnings.warn("no test has an answer, so the checker is given an empty one");
            for test in &mut tests {
                test.answer = Some(empty_answer());
            }
        }
        Ok(tests)
    }

    fn load(&self, test: &Test, station: &mut Station) -> Result<Box<dyn Trial + '_>, Fault> {
        self.refuse_unread(None)?;
        Ok(Box::new(self.trial(test, station)?))
    }

    fn validate(&self, input: &Data, station: &mut Station) -> Result<Validity, Fault> {
        if !self.has_validator() {
            return Err(Fault::unusable(&self.name, self.lack_of_validator()));
        }
        for name in &self.foreign_validators {
            self.warnings.warn(format!("{name}: {FOREIGN_VALIDATOR}"));
        }
        let objection = self.objection(input.as_input(), input, station)?;
        Ok(objection.map_or(Validity::Legal(None), Validity::Illegal))
    }

    fn has_validator(&self) -> bool {
        !self.validators.is_empty()
    }

    fn is_interactive(&self) -> bool {
        self.interactor.is_some()
    }

    fn compares_interactions(&self) -> bool {
        self.is_interactive() && (!self.checkers.is_empty() || self.comparing.is_given())
    }

    fn run_for_answer(&self, job: &Job, station: &mut Station) -> Result<Run, Fault> {
        match &self.interactor {
            Some(interactor) => interactor.result_of(job, station),
            None => Ok(station.worker()?.run(job)?),
        }
    }

    fn take_as_model(&self, input: &Data) {
        self.package.iter().for_each(|package| package.take_as_model(input));
    }

    fn reference(&self, station: &mut Station) -> Result<Option<Reference>, Fault> {
        self.find_reference(station)
    }

    fn audit(&self, request: &AuditRequest) -> Result<Audit, Fault> {
        super::audit::audit(self, request)
    }

    fn adjust_build(
        &self,
        source: &Source,
        options: &mut BuildOptions,
        workshop: &Workshop,
    ) -> Result<(), Fault> {
        if let (Some(package), Source::Path(path)) = (&self.package, source) {
            package.adjust_build(path, options, workshop.builder()?);
        }
        Ok(())
    }

    fn score(&self, results: &[TestReport]) -> Option<Score> {
        match &self.package {
            Some(package) => package.score(results),
            None => sum_of_points(results),
        }
    }

    fn forgives_failures(&self) -> bool {
        self.package.as_ref().is_some_and(|package| package.forgives_failures())
    }

    fn forgives(&self, results: &[TestReport]) -> bool {
        self.package.as_ref().is_some_and(|package| package.forgives(results))
    }
}

pub(super) const FOREIGN_VALIDATOR: &str =
    "it is not run, since Checktestdata and VIVA are not supported";

impl OutsideProblem {
    pub(super) fn lack_of_validator(&self) -> String {
        match self.foreign_validators.first() {
            Some(name) => {
                format!("{name}: {FOREIGN_VALIDATOR}; name another validator with --validator")
            }
            None => "it has no input validator; name one with --validator".to_owned(),
        }
    }

    fn conditions_of(&self, input: &Data) -> Conditions {
        let package = self.package.as_ref();
        package.map(|package| package.conditions_of(input)).unwrap_or_default()
    }

    /// Why some validator refuses `content`, taken as if it stood in the place of `input`.
    pub(super) fn objection(
        &self,
        content: Input,
        input: &Data,
        station: &mut Station,
    ) -> Result<Option<String>, Fault> {
        let files = self.conditions_of(input).files;
        for validator in &self.validators {
            let package = self.package.as_ref();
            let arguments =
                package.map(|package| package.validator_arguments(&validator.path, input));
            let call = Call {
                input: content,
                answer: Input::Bytes(b""),
                arguments: &arguments.unwrap_or_default(),
                files: &files,
            };
            if let Some(reason) = validator.objection(call, station)? {
                let name = validator.path.file_name().unwrap_or_default().display();
                return Ok(Some(match self.validators.len() {
                    1 => reason,
                    _ => format!("{name}: {reason}"),
                }));
            }
        }
        Ok(None)
    }

    pub(super) fn trial(
        &self,
        test: &Test,
        station: &mut Station,
    ) -> Result<OutsideTrial<'_>, Fault> {
        let conditions = self.conditions_of(&test.input);
        let answer = match &test.answer {
            Some(answer) => answer.clone(),
            None => self.make_answer(&test.input, &conditions, station)?,
        };
        let mut trial = OutsideTrial::new(self, test.input.clone(), answer, conditions)?;
        let is_foreign = self.package.as_ref().is_some_and(|package| !package.owns(&test.input));
        trial.is_improvised = is_foreign && test.answer.is_none();
        Ok(trial)
    }

    fn make_answer(
        &self,
        input: &Data,
        conditions: &Conditions,
        station: &mut Station,
    ) -> Result<Data, Fault> {
        if self.is_interactive() {
            if !self.checkers.is_empty() {
                self.warnings
                    .warn("where an input has no answer, the checker is given an empty one");
            }
            return Ok(empty_answer());
        }
        let is_own = self.package.as_ref().is_some_and(|package| package.owns(input));
        if !is_own && let Some(answer) = self.answer_by_reference(input, conditions, station)? {
            return Ok(answer);
        }
        if input.path().is_none() && !self.checkers.is_empty() {
            return Ok(empty_answer());
        }
        let cause = "it has no answer; put one beside it, named like 1.ans for 1.in";
        Err(JuryPart::Input.fault(self.show(input), cause).into())
    }
}

fn empty_answer() -> Data {
    Data::memory("no answer", &b""[..])
}

/// A testlib checker's points, unless it accepted some test without saying what that is worth.
fn sum_of_points(results: &[TestReport]) -> Option<Score> {
    let judgements = || results.iter().map(|result| &result.judgement);
    judgements().find_map(|judgement| judgement.score)?;
    let points =
        judgements().map(|judgement| judgement.score.or((!judgement.is_accepted()).then_some(0.0)));
    Some(Score { points: points.sum::<Option<f64>>()?, maximum: None, groups: Vec::new() })
}
