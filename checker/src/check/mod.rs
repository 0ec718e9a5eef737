//! `check`: judging submissions on a problem's tests.

mod diagnosis;
mod save;

use std::path::PathBuf;
use std::sync::Arc;

use scramble_runner::{BuildOptions, Limits, Source, Verdict};

use crate::fault::Fault;
use crate::judge::{Attempt, Judge, Prepared, Series, Submission, hints};
use crate::problem::Test;
use crate::report::{BuildStatus, Report, SubmissionReport, TestReport};
use save::Saving;

pub struct Check<'a> {
    judge: &'a Judge<'a>,
    pub tests: Vec<Test>,
    pub limits: Limits,
    /// Stop each submission at its first failure.
    pub fail_fast: bool,
    /// A folder for the files of each failure.
    pub save: Option<PathBuf>,
}

/// Progress, from any thread and in no fixed order.
pub enum Event<'a> {
    Built(&'a SubmissionReport),
    /// The result of the test at this index, or `None` if it was not run.
    Judged(usize, Option<&'a TestReport>),
}

impl<'a> Check<'a> {
    /// On those of `tests` that `only` names, or on all if it names none.
    pub fn new(
        judge: &'a Judge<'a>,
        tests: Vec<Test>,
        only: &[String],
        fail_fast: bool,
        save: Option<PathBuf>,
    ) -> Result<Self, Fault> {
        judge.hide(&tests)?;
        let fail_fast = fail_fast && !judge.problem.forgives_failures();
        Ok(Self { judge, tests: choose(tests, only)?, limits: judge.limits()?, fail_fast, save })
    }

    pub fn run(
        &self,
        submissions: &[Submission],
        mut options: BuildOptions,
        observe: &(dyn Fn(Event) + Sync),
    ) -> Result<Report, Fault> {
        let (judge, problem, tests) = (self.judge, self.judge.problem, &self.tests[..]);
        let saving =
            self.save.as_deref().map(|root| Saving::new(root, submissions, tests)).transpose()?;
        if submissions.len() > 1 {
            let paths = submissions.iter().filter_map(|submission| match &submission.source {
                Source::Path(path) => Some(path.clone()),
                Source::Command(_) => None,
            });
            options.class = Some(Arc::new(judge.pool.keep_apart(paths.collect())?));
        }
        let built = judge.pool.each(submissions.len(), |index| {
            judge
                .build(&submissions[index], options.clone())
                .inspect(|(report, _)| observe(Event::Built(report)))
        })?;
        let (mut reports, programs): (Vec<_>, Vec<_>) = built.into_iter().unzip();
        let runnable = programs
            .iter()
            .enumerate()
            .filter_map(|(index, program)| Some((index, program.as_ref()?)));
        let (indices, programs): (Vec<_>, Vec<_>) = runnable.unzip();

        let on_failure = |program: usize, test, prepared: &Prepared, attempt: &mut Attempt| {
            hints::add(attempt, programs[program], problem, options.sanitize);
            let fingerprint =
                prepared.answers.as_ref().map(|answers| answers.fingerprint(&attempt.run.stdout));
            attempt.judgement.detail_mut().fingerprint = fingerprint;
            saving
                .iter()
                .try_for_each(|saving| saving.save(indices[program], test, prepared, &attempt.run))
        };
        let stops_at = |verdict| self.fail_fast && verdict != Verdict::Accepted;
        let series =
            Series { programs: &programs, tests, limits: self.limits, stops_at: &stops_at };
        let all = judge
            .run_all(&series, &on_failure, &|test, result| observe(Event::Judged(test, result)))?;
        for (&index, results) in indices.iter().zip(all) {
            saving
                .iter()
                .for_each(|saving| saving.discard(index, results.tests.len()..tests.len()));
            reports[index].status = results.refusal.map_or(BuildStatus::Ran, BuildStatus::Unusable);
            reports[index].tests = results.tests;
        }

        let mistakes = diagnosis::diagnose(judge, tests, &reports)?;
        for (report, mistake) in reports.iter_mut().zip(mistakes) {
            report.mistake = mistake;
            report.score = problem.score(&report.tests);
            report.is_forgiven = problem.forgives(&report.tests);
            if let Some(excess) =
                report.score.as_ref().and_then(|_| problem.excess(&problem.grades(&report.tests)))
            {
                judge.pool.warnings.warn(excess);
            }
        }
        Ok(Report {
            problem: problem.name.clone(),
            limits: self.limits,
            tests: tests.iter().map(|test| test.name.clone()).collect(),
            submissions: reports,
            warnings: judge.pool.warnings.all(),
        })
    }
}

/// Whether `--only` with this text means the test: its name, its last part, or a group that holds it.
fn is_chosen_by(test: &Test, choice: &str) -> bool {
    let (choice, name) = (choice.trim_end_matches('/'), format!("/{}/", test.name));
    let is_meant = |choice: &str| name.contains(&format!("/{choice}/"));
    is_meant(choice) || choice.strip_suffix(".in").is_some_and(is_meant)
}

fn choose(tests: Vec<Test>, only: &[String]) -> Result<Vec<Test>, Fault> {
    let exact_or_wider = |choice: &String| {
        let is_exact = tests.iter().any(|test| &test.name == choice);
        (choice.clone(), is_exact)
    };
    let choices: Vec<_> = only.iter().map(exact_or_wider).collect();
    let means = |(choice, is_exact): &(String, bool), test: &Test| {
        if *is_exact { &test.name == choice } else { is_chosen_by(test, choice) }
    };
    if let Some((choice, _)) =
        choices.iter().find(|choice| !tests.iter().any(|test| means(choice, test)))
    {
        let near =
            crate::wording::did_you_mean(choice, tests.iter().map(|test| test.name.as_str()));
        let example = &tests[0].name;
        return Err(Fault::Unusable(format!(
            "no test or group is called `{choice}`; names look like `{example}`{near}"
        )));
    }
    let is_chosen =
        |test: &Test| only.is_empty() || choices.iter().any(|choice| means(choice, test));
    Ok(tests.into_iter().filter(is_chosen).collect())
}
