//! Making a test's files: its input by a generator's call, and its answer by the reference.

use std::ffi::OsString;
use std::path::PathBuf;

use scramble_generator::input_format::{Gap, InputFormat, Reach};
use scramble_runner::{Input, Job, Run};

use super::{Judge, with_excerpt};
use crate::fault::{Fault, JuryPart};
use crate::files::data::{self, Data};
use crate::problem::{GeneratorCall, Test};
use crate::report::Block;

impl Judge<'_> {
    /// What a generator prints.
    pub(crate) fn call_generator(&self, call: &GeneratorCall) -> Result<Vec<u8>, Fault> {
        Ok(self.run_generator(call, Vec::new())?.stdout)
    }

    /// A run that ended well, with those of the `wanted` files that it wrote.
    pub(super) fn run_generator(
        &self,
        call: &GeneratorCall,
        wanted: Vec<PathBuf>,
    ) -> Result<Run, Fault> {
        let program = self.jury.built(&call.program)?.program;
        let program =
            if call.keeps_stderr { program.with_stderr_in_a_file().into() } else { program };
        let mut job = Job::new(
            &program,
            call.stdin.as_deref().map_or(Input::Bytes(b""), Input::File),
            self.problem.building.jury_limits(),
        );
        (job.limits.output, job.collect) = (data::LARGEST_FILE, wanted);
        job.arguments.extend(call.arguments.iter().map(OsString::from));
        let run = self.pool.run(&job)?;
        let Some((_, reason)) = run.failure() else { return Ok(run) };
        let fault =
            JuryPart::Program.fault(&call.name, format_args!("the generator failed: {reason}"));
        let said = run.file("stderr").map_or(run.stderr.as_str().into(), String::from_utf8_lossy);
        Err(with_excerpt(fault, Block::ends("standard error", &said)).into())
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
