//! Calling a validator or a checker on one test.

use std::ffi::OsString;
use std::path::PathBuf;

use super::{JuryProgram, Protocol, kattis, one_line, testlib, with_words};
use crate::fault::{Fault, JuryFault};
use crate::workshop::Station;
use scramble_runner::{Ending, Input, Job, Program, Run};

// What a test's files are called in a jury program's working folder.
pub(super) const INPUT: &str = "judge.in";
pub(super) const ANSWER: &str = "judge.ans";
pub(super) const OUTPUT: &str = "team.out";

/// What runtimes say of a program that would fail on any input.
const LACKS: [&str; 5] = [
    "ModuleNotFoundError:",
    "ImportError:",
    "FileNotFoundError:",
    "Cannot find module",
    "NoClassDefFoundError",
];

/// What a jury program is told about a test.
#[derive(Clone, Copy)]
pub(in crate::outside) struct Call<'a> {
    pub input: Input<'a>,
    pub answer: Input<'a>,
    pub arguments: &'a [String],
    /// More files for its working folder, by name there and by path.
    pub files: &'a [(PathBuf, PathBuf)],
}

/// What a checker or an interactor decided.
#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::outside) struct Ruling {
    pub is_accepted: bool,
    pub said: String,
    pub points: Option<Points>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::outside) enum Points {
    Absolute(f64),
    /// Of the test's maximum.
    Share(f64),
}

impl<'a> Call<'a> {
    fn job(&self, program: &'a Program, jury: &JuryProgram, stdin: Input<'a>) -> Job<'a> {
        let mut job = Job::new(program, stdin, jury.limits);
        let files = self.files.iter();
        job.files.extend(files.map(|(name, path)| (name.clone(), Input::File(path))));
        job
    }
}

impl JuryProgram {
    /// Why this validator refuses the input, if it does.
    pub(in crate::outside) fn objection(
        &self,
        call: Call,
        station: &mut Station,
    ) -> Result<Option<String>, Fault> {
        let program = self.built(station)?;
        let mut job = call.job(&program, self, call.input);
        job.arguments.extend(call.arguments.iter().map(OsString::from));
        let run = station.worker()?.run(&job)?;
        // A failed assertion is how many validators refuse.
        let status = match run.ending {
            Ending::Signalled(_) => None,
            _ => Some(self.status(&run)?),
        };
        let is_valid = match self.protocol {
            Some(Protocol::Kattis) => status == Some(kattis::ACCEPTED),
            Some(Protocol::Testlib) => status == Some(0),
            // Neither protocol refuses with 42, so there is no need to ask which is meant.
            None => matches!(status, Some(0 | kattis::ACCEPTED)),
        };
        if !is_valid && LACKS.iter().any(|sign| run.stderr.contains(sign)) {
            let cause = "it lacks a file or module; make it a folder that holds all it needs";
            return Err(self.fault(with_words(cause.to_owned(), &run.stderr)).into());
        }
        Ok((!is_valid).then(|| refusal(&run)))
    }

    /// This checker's ruling on an output.
    pub(in crate::outside) fn check(
        &self,
        call: Call,
        output: Input,
        station: &mut Station,
    ) -> Result<Ruling, Fault> {
        let run = self.run_checker(call, output, station)?;
        let ruling = self.ruling(&run)?;
        if ruling.is_accepted && ruling.points.is_none() && !self.speaks_kattis() {
            self.refuse_other_protocol(call, &run, station)?;
        }
        Ok(ruling)
    }

    /// Many judges' checkers print the verdict and always exit with 0, which here would accept anything.
    fn refuse_other_protocol(
        &self,
        call: Call,
        run: &Run,
        station: &mut Station,
    ) -> Result<(), Fault> {
        let printed = String::from_utf8_lossy(&run.stdout);
        let mut speaks_another = [&run.stderr, &*printed].into_iter().any(testlib::says_wrong);
        if !speaks_another && !testlib::says_ok(&printed) {
            if self.accepts_nonsense.get().is_none() {
                let run =
                    self.run_checker(call, Input::Bytes(b"-987654321987654321\n"), station)?;
                self.accepts_nonsense
                    .get_or_init(|| self.ruling(&run).ok().map(|ruling| ruling.is_accepted));
            }
            let accepts = self.accepts_nonsense.get().copied().flatten();
            speaks_another = accepts.unwrap_or_else(|| testlib::may_say_wrong(&printed));
        }
        if !speaks_another {
            return Ok(());
        }
        let cause = "it seems to print its verdict and exit with 0 either way, where testlib's protocol has it exit with 1 for a wrong answer";
        Err(self.fault(with_words(cause.to_owned(), &(printed.into_owned() + &run.stderr))).into())
    }

    fn run_checker(&self, call: Call, output: Input, station: &mut Station) -> Result<Run, Fault> {
        let program = self.built(station)?;
        let mut job = self.judging_job(&program, call);
        if self.speaks_kattis() {
            job.stdin = output;
        } else {
            job.files.push((OUTPUT.into(), output));
        }
        Ok(station.worker()?.run(&job)?)
    }

    /// The job of a checker or an interactor, less the output.
    pub(super) fn judging_job<'a>(&self, program: &'a Program, call: Call<'a>) -> Job<'a> {
        let mut job = call.job(program, self, Input::Bytes(b""));
        job.files.extend([(INPUT.into(), call.input), (ANSWER.into(), call.answer)]);
        if self.speaks_kattis() {
            kattis::prepare(&mut job, call.arguments);
        } else {
            job.arguments = [INPUT, OUTPUT, ANSWER].map(OsString::from).into();
        }
        job
    }

    pub(super) fn ruling(&self, run: &Run) -> Result<Ruling, JuryFault> {
        let status = self.status(run)?;
        let ruling = if self.speaks_kattis() {
            kattis::ruling(status, run)
        } else {
            testlib::ruling(status, &run.stderr, &String::from_utf8_lossy(&run.stdout))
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
