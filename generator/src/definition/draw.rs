//! Cases of exact depth. What a seed gives here is promised forever.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

use rayon::prelude::*;
use scramble_solver::definition::{Case, Definition, Gives, Layer, MAX_DEPTH, Position};
use scramble_solver::{Puzzle, Undecided};

use super::case_of;
use super::climb::{InverseMoves, climb, random_goal};
use crate::random::{Random, draw_ranks};
use crate::{Depths, GenerateError, Generated};

const MOST_TRIES: u32 = 50_000;

/// Stands for the size of a layer that is not listed.
const PLENTY: u64 = 1 << 40;

/// The depth of the farthest position, or `limit` if that is less.
pub fn deepest_within(definition: &Definition, limit: u32) -> Result<u32, Undecided> {
    Ok(definition.engine().layer_sizes(limit)?.len() as u32 - 1)
}

/// The depth of the farthest position, if it is less than `limit` and all positions are listed.
fn known_deepest(definition: &Definition, limit: u32) -> Result<Option<u32>, Undecided> {
    let Some(listed) = definition.engine().listed_depth(limit)? else {
        return Ok(None);
    };
    Ok(Some(deepest_within(definition, listed)?).filter(|&deepest| deepest < listed))
}

pub fn existing_depths(
    definition: &Definition,
    depths: &Depths,
) -> Result<RangeInclusive<u32>, GenerateError> {
    let limit = match depths {
        Depths::Between(range) => *range.end(),
        Depths::Deepest => u32::MAX,
    };
    match (known_deepest(definition, limit)?, depths) {
        (Some(deepest), _) => depths.within(deepest),
        (None, Depths::Between(range)) if limit <= MAX_DEPTH => Ok(range.clone()),
        (None, Depths::Between(_)) => {
            Err(Undecided::new(format!("searches stop at a depth of {MAX_DEPTH} moves")).into())
        }
        (None, Depths::Deepest) => Err(Undecided::new(
            "the puzzle is too large to find its greatest depth; ask for a number",
        )
        .into()),
    }
}

/// The deepest case that the statement can tell from all others, if it says.
pub fn stated_depth(definition: &Definition) -> Option<u32> {
    let past_cap = definition.output().cap.map(|cap| cap + 1);
    past_cap.into_iter().chain(definition.input().max_depth).min()
}

pub fn default_depths(definition: &Definition) -> Result<RangeInclusive<u32>, Undecided> {
    const IN_A_LARGE_PUZZLE: u32 = 8;
    let unstated = if definition.engine().is_small() { MAX_DEPTH } else { IN_A_LARGE_PUZZLE };
    let limit = stated_depth(definition).unwrap_or(unstated);
    Ok(0..=known_deepest(definition, limit)?.unwrap_or(limit))
}

pub fn listed_layer(definition: &Definition, depth: u32) -> Result<Option<Arc<Layer>>, Undecided> {
    let engine = definition.engine();
    (engine.listed_depth(depth)? == Some(depth)).then(|| engine.layer(depth)).transpose()
}

/// Draws a depth uniformly, and then a position of that depth: by rank where they are listed.
pub fn draw(
    definition: &Definition,
    depths: RangeInclusive<u32>,
    count: usize,
    random: &mut Random,
) -> Result<Generated<Case>, GenerateError> {
    let engine = definition.engine();
    let listed = engine.listed_depth(*depths.end())?;
    let sizes = listed.map_or(Ok(Vec::new()), |listed| engine.layer_sizes(listed))?;
    let sized = |depth| (depth, sizes.get(depth as usize).copied().unwrap_or(PLENTY));
    let layers: Vec<_> = depths.map(sized).collect();
    let (ranks, warning) = draw_ranks(&layers, count, random);
    let mut warnings: Vec<String> = warning.into_iter().collect();

    // One depth at a time, as there may be room for only one list.
    let mut order: Vec<usize> = (0..count).collect();
    order.sort_by_key(|&number| ranks[number].0);
    let mut positions = vec![Position::new(); count];
    for numbers in order.chunk_by(|&one, &other| ranks[one].0 == ranks[other].0) {
        let depth = ranks[numbers[0]].0;
        let picks: Vec<u64> = numbers.iter().map(|&number| ranks[number].1).collect();
        let found = if Some(depth) <= listed {
            let layer = engine.layer(depth)?;
            picks.iter().map(|&rank| layer.position(rank)).collect()
        } else {
            let from = listed.map_or(0, |listed| listed + 1);
            warnings.push(format!("from depth {from} on the positions are too many to list: each depth is proved, but the draw is not uniform"));
            climbed(definition, depth, &picks, &mut warnings)?
        };
        numbers.iter().zip(found).for_each(|(&number, position)| positions[number] = position);
    }
    let mut seen = HashSet::new();
    warnings.retain(|warning| seen.insert(warning.clone()));
    let cases = positions.iter().map(|position| random_case_of(definition, position, random));
    Ok(Generated { cases: cases.collect::<Result<_, _>>()?, warnings })
}

