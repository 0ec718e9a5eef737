//! `scramble check`

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::Args;
use scramble_checker::check::{self, CheckOptions};
use scramble_checker::fault::Fault;
use scramble_checker::formats::{self, Beside};
use scramble_checker::judge::{Judge, Submission};
use scramble_checker::pool::Pool;
use scramble_checker::problem::{Flags, Place, Problem};
use scramble_checker::report::{Report, Results, Shard};
use scramble_checker::view::terminal;
use scramble_runner::Source;

use crate::console;
use crate::exit::Exit;
use crate::live::Live;
use crate::options::{
    self, ClassOptions, JudgingOptions, LimitOptions, ProblemOptions, ReportOptions, RunOptions,
    SubmissionOptions,
};
use crate::repeat::TypedFlags;
use crate::watch::watch;

const EXAMPLES: &str = "\
Examples:
  scramble check sol.cpp --watch
  scramble check knights sol.cpp
  scramble check knights handins/* --html class.html
  scramble check dice --cases tests/ -- python3 sol.py
  scramble check tests/ sol.cpp --time-limit 1s";

/// Run submissions on a problem's tests, and explain what they get wrong
#[derive(Args)]
#[command(after_help = EXAMPLES, override_usage = "scramble check [OPTIONS] [PROBLEM] <SUBMISSION... | -- COMMAND...>")]
pub struct Check {
    /// A built-in, a puzzle definition (.toml, .tws), or a folder or zip; or one source, whose tests are found beside it
    problem: PathBuf,
    /// Executables, source files, or folders that are one program each
    #[arg(value_name = "SUBMISSION")]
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
    /// Check again on each save, with the last failure first
    #[arg(long, conflicts_with = "shard")]
    watch: bool,
    /// Show the output and standard error of passing runs too
    #[arg(long)]
    show_output: bool,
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
    class: ClassOptions,
    #[command(flatten)]
    limits: LimitOptions,
    #[command(flatten)]
    submitting: SubmissionOptions,
    #[command(flatten)]
    running: RunOptions,
}

impl Check {
    pub fn run(self, flags: &TypedFlags) -> Result<Exit, Fault> {
        let (pool, mut last_failure) = (self.running.pool()?, None);
        if !self.watch {
            return self.once(flags, &pool, &mut last_failure);
        }
        let paths: Vec<_> = self
            .submissions
            .iter()
            .chain([&self.problem])
            .chain(&self.cases)
            .map(PathBuf::as_path)
            .collect();
        watch(&paths, self.save.as_deref(), &pool, || self.once(flags, &pool, &mut last_failure))
    }

    /// `None` where the one argument is the submission.
    fn problem_name(&self) -> Option<&Path> {
        (!self.submissions.is_empty() || !self.command.is_empty()).then_some(&self.problem)
    }

    fn submissions(&self) -> Vec<Submission> {
        let command = (!self.command.is_empty()).then(|| Source::Command(self.command.clone()));
        let paths =
            self.submissions.iter().chain(self.problem_name().is_none().then_some(&self.problem));
        paths.cloned().map(Source::Path).chain(command).map(Submission::new).collect()
    }

    fn open(&self, submissions: &[Submission], pool: &Pool) -> Result<Problem, Fault> {
        let flags = self.submitting.over(Flags {
            limits: self.limits.given(),
            raw_input: self.raw_input,
            ..self.judging.flags()
        });
        let problem = match (self.problem_name(), submissions) {
            (Some(name), [_, _, ..]) => return self.opening.open(name, flags, pool),
            (Some(name), _) => {
                self.opening.read(&Place::new(name, pool.readable()), &pool.warnings)?
            }
            _ if !self.problem.is_file()
                || formats::is_problem(&self.problem)
                || formats::is_definition(&self.problem) =>
            {
                return Err(Fault::unusable(
                    self.problem.display(),
                    "it is no source file; name one, or a problem and then a submission, as in `scramble check tests/ sol.cpp`",
                ));
            }
            _ if !self.cases.is_empty() => Problem::unnamed(),
            _ => {
                let beside = Beside {
                    source: &self.problem,
                    builder: pool.builder()?,
                    allowed: pool.readable(),
                };
                let (problem, place) =
                    beside.problem(&pool.warnings)?.ok_or_else(|| beside.lack_of_tests())?;
                console::inform("tests", &place);
                problem
            }
        };
        options::complete_with_settings(problem, self.problem_name(), &submissions[0], flags, pool)
    }

    fn once(
        &self,
        flags: &TypedFlags,
        pool: &Pool,
        last_failure: &mut Option<String>,
    ) -> Result<Exit, Fault> {
        let (submissions, warnings) = (self.submissions(), &pool.warnings);
        let problem = self.open(&submissions, pool)?;
        self.judging.warn_of_unused_validator(warnings);
        let reports = self.reports.open(&Default::default())?;
        let tests = problem.tests_or(formats::tests_at(&self.cases, warnings)?, warnings)?;
        let is_listed = submissions.len() == 1 && !self.reports.json && self.class.shard.is_none();
        let options = CheckOptions {
            only: self.only.clone(),
            fail_fast: self.fail_fast,
            save: self.save.clone(),
            first: last_failure.clone(),
            // A report of no results would read as AC.
            may_lack_answers: self.problem_name().is_none()
                && (is_listed || tests.iter().any(|test| test.answer.is_some())),
            shard: self.class.shard.clone(),
            ..self.class.options()
        };
        let mut judge = Judge::new(&problem, pool);
        judge.shows_output = self.show_output;
        let check = check::Check::new(&judge, tests, options)?;
        let share = Shard::share_of(self.class.shard.as_ref(), &submissions);
        let live = Live::new(&check, &problem.name, share.len(), is_listed, self.show_output);
        let mut report =
            check.run(&submissions, self.submitting.build(), &|event| live.show(event))?;
        drop(live);
        *last_failure = report
            .submissions
            .first()
            .and_then(|own| Some(own.decisive_failure()?.name.clone()))
            .or(last_failure.take());
        self.add_repeat_commands(&mut report, &share, flags);
        let mut results = Results::Check(report);
        reports.write(&mut results, |results| match results {
            Results::Check(report) if is_listed => {
                terminal::submission_outcome(report, &report.submissions[0])
            }
            results => terminal::results(results),
        })?;
        Ok(Exit::of_results(&results))
    }

    fn add_repeat_commands(
        &self,
        report: &mut Report,
        submissions: &[&Submission],
        flags: &TypedFlags,
    ) {
        let dropped = [
            "--only",
            "--fail-fast",
            "--save",
            "--jobs",
            "--json",
            "--csv",
            "--junit",
            "--html",
            "--feedback",
            "--show-secret",
            "--shard",
            "--rejudge",
            "--watch",
        ];
        for (judged, submission) in report.submissions.iter_mut().zip(submissions) {
            judged.again = judged.decisive_failure().map(|test| {
                let flags = flags.without(&dropped).with("--only", &test.name);
                flags.command("check", self.problem_name(), &submission.source)
            });
        }
    }
}
