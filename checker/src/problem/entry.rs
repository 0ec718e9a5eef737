//! A built submission, and how it is tried on a test.

use super::{Attempt, FileIo, Trial};
use crate::fault::Fault;
use crate::workshop::Station;
use scramble_runner::Limits;
use scramble_runner::Verdict;
use scramble_runner::{Input, Job, Program, Run};

/// A built submission and the terms on which it runs.
#[derive(Clone, Copy, Debug)]
pub struct Entry<'a> {
    pub program: &'a Program,
    pub limits: Limits,
    pub file_io: Option<&'a FileIo>,
}

impl<'a> Entry<'a> {
    pub fn job(&self, input: Input<'a>) -> Job<'a> {
        let mut job = Job::new(self.program, input, self.limits);
        self.file_io.inspect(|files| files.offer(&mut job));
        job
    }

    pub(crate) fn take_output_file(&self, run: &mut Run) {
        self.file_io.inspect(|files| files.take_output(run));
    }

    /// Tries the program on a test. A narrow failure on time while others may have run is tried again alone.
    pub fn attempt_fairly(
        &self,
        trial: &dyn Trial,
        station: &mut Station,
    ) -> Result<Attempt, Fault> {
        let workshop = station.workshop;
        let mut attempt = workshop.beside_others(|| trial.attempt(self, station))?;
        let was_slow = attempt.judgement.verdict == Verdict::TimeLimitExceeded;
        if was_slow && workshop.jobs() > 1 && attempt.run.narrowly_failed_on_time() {
            attempt = workshop.alone(|| trial.attempt(self, station))?;
            let note = "it barely failed on time beside other runs, so it was run again alone";
            attempt.judgement.note.get_or_insert_with(|| note.to_owned());
        }
        Ok(attempt)
    }
}
