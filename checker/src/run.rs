//! `run`: one program on one input, with nothing to compare.

use scramble_runner::{Input, Job, Limits, Program, Streams};

use crate::fault::Fault;
use crate::files::data::Data;
use crate::judge::{Attempt, Judge, hints};
use crate::report::{Judgement, TestReport};

/// It prints straight to the harness's own streams, and without `input` reads from there too.
/// Gives what it wrote to an output file, and its result.
pub fn run(
    judge: &Judge,
    program: &Program,
    input: Option<&Data>,
    limits: Limits,
    is_sanitized: bool,
) -> Result<(Vec<u8>, TestReport), Fault> {
    let streams = if input.is_some() { Streams::Shown } else { Streams::Attached };
    let run = judge.run_with_files(Job {
        streams,
        ..Job::new(program, input.map_or(Input::Bytes(b""), Data::as_input), limits)
    })?;
    let judgement = run
        .failure()
        .map_or(Judgement::accepted(), |(verdict, reason)| Judgement::new(verdict, reason));
    // Its output went to the terminal. `is_interactive` stops the hint that it printed nothing.
    let mut attempt =
        Attempt { run: scramble_runner::Run { is_interactive: true, ..run }, judgement };
    hints::add(&mut attempt, program, judge.problem, is_sanitized);
    let report = TestReport::of("", &attempt.run, attempt.judgement);
    Ok((attempt.run.stdout, report))
}
