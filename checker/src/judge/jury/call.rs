//! Calling a validator or a checker on one test.

use std::ffi::OsString;

use scramble_runner::{Ending, Input, Job, Run};

use super::ruling::{ANSWER, INPUT, NextPass, OUTPUT, Ruling, one_line, with_words};
use super::{BuiltProgram, kattis, testlib};
use crate::fault::{Fault, JuryFault};
use crate::problem::{Protocol, Setup};

/// An output that no checker should accept.
pub(crate) const NONSENSE: &[u8] = b"-987654321987654321\n";

/// What runtimes say of a program that would fail on any input.
const MISSING_DEPENDENCY_ERRORS: [&str; 5] = [
    "ModuleNotFoundError:",
    "ImportError:",
    "FileNotFoundError:",
    "Cannot find module",
    "NoClassDefFoundError",
];

/// What a jury program is told about a test.
#[derive(Clone, Copy)]
pub(in crate::judge) struct Call<'a> {
    pub input: Input<'a>,
    pub answer: Input<'a>,
    pub setup: &'a Setup,
    /// What the pass before has left.
    pub earlier: Option<&'a NextPass>,
}

impl BuiltProgram<'_> {
    fn job<'a>(&'a self, stdin: Input<'a>, setup: &'a Setup) -> Job<'a> {
        let mut job = Job::new(&self.program, stdin, self.jury.building.jury_limits());
        setup.add_files(&mut job);
        job
    }

    /// Why this validator refuses a text, if it does. For an answer, `input` is what it answers.
    pub(in crate::judge) fn objection(
        &self,
        text: Input,
        input: Option<Input>,
        setup: &Setup,
    ) -> Result<Option<String>, Fault> {
        let mut job = self.job(text, setup);
        if let Some(input) = input {
            job.files.push((INPUT.into(), input));
            job.arguments.extend(
                [INPUT]
                    .into_iter()
                    .chain(setup.checker_arguments.iter().map(String::as_str))
                    .map(OsString::from),
            );
        } else {
            let own = setup.validator_arguments.of(&self.source.path).iter();
            job.arguments.extend(own.chain(&setup.solution_arguments).map(OsString::from));
        }
        let run = self.jury.pool.run(&job)?;
        // A failed assertion is how many validators refuse.
        let status = match run.ending {
            Ending::Signalled(_) => None,
            _ => Some(self.status(&run)?),
        };
        let is_valid = match self.source.protocol {
            Some(Protocol::Kattis) => status == Some(kattis::ACCEPTED),
            Some(_) => status == Some(0),
            // Neither protocol refuses with 42, so there is no need to ask which is meant.
            None => matches!(status, Some(0 | kattis::ACCEPTED)),
        };
        if !is_valid && MISSING_DEPENDENCY_ERRORS.iter().any(|sign| run.stderr.contains(sign)) {
            let cause = "it lacks a file or module; make it a folder that holds all it needs";
            return Err(self.fault(with_words(cause.to_owned(), &run.stderr)).into());
        }
        Ok((!is_valid).then(|| refusal(&run)))
    }

    /// This checker's ruling on an output.
    pub(in crate::judge) fn check(&self, call: Call, output: Input) -> Result<Ruling, Fault> {
        let run = self.run_checker(call, output)?;
        let ruling = self.ruling(&run)?;
        if ruling.is_accepted && ruling.points.is_none() && !self.source.speaks_kattis() {
            self.refuse_other_protocol(call, &run)?;
        }
        Ok(ruling)
    }

    /// Many judges' checkers print the verdict and always exit with 0, which here would accept anything.
    fn refuse_other_protocol(&self, call: Call, run: &Run) -> Result<(), Fault> {
        let printed = String::from_utf8_lossy(&run.stdout);
        let mut prints_verdict = [&run.stderr, &*printed].into_iter().any(testlib::says_wrong);
        if !prints_verdict && !testlib::says_ok(&printed) {
            if self.jury.accepts_nonsense.get().is_none() {
                let run = self.run_checker(call, Input::Bytes(NONSENSE))?;
                self.jury
                    .accepts_nonsense
                    .get_or_init(|| self.ruling(&run).ok().map(|ruling| ruling.is_accepted));
            }
            let accepts = self.jury.accepts_nonsense.get().copied().flatten();
            prints_verdict = accepts.unwrap_or_else(|| testlib::may_say_wrong(&printed));
        }
        if !prints_verdict {
            return Ok(());
        }
        let cause = "it seems to print its verdict and exit with 0 either way, where testlib's protocol has it exit with 1 for a wrong answer";
        Err(self.fault(with_words(cause.to_owned(), &(printed.into_owned() + &run.stderr))).into())
    }

    fn run_checker(&self, call: Call, output: Input) -> Result<Run, Fault> {
        let mut job = self.judging_job(call);
        if self.source.speaks_kattis() {
            job.stdin = output;
        } else {
            job.files.push((OUTPUT.into(), output));
        }
        self.jury.pool.run(&job)
    }

    /// The job of a checker or an interactor, less the output.
    pub(super) fn judging_job<'a>(&'a self, call: Call<'a>) -> Job<'a> {
        let mut job = self.job(Input::Bytes(b""), call.setup);
        job.files.extend([(INPUT.into(), call.input), (ANSWER.into(), call.answer)]);
        if self.source.speaks_kattis() {
            kattis::prepare(&mut job, &call.setup.checker_arguments);
            job.files.extend(
                call.earlier
                    .iter()
                    .flat_map(|pass| &pass.files)
                    .map(|(name, content)| (name.clone(), Input::Bytes(content))),
            );
        } else {
            job.arguments = [INPUT, OUTPUT, ANSWER].map(OsString::from).into();
        }
        job
    }

    pub(super) fn ruling(&self, run: &Run) -> Result<Ruling, JuryFault> {
        let status = self.status(run)?;
        let printed = String::from_utf8_lossy(&run.stdout);
        let ruling = match self.source.protocol {
            Some(Protocol::Kattis) => kattis::ruling(status, run),
            Some(Protocol::TestlibShares) => {
                testlib::ruling_in_shares(status, &run.stderr, &printed)
            }
            Some(Protocol::Dmoj) if status > 1 => Err(with_words(
                format!("it exited with code {status}, where only 0 and 1 are verdicts"),
                &run.stderr,
            )),
            Some(Protocol::Testlib | Protocol::Dmoj) | None => {
                testlib::ruling(status, &run.stderr, &printed)
            }
        };
        ruling.map_err(|cause| self.fault(cause))
    }
}

fn refusal(run: &Run) -> String {
    let said = [&run.stderr, &*String::from_utf8_lossy(&run.stdout)].map(one_line);
    match said.into_iter().find(|said| !said.is_empty()) {
        Some(said) => said.strip_prefix("FAIL ").unwrap_or(&said).to_owned(),
        None => match run.failure() {
            Some((_, ending)) => format!("the validator gave no reason ({ending})"),
            None => "the validator exited with code 0, where only 42 means valid".to_owned(),
        },
    }
}
