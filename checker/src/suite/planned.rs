//! The tests that an input format calls for, before any wrong solution is looked at.

use std::collections::HashSet;
use std::sync::Arc;

use scramble_generator::input_format::Plan;
use scramble_generator::random::Random;

use super::Suite;
use crate::fault::Fault;
use crate::files::data::Data;
use crate::judge::Judge;
use crate::problem::{GivenFormat, Setup, Test};

/// Of so many small inputs of one plan, one with a new answer is kept. Otherwise nearly all might be `NO`.
const CANDIDATES: u64 = 6;
const LARGEST_COMPARED: u64 = 1000;

/// Answered, and the most valuable first.
pub(super) fn tests(
    judge: &Judge,
    suite: &Suite,
    groups: &[(String, Arc<Setup>)],
    own: &[Test],
) -> Result<Vec<Test>, Fault> {
    let Some(given) = &judge.problem.input_format else { return Ok(Vec::new()) };
    // Some room is left for the hunt, which can also take the places of the last of these.
    let room = (suite.most_tests - suite.most_tests / 10)
        .saturating_sub(own.len())
        .max(suite.most_tests / 4);
    let mut ranked = Vec::new();
    for (number, (name, setup)) in groups.iter().enumerate() {
        (suite.observe)(&format!("making the tests of {name}"));
        let mut group =
            Planner { judge, given, name, setup, tests: Vec::new(), answers: HashSet::new() };
        let (room, format) = (((room + number) / groups.len()).max(1), given.of(setup));
        let plans = format.planned_tests(Random::stream(suite.seed, number as u64).next_u64());
        let mut plans = &plans[..];
        while let Some(next) = plans
            .split_off(..plans.len().min(room - group.tests.len()))
            .filter(|next| !next.is_empty())
        {
            group.add(next)?;
        }
        let planned = group.tests.len();
        let gaps = judge.gaps(format, &group.tests.iter().collect::<Vec<_>>())?.into_iter();
        group.add(
            &gaps
                .map(|gap| {
                    (
                        if gap.bound.is_some() { gap.name } else { format!("full-{}", gap.name) },
                        gap.plan,
                    )
                })
                .collect::<Vec<_>>(),
        )?;
        if group.tests.is_empty() {
            let last = judge.generate_legal(given, Plan::small(suite.seed, 5), setup, 1)?.err();
            return Err(given.is_refused(&last.unwrap_or_default()));
        }
        // A test that alone reaches a bound or a shape outranks the rest.
        group.tests.rotate_left(planned);
        ranked.extend(group.tests.into_iter().enumerate());
    }
    ranked.sort_by_key(|&(rank, _)| rank);
    Ok(ranked.into_iter().map(|(_, test)| test).collect())
}

struct Planner<'a> {
    judge: &'a Judge<'a>,
    given: &'a GivenFormat,
    name: &'a str,
    setup: &'a Arc<Setup>,
    tests: Vec<Test>,
    answers: HashSet<blake3::Hash>,
}

impl Planner<'_> {
    fn add(&mut self, plans: &[(String, Plan)]) -> Result<(), Fault> {
        let hash = |file: Option<&Data>| {
            blake3::hash(&file.and_then(|file| file.read().ok()).unwrap_or_default())
        };
        for mut candidates in
            self.judge.pool.each(plans.len(), |index| self.candidates(&plans[index]))?
        {
            let is_known = |test: &Test| {
                self.tests.iter().any(|known| {
                    known.input.size() == test.input.size()
                        && known.input.read().ok() == test.input.read().ok()
                })
            };
            candidates.retain(|test| !is_known(test));
            let new = candidates
                .iter()
                .position(|test| !self.answers.contains(&hash(test.answer.as_ref())));
            if let Some(test) = candidates.into_iter().nth(new.unwrap_or(0)) {
                self.answers.insert(hash(test.answer.as_ref()));
                self.tests.push(test);
            }
        }
        Ok(())
    }

    fn candidates(&self, (name, plan): &(String, Plan)) -> Result<Vec<Test>, Fault> {
        let mut found: Vec<Test> = Vec::new();
        for turn in 0..if plan.size <= LARGEST_COMPARED { CANDIDATES } else { 1 } {
            let seed =
                if turn == 0 { plan.seed } else { Random::stream(plan.seed, turn).next_u64() };
            let Ok(made) =
                self.judge.generate_legal(self.given, Plan { seed, ..*plan }, self.setup, 20)?
            else {
                continue;
            };
            // A name must not promise a shape that the rules did not allow.
            let name = format!("{}/{}", self.name, if made.is_as_planned { name } else { "other" });
            if found.iter().all(|earlier| earlier.input.read().ok().as_deref() != Some(&made.text))
            {
                found.push(self.judge.answered(&Test {
                    name,
                    input: Data::memory("the input", made.text),
                    answer: None,
                    setup: self.setup.clone(),
                })?);
            }
            // An input of many cases has many answers anyway.
            if found
                .last()
                .is_some_and(|test| test.answer.as_ref().is_some_and(|answer| answer.size() > 100))
            {
                break;
            }
        }
        Ok(found)
    }
}
