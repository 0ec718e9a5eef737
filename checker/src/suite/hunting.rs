//! Trying the tests on the jury's solutions, and adding a killer for each wrong one that passes.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use scramble_runner::{Limits, Program, Verdict};

use super::{MadeSuite, Suite};
use crate::fault::{Fault, JuryPart};
use crate::judge::{GENEROUS_TIME, Judge, Slowest, SolutionRuns, with_excerpt};
use crate::mutants::Mutants;
use crate::problem::{Setup, Test, plain_name};
use crate::report::{Block, Severity, group_of};
use crate::stress::{Killer, KillerHunt};
use crate::wording::counted;

struct Hunting<'a> {
    judge: &'a Judge<'a>,
    suite: &'a Suite<'a>,
    groups: &'a [(String, Arc<Setup>)],
    limits: Limits,
    /// The setter's own, which always stay, and then the planned ones, the most valuable first.
    tests: Vec<Test>,
    killers: Vec<Test>,
    /// The names of the tests that some wrong program was seen to fail.
    needed: HashSet<String>,
    made: MadeSuite,
}

pub(super) fn complete(
    judge: &Judge,
    suite: &Suite,
    groups: &[(String, Arc<Setup>)],
    own: Vec<Test>,
    mut planned: Vec<Test>,
) -> Result<MadeSuite, Fault> {
    let (solutions, most) = (
        &judge.problem.solutions,
        suite.most_tests.max(own.len() + suite.most_tests / 4).max(own.len() + groups.len()),
    );
    planned.truncate(most - own.len());
    number(&mut planned);
    (suite.observe)("building the solutions");
    let (mut right, mut wrong) = (Vec::new(), Vec::new());
    for runs in judge.pool.each(solutions.len(), |index| judge.build_solution(&solutions[index]))? {
        match &runs.program {
            None if runs.report.verdict().is_some() && runs.solution.is_accepted() => {
                return Err(JuryPart::Program
                    .fault(
                        &runs.solution.name,
                        format_args!("it does not compile: {}", runs.report.reason()),
                    )
                    .into());
            }
            None => judge.pool.warnings.warn(format!(
                "{} is left out: {}",
                runs.solution.name,
                runs.report.reason()
            )),
            Some(_) if runs.solution.is_accepted() => right.push(runs),
            Some(_) if runs.solution.is_wrong() => wrong.push(runs),
            Some(_) => {}
        }
    }
    let (needed, tests): (_, Vec<_>) = (
        own.iter().map(|test| test.name.clone()).collect(),
        own.into_iter().chain(planned).collect(),
    );
    confirm_answers(judge, suite, &mut right, &tests)?;
    let derived = judge
        .problem
        .margins
        .zip(Slowest::of(&right))
        .map(|(margins, slowest)| margins.limit_over(slowest.cpu));
    let limits = judge.problem.limits_or(derived.unwrap_or(Limits::default().time));
    let mut hunting = Hunting {
        judge,
        suite,
        groups,
        limits,
        tests,
        killers: Vec::new(),
        needed,
        made: MadeSuite::default(),
    };
    hunting.wrong_solutions(&wrong)?;
    suite.mutants.iter().try_for_each(|&most| hunting.mutants(most))?;
    let Hunting { mut tests, killers, needed, mut made, .. } = hunting;
    confirm_answers(judge, suite, &mut right, &killers)?;
    while tests.len() + killers.len() > most
        && let Some(spare) = tests.iter().rposition(|test| !needed.contains(&test.name))
    {
        tests.remove(spare);
    }
    made.tests = [tests, killers].concat();
    if made.tests.len() > most {
        return Err(Fault::unusable(
            "--max-tests",
            format_args!(
                "{} are needed to reject all that was found to be wrong; allow that many",
                made.tests.len()
            ),
        ));
    }
    Ok(made)
}

/// Judges run tests in the order of their names, and a small failure is the more useful.
fn number(tests: &mut [Test]) {
    let mut by_size: Vec<_> = tests.iter_mut().collect();
    let (digits, mut counts) = (by_size.len().to_string().len().max(2), BTreeMap::new());
    by_size.sort_by_key(|test| test.input.size());
    for test in by_size {
        let (group, name) = test.name.rsplit_once('/').unwrap_or_default();
        let number = counts.entry(group.to_owned()).and_modify(|count| *count += 1).or_insert(1);
        test.name = format!("{group}/{number:0digits$}-{name}");
    }
}

/// Each accepted solution must pass.
fn confirm_answers(
    judge: &Judge,
    suite: &Suite,
    right: &mut [SolutionRuns],
    tests: &[Test],
) -> Result<(), Fault> {
    let mut tests = tests.to_vec();
    tests.sort_by_cached_key(|test| test.input.size());
    for runs in right {
        let (name, Some(program)) = (&runs.solution.name, &runs.program) else { continue };
        (suite.observe)(&format!("running {name}"));
        runs.report.tests =
            judge.run_one(program, &tests, judge.problem.limits_or(GENEROUS_TIME), true)?;
        let Some(failure) = runs.report.decisive_failure() else { continue };
        let (verdict, test) = (failure.verdict(), &failure.name);
        if verdict == Verdict::TimeLimitExceeded {
            judge.pool.warnings.warn(format!(
                "{name} is TLE on {test}, so it has confirmed only the answers to smaller inputs"
            ));
            continue;
        }
        let reference = judge
            .reference()?
            .map(|reference| format!(", whose answers come from {}", reference.command))
            .unwrap_or_default();
        let cause = format!(
            "it is {verdict} on the new data{reference}: {}; mend the one that is wrong (nothing was written)",
            failure.judgement.message
        );
        let input = tests
            .iter()
            .find(|own| own.name == *test)
            .and_then(|own| Block::head(&format!("the input, {test}"), own.input.as_input()));
        return Err(with_excerpt(JuryPart::Program.fault(name, cause), input).into());
    }
    Ok(())
}

