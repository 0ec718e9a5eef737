//! How much room the time limit leaves on either side.

use super::Auditor;
use crate::audit::{Finding, Severity};
use crate::fault::Fault;
use crate::outside::examples::{Series, Tried};
use crate::outside::package::{Settings, Version};
use crate::outside::timing::Slowest;
use crate::report::TestReport;
use scramble_runner::Verdict;
use scramble_runner::{Limits, Seconds};

pub(super) struct Basis<'a> {
    pub limits: Limits,
    pub is_stated: bool,
    pub slowest: Option<Slowest>,
    pub settings: &'a Settings,
}

impl Basis<'_> {
    /// Only 2025-09 makes the margins a rule.
    fn breach(&self) -> Severity {
        match self.settings.version {
            Version::Current => Severity::Error,
            _ => Severity::Warning,
        }
    }
}

pub(super) fn lower_margin(basis: &Basis) -> Finding {
    let (limit, margins) = (Seconds(basis.limits.time), basis.settings.margins);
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
    let severity = if basis.is_stated && margin < wanted { basis.breach() } else { Severity::Fine };
    severity.finding(format!(
        "{limit}, {origin}: {slowest}, a margin of {margin:.1}× where {wanted}× is asked"
    ))
}

impl Auditor<'_> {
    /// Gives a submission that must be too slow more time, on the tests where it was.
    pub(super) fn upper_margin(&self, tried: &Tried, basis: &Basis) -> Result<Vec<Finding>, Fault> {
        let Some(program) = &tried.program else {
            return Ok(Vec::new());
        };
        let name = &tried.example.name;
        let limits = Limits {
            time: basis.limits.time.mul_f64(basis.settings.margins.under_too_slow),
            ..basis.limits
        };
        let slow: Vec<_> =
            tried.report.tests.iter().filter(is_slow).map(|result| &result.name).collect();
        let mut findings = Vec::new();
        for promise in tried.example.promises.iter().filter(|promise| promise.must_be_slow) {
            (self.request.observe)(&format!("giving {name} more time"));
            let tests = self
                .tests
                .iter()
                .filter(|test| slow.contains(&&test.name) && promise.covers(&test.name));
            let series = Series { program, tests: tests.collect(), limits, stop_when_slow: true };
            let results = self.problem.run_series(&series, self.request.workshop)?;
            findings.extend(given_more_time(name, &results, basis));
        }
        findings.dedup_by(|later, earlier| later.text == earlier.text);
        Ok(findings)
    }
}

fn is_slow(result: &&TestReport) -> bool {
    result.verdict() == Verdict::TimeLimitExceeded
}

fn given_more_time(name: &str, results: &[TestReport], basis: &Basis) -> Option<Finding> {
    let wanted = basis.settings.margins.under_too_slow;
    if let Some(result) = results.iter().find(is_slow) {
        let text = format!("{name} is still too slow on {} at {wanted}× the limit", result.name);
        return Some(Severity::Fine.finding(text));
    }
    let cpu = results.iter().map(|result| result.cpu).max()?;
    let margin = cpu.as_secs_f64() / basis.limits.time.as_secs_f64();
    Some(basis.breach().finding(format!(
        "{name} needs only {}, {margin:.1}× the limit where {wanted}× is asked, so it may pass on a faster judge",
        Seconds(cpu)
    )))
}
