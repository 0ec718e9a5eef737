//! Judging submissions on a problem's tests.

pub(crate) mod hints;
mod order;
mod save;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use order::Order;
pub use save::SavedCase;
use save::Saving;

use crate::diagnosis::diagnose;
use crate::fault::{Fault, JuryFault};
use crate::problem::{Judgement, Problem, Test, Trial};
use crate::report::{Report, Standing, SubmissionReport, TestReport};
use crate::submission::{Contender, Submission, Terms};
use crate::workshop::{Station, Workshop};
use scramble_runner::Source;
use scramble_runner::Verdict;
use scramble_runner::lock;

pub struct Check<'a> {
    pub problem: &'a dyn Problem,
    pub tests: &'a [Test],
    pub terms: &'a Terms,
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

type Loaded<'a> = Result<Arc<dyn Trial + 'a>, JuryFault>;

/// A test is loaded by the first run that needs it, and dropped after the last.
struct Slot<'a> {
    loaded: Mutex<Option<Loaded<'a>>>,
    runs_left: AtomicUsize,
}

struct Runnable<'a> {
    contender: &'a Contender,
    /// Its place among all submissions.
    index: usize,
    first_failure: AtomicUsize,
    save_to: Option<save::Destination<'a>>,
    /// Why it has no verdict, if it failed for lack of a file that it was not given.
    refusal: OnceLock<&'a str>,
    /// By test.
    results: Mutex<Vec<Option<TestReport>>>,
}

impl<'a> Check<'a> {
    pub fn run(
        &self,
        submissions: &[Submission],
        workshop: &Workshop,
        observe: &(dyn Fn(Event) + Sync),
    ) -> Result<Report, Fault> {
        hide_answers(self.tests, workshop)?;
        let saving = self.save.as_deref().map(|root| Saving::new(root, submissions, self.tests));
        let saving = saving.transpose()?;
        let mut terms = self.terms.clone();
        if submissions.len() > 1 {
            let paths = submissions.iter().filter_map(|submission| match &submission.source {
                Source::Path(path) => Some(path.clone()),
                Source::Command(_) => None,
            });
            terms.build.class = Some(Arc::new(workshop.keep_apart(paths.collect())?));
        }
        let built = workshop.each(submissions.len(), |station, index| {
            let built = submissions[index].build(self.problem, &terms, station)?;
            observe(Event::Built(&built.0));
            Ok(built)
        })?;
        let (mut reports, contenders): (Vec<_>, Vec<_>) = built.into_iter().unzip();
        let entered = contenders.iter().enumerate();
        let runnable: Vec<_> = entered
            .filter_map(|(index, contender)| {
                let save_to = saving.as_ref().map(|saving| saving.of_submission(index));
                let first_failure = AtomicUsize::new(usize::MAX);
                let results = Mutex::new(vec![None; self.tests.len()]);
                Some(Runnable {
                    contender: contender.as_ref()?,
                    index,
                    first_failure,
                    save_to,
                    refusal: OnceLock::new(),
                    results,
                })
            })
            .collect();

        self.run_all(&runnable, workshop, observe)?;
        for entrant in &runnable {
            match entrant.refusal.get() {
                Some(&refusal) => {
                    reports[entrant.index].standing = Standing::Unusable(refusal.to_owned())
                }
                None => reports[entrant.index].tests = self.take_results(entrant),
            }
        }
        let mistakes = diagnose(self.problem, self.tests, &reports, &mut workshop.station())?;
        for (report, mistake) in reports.iter_mut().zip(mistakes) {
            report.mistake = mistake;
            report.score = self.problem.score(&report.tests);
            report.is_forgiven = self.problem.forgives(&report.tests);
        }
        Ok(Report {
            problem: self.problem.name().to_owned(),
            limits: self.terms.limits,
            tests: self.tests.iter().map(|test| test.name.clone()).collect(),
            submissions: reports,
            warnings: workshop.warnings.all(),
        })
    }

    fn run_all(
        &self,
        runnable: &[Runnable],
        workshop: &Workshop,
        observe: &(dyn Fn(Event) + Sync),
    ) -> Result<(), Fault> {
        let slots: Mutex<HashMap<usize, Arc<Slot>>> = Mutex::default();
        let new_slot =
            || Arc::new(Slot { loaded: Mutex::new(None), runs_left: runnable.len().into() });
        // Runs of one submission side by side would be wasted on it after its first failure.
        let order = if self.fail_fast || runnable.len() == 1 {
            Order::test_by_test(self.tests.len(), runnable.len())
        } else {
            Order::in_bands(self.tests.iter().map(Test::size), runnable.len())
        };
        workshop.each(order.runs(), |station, run| {
            let (test, entrant) = order.nth(run);
            let entrant = &runnable[entrant];
            let slot = lock(&slots).entry(test).or_insert_with(new_slot).clone();
            let result = if self.is_cut_off(entrant, test) {
                None
            } else {
                let loaded = self.load(test, &slot, station)?;
                Some(self.judge(test, loaded, entrant, station)?)
            };
            if slot.runs_left.fetch_sub(1, Ordering::AcqRel) == 1 {
                lock(&slots).remove(&test);
            }
            if result.as_ref().is_some_and(|result| !result.judgement.is_accepted()) {
                entrant.first_failure.fetch_min(test, Ordering::Relaxed);
            }
            observe(Event::Judged(test, result.as_ref()));
            lock(&entrant.results)[test] = result;
            Ok(())
        })?;
        Ok(())
    }