/// A position for each seed, all different if a few tries can make them so.
fn climbed(
    definition: &Definition,
    depth: u32,
    seeds: &[u64],
    warnings: &mut Vec<String>,
) -> Result<Vec<Position>, Undecided> {
    const TRIES: u64 = 20;
    let attempt = |seed: u64, attempt: u64| {
        let (reached, position) =
            climb(definition.engine(), depth, MOST_TRIES, &mut Random::stream(seed, attempt))?;
        if reached < depth {
            let noun = &definition.info().noun;
            return Err(Undecided::new(format!(
                "found no {noun} at depth {depth}, though there may be one; the deepest met was {reached}"
            )));
        }
        Ok(definition.rules().least_grip(&position).show(&position).collect::<Position>())
    };
    let mut positions: Vec<Position> =
        seeds.par_iter().map(|&seed| attempt(seed, 0)).collect::<Result<_, _>>()?;
    let mut seen = HashSet::new();
    for (position, &seed) in positions.iter_mut().zip(seeds) {
        for retry in 1..=TRIES {
            if seen.insert(position.clone()) {
                break;
            } else if retry == TRIES {
                warnings.push(format!("few positions were found at depth {depth}, so some repeat"));
            } else {
                *position = attempt(seed, retry)?;
            }
        }
    }
    Ok(positions)
}

/// A case of this depth, or of a lesser one if that cannot be had quickly.
pub fn sample(definition: &Definition, depth: u32, random: &mut Random) -> Case {
    const FEW_TRIES: u32 = 1000;
    let position = match listed_layer(definition, depth) {
        Ok(Some(layer)) if layer.size() > 0 => layer.position(random.below(layer.size())),
        _ => match climb(definition.engine(), depth, FEW_TRIES, random) {
            Ok((_, position)) => position,
            Err(_) => random_goal(definition.rules(), random),
        },
    };
    random_case_of(definition, &position, random).unwrap_or_else(|_| case_of(definition, position))
}

/// A case as deep as `position`: in a random grip, and with a random target if the input has one.
fn random_case_of(
    definition: &Definition,
    position: &[u8],
    random: &mut Random,
) -> Result<Case, Undecided> {
    const TRIES: usize = 10;
    let rules = definition.rules();
    let case = case_of(definition, random.pick(&rules.grips).show(position).collect());
    if definition.input().gives != Gives::Both {
        return Ok(case);
    }
    // The same moves are as short a way to any other target, unless colours repeat or slides fail.
    let moves = definition.solve_within(&case, u32::MAX)?.solved().unwrap_or_default();
    let inverses = InverseMoves::new(rules);
    for _ in 0..TRIES {
        let start = inverses.far_before(rules.goals[0].clone(), random);
        let end = definition.replay(&Case(start.clone()), &moves).last().unwrap_or_default();
        let other = Case(start.into_iter().chain(random.pick(&rules.grips).show(&end)).collect());
        let shortest = definition.solve_within(&other, moves.len() as u32)?.solved();
        if shortest.is_some_and(|shortest| shortest.len() == moves.len()) {
            return Ok(other);
        }
    }
    Ok(case)
}
