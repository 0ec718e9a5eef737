//! How much room the time limit leaves on either side.

use std::collections::BTreeMap;
use std::time::Duration;

use scramble_runner::{Limits, Seconds, Verdict};

use super::Auditor;
use crate::fault::Fault;
use crate::judge::{Slowest, SolutionRuns};
use crate::problem::Margins;
use crate::report::{Finding, Severity, TestReport};

pub(super) struct Basis {
    pub limits: Limits,
    pub is_stated: bool,
    pub slowest: Option<Slowest>,
    pub margins: Margins,
}

impl Basis {
    /// How grave too small a margin is.
    fn shortfall(&self) -> Severity {
        if self.margins.are_binding { Severity::Error } else { Severity::Warning }
    }
}

pub(super) fn lower_margin(basis: &Basis) -> Finding {
    let (limit, margins) = (Seconds(basis.limits.time), basis.margins);
    let Some(slowest) = &basis.slowest else {
        let origin = if basis.is_stated { "stated" } else { "assumed" };
        return Severity::Warning
            .finding(format!("{limit}, {origin}; no submission could be timed"));
    };
    let origin = if basis.is_stated {
        format!("stated ({} would be derived)", Seconds(margins.limit_over(slowest.cpu)))
    } else {
        "derived".to_owned()
    };
    let margin = limit.0.as_secs_f64() / slowest.cpu.as_secs_f64().max(0.001);
    let wanted = margins.over_accepted;
    let severity =
        if basis.is_stated && margin < wanted { basis.shortfall() } else { Severity::Fine };
    severity.finding(format!(
        "{limit}, {origin}: {slowest}, a margin of {margin:.1}× where {wanted}× is asked"
    ))
}

/// Where a package names no interpreter, and the choice may have changed the limit or a verdict.
pub(super) fn python_instead_of_pypy(all: &[SolutionRuns], basis: &Basis) -> Option<Finding> {
    let raised_the_limit = |result: &TestReport| {
        !basis.is_stated
            && basis.limits.time > basis.margins.limit_over(Duration::ZERO)
            && basis.slowest.as_ref().is_some_and(|slowest| slowest.cpu == result.cpu)
    };
    let SolutionRuns { solution, .. } =
        all.iter().find(|SolutionRuns { solution, report, .. }| {
            report.language == "Python"
                && solution.language.is_none()
                && !solution.expected.iter().any(|expected| expected.must_be_slow)
                && report.tests.iter().any(|result| is_slow(result) || raised_the_limit(result))
        })?;
    Some(Severity::Warning.finding(format!(
        "{} is slow under Python, but Kattis runs it under PyPy; to do so here, give --languages a file with `pypy3.automatic = true`",
        solution.name
    )))
}

impl Auditor<'_> {
    /// Gives the submissions that must be too slow more time, until each is still too slow. Those
    /// of their results that would be the same within the limit are kept, and need no second run.
    pub(super) fn upper_margins(
        &self,
        all: &mut [SolutionRuns],
        basis: &Basis,
    ) -> Result<Vec<Finding>, Fault> {
        let wanted = basis.margins.under_too_slow;
        let longer = Limits { time: basis.limits.time.mul_f64(wanted), ..basis.limits };
        let mut by_scope = BTreeMap::new();
        for (index, runs) in all.iter().enumerate() {
            let (solution, Some(program)) = (runs.solution, &runs.program) else { continue };
            for expected in solution.expected.iter().filter(|expected| expected.must_be_slow) {
                let (_, slow) =
                    by_scope.entry(expected.scope()).or_insert((expected, BTreeMap::new()));
                slow.insert(index, program.clone());
            }
        }
        let mut findings = Vec::new();
        for (expected, slow) in by_scope.into_values() {
            (self.observe)("running the submissions that must be too slow");
            let tests: Vec<_> =
                self.tests.iter().filter(|test| expected.covers(&test.name)).cloned().collect();
            let programs: Vec<_> = slow.values().collect();
            let each = self.judge.run_each_until_slow(&programs, &tests, longer)?;
            for (&index, mut results) in slow.keys().zip(each) {
                let is_late = |result: &TestReport| {
                    result.cpu > basis.limits.time || result.wall > basis.limits.wall()
                };
                if results.iter().any(|result| is_slow(result) || is_late(result)) {
                    findings.extend(given_more_time(&all[index].solution.name, &results, basis));
                }
                results.retain(|result| is_slow(result) || !is_late(result));
                for result in results.iter_mut().filter(|result| is_slow(result)) {
                    result.judgement.note = Some(format!("it was given {wanted}× the limit"));
                }
                all[index].report.tests.extend(results);
            }
        }
        findings.dedup_by(|later, earlier| later.text == earlier.text);
        Ok(findings)
    }
}

pub(super) fn is_slow(result: &TestReport) -> bool {
    result.verdict() == Verdict::TimeLimitExceeded
}

fn given_more_time(name: &str, results: &[TestReport], basis: &Basis) -> Option<Finding> {
    let wanted = basis.margins.under_too_slow;
    if let Some(result) = results.iter().find(|result| is_slow(result)) {
        let text = format!("{name} is still too slow on {} at {wanted}× the limit", result.name);
        return Some(Severity::Fine.finding(text));
    }
    let cpu = results.iter().map(|result| result.cpu).max()?;
    let margin = cpu.as_secs_f64() / basis.limits.time.as_secs_f64();
    Some(basis.shortfall().finding(format!(
        "{name} needs only {}, {margin:.1}× the limit where {wanted}× is asked, so it may pass on a faster judge",
        Seconds(cpu)
    )))
}
