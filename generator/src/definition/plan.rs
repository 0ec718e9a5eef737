//! Which cases a definition's judge data holds.

use std::collections::HashSet;

use scramble_solver::definition::{Case, Definition, Position};
use scramble_solver::judging::{Ruling, Words};
use scramble_solver::text::quote;
use scramble_solver::{Puzzle, Undecided};

use super::climb::{InverseMoves, climb, filled};
use super::{case_of, draw, unsolvable};
use crate::random::Random;
use crate::{GenerateError, PlannedTest, Scrambler};

const MOST_DEPTH_TESTS: u32 = 40;
const CASES_PER_TEST: usize = 10;
const LARGEST_TEST: usize = 5000;

/// How many files each kind of case gets where a file holds only a few.
const FILES_PER_KIND: usize = 5;

/// The farthest depth within the statement's limits; in a large puzzle, one that is quickly reached.
pub fn tested_depth(definition: &Definition) -> u32 {
    const MOST_TRIES: u32 = 5000;
    let (engine, stated) = (definition.engine(), draw::stated_depth(definition));
    let climbed =
        |limit| climb(engine, limit, MOST_TRIES, &mut Random::new(0)).map(|(depth, _)| depth);
    let find = || -> Result<u32, Undecided> {
        let exact = if engine.is_small() {
            Some(draw::deepest_within(definition, stated.unwrap_or(u32::MAX)))
        } else {
            stated.map(climbed)
        };
        match exact {
            Some(Ok(depth)) => Ok(depth),
            _ => climbed(engine.tested_depth()?.min(stated.unwrap_or(u32::MAX))),
        }
    };
    *definition.tested_depth().get_or_init(|| find().unwrap_or(0))
}

/// Goals, positions one move from them, and last an unsolvable one where that is legal.
pub fn edge_cases(definition: &Definition) -> Vec<Case> {
    const MOST_NEIGHBOURS: usize = 30;
    let mut random = Random::new(0);
    let mut positions = goals(definition, &mut random);
    if definition.input().max_depth != Some(0) {
        let neighbours = InverseMoves::new(definition.engine().rules()).all_before(&positions[0]);
        positions.extend(neighbours.into_iter().take(MOST_NEIGHBOURS));
    }
    let mut cases: Vec<Case> =
        positions.into_iter().map(|position| case_of(definition, position)).collect();
    if definition.output().unsolvable.is_some() {
        cases.extend(unsolvable::find_simple(definition, &mut random).ok().flatten());
    }
    let mut seen = HashSet::new();
    cases.retain(|case| seen.insert(case.clone()));
    cases
}

/// A few of the goals, and the first in a few more grips.
fn goals(definition: &Definition, random: &mut Random) -> Vec<Position> {
    const FEW: usize = 4;
    let rules = definition.rules();
    let goals = rules.goals.iter().step_by(rules.goals.len().div_ceil(FEW));
    let mut positions: Vec<Position> =
        goals.map(|goal| filled(rules, goal.clone(), random)).collect();
    for grip in rules.grips.iter().step_by(rules.grips.len().div_ceil(FEW)).skip(1) {
        positions.push(grip.show(&positions[0]).collect());
    }
    positions
}

