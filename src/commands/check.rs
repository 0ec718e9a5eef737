//! `scramble check`

use std::ffi::OsString;
use std::path::PathBuf;

use clap::Args;
use scramble_checker::fault::Fault;
use scramble_checker::judge::{Judge, Submission};
use scramble_checker::problem::Flags;
use scramble_checker::report::Report;
use scramble_checker::view::terminal;
use scramble_checker::{check, formats};
use scramble_runner::Source;

use crate::exit::Exit;
use crate::live::Live;
use crate::options::{
    JudgingOptions, LimitOptions, ProblemOptions, ReportOptions, RunOptions, SubmissionOptions,
};
use crate::repeat::TypedFlags;

const EXAMPLES: &str = "\
Examples:
  scramble check knights sol.cpp
  scramble check knights handins/* --html class.html
  scramble check dice --cases tests/ -- python3 sol.py
  scramble check tests/ sol.cpp --time-limit 1s";

/// Run submissions on a problem's tests, and explain what they get wrong
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Check {
    /// A built-in, a puzzle definition (.toml), or a folder or zip
    problem: PathBuf,
    /// Executables, source files, or folders that are one program each
    #[arg(value_name = "SUBMISSION", required_unless_present = "command")]
    submissions: Vec<PathBuf>,
    /// A command to run as a submission
    #[arg(last = true)]
    command: Vec<OsString>,
    /// A folder of tests or one input file, instead of the problem's own; may be repeated
    #[arg(long, value_name = "PATH")]
    cases: Vec<PathBuf>,
    /// Run only this test or group; may be repeated
    #[arg(long, value_name = "TEST")]
    only: Vec<String>,
    /// Stop each submission at its first failure
    #[arg(long)]
    fail_fast: bool,
    /// Write each failure's input, both outputs and standard error into this folder
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// Feed test files only as they are, however they were saved
    #[arg(long)]
    raw_input: bool,
    #[command(flatten)]
    opening: ProblemOptions,
    #[command(flatten)]
    judging: JudgingOptions,
    #[command(flatten)]
    reports: ReportOptions,
    #[command(flatten)]
    limits: LimitOptions,
    #[command(flatten)]
    submitting: SubmissionOptions,
    #[command(flatten)]
    running: RunOptions,
}

impl Check {
    pub fn run(self, flags: &TypedFlags) -> Result<Exit, Fault> {
        let pool = self.running.pool()?;
        let (limits, file_io, warnings) =
            (self.limits.given(), self.submitting.file_io.clone(), &pool.warnings);
        let problem = self.opening.open(
            &self.problem,
            Flags { limits, file_io, raw_input: self.raw_input, ..self.judging.flags() },
            &pool,
        )?;
        self.judging.warn_of_unused_validator(warnings);
        let reports = self.reports.open()?;
        let tests = problem.tests_or(formats::tests_at(&self.cases, warnings)?, warnings)?;
        let (judge, submissions) = (Judge::new(&problem, &pool), self.submissions());
        let check =
            check::Check::new(&judge, tests, &self.only, self.fail_fast, self.save.clone())?;
        let is_listed = submissions.len() == 1 && !self.reports.json;
        let live = Live::new(&check, &problem.name, submissions.len(), is_listed);
        let mut report =
            check.run(&submissions, self.submitting.build(), &|event| live.show(event))?;
        drop(live);

        self.add_repeat_commands(&mut report, &submissions, flags);
        reports.write(&report, || match &report.submissions[..] {
            [only] => terminal::submission_outcome(&report, only),
            _ => terminal::grid(&report),
        })?;
        Ok(report.submissions.iter().map(Exit::of_submission).max().unwrap_or(Exit::Success))
    }

    fn submissions(&self) -> Vec<Submission> {
        let command = (!self.command.is_empty()).then(|| Source::Command(self.command.clone()));
        self.submissions
            .iter()
            .cloned()
            .map(Source::Path)
            .chain(command)
            .map(Submission::new)
            .collect()
    }

    fn add_repeat_commands(
        &self,
        report: &mut Report,
        submissions: &[Submission],
        flags: &TypedFlags,
    ) {
        let dropped =
            ["--only", "--fail-fast", "--save", "--jobs", "--json", "--csv", "--junit", "--html"];
        for (judged, submission) in report.submissions.iter_mut().zip(submissions) {
            judged.again = judged.decisive_failure().map(|test| {
                let flags = flags.without(&dropped).with("--only", &test.name);
                flags.command("check", Some(&self.problem), &submission.source)
            });
        }
    }
}
