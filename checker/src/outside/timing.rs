//! Deriving a time limit from how long the package's submissions take.

use std::time::Duration;

use super::OutsideProblem;
use super::examples::{GENEROUS_TIME, Series, Tried};
use super::package::{Example, Margins, Package};
use crate::check::hide_answers;
use crate::fault::Fault;
use crate::problem::Test;
use crate::report::TestReport;
use crate::workshop::Workshop;
use scramble_runner::Verdict;
use scramble_runner::{Limits, Seconds};

/// The slowest of the runs that must be within the limit.
pub(super) struct Slowest {
    pub cpu: Duration,
    submission: String,
    test: String,
}

impl Example {
    pub(super) fn must_be_fast_on(&self, test: &str) -> bool {
        self.promises.iter().any(|promise| promise.must_be_fast && promise.covers(test))
    }
}

impl Slowest {
    /// A run that never ended says that its submission is misfiled, not what the limit should be.
    pub fn of(tried: &[Tried]) -> Option<Self> {
        let runs = tried.iter().flat_map(|one| {
            let counts = |run: &&TestReport| {
                let has_no_time =
                    matches!(run.verdict(), Verdict::TimeLimitExceeded | Verdict::JudgeError);
                !has_no_time && one.example.must_be_fast_on(&run.name)
            };
            one.report.tests.iter().filter(counts).map(|run| (&one.example.name, run))
        });
        let (submission, run) = runs.max_by_key(|(_, run)| run.cpu)?;
        Some(Self { cpu: run.cpu, submission: submission.clone(), test: run.name.clone() })
    }
}

impl std::fmt::Display for Slowest {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{} takes {} on {}", self.submission, Seconds(self.cpu), self.test)
    }
}

impl Margins {
    pub(super) fn limit_over(&self, slowest: Duration) -> Duration {
        let steps = (slowest.as_secs_f64() * self.over_accepted / self.resolution).ceil();
        Duration::from_secs_f64(steps.max(1.0) * self.resolution)
    }
}

impl OutsideProblem {
    pub(super) fn derive_time_limit(
        &self,
        package: &Package,
        workshop: &Workshop,
    ) -> Result<Duration, Fault> {
        let tests = package.tests();
        let bounds_it =
            |example: &&Example| tests.iter().any(|test| example.must_be_fast_on(&test.name));
        let examples: Vec<_> = package.examples.iter().filter(bounds_it).collect();
        if !examples.is_empty() {
            self.warnings.warn(format!(
                "{} states no time limit, so its own submissions are timed first; --time-limit skips this",
                self.name
            ));
        }
        hide_answers(&tests, workshop)?;
        let mut tried = workshop
            .each(examples.len(), |station, index| self.build_example(examples[index], station))?;
        for one in &mut tried {
            self.time_example(one, &tests, package.settings.limits(GENEROUS_TIME), workshop)?;
            let failure = one.report.tests.iter().find(|run| run.verdict() != Verdict::Accepted);
            if let Some(run) = failure
                .filter(|_| one.example.folder() == "accepted" && !package.forgives_failures())
            {
                self.warnings.warn(format!(
                    "{} is {} on {}, so the time limit that is derived may be wrong",
                    one.example.name,
                    run.verdict(),
                    run.name
                ));
            }
        }
        let Some(slowest) = Slowest::of(&tried) else {
            let usual = Limits::default().time;
            self.warnings.warn(format!(
                "{} states no time limit, and has no accepted submission to time; {} is assumed",
                self.name,
                Seconds(usual)
            ));
            return Ok(usual);
        };
        Ok(package.settings.margins.limit_over(slowest.cpu))
    }

    /// Runs it on those tests where it must be within the limit.
    pub(super) fn time_example(
        &self,
        tried: &mut Tried,
        tests: &[Test],
        limits: Limits,
        workshop: &Workshop,
    ) -> Result<(), Fault> {
        if let Some(program) = &tried.program {
            let tests = tests.iter().filter(|test| tried.example.must_be_fast_on(&test.name));
            let series = Series { program, tests: tests.collect(), limits, stop_when_slow: true };
            tried.report.tests = self.run_series(&series, workshop)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_is_the_next_multiple_of_the_resolution() {
        let limit = |over_accepted, resolution, milliseconds| {
            let margins = Margins { over_accepted, under_too_slow: 2.0, resolution };
            margins.limit_over(Duration::from_millis(milliseconds)).as_millis()
        };
        assert_eq!(
            [0, 200, 201, 1300].map(|slowest| limit(5.0, 1.0, slowest)),
            [1000, 1000, 2000, 7000]
        );
        assert_eq!(limit(2.0, 0.25, 260), 750);
    }
}
