//! Are the inputs legal and undamaged?

use super::{Auditor, section};
use crate::fault::{Fault, JuryPart};
use crate::files::damage;
use crate::problem::{Test, Validator};
use crate::report::{Finding, Section, Severity};
use crate::wording::counted;

impl Auditor<'_> {
    /// With the tests to which there is no objection.
    pub(super) fn inputs(&self) -> Result<(Section, Vec<&Test>), Fault> {
        let found = self.each("validating the inputs", self.tests, |test| self.input(test))?;
        let sound = self.sound_tests(&found);
        let mut section = section("Inputs", found.into_iter().flatten());
        let mut gaps = self.judge.unsupported_validators();
        match (&self.judge.problem.validators[..], self.judge.validators()) {
            (_, 0) => gaps = vec![format!("not validated: {}", self.judge.lack_of_validator())],
            ([Validator::Reader { .. }], _) => section = section.or_fine("all are legal"),
            (_, count) => {
                section = section
                    .or_fine(format!("all pass {}", counted(count, "validator", "validators")))
            }
        }
        section.findings.extend(gaps.into_iter().map(|gap| Severity::Warning.finding(gap)));
        Ok((section, sound))
    }

    fn input(&self, test: &Test) -> Result<Option<Finding>, Fault> {
        let problem = self.judge.problem;
        let file = problem.show(&test.input);
        let sign =
            damage::first_sign(&test.input).map_err(|error| JuryPart::Input.fault(&file, error))?;
        let Some(reason) = self.judge.objection(test.input.as_input(), &test.setup)? else {
            return Ok(sign.map(|sign| Severity::Warning.finding(format!("{file}: {sign}"))));
        };
        let remark = match &problem.validators[..] {
            [Validator::Reader { puzzle, .. }] => {
                match scramble_solver::parse(&**puzzle, &test.input.read().unwrap_or_default()) {
                    Err(_) => "; it could not be analysed".to_owned(),
                    Ok(parsed) if parsed.breaches.is_empty() => {
                        " (`validate --fix` mends this)".to_owned()
                    }
                    Ok(_) => String::new(),
                }
            }
            _ => sign.map(|sign| format!(" ({sign})")).unwrap_or_default(),
        };
        Ok(Some(Severity::Error.finding(format!("{file}: {reason}{remark}"))))
    }
}
