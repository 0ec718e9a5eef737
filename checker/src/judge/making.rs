//! Making a test's files: its input by a generator or an input format, and its answer by the reference.

use std::ffi::OsString;
use std::path::PathBuf;

use scramble_generator::input_format::{Gap, InputFormat, Made, Plan, Reach, tidied};
use scramble_generator::random::Random;
use scramble_runner::{Input, Job, Run};

use super::{Judge, with_excerpt};
use crate::fault::{Fault, JuryPart};
use crate::files::data::{self, Data};
use crate::problem::{GeneratorCall, GivenFormat, Setup, Test};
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

    /// Spaces at the ends of lines, as generators print them, are no reason to refuse an input of the format.
    pub(crate) fn tidied_if_needed(&self, text: Vec<u8>) -> Vec<u8> {
        match &self.problem.input_format {
            Some(given) if given.format.validate(&text).is_err() => tidied(&text),
            _ => text,
        }
    }

    /// An input of the format that the other validators accept too. Each further try has another
    /// seed, and later ones a smaller size. The inner error is the last objection.
    pub(crate) fn generate_legal(
        &self,
        given: &GivenFormat,
        plan: Plan,
        setup: &Setup,
        tries: u64,
    ) -> Result<Result<Made, String>, Fault> {
        let mut last = String::new();
        for attempt in 0..tries {
            let smaller = plan.size.min(given.of(setup).largest_size()) >> (attempt / 10).min(63);
            let size = if attempt < 10 { plan.size } else { smaller.max(2 + attempt % 5) };
            let seed = if attempt == 0 {
                plan.seed
            } else {
                Random::stream(plan.seed, attempt).next_u64()
            };
            let shape = plan.shape.filter(|_| attempt < 3);
            let made = given.generate(
                Plan {
                    seed,
                    size,
                    shape,
                    is_full: plan.is_full && attempt < 5,
                    pin: plan.pin.filter(|_| attempt < 3),
                    ..plan
                },
                setup,
            )?;
            match self.objection_beyond_format(Input::Bytes(&made.text), setup)? {
                None => {
                    return Ok(Ok(Made {
                        is_as_planned: made.is_as_planned
                            && attempt < 5
                            && (attempt < 3 || plan.shape.is_none() && plan.pin.is_none()),
                        ..made
                    }));
                }
                Some(reason) => last = reason,
            }
        }
        Ok(Err(last))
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
