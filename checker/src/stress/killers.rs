//! Hunting for many wrong programs at once. Each input is made and answered once for all of them, and
//! which one kills a program does not depend on timing.

use std::time::{Duration, Instant};

use scramble_runner::{Limits, Program, Verdict};

use super::Stress;
use super::text::GivenText;
use crate::fault::Fault;
use crate::files::data::Data;
use crate::judge::Judge;
use crate::problem::{GivenFormat, Test};
use crate::report::{Block, TestReport};
use crate::wording::{counted, grouped};

const BATCH: u64 = 60;
const MOST_ROUNDS: u64 = 50 * BATCH;
const SHRINK_TIME: Duration = Duration::from_secs(6);

/// In bytes. A failure that needs more sits at an edge, such as a stack's size, that another machine has elsewhere.
const LARGEST_SHRUNK: usize = 10_000;

pub(crate) struct KillerHunt<'a> {
    pub judge: &'a Judge<'a>,
    pub given: &'a GivenFormat,
    pub limits: Limits,
    pub seed: u64,
    pub time: Duration,
    pub observe: &'a (dyn Fn(&str) + Sync),
}

/// An answered test, and how a program fails it.
pub(crate) struct Killer {
    pub test: Test,
    pub failure: TestReport,
}

impl Killer {
    pub fn shown(&self) -> Option<Block> {
        let title = format!(
            "this input catches it ({}: {})",
            self.failure.verdict(),
            self.failure.judgement.message
        );
        Block::head(&title, self.test.input.as_input())
    }
}

impl KillerHunt<'_> {
    /// A killer for each program if one is found, and how many inputs the others passed.
    pub fn run(&self, programs: &[&Program]) -> Result<(Vec<Option<Killer>>, usize), Fault> {
        let (judge, groups, started) =
            (self.judge, self.judge.problem.secret_groups(), Instant::now());
        let (mut killers, mut tried): (Vec<Option<Killer>>, _) =
            (programs.iter().map(|_| None).collect(), 0);
        for first in (0..MOST_ROUNDS).step_by(BATCH as usize) {
            let alive: Vec<_> =
                (0..programs.len()).filter(|&index| killers[index].is_none()).collect();
            if alive.is_empty() || first > 0 && started.elapsed() > self.time {
                break;
            }
            (self.observe)(&format!(
                "hunting {}: {} inputs passed",
                counted(alive.len(), "program", "programs"),
                grouped(tried as u64)
            ));
            // The last subtask is most often the widest.
            let (_, setup) = &groups[groups.len() - 1 - (first / BATCH) as usize % groups.len()];
            let tests = judge.pool.each(BATCH as usize, |index| {
                let round = first + index as u64;
                let made = judge
                    .generate_legal(
                        self.given,
                        self.given.of(setup).plan_of_round(self.seed, round),
                        setup,
                        4,
                    )?
                    .ok();
                let test = made.map(|made| Test {
                    setup: setup.clone(),
                    ..Test::new(
                        format!("round {round} of the hunt"),
                        Data::memory("the input", made.text),
                        None,
                    )
                });
                test.map(|test| judge.answered(&test)).transpose()
            })?;
            let tests: Vec<_> = tests.into_iter().flatten().collect();
            let failures = judge.first_failures(
                &alive.iter().map(|&index| programs[index]).collect::<Vec<_>>(),
                &tests,
                self.limits,
                &|_| {},
            )?;
            for (index, failure) in alive.into_iter().zip(failures) {
                killers[index] = failure.and_then(|failure| {
                    Some(Killer {
                        test: tests.iter().find(|test| test.name == failure.name)?.clone(),
                        failure,
                    })
                });
            }
            tried += tests.len();
        }
        (self.observe)("shrinking");
        let shrunk = killers.iter().zip(programs).map(|(killer, program)| {
            killer.as_ref().map_or(Ok(None), |killer| self.shrunk(program, killer))
        });
        let shrunk = shrunk.collect::<Result<Vec<_>, _>>()?;
        Ok((
            shrunk.into_iter().zip(killers).map(|(shrunk, found)| shrunk.or(found)).collect(),
            tried,
        ))
    }

    fn shrunk(&self, program: &Program, killer: &Killer) -> Result<Option<Killer>, Fault> {
        if !matches!(killer.failure.verdict(), Verdict::WrongAnswer | Verdict::RunTimeError) {
            return Ok(None);
        }
        let stress = Stress {
            judge: self.judge,
            program,
            limits: self.limits,
            is_sanitized: false,
            time: None,
            runs: None,
            shrink_time: SHRINK_TIME,
            observe: &|_| {},
        };
        let (given, shrinker) = GivenText::new(self.judge, &killer.test, true)?;
        let finding = stress.run(&given, &shrinker)?.finding.filter(|finding| {
            !finding.was_cut_short && finding.files.input.len() <= LARGEST_SHRUNK
        });
        let Some(finding) = finding else { return Ok(None) };
        let test = Test {
            input: Data::memory("the input", finding.files.input),
            answer: None,
            ..killer.test.clone()
        };
        Ok(Some(Killer { test: self.judge.answered(&test)?, failure: finding.test }))
    }
}
