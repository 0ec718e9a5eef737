//! Running each of a package's submissions on every test.

use std::collections::HashMap;

use super::time_limit::{self, Basis};
use super::{Auditor, promises};
use crate::audit::{Finding, Section, Severity};
use crate::check::hide_answers;
use crate::fault::Fault;
use crate::outside::examples::{GENEROUS_TIME, Series, Tried};
use crate::outside::package::Package;
use crate::outside::timing::Slowest;
use crate::problem::Problem;
use scramble_runner::Limits;
use scramble_runner::Verdict;

impl Auditor<'_> {
    /// The sections on submissions and on the time limit.
    pub(super) fn submissions(&self, package: &Package) -> Result<[Section; 2], Fault> {
        let (request, settings) = (self.request, &package.settings);
        hide_answers(&self.tests, request.workshop)?;
        let mut tried = request.workshop.each(package.examples.len(), |station, index| {
            let example = &package.examples[index];
            (request.observe)(&format!("building {}", example.name));
            self.problem.build_example(example, station)
        })?;

        let stated = request.limits.time.or(settings.time_limit);
        let mut limits = request.limits.over(settings.limits(stated.unwrap_or(GENEROUS_TIME)));
        for one in &mut tried {
            (request.observe)(&format!("timing {}", one.example.name));
            self.problem.time_example(one, &self.tests, limits, request.workshop)?;
        }
        let slowest = Slowest::of(&tried);
        let derived = slowest.as_ref().map(|slowest| settings.margins.limit_over(slowest.cpu));
        limits.time = stated.or(derived).unwrap_or(Limits::default().time);
        for one in &mut tried {
            self.run_the_rest(one, limits)?;
        }

        let mut findings: Vec<_> =
            tried.iter().map(|one| promises::finding(one, package)).collect();
        findings.extend(lack_of_accepted(&tried));
        let basis = Basis { limits, is_stated: stated.is_some(), slowest, settings };
        let mut of_time = vec![time_limit::lower_margin(&basis)];
        for one in &tried {
            of_time.extend(self.upper_margin(one, &basis)?);
        }
        Ok([Section::new("Submissions", findings), Section::new("Time limit", of_time)])
    }

    /// Completes its results, in the order of the tests.
    fn run_the_rest(&self, tried: &mut Tried, limits: Limits) -> Result<(), Fault> {
        let Some(program) = &tried.program else {
            return Ok(());
        };
        (self.request.observe)(&format!("running {}", tried.example.name));
        let timed = std::mem::take(&mut tried.report.tests).into_iter();
        let mut results: HashMap<_, _> =
            timed.map(|result| (result.name.clone(), result)).collect();
        // One that must be fast and is not has broken its promise, and the rest would be as slow.
        if !results.values().any(|result| result.verdict() == Verdict::TimeLimitExceeded) {
            let tests = self.tests.iter().filter(|test| !results.contains_key(&test.name));
            let series = Series { program, tests: tests.collect(), limits, stop_when_slow: false };
            let rest = self.problem.run_series(&series, self.request.workshop)?;
            results.extend(rest.into_iter().map(|result| (result.name.clone(), result)));
        }
        tried.report.tests =
            self.tests.iter().filter_map(|test| results.remove(&test.name)).collect();
        tried.report.score = self.problem.score(&tried.report.tests);
        tried.report.is_forgiven = self.problem.forgives(&tried.report.tests);
        Ok(())
    }
}

fn lack_of_accepted(tried: &[Tried]) -> Option<Finding> {
    let mut accepted = tried.iter().filter(|one| one.example.folder() == "accepted");
    let has_run = accepted.any(|one| one.program.is_some());
    (!has_run).then(|| Severity::Error.finding("submissions/accepted holds none that could be run"))
}
