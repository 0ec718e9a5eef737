//! The jury's solutions, right and wrong, and the verdicts that are expected of each.

use std::time::Duration;

use scramble_runner::Verdict;

use super::Pattern;
use crate::files::data::Data;

#[derive(Clone, Debug)]
pub struct JurySolution {
    /// With the folder that says what it is: `accepted/greedy.cpp`.
    pub name: String,
    /// A file or a folder. One that is built into scramble is in memory, and is only exported.
    pub source: Data,
    pub language: Option<String>,
    pub entry_point: Option<String>,
    pub is_model: bool,
    pub expected: Vec<Expectation>,
    /// Whether the graders must accept it as a whole, or reject it.
    pub is_accepted_overall: Option<bool>,
}

#[derive(Clone, Debug, Default)]
pub struct Expectation {
    /// The tests that it is about, as written and as a pattern; all if `None`.
    pub(crate) scope: Option<(String, Pattern)>,
    /// Every test gets one of these.
    pub permitted: Option<Vec<Verdict>>,
    /// Some test gets one of these.
    pub required: Option<Vec<Verdict>>,
    pub score: Option<(f64, f64)>,
    pub message: Option<String>,
    /// Whether it is enough that the overall verdict fits, as older tools have it.
    pub is_about_the_whole: bool,
    /// Whether these runs bound the time limit from below, and from above.
    pub must_be_fast: bool,
    pub must_be_slow: bool,
}

impl JurySolution {
    /// One of which nothing is expected yet.
    pub(crate) fn new(name: String, source: Data) -> Self {
        Self {
            name,
            source,
            language: None,
            entry_point: None,
            is_model: false,
            expected: Vec::new(),
            is_accepted_overall: None,
        }
    }

    pub(crate) fn folder(&self) -> &str {
        self.name.split('/').next().unwrap_or_default()
    }

    pub(crate) fn is_accepted(&self) -> bool {
        self.folder() == "accepted"
    }

    /// Whether the verdict is named among those that it may get.
    pub(crate) fn permits(&self, verdict: Verdict) -> bool {
        self.expected
            .iter()
            .flat_map(|expected| expected.permitted.iter().chain(&expected.required))
            .any(|verdicts| verdicts.contains(&verdict))
    }

    /// Whether it is meant to fail some test.
    pub(crate) fn is_wrong(&self) -> bool {
        let demands_failure = |expected: &Expectation| {
            expected
                .required
                .as_ref()
                .is_some_and(|verdicts| !verdicts.contains(&Verdict::Accepted))
        };
        self.folder() == "partially_accepted" || self.expected.iter().any(demands_failure)
    }

    /// The most that it is expected to score in all; infinite if nothing is said.
    pub(crate) fn highest_score(&self) -> f64 {
        let overall = self.expected.iter().filter(|expected| expected.scope.is_none());
        overall.filter_map(|expected| Some(expected.score?.1)).fold(f64::INFINITY, f64::min)
    }

    pub(crate) fn must_be_fast_on(&self, test: &str) -> bool {
        self.expected.iter().any(|expected| expected.must_be_fast && expected.covers(test))
    }
}

impl Expectation {
    pub(crate) fn covers(&self, test: &str) -> bool {
        self.scope.as_ref().is_none_or(|(_, pattern)| pattern.covers(test))
    }

    pub(crate) fn scope(&self) -> Option<&str> {
        self.scope.as_ref().map(|(written, _)| written.as_str())
    }
}

/// How the time limit must stand to the jury's solutions.
#[derive(Clone, Copy, Debug)]
pub struct Margins {
    /// The limit is at least this many times the slowest run that must pass.
    pub over_accepted: f64,
    /// A solution that must be too slow takes at least this many times the limit.
    pub under_too_slow: f64,
    /// The limit is a multiple of this many seconds.
    pub resolution: f64,
    /// Whether less is an error, and not only a warning.
    pub are_binding: bool,
}

impl Margins {
    pub(crate) fn limit_over(&self, slowest: Duration) -> Duration {
        let steps = (slowest.as_secs_f64() * self.over_accepted / self.resolution).ceil();
        Duration::from_secs_f64(steps.max(1.0) * self.resolution)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_is_the_next_multiple_of_the_resolution() {
        let limit = |over_accepted, resolution, milliseconds| {
            let margins =
                Margins { over_accepted, under_too_slow: 2.0, resolution, are_binding: false };
            margins.limit_over(Duration::from_millis(milliseconds)).as_millis()
        };
        assert_eq!(
            [0, 200, 201, 1300].map(|slowest| limit(5.0, 1.0, slowest)),
            [1000, 1000, 2000, 7000]
        );
        assert_eq!(limit(2.0, 0.25, 260), 750);
    }
}
