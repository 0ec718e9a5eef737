//! Running a package's submissions on its tests.

use std::collections::HashMap;

use scramble_runner::Limits;

use super::time_limit::{self, Basis, is_slow};
use super::{Auditor, expectations};
use crate::fault::Fault;
use crate::judge::{GENEROUS_TIME, Slowest, SolutionRuns};
use crate::problem::{Margins, Test};
use crate::report::{Audit, Finding, Report, Section, Severity};

impl Auditor<'_> {
    /// Adds the sections on submissions and on the time limit. After a fault, those that were judged in full are there.
    pub(super) fn submissions(&self, margins: Margins, audit: &mut Audit) -> Result<(), Fault> {
        let (judge, problem) = (self.judge, self.judge.problem);
        judge.hide(self.tests)?;
        let mut all = judge.pool.each(problem.solutions.len(), |index| {
            (self.observe)(&format!("building {}", problem.solutions[index].name));
            judge.build_solution(&problem.solutions[index])
        })?;
        let timed = all.iter_mut().try_for_each(|runs| {
            (self.observe)(&format!("timing {}", runs.solution.name));
            judge.time(runs, self.tests, problem.limits_or(GENEROUS_TIME))
        });
        let slowest = Slowest::of(&all);
        let derived = slowest.as_ref().map(|slowest| margins.limit_over(slowest.cpu));
        let limits = problem.limits_or(derived.unwrap_or(Limits::default().time));
        let basis = Basis { limits, is_stated: problem.time_limit().is_some(), slowest, margins };
        let judged = timed.and_then(|()| {
            judge.keep_timing(&all, self.tests, problem.limits_or(GENEROUS_TIME))?;
            let upper_margins = self.upper_margins(&mut all, &basis)?;
            all.iter_mut().try_for_each(|runs| self.run_the_rest(runs, limits))?;
            Ok(upper_margins)
        });
        all.retain(|runs| {
            judged.is_ok() || runs.program.is_none() || runs.report.tests.len() == self.tests.len()
        });
        for report in
            all.iter_mut().filter(|runs| runs.program.is_some()).map(|runs| &mut runs.report)
        {
            (report.score, report.is_forgiven) =
                (problem.score(&report.tests), problem.forgives(&report.tests));
        }
        let findings = all.iter().map(|runs| expectations::finding(runs, problem));
        audit.sections.push(Section::new(
            "Submissions",
            findings.chain(lack_of_accepted(&all).filter(|_| judged.is_ok())).collect(),
        ));
        audit.solutions = Some(Report {
            problem: problem.name.clone(),
            limits,
            tests: self.tests.iter().map(|test| test.name.clone()).collect(),
            submissions: all.iter().map(|runs| runs.report.clone()).collect(),
            warnings: judge.pool.warnings.all(),
            shard: None,
        });
        let mut of_time = [vec![time_limit::lower_margin(&basis)], judged?].concat();
        of_time.extend(time_limit::python_instead_of_pypy(&all, &basis));
        audit.sections.push(Section::new("Time limit", of_time));
        Ok(())
    }

    /// Completes its results, in the order of the tests.
    fn run_the_rest(&self, runs: &mut SolutionRuns, limits: Limits) -> Result<(), Fault> {
        let Some(program) = &runs.program else {
            return Ok(());
        };
        (self.observe)(&format!("running {}", runs.solution.name));
        let timed = std::mem::take(&mut runs.report.tests).into_iter();
        let mut results: HashMap<_, _> =
            timed.map(|result| (result.name.clone(), result)).collect();
        let is_slow_on = |test: &Test| results.get(&test.name).is_some_and(is_slow);
        // One that must be fast and is not has already failed, and the rest would be as slow.
        if !self
            .tests
            .iter()
            .any(|test| is_slow_on(test) && runs.solution.must_be_fast_on(&test.name))
        {
            // Slow runs are most of an audit's time, so they end where the verdict is settled.
            let stops = self.judge.problem.ends_at_first_failure()
                && runs.solution.expected.iter().all(|expected| expected.is_about_the_whole);
            let tests = self.tests.iter().take_while(|test| !(stops && is_slow_on(test)));
            let tests = tests.filter(|test| !results.contains_key(&test.name));
            let rest =
                self.judge.run_one(program, &tests.cloned().collect::<Vec<_>>(), limits, stops)?;
            results.extend(rest.into_iter().map(|result| (result.name.clone(), result)));
        }
        runs.report.tests =
            self.tests.iter().filter_map(|test| results.remove(&test.name)).collect();
        Ok(())
    }
}

fn lack_of_accepted(runs: &[SolutionRuns]) -> Option<Finding> {
    let mut accepted = runs.iter().filter(|one| one.solution.is_accepted());
    let has_run = accepted.any(|one| one.program.is_some());
    (!has_run).then(|| Severity::Error.finding("submissions/accepted holds none that could be run"))
}