pub fn plan(
    definition: &Definition,
    random: &mut Random,
) -> Result<Vec<PlannedTest<Case>>, GenerateError> {
    let mut plan = Plan {
        tests: sample_cases(definition)?.map(PlannedTest::sample).into_iter().collect(),
        max_cases: definition.info().max_cases,
    };
    // `tested_depth` makes do with what the budget allows; judge data must not.
    if definition.engine().is_small() {
        draw::deepest_within(definition, draw::stated_depth(definition).unwrap_or(u32::MAX))?;
    } else {
        definition.engine().comfortable_depth()?;
    }
    let deepest = tested_depth(definition);
    if plan.tests.is_empty() {
        let depths = [3, 1, 0].into_iter().take(plan.max_cases);
        let cases = depths.map(|depth| draw::sample(definition, deepest.min(depth), random));
        plan.tests.push(PlannedTest::sample(cases.collect()));
    }
    plan.add("edge", edge_cases(definition));
    let count = plan.max_cases.min(CASES_PER_TEST);
    let stride = deepest / MOST_DEPTH_TESTS + 1;
    for depth in (0..=deepest).filter(|depth| depth % stride == 0 || depth + 1 >= deepest) {
        let drawn = match draw::draw(definition, depth..=depth, count, random) {
            Ok(drawn) => drawn.cases,
            // A depth that one walk reached may escape the next.
            Err(_) if !definition.engine().is_small() => continue,
            Err(error) => return Err(error),
        };
        plan.add(&format!("depth-{depth:02}"), without_repeats(definition, drawn));
    }
    let full = plan.max_cases.clamp(FILES_PER_KIND, LARGEST_TEST);
    // Unless the statement says how deep cases go, a whole file of them must be fair to a plain search.
    let is_stated = definition.engine().is_small() || draw::stated_depth(definition).is_some();
    let in_bulk =
        if is_stated { deepest } else { deepest.min(definition.engine().comfortable_depth()?) };
    let mut sampled = |levels: &[u32]| -> Vec<Case> {
        (0..full).map(|_| definition.sample(*random.pick(levels), random)).collect()
    };
    plan.add("deepest", sampled(&[in_bulk.saturating_sub(1), in_bulk]));
    let levels = (0..definition.levels()).filter(|&level| level <= in_bulk || level > deepest);
    plan.add("mixed", sampled(&levels.collect::<Vec<_>>()));
    plan.add("unsolvable", unsolvable_cases(definition, full, random)?);
    if plan.max_cases > 1 {
        plan.add("same-case-twice", vec![draw::sample(definition, deepest / 2, random); 2]);
    }
    Ok(plan.tests)
}

/// Data without them would pass a program that cannot tell, so a budget that runs out is an error.
fn unsolvable_cases(
    definition: &Definition,
    count: usize,
    random: &mut Random,
) -> Result<Vec<Case>, Undecided> {
    if definition.output().unsolvable.is_none() {
        return Ok(Vec::new());
    }
    match unsolvable::draw(definition, count, random) {
        Ok(drawn) => Ok(drawn.cases),
        Err(GenerateError::Impossible(_)) => Ok(Vec::new()),
        Err(GenerateError::Undecided(cause)) => {
            let has_one = |case: &Case| definition.connects(case) == Some(false);
            if edge_cases(definition).iter().any(has_one) {
                return Ok(Vec::new());
            }
            Err(Undecided::new(format!(
                "no case could be proved unsolvable for the tests: {cause}"
            )))
        }
    }
}

struct Plan {
    tests: Vec<PlannedTest<Case>>,
    max_cases: usize,
}

impl Plan {
    fn add(&mut self, name: &str, cases: Vec<Case>) {
        let files = cases.chunks(self.max_cases).take(FILES_PER_KIND);
        self.tests.extend(files.map(|file| PlannedTest::secret(name, file.to_vec())));
    }
}

fn without_repeats(definition: &Definition, mut cases: Vec<Case>) -> Vec<Case> {
    let mut seen = HashSet::new();
    cases.retain(|case| seen.insert(definition.identity(case)));
    cases
}

/// The definition's own sample, once it is known to be legal and its output to be right.
fn sample_cases(definition: &Definition) -> Result<Option<Vec<Case>>, GenerateError> {
    let Some(sample) = definition.sample_text() else {
        return Ok(None);
    };
    let fault = |cause: String| {
        GenerateError::Impossible(format!(
            "the [sample] at line {} of the definition: {cause}",
            sample.line
        ))
    };
    let parsed = scramble_solver::parse(definition, sample.input.as_bytes())
        .map_err(|error| fault(format!("input {error}")))?;
    if let Some(breach) = parsed.breaches.first() {
        return Err(fault(format!("input {breach}")));
    }
    let Some(output) = &sample.output else {
        return Ok(Some(parsed.cases));
    };
    let mut words = Words::new(output.as_bytes());
    for (index, case) in parsed.cases.iter().enumerate() {
        let solution = definition.solve(case)?;
        if definition.judge(index, case, &solution, &mut words) != Ruling::Right {
            let answer = quote(definition.answer(index, case, &solution).replace('\n', " "));
            let (noun, number) = (&definition.info().noun, index + 1);
            return Err(fault(format!(
                "for {noun} {number} the rules give {answer}, and its output does not; correct one of them"
            )));
        }
    }
    match words.next() {
        Some(extra) => Err(fault(format!("{} follows the last answer; remove it", quote(extra)))),
        None => Ok(Some(parsed.cases)),
    }
}
