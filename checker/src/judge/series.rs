//! The one loop that runs programs on tests.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use scramble_runner::{Limits, Program, Verdict, lock};

use super::order::Order;
use super::{Attempt, Judge, Prepared};
use crate::fault::{Fault, JuryFault, JuryPart};
use crate::problem::Test;
use crate::report::{Judgement, TestReport};

pub(crate) struct Series<'a> {
    pub programs: &'a [&'a Program],
    pub tests: &'a [Test],
    pub limits: Limits,
    /// Whether a program's later tests are left out after this verdict.
    pub stops_at: &'a (dyn Fn(Verdict) -> bool + Sync),
    /// By program, for as many as have any. New results are added as they come.
    pub remembered: &'a [Remembered],
}

/// By test, the results that need no run.
pub(crate) type Remembered = Mutex<Vec<Option<TestReport>>>;

/// One program's results, in the order of the tests.
pub(crate) struct Results {
    pub tests: Vec<TestReport>,
    /// Why it has no verdict, if it needed a file that the sandbox hides.
    pub refusal: Option<String>,
}

/// Called with a program's and a test's index, from any thread.
type OnFailure<'a> =
    &'a (dyn Fn(usize, usize, &Prepared, &mut Attempt) -> Result<(), Fault> + Sync);
/// Called with a test's index, and `None` if it was not run.
type OnResult<'a> = &'a (dyn Fn(usize, Option<&TestReport>) + Sync);

/// A test is prepared by the first run that needs it, and dropped after the last.
struct Slot<'a> {
    prepared: Mutex<Option<Result<Arc<Prepared<'a>>, JuryFault>>>,
    runs_left: AtomicUsize,
}

struct Progress {
    last_test: AtomicUsize,
    refusal: OnceLock<String>,
    results: Mutex<Vec<Option<TestReport>>>,
}

impl Judge<'_> {
    pub(crate) fn run_all(
        &self,
        series: &Series,
        on_failure: OnFailure,
        on_result: OnResult,
    ) -> Result<Vec<Results>, Fault> {
        let &Series { programs, tests, limits, stops_at, remembered } = series;
        let start = |_| Progress {
            last_test: usize::MAX.into(),
            refusal: OnceLock::new(),
            results: Mutex::new(vec![None; tests.len()]),
        };
        let all: Vec<_> = programs.iter().map(start).collect();
        let slots: Mutex<HashMap<usize, Arc<Slot>>> = Mutex::default();
        let new_slot =
            || Arc::new(Slot { prepared: Mutex::new(None), runs_left: programs.len().into() });
        // Where a failure ends a program's runs, going test by test wastes the fewest.
        let order = match stops_at(Verdict::TimeLimitExceeded) || programs.len() == 1 {
            true => Order::test_by_test(tests.len(), programs.len()),
            false => Order::in_bands(tests.iter().map(Test::size), programs.len()),
        };
        self.pool.each(order.runs(), |run| {
            let (test, program) = order.nth(run);
            let (progress, name) = (&all[program], &tests[test].name);
            let slot = lock(&slots).entry(test).or_insert_with(new_slot).clone();
            let judge = || {
                let remembered = remembered.get(program);
                if let Some(result) = remembered.and_then(|results| lock(results)[test].clone()) {
                    return Ok(result);
                }
                let prepared = self.prepared_in(&slot, &tests[test])?;
                let mut attempt = prepared.attempt_retrying_close_tle(programs[program], limits)?;
                if !attempt.judgement.is_accepted() {
                    match programs[program].refusal_after(&attempt.run.stderr) {
                        Some(refusal) => drop(progress.refusal.set(refusal.to_owned())),
                        None => on_failure(program, test, &prepared, &mut attempt)?,
                    }
                }
                if self.shows_output && attempt.judgement.is_accepted() {
                    attempt.show_output();
                }
                let result = TestReport::of(name, &attempt.run, attempt.judgement);
                if let Some(results) = remembered.filter(|_| {
                    result.verdict() != Verdict::JudgeError && progress.refusal.get().is_none()
                }) {
                    lock(results)[test] = Some(result.clone());
                }
                Ok(result)
            };
            let is_wanted = progress.refusal.get().is_none()
                && test <= progress.last_test.load(Ordering::Relaxed);
            let result = match is_wanted.then(judge).transpose() {
                Err(Fault::Jury(fault)) => Some(TestReport::without_run(
                    name,
                    Judgement::new(Verdict::JudgeError, fault.to_string()),
                )),
                result => result?,
            };
            if slot.runs_left.fetch_sub(1, Ordering::AcqRel) == 1 {
                lock(&slots).remove(&test);
            }
            if result.as_ref().is_some_and(|result| stops_at(result.verdict())) {
                progress.last_test.fetch_min(test, Ordering::Relaxed);
            }
            on_result(test, result.as_ref());
            lock(&progress.results)[test] = result;
            Ok(())
        })?;
        Ok(all.into_iter().map(Progress::into_results).collect())
    }

    /// For each program, its failure on the smallest test that it fails. A judge error is the jury's fault.
    pub(crate) fn first_failures(
        &self,
        programs: &[&Program],
        tests: &[Test],
        limits: Limits,
        observe: &(dyn Fn(usize) + Sync),
    ) -> Result<Vec<Option<TestReport>>, Fault> {
        let mut tests = tests.to_vec();
        tests.sort_by_cached_key(|test| test.input.size());
        let series = Series {
            programs,
            tests: &tests,
            limits,
            stops_at: &|verdict| verdict != Verdict::Accepted,
            remembered: &[],
        };
        let all = self.run_all(&series, &|_, _, _, _| Ok(()), &|test, _| observe(test))?;
        let failures = all.into_iter().map(|results| {
            match results.tests.into_iter().find(|result| !result.judgement.is_accepted()) {
                Some(error) if error.verdict() == Verdict::JudgeError => {
                    Err(JuryPart::Program.fault(&error.name, &error.judgement.message).into())
                }
                failure => Ok(failure),
            }
        });
        failures.collect()
    }

    fn prepared_in<'a>(&'a self, slot: &Slot<'a>, test: &Test) -> Result<Arc<Prepared<'a>>, Fault> {
        let mut shared = lock(&slot.prepared);
        if let Some(prepared) = &*shared {
            return Ok(prepared.clone()?);
        }
        let prepared = match self.pool.beside_others(|| self.prepare(test)) {
            Err(Fault::Jury(fault)) => Err(fault),
            prepared => Ok(Arc::new(prepared?)),
        };
        Ok(shared.insert(prepared).clone()?)
    }
}

impl Progress {
    /// Runs that were under way at the stop are dropped, so that --jobs changes nothing.
    fn into_results(self) -> Results {
        let refusal = self.refusal.into_inner();
        let count =
            if refusal.is_some() { 0 } else { self.last_test.into_inner().saturating_add(1) };
        let results = std::mem::take(&mut *lock(&self.results));
        Results { tests: results.into_iter().take(count).flatten().collect(), refusal }
    }
}
