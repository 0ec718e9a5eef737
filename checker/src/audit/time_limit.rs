//! How much room the time limit leaves on either side.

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

impl Auditor<'_> {
    /// Gives a submission that must be too slow more time, on the tests where it was.
    pub(super) fn upper_margin(
        &self,
        runs: &SolutionRuns,
        basis: &Basis,
    ) -> Result<Vec<Finding>, Fault> {
        let Some(program) = &runs.program else {
            return Ok(Vec::new());
        };
        let name = &runs.solution.name;
        let limits = Limits {
            time: basis.limits.time.mul_f64(basis.margins.under_too_slow),
            ..basis.limits
        };
        let slow: Vec<_> =
            runs.report.tests.iter().filter(is_slow).map(|result| &result.name).collect();
        let mut findings = Vec::new();
        for expected in runs.solution.expected.iter().filter(|expected| expected.must_be_slow) {
            (self.observe)(&format!("giving {name} more time"));
            let tests = self
                .tests
                .iter()
                .filter(|test| slow.contains(&&test.name) && expected.covers(&test.name));
            let results = self.judge.run_one(program, tests.cloned().collect(), limits, true)?;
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
    let wanted = basis.margins.under_too_slow;
    if let Some(result) = results.iter().find(is_slow) {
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
