//! One test, ready for programs to be tried on it.

use super::{Attempt, Entry, Judgement};
use crate::compare::Sheet;
use crate::data;
use crate::fault::{Fault, JuryPart};
use crate::report::{Block, Detail};
use crate::wording::exception_in;
use crate::workshop::Station;
use scramble_runner::Verdict;
use scramble_runner::{Ending, Input, Job};

pub trait Trial: Send + Sync {
    /// The bytes that a program is given.
    fn input(&self) -> Input<'_>;

    /// The expected output, or one of the right ones.
    fn answer(&self) -> Option<Input<'_>>;

    /// The solved cases, where the problem is a puzzle.
    fn sheet(&self) -> Option<&Sheet<'_>> {
        None
    }

    fn judge(&self, output: Input, station: &mut Station) -> Result<Judgement, Fault>;

    /// Runs a program and judges it. An interactive problem has its own way.
    fn attempt(&self, entry: &Entry, station: &mut Station) -> Result<Attempt, Fault> {
        self.attempt_job(entry.job(self.input()), entry, station)
    }

    /// Like `attempt`, with a job from [`Entry::job`] to which the test has added arguments or files.
    fn attempt_job(
        &self,
        job: Job,
        entry: &Entry,
        station: &mut Station,
    ) -> Result<Attempt, Fault> {
        let mut run = station.worker()?.run(&job)?;
        entry.take_output_file(&mut run);
        let limit = run.limits.output;
        if run.ending == Ending::OutputLimit && self.answer().map_or(0, data::size) > limit.bytes()
        {
            let cause = format!(
                "it is itself over the output limit of {limit}; raise that with --output-limit"
            );
            return Err(JuryPart::Answer.fault("the answer", cause).into());
        }
        let mut judgement = match run.failure() {
            Some((verdict, reason)) => Judgement::new(verdict, reason).with_detail(self.describe()),
            None => self.judge(Input::Bytes(&run.stdout), station)?,
        };
        // An exception in a thread leaves the exit code at 0, and the output short.
        let has_lost_a_thread = run.stderr.contains("Exception in thread ");
        if judgement.verdict == Verdict::WrongAnswer && has_lost_a_thread && run.lacked_memory {
            judgement = Judgement::new(Verdict::MemoryLimitExceeded, run.memory_reason())
                .with_detail(self.describe());
        } else if matches!(judgement.verdict, Verdict::RunTimeError | Verdict::WrongAnswer)
            && let Some(exception) = exception_in(&run.stderr)
        {
            judgement.message += &format!(" ({exception})");
        }
        Ok(Attempt { run, judgement })
    }

    /// Shows the input, for a failure that no comparison explains.
    fn describe(&self) -> Detail {
        Detail {
            blocks: Block::head("input", self.input()).into_iter().collect(),
            ..Detail::default()
        }
    }
}
