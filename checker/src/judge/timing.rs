//! Running the jury's solutions, and deriving a time limit from how long they take.

use std::time::Duration;

use scramble_runner::{BuildOptions, Limits, Program, Seconds, Source, Verdict};

use super::submission::Submission;
use super::{Judge, Series};
use crate::fault::Fault;
use crate::problem::{JurySolution, Margins, Test};
use crate::report::{SubmissionReport, TestReport};

/// What a solution that should pass is given while there is no time limit yet.
pub(crate) const GENEROUS_TIME: Duration = Duration::from_secs(30);

/// One of the jury's solutions, and what came of it so far.
pub(crate) struct SolutionRuns<'a> {
    pub solution: &'a JurySolution,
    pub report: SubmissionReport,
    /// `None` if the report says why it was not built.
    pub program: Option<Program>,
}

/// The slowest of the runs that must be within the limit.
pub(crate) struct Slowest {
    pub cpu: Duration,
    submission: String,
    test: String,
}

impl Slowest {
    /// A run that never ended says that its submission is misfiled, not what the limit should be.
    pub fn of(solutions: &[SolutionRuns]) -> Option<Self> {
        let runs = solutions.iter().flat_map(|one| {
            let counts = |run: &&TestReport| {
                let has_no_time =
                    matches!(run.verdict(), Verdict::TimeLimitExceeded | Verdict::JudgeError);
                !has_no_time && one.solution.must_be_fast_on(&run.name)
            };
            one.report.tests.iter().filter(counts).map(|run| (&one.solution.name, run))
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

impl Judge<'_> {
    pub(crate) fn build_solution<'a>(
        &self,
        solution: &'a JurySolution,
    ) -> Result<SolutionRuns<'a>, Fault> {
        let source =
            Source::Path(solution.source.path().unwrap_or(solution.name.as_ref()).to_owned());
        let (report, program) = self
            .build(&Submission { name: solution.name.clone(), source }, BuildOptions::default())?;
        Ok(SolutionRuns { solution, report, program })
    }

    /// One program's results. With `stops_when_slow` they end at the first TLE, since the rest would take as long.
    pub(crate) fn run_one(
        &self,
        program: &Program,
        tests: &[Test],
        limits: Limits,
        stops_when_slow: bool,
    ) -> Result<Vec<TestReport>, Fault> {
        let stops_at = |verdict| stops_when_slow && verdict == Verdict::TimeLimitExceeded;
        let programs = &[program];
        let series = Series { programs, tests, limits, stops_at: &stops_at, remembered: &[] };
        Ok(self.run_all(&series, &|_, _, _, _| Ok(()), &|_, _| {})?.remove(0).tests)
    }

    /// Runs each up to its first TLE, on its own share of the cores. Any further core would start
    /// the next test beside a slow one, which is as slow and in vain.
    pub(crate) fn run_each_until_slow(
        &self,
        programs: &[&Program],
        tests: &[Test],
        limits: Limits,
    ) -> Result<Vec<Vec<TestReport>>, Fault> {
        self.pool.each(programs.len(), |index| {
            let mut results = Vec::new();
            for together in tests.chunks((self.pool.jobs() / programs.len()).max(1)) {
                results.extend(self.run_one(programs[index], together, limits, true)?);
                if results.last().map(TestReport::verdict) == Some(Verdict::TimeLimitExceeded) {
                    break;
                }
            }
            Ok(results)
        })
    }

    /// Runs it on those tests where it must be within the limit.
    pub(crate) fn time(
        &self,
        runs: &mut SolutionRuns,
        tests: &[Test],
        limits: Limits,
    ) -> Result<(), Fault> {
        if let Some(program) = &runs.program {
            let tests = tests.iter().filter(|test| runs.solution.must_be_fast_on(&test.name));
            runs.report.tests =
                self.run_one(program, &tests.cloned().collect::<Vec<_>>(), limits, true)?;
        }
        Ok(())
    }

    pub(super) fn derive_time_limit(&self, margins: Margins) -> Result<Duration, Fault> {
        let (problem, warnings) = (self.problem, &self.pool.warnings);
        let tests: Vec<_> = problem.tests.tree()?.tests().into_iter().cloned().collect();
        let bounds_it = |solution: &&JurySolution| {
            tests.iter().any(|test| solution.must_be_fast_on(&test.name))
        };
        let solutions: Vec<_> = problem.solutions.iter().filter(bounds_it).collect();
        let name = &problem.name;
        self.hide(&tests)?;
        let mut all =
            self.pool.each(solutions.len(), |index| self.build_solution(solutions[index]))?;
        let limits = problem.limits.over(Limits { time: GENEROUS_TIME, ..Limits::default() });
        let kept = self
            .key_of_timing(&all, &tests, limits)
            .and_then(|key| serde_json::from_slice(&self.pool.builder().ok()?.recall(&key)?).ok());
        if let Some(slowest) = kept {
            return Ok(margins.limit_over(slowest));
        }
        if !solutions.is_empty() {
            warnings.warn(format!("{name} states no time limit, so its own submissions are timed first, once; --time-limit skips this"));
        }
        for runs in &mut all {
            self.time(runs, &tests, limits)?;
            if let Some(run) = self.unexpected_failure(runs) {
                let (solution, verdict, test) = (&runs.solution.name, run.verdict(), &run.name);
                warnings.warn(format!("{solution} is {verdict} on {test}, so the time limit that is derived may be wrong"));
            }
        }
        let Some(slowest) = Slowest::of(&all) else {
            let usual = Limits::default().time;
            warnings.warn(format!("{name} states no time limit, and has no accepted submission to time; {} is assumed", Seconds(usual)));
            return Ok(usual);
        };
        self.keep_timing(&all, &tests, limits)?;
        Ok(margins.limit_over(slowest.cpu))
    }

    fn unexpected_failure<'a>(&self, runs: &'a SolutionRuns) -> Option<&'a TestReport> {
        let must_pass = runs.solution.is_accepted() && !self.problem.forgives_failures();
        runs.report.decisive_failure().filter(|_| must_pass)
    }

    /// Keeps the slowest time for later commands, unless it comes with a warning that they would miss.
    pub(crate) fn keep_timing(
        &self,
        all: &[SolutionRuns],
        tests: &[Test],
        limits: Limits,
    ) -> Result<(), Fault> {
        if self.problem.time_limit().is_none()
            && all.iter().all(|runs| self.unexpected_failure(runs).is_none())
            && let Some((key, slowest)) =
                self.key_of_timing(all, tests, limits).zip(Slowest::of(all))
        {
            self.pool.builder()?.keep(&key, &serde_json::to_vec(&slowest.cpu).unwrap_or_default());
        }
        Ok(())
    }

    /// All that the slowest time depends on. `None` if a checker does not build.
    fn key_of_timing(
        &self,
        all: &[SolutionRuns],
        tests: &[Test],
        limits: Limits,
    ) -> Option<String> {
        let timed = |runs: &SolutionRuns| {
            let is_timed: Vec<bool> =
                tests.iter().map(|test| runs.solution.must_be_fast_on(&test.name)).collect();
            is_timed
                .contains(&true)
                .then(|| (runs.program.as_ref().map(Program::identity), is_timed))
        };
        let programs: Vec<_> = all.iter().filter_map(timed).collect();
        let (jury, tests) = (self.jury_identity().ok()?, self.test_hashes(tests).ok()?);
        Some(format!(
            "slowest {} {jury:?} {} {limits:?} {programs:?} {tests:?}",
            self.rules(),
            self.pool.identity()
        ))
    }
}
