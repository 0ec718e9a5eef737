//! Running a problem's validators on inputs and answers.

use scramble_runner::Input;
use scramble_solver::validate;

use super::{Judge, checktestdata};
use crate::fault::{Fault, JuryPart};
use crate::files::data;
use crate::problem::{JuryProgram, Setup, Test, Validator};

impl Judge<'_> {
    /// How many validators can be run.
    pub(crate) fn validators(&self) -> usize {
        let runnable = self
            .problem
            .validators
            .iter()
            .filter(|validator| !matches!(validator, Validator::Unsupported(_)));
        runnable.count() + usize::from(self.problem.input_format.is_some())
    }

    /// For each validator that cannot be run, a clause that says so.
    pub(crate) fn unsupported_validators(&self) -> Vec<String> {
        let names = self.problem.validators.iter().filter_map(|validator| match validator {
            Validator::Unsupported(program) => Some(&program.name),
            _ => None,
        });
        names.map(|name| format!("{name}: it is not run, since VIVA is not supported")).collect()
    }

    pub(crate) fn lack_of_validator(&self) -> String {
        match self.unsupported_validators().first() {
            Some(unsupported) => format!("{unsupported}; name another validator with --validator"),
            None => {
                "it has no input validator; give --input-format, or name a program with --validator"
                    .to_owned()
            }
        }
    }

    /// Why some validator refuses an input. Without a validator, every input is legal.
    pub(crate) fn objection(&self, input: Input, setup: &Setup) -> Result<Option<String>, Fault> {
        if let Some(given) = &self.problem.input_format {
            let bytes = data::read(input).map_err(|error| JuryPart::Input.fault(input, error))?;
            if let Err(illegal) = given.of(setup).validate(&bytes) {
                return Ok(Some(illegal.to_string()));
            }
        }
        self.objection_beyond_format(input, setup)
    }

    pub(crate) fn objection_beyond_format(
        &self,
        input: Input,
        setup: &Setup,
    ) -> Result<Option<String>, Fault> {
        self.first_objection(&self.problem.validators, input, None, setup)
    }

    pub(crate) fn objection_to_answer(&self, test: &Test) -> Result<Option<String>, Fault> {
        let Some(answer) = &test.answer else { return Ok(None) };
        self.first_objection(
            &self.problem.answer_validators,
            answer.as_input(),
            Some(test.input.as_input()),
            &test.setup,
        )
    }

    fn first_objection(
        &self,
        validators: &[Validator],
        text: Input,
        input: Option<Input>,
        setup: &Setup,
    ) -> Result<Option<String>, Fault> {
        let bytes = || data::read(text).map_err(|error| JuryPart::Input.fault(text, error));
        let named = |program: &JuryProgram, reason: String| match validators.len()
            + usize::from(self.problem.input_format.is_some())
        {
            1 => reason,
            _ => format!("{}: {reason}", program.path.file_name().unwrap_or_default().display()),
        };
        for validator in validators {
            let objection = match validator {
                Validator::Unsupported(_) => None,
                Validator::Reader { puzzle, .. } => {
                    validate(&**puzzle, &bytes()?).err().map(|error| error.to_string())
                }
                Validator::Checktestdata(script) => checktestdata::objection(
                    script,
                    &bytes()?,
                    self.problem.building.jury_limits().time,
                )?
                .map(|reason| named(script, reason)),
                Validator::Program(program) => self
                    .jury
                    .built(program)?
                    .objection(text, input, setup)?
                    .map(|reason| named(program, reason)),
            };
            if objection.is_some() {
                return Ok(objection);
            }
        }
        Ok(None)
    }
}
