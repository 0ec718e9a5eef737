//! Making a test's files: its input by a generator's call, and its answer by the reference.

use std::ffi::OsString;

use scramble_generator::input_format::{Gap, InputFormat, Reach};
use scramble_runner::{Input, Job};

use super::{Judge, with_excerpt};
use crate::fault::{Fault, JuryPart};
use crate::files::data::{self, Data};
use crate::problem::{GeneratorCall, JuryProgram, Test};
use crate::report::Block;

impl Judge<'_> {
    /// What a generator prints.
    pub(crate) fn call_generator(&self, call: &GeneratorCall) -> Result<Vec<u8>, Fault> {
        let source = JuryProgram {
            name: self.problem.show(&Data::File(call.program.clone())),
            path: call.program.clone(),
            protocol: None,
        };
        let program = self.jury.built(&source)?.program;
        let mut job = Job::new(&program, Input::Bytes(b""), self.problem.building.jury_limits());
        job.limits.output = data::LARGEST_FILE;
        job.arguments.extend(call.arguments.iter().map(OsString::from));
        let run = self.pool.run(&job)?;
        let Some((_, reason)) = run.failure() else { return Ok(run.stdout) };
        let fault =
            JuryPart::Program.fault(&call.name, format_args!("the generator failed: {reason}"));
        Err(with_excerpt(fault, Block::ends("standard error", &run.stderr)).into())
    }

    /// The bounds and shapes of a format that these tests do not reach.
    pub(crate) fn gaps(&self, format: &InputFormat, tests: &[&Test]) -> Result<Vec<Gap>, Fault> {
        let mut reach = Reach::default();
        let each = self.pool.each(tests.len(), |index| {
            Ok(format.reach(&tests[index].input.read().unwrap_or_default()))
        })?;
        each.into_iter().for_each(|own| reach.add(own));
        Ok(format.gaps(&reach))
    }

    /// The same test with an answer, and with both files in memory as plain text.
    pub(crate) fn answered(&self, test: &Test) -> Result<Test, Fault> {
        let prepared = self.prepare(test).map_err(|fault| match fault {
            Fault::Jury(fault) if test.input.path().is_none() => with_excerpt(
                fault,
                Block::head(&format!("the input, {}", test.name), test.input.as_input()),
            )
            .into(),
            other => other,
        })?;
        let held = |file| {
            data::read(file)
                .map(|bytes| Data::memory(&test.name, bytes.into_owned()))
                .map_err(|error| Fault::unusable(&test.name, error))
        };
        Ok(Test {
            input: held(prepared.plain_input()?)?,
            answer: Some(held(prepared.plain_answer()?)?),
            ..test.clone()
        })
    }
}
