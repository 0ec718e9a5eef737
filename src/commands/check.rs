//! `scramble check`

use std::ffi::OsString;
use std::path::PathBuf;

use clap::Args;
use scramble_checker::check;
use scramble_checker::fault::Fault;
use scramble_checker::report::Report;
use scramble_checker::submission::Submission;
use scramble_checker::view::terminal;
use scramble_runner::Source;

use crate::exit::Exit;
use crate::live::Live;
use crate::options::{LimitOptions, RunOptions, SubmissionOptions};
use crate::problem::{self, ProblemOptions};
use crate::repeat::Flags;
use crate::reports::ReportOptions;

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
    reports: ReportOptions,
    #[command(flatten)]
    limits: LimitOptions,
    #[command(flatten)]
    submitting: SubmissionOptions,
    #[command(flatten)]
    running: RunOptions,
}

impl Check {
    pub fn run(mut self, flags: &Flags) -> Result<Exit, Fault> {
        self.opening.raw_input = self.raw_input;
        let warnings = problem::warnings();
        let problem = self.opening.open(&self.problem, &warnings)?;
        self.opening.outside.warn_of_idle_validator(&warnings);
        let reports = self.reports.open()?;
        let tests = problem.tests(&self.cases)?;
        let workshop = self.running.workshop(&warnings)?;
        if !self.only.is_empty() {
            check::hide_answers(&tests, &workshop)?;
        }
        let tests = check::choose(tests, &self.only)?;
        let terms = self.submitting.terms(self.limits.resolve(&*problem, &workshop)?);
        let submissions = self.submissions();
        let check = check::Check {
            problem: &*problem,
            tests: &tests,
            terms: &terms,
            fail_fast: self.fail_fast && !problem.forgives_failures(),
            save: self.save.clone(),
        };
        let is_listed = submissions.len() == 1 && !self.reports.json;
        let live = Live::new(&check, submissions.len(), is_listed);
        let mut report = check.run(&submissions, &workshop, &|event| live.show(event))?;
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

    fn add_repeat_commands(&self, report: &mut Report, submissions: &[Submission], flags: &Flags) {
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
