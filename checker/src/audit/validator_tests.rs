//! The files that a package gives to test its own validators.

use super::{Auditor, section};
use crate::fault::Fault;
use crate::problem::{ValidatorTest, ValidatorTestKind};
use crate::report::{Finding, Section, Severity};
use crate::wording::counted;

impl Auditor<'_> {
    pub(super) fn validator_tests(&self) -> Result<Option<Section>, Fault> {
        let tests = &self.judge.problem.validator_tests;
        if tests.is_empty() {
            return Ok(None);
        }
        let found = self.each("testing the validators", tests, |test| self.validator_test(test))?;
        let all = counted(tests.len(), "file is", "files are");
        let section = section("Validator self-tests", found.into_iter().flatten());
        Ok(Some(section.or_fine(format!("{all} refused or accepted as the package says"))))
    }

    fn validator_test(&self, given: &ValidatorTest) -> Result<Option<Finding>, Fault> {
        let (problem, test) = (self.judge.problem, &given.test);
        let found = |severity: Severity, cause: &str| {
            Ok(Some(severity.finding(format!("{}: {cause}", test.name))))
        };
        let error = |cause: &str| found(Severity::Error, cause);
        let objection = if given.needs_legal_input {
            self.judge.objection(test.input.as_input(), &test.setup)?
        } else {
            None
        };
        let output = match (given.kind, objection, &given.output) {
            (ValidatorTestKind::InvalidInput, Some(_), _) => return Ok(None),
            (ValidatorTestKind::InvalidInput, None, _)
                if self.judge.unsupported_validators().is_empty() =>
            {
                return error("no validator refuses this invalid input");
            }
            (ValidatorTestKind::InvalidInput, None, _) => {
                return found(
                    Severity::Warning,
                    "only a validator that is not run could refuse it",
                );
            }
            (_, Some(reason), _) => return error(&format!("its input is refused: {reason}")),
            (ValidatorTestKind::ValidInput, ..) => return Ok(None),
            (ValidatorTestKind::InvalidAnswer, ..) => {
                let is_refused = self.judge.objection_to_answer(test)?.is_some()
                    || !problem.is_interactive_or_multi_pass()
                        && self
                            .judge
                            .prepare(test)
                            .and_then(|test| test.judge_output(test.answer()))
                            .map_or(true, |judgement| !judgement.is_accepted());
                return if is_refused {
                    Ok(None)
                } else {
                    error("no validator refuses this invalid answer")
                };
            }
            (_, None, None) => return error("it has no .out file"),
            _ if problem.is_interactive_or_multi_pass() => {
                return found(Severity::Warning, "an output cannot be tried on an interactor");
            }
            (_, None, Some(output)) => output,
        };
        let judgement = self.judge.prepare(test)?.judge_output(output.as_input())?;
        match (given.kind, judgement.is_accepted()) {
            (ValidatorTestKind::InvalidOutput, true) => error("this invalid output is accepted"),
            (ValidatorTestKind::ValidOutput, false) => {
                error(&format!("this valid output is rejected: {}", judgement.message))
            }
            _ => Ok(None),
        }
    }
}