impl Hunting<'_> {
    /// The places of those that pass all tests so far.
    fn survivors(&mut self, programs: &[&Program], what: &str) -> Result<Vec<usize>, Fault> {
        let (tests, observe) = ([&self.tests[..], &self.killers].concat(), self.suite.observe);
        let failures = self.judge.first_failures(programs, &tests, self.limits, &|test| {
            observe(&format!("running the {what}: test {} of {}", test + 1, tests.len()))
        })?;
        self.needed.extend(failures.iter().flatten().map(|failure| failure.name.clone()));
        Ok((0..programs.len()).filter(|&index| failures[index].is_none()).collect())
    }

    fn hunt(&self, programs: &[&Program]) -> Result<(Vec<Option<Killer>>, usize), Fault> {
        let (judge, Suite { seed, hunting_time, observe, .. }) = (self.judge, self.suite);
        let Some(given) = &judge.problem.input_format else {
            return Ok((programs.iter().map(|_| None).collect(), 0));
        };
        KillerHunt {
            judge,
            given,
            limits: self.limits,
            seed: *seed,
            time: *hunting_time,
            observe: *observe,
        }
        .run(programs)
    }

    /// Into every group that it fits. Gives its name in the first.
    fn keep(&mut self, killer: &Test, name: &str) -> Result<String, Fault> {
        let (before, mut name) = (self.killers.len(), format!("kills-{}", plain_name(name)));
        while self
            .tests
            .iter()
            .chain(&self.killers)
            .any(|test| test.name[group_of(&test.name).len() + 1..] == name)
        {
            name += "-too";
        }
        for (group, setup) in self.groups {
            if setup.subtask == killer.setup.subtask
                || self.judge.objection(killer.input.as_input(), setup)?.is_none()
            {
                self.killers.push(Test {
                    name: format!("{group}/{name}"),
                    setup: setup.clone(),
                    ..killer.clone()
                });
            }
        }
        Ok(self.killers.get(before).map(|test| test.name.clone()).unwrap_or_default())
    }

    fn wrong_solutions(&mut self, wrong: &[SolutionRuns]) -> Result<(), Fault> {
        let programs: Vec<_> = wrong.iter().filter_map(|runs| runs.program.as_ref()).collect();
        let alive = self.survivors(&programs, "wrong solutions")?;
        let (killers, tried) =
            self.hunt(&alive.iter().map(|&index| programs[index]).collect::<Vec<_>>())?;
        let rejected = wrong.len() - killers.iter().filter(|killer| killer.is_none()).count();
        let mut kept: Vec<(Killer, String)> = Vec::new();
        for (name, killer) in alive.iter().map(|&index| &wrong[index].solution.name).zip(killers) {
            let Some(killer) = killer else {
                let text = format!(
                    "{name} passes every test, and {} of a hunt; write a test against it, give the hunt more --time, or see whether it is right",
                    counted(tried, "input", "inputs")
                );
                self.made.findings.push(Severity::Error.finding(text));
                continue;
            };
            let same = kept
                .iter()
                .find(|(other, _)| other.test.input.read().ok() == killer.test.input.read().ok());
            let test = same.map_or_else(
                || {
                    self.keep(
                        &killer.test,
                        &Path::new(name).file_stem().unwrap_or_default().to_string_lossy(),
                    )
                },
                |(_, test)| Ok(test.clone()),
            )?;
            self.made.findings.push(
                Severity::Fine
                    .finding(format!("{name} needed a test of its own, {test}"))
                    .showing(killer.shown()),
            );
            kept.push((killer, test));
        }
        self.made.closing.extend(match wrong.len() {
            0 => self.suite.mutants.is_none().then(|| {
                "There is no wrong solution to try them on; --mutants makes some.".to_owned()
            }),
            all => Some(format!(
                "They reject {rejected} of {}.",
                counted(all, "wrong solution", "wrong solutions")
            )),
        });
        Ok(())
    }

    fn mutants(&mut self, most: usize) -> Result<(), Fault> {
        let mutants = Mutants::build(self.judge, most, self.suite.observe)?;
        let programs: Vec<_> = mutants.all.iter().map(|mutant| &mutant.program).collect();
        let alive = self.survivors(&programs, "mutants")?;
        let (killers, _) =
            self.hunt(&alive.iter().map(|&index| programs[index]).collect::<Vec<_>>())?;
        let equivalent = killers.iter().filter(|killer| killer.is_none()).count();
        for (mutant, killer) in alive
            .into_iter()
            .zip(killers)
            .filter_map(|(index, killer)| Some((&mutants.all[index], killer?)))
        {
            if self.judge.first_failures(&[&mutant.program], &self.killers, self.limits, &|_| {})?
                [0]
            .is_none()
            {
                let test =
                    self.keep(&killer.test, &format!("mutant-line-{}", mutants.line(mutant)))?;
                self.made.findings.push(Severity::Fine.finding(format!(
                    "{} needed a test of its own, {test}",
                    mutants.describe(mutant)
                )));
            }
        }
        let rest = if equivalent > 0 { "; the others are probably equivalent to it" } else { "" };
        self.made.closing.push(format!(
            "They kill {} of {} of {}{rest}.",
            programs.len() - equivalent,
            counted(programs.len(), "mutant", "mutants"),
            mutants.name
        ));
        Ok(())
    }
}
