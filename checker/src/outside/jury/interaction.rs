//! Running a solution against an interactor, and deciding whose verdict counts.

use super::call::OUTPUT;
use super::{Call, JuryProgram, Ruling, testlib, with_words};
use crate::fault::{Fault, JuryFault};
use crate::workshop::Station;
use scramble_runner::{Ending, Input, Job, Run};

pub(in crate::outside) struct Exchange {
    pub solution: Run,
    /// `None` where the solution's own failure is the verdict.
    pub ruling: Result<Option<Ruling>, JuryFault>,
    pub transcript: String,
    /// What a testlib interactor leaves for a checker.
    pub written: Vec<u8>,
}

impl JuryProgram {
    /// A reference's run, with what this interactor wrote of it in place of its output.
    pub(in crate::outside) fn result_of(
        &self,
        reference: &Job,
        station: &mut Station,
    ) -> Result<Run, Fault> {
        let nothing = Input::Bytes(b"");
        let call = Call { input: reference.stdin, answer: nothing, arguments: &[], files: &[] };
        let exchange =
            self.interact(&Job { stdin: nothing, ..reference.clone() }, call, station)?;
        match exchange.ruling? {
            Some(Ruling { is_accepted: false, said, .. }) => {
                Err(self.fault(with_words("it rejects the reference".to_owned(), &said)).into())
            }
            _ => Ok(Run { stdout: exchange.written, ..exchange.solution }),
        }
    }

    pub(in crate::outside) fn interact(
        &self,
        solution: &Job,
        call: Call,
        station: &mut Station,
    ) -> Result<Exchange, Fault> {
        let program = self.built(station)?;
        let mut job = self.judging_job(&program, call);
        job.limits.time = job.limits.time.saturating_add(solution.limits.time);
        job.collect.push(OUTPUT.into());
        let ended = station.worker()?.interact(solution, &job)?;
        // A solution that is told it is wrong may well crash or hang, and is still only wrong.
        let gave_up_first = !ended.interactor_saw_end;
        let has_failed = ended.solution.failure().is_some();
        let ruling = match self.ruling(&ended.interactor) {
            Ok(_) if ended.interactor_stalled => {
                Err(self.fault("it slept while the solution ran out of time waiting for it"))
            }
            // It has spent its time on reading the flood.
            Err(_)
                if [ended.solution.ending, ended.interactor.ending]
                    == [Ending::OutputLimit, Ending::CpuLimit] =>
            {
                Ok(Ruling { is_accepted: true, ..Ruling::default() })
            }
            Ok(Ruling { is_accepted: true, said, .. })
                if !self.speaks_kattis() && testlib::says_wrong(&said) =>
            {
                let cause = "it exits with 0, where testlib's protocol has it exit with 1 for a wrong answer";
                Err(self.fault(with_words(cause.to_owned(), &said)))
            }
            ruling => ruling,
        };
        let ruling = ruling.map(|ruling| {
            (!has_failed || (gave_up_first && !ruling.is_accepted)).then_some(ruling)
        });
        Ok(Exchange {
            ruling,
            written: ended.interactor.file(OUTPUT).unwrap_or_default().to_vec(),
            solution: ended.solution,
            transcript: ended.transcript,
        })
    }
}
