//! `check`: judging submissions on a problem's tests.

mod cache;
mod diagnosis;
mod save;

use std::path::PathBuf;
use std::sync::Arc;

use scramble_runner::{BuildOptions, Limits, Program, Verdict};

use crate::fault::Fault;
use crate::judge::{Answering, Attempt, Judge, Prepared, Series, Submission, hash_of_path, hints};
use crate::problem::Test;
use crate::report::{BuildStatus, Report, Shard, SubmissionReport, TestReport};
use cache::ResultCache;
use save::FailureFolder;

pub struct Check<'a> {
    judge: &'a Judge<'a>,
    pub tests: Vec<Test>,
    /// Inputs that are only run, and their output shown.
    unanswered: Vec<Test>,
    pub limits: Limits,
    pub options: CheckOptions,
}

#[derive(Clone, Default)]
pub struct CheckOptions {
    /// The tests or groups to run; all if there is none.
    pub only: Vec<String>,
    /// Stop each submission at its first failure.
    pub fail_fast: bool,
    /// A folder for the files of each failure.
    pub save: Option<PathBuf>,
    /// The name of a test to run before the others.
    pub first: Option<String>,
    /// Whether an input without an answer is no fault of the tests.
    pub may_lack_answers: bool,
    pub allows_prompts: bool,
    /// Isolate and cache as for a class, even if there is only one submission.
    pub is_class: bool,
    /// Ignore cached results.
    pub rejudges: bool,
    pub shard: Option<Shard>,
}

/// Progress, from any thread and in no fixed order.
pub enum Event<'a> {
    Built(&'a SubmissionReport),
    /// The result of the test at this index, or `None` if it was not run.
    Judged(usize, Option<&'a TestReport>),
}

impl<'a> Check<'a> {
    pub fn new(
        judge: &'a Judge<'a>,
        tests: Vec<Test>,
        mut options: CheckOptions,
    ) -> Result<Self, Fault> {
        let problem = judge.problem;
        judge.hide(&tests)?;
        options.fail_fast &= !problem.forgives_failures();
        let mut tests = choose(tests, &options.only)?;
        // A score needs the tests in their own order.
        tests.sort_by_key(|test| problem.is_scored() || Some(&test.name) != options.first.as_ref());
        let lacks_answer = |test: &Test| {
            test.answer.is_none()
                && problem.reference.is_none()
                && !problem.judging.is_interactive()
        };
        let unanswered = tests.iter().filter(|test| lacks_answer(test)).cloned().collect();
        tests.retain(|test| !(options.may_lack_answers && lacks_answer(test)));
        Ok(Self { judge, tests, unanswered, limits: judge.limits()?, options })
    }

    /// Everything that the results depend on except the submissions, as text to hash.
    pub(crate) fn fingerprint(&self, build: &BuildOptions) -> Result<String, Fault> {
        let (options, tests) = (&self.options, self.judge.test_hashes(&self.tests)?);
        Ok(format!(
            "{} {tests:?} {:?}",
            self.judge.rules(),
            (
                self.limits,
                options.fail_fast,
                options.allows_prompts,
                build.sanitize,
                &build.language
            )
        ))
    }

    pub fn run(
        &self,
        all: &[Submission],
        mut options: BuildOptions,
        observe: &(dyn Fn(Event) + Sync),
    ) -> Result<Report, Fault> {
        let (judge, problem, tests) = (self.judge, self.judge.problem, &self.tests[..]);
        let (mut shard, is_class) =
            (self.options.shard.clone(), self.options.is_class || all.len() > 1);
        let submissions: Vec<_> =
            Shard::share_of(shard.as_ref(), all).into_iter().cloned().collect();
        if let Some(shard) = &mut shard {
            let sources: Vec<_> =
                all.iter().map(|own| (&own.name, own.path().map(hash_of_path))).collect();
            shard.fingerprint =
                blake3::hash(format!("{} {sources:?}", self.fingerprint(&options)?).as_bytes())
                    .to_string();
        }
        let saving = self
            .options
            .save
            .as_deref()
            .map(|root| FailureFolder::new(root, &submissions, tests))
            .transpose()?;
        if is_class {
            let paths = all.iter().filter_map(|own| own.path().map(Into::into));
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
            prepared.detect_prompts(
                attempt,
                programs[program],
                self.limits,
                self.options.allows_prompts,
            )?;
            if attempt.judgement.is_accepted() {
                return Ok(());
            }
            hints::add(attempt, programs[program], problem, options.sanitize);
            let fingerprint =
                prepared.answers.as_ref().map(|answers| answers.fingerprint(&attempt.run.stdout));
            attempt.judgement.detail_mut().fingerprint = fingerprint;
            saving
                .iter()
                .try_for_each(|saving| saving.save(indices[program], test, prepared, &attempt.run))
        };
        let stops_at = |verdict| self.options.fail_fast && verdict != Verdict::Accepted;
        // A command may run anything, so nothing says that it is unchanged.
        let uses_cache = is_class
            && saving.is_none()
            && !judge.shows_output
            && submissions.iter().all(|own| own.path().is_some());
        let cache = ResultCache::load(self, if uses_cache { &programs } else { &[] })?;
        let series = Series {
            programs: &programs,
            tests,
            limits: self.limits,
            stops_at: &stops_at,
            remembered: &cache.results,
        };
        let all = judge
            .run_all(&series, &on_failure, &|test, result| observe(Event::Judged(test, result)));
        cache.store(judge)?;
        let all = all?;
        if let ([program], false) = (&programs[..], is_class) {
            reports[0].unanswered = judge.pool.each(self.unanswered.len(), |index| {
                self.run_unanswered(program, &self.unanswered[index])
            })?;
        }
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
            shard,
        })
    }

    fn run_unanswered(&self, program: &Program, test: &Test) -> Result<TestReport, Fault> {
        let mut attempt =
            self.judge.prepare_as(test, Answering::Skipped)?.attempt(program, self.limits)?;
        attempt.show_output();
        Ok(TestReport::of(&test.name, &attempt.run, attempt.judgement))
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
