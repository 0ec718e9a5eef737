//! Running a solution against an interactor, and deciding whose verdict counts.

use scramble_runner::{Ending, Input, Job, Run};

use super::call::Call;
use super::ruling::{OUTPUT, Ruling, with_words};
use super::{BuiltProgram, testlib};
use crate::fault::{Fault, JuryFault};
use crate::problem::{Protocol, Setup};

pub(in crate::judge) struct Exchange {
    pub solution: Run,
    /// `None` where the solution's own failure is the verdict.
    pub ruling: Result<Option<Ruling>, JuryFault>,
    pub transcript: String,
    /// What a testlib interactor leaves for a checker.
    pub written: Vec<u8>,
}

impl BuiltProgram<'_> {
    /// A reference's run, with what this interactor wrote of it in place of its output.
    pub(in crate::judge) fn result_of(&self, reference: &Job, setup: &Setup) -> Result<Run, Fault> {
        let nothing = Input::Bytes(b"");
        let call = Call { input: reference.stdin, answer: nothing, setup, earlier: None };
        let exchange = self.interact(&Job { stdin: nothing, ..reference.clone() }, call)?;
        match exchange.ruling? {
            Some(Ruling { is_accepted: false, said, .. }) => {
                Err(self.fault(with_words("it rejects the reference".to_owned(), &said)).into())
            }
            _ => Ok(Run { stdout: exchange.written, ..exchange.solution }),
        }
    }

    pub(in crate::judge) fn interact(&self, solution: &Job, call: Call) -> Result<Exchange, Fault> {
        let mut job = self.judging_job(call);
        job.limits.time = job.limits.time.saturating_add(solution.limits.time);
        job.collect.push(OUTPUT.into());
        if self.source.protocol == Some(Protocol::Dmoj) {
            job.arguments.retain(|argument| argument != OUTPUT);
        }
        let ended = self.jury.pool.interact(solution, &job)?;
        // A solution that is told it is wrong may well crash or hang, and is still only wrong.
        let gave_up_first = !ended.interactor_saw_end;
        let has_failed = ended.solution.failure().is_some();
        let ruling = match self.ruling(&ended.interactor) {
            Ok(_) if ended.interactor_stalled => {
                Err(self.fault("it slept while the solution ran out of time waiting for it"))
            }
            // The interactor ran out of time reading endless output, so the solution's OLE stands.
            Err(_)
                if [ended.solution.ending, ended.interactor.ending]
                    == [Ending::OutputLimit, Ending::CpuLimit] =>
            {
                Ok(Ruling { is_accepted: true, ..Ruling::default() })
            }
            Ok(Ruling { is_accepted: true, said, .. })
                if !self.source.speaks_kattis() && testlib::says_wrong(&said) =>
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