    /// Runs already under way at the first failure are dropped, so that --jobs changes nothing.
    fn take_results(&self, entrant: &Runnable) -> Vec<TestReport> {
        let mut results = std::mem::take(&mut *lock(&entrant.results));
        for (test, result) in results.iter_mut().enumerate() {
            let dropped = result.take_if(|_| self.is_cut_off(entrant, test));
            if dropped.is_some_and(|result| !result.judgement.is_accepted()) {
                entrant.save_to.iter().for_each(|destination| destination.discard(test));
            }
        }
        results.into_iter().map_while(|result| result).collect()
    }

    fn is_cut_off(&self, entrant: &Runnable, test: usize) -> bool {
        entrant.refusal.get().is_some()
            || self.fail_fast && test > entrant.first_failure.load(Ordering::Relaxed)
    }

    fn load(
        &self,
        test: usize,
        slot: &Slot<'a>,
        station: &mut Station,
    ) -> Result<Loaded<'a>, Fault> {
        let mut shared = lock(&slot.loaded);
        if let Some(loaded) = &*shared {
            return Ok(loaded.clone());
        }
        let problem: &'a dyn Problem = self.problem;
        let loaded =
            match station.workshop.beside_others(|| problem.load(&self.tests[test], station)) {
                Ok(trial) => Ok(Arc::from(trial)),
                Err(Fault::Jury(fault)) => Err(fault),
                Err(fault) => return Err(fault),
            };
        Ok(shared.insert(loaded).clone())
    }

    fn judge(
        &self,
        test: usize,
        loaded: Loaded,
        entrant: &Runnable,
        station: &mut Station,
    ) -> Result<TestReport, Fault> {
        let name = &self.tests[test].name;
        let attempted = loaded.map_err(Fault::Jury).and_then(|trial| {
            let entry = entrant.contender.entry(self.terms.limits);
            Ok((entry.attempt_fairly(&*trial, station)?, trial))
        });
        let (mut attempt, trial) = match attempted {
            Ok(attempted) => attempted,
            Err(Fault::Jury(fault)) => {
                let judgement = Judgement::new(Verdict::JudgeError, fault.to_string());
                return Ok(TestReport::without_run(name, judgement));
            }
            Err(fault) => return Err(fault),
        };
        if attempt.judgement.is_accepted() {
            return Ok(TestReport::of(name, &attempt));
        }
        if let Some(refusal) = entrant.contender.program.refusal_after(&attempt.run.stderr) {
            entrant.refusal.get_or_init(|| refusal);
            return Ok(TestReport::of(name, &attempt));
        }
        hints::add(&mut attempt, entrant.contender, self.terms);
        if let Some(destination) = &entrant.save_to {
            destination.save_failure(test, &*trial, &attempt.run)?;
        }
        let fingerprint = trial.sheet().map(|sheet| sheet.fingerprint(&attempt.run.stdout));
        attempt.judgement.detail_mut().fingerprint = fingerprint;
        Ok(TestReport::of(name, &attempt))
    }
}

/// Keeps the tests from builds and runs, even where they lie in a folder that programs may read.
pub fn hide_answers(tests: &[Test], workshop: &Workshop) -> Result<(), Fault> {
    let mut paths = tests.iter().flat_map(Test::files).filter_map(|data| data.path());
    paths.try_for_each(|path| workshop.hide(path))
}

/// The tests that `--only` names, or all if it names none.
pub fn choose(tests: Vec<Test>, only: &[String]) -> Result<Vec<Test>, Fault> {
    if tests.is_empty() {
        return Err(Fault::Unusable("there are no tests to run".to_owned()));
    }
    let exact_or_wider = |choice: &String| {
        let is_exact = tests.iter().any(|test| &test.name == choice);
        (choice.clone(), is_exact)
    };
    let choices: Vec<_> = only.iter().map(exact_or_wider).collect();
    let means = |(choice, is_exact): &(String, bool), test: &Test| {
        if *is_exact { &test.name == choice } else { test.is_chosen_by(choice) }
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
