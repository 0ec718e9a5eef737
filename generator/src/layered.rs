//! Generating, sampling and shrinking for any puzzle whose states are numbered within each depth.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use scramble_solver::{Puzzle, Undecided};

use crate::random::{Random, draw_ranks};
use crate::{Candidates, Depths, GenerateError, Generated, PlannedTest, Request};

/// How many states of each shallower depth shrinking tries.
const OFFERED_PER_DEPTH: u64 = 8;

/// A layer no larger than this is offered whole.
const SMALL_LAYER: u64 = 16;

pub trait Layered: Puzzle {
    /// How many states have this depth: 0 past the deepest. A small depth should be cheap.
    fn layer_size(&self, depth: u32) -> Result<u64, Undecided>;

    /// The state with this rank, below `layer_size`, in the documented order of its depth.
    fn case_at(&self, depth: u32, rank: u64) -> Self::Case;

    /// The same state in a random one of the ways to write it, such as a grip.
    fn random_form(&self, case: Self::Case, _random: &mut Random) -> Self::Case {
        case
    }
}

pub fn deepest(puzzle: &impl Layered) -> Result<u32, Undecided> {
    let mut depth = 0;
    while puzzle.layer_size(depth + 1)? > 0 {
        depth += 1;
    }
    Ok(depth)
}

/// Each depth asked for, with its size. The deepest is looked for only when it must be.
fn layers(puzzle: &impl Layered, depths: &Depths) -> Result<Vec<(u32, u64)>, GenerateError> {
    let range = match depths {
        Depths::Between(range) if puzzle.layer_size(*range.end())? > 0 => {
            depths.within(*range.end())?
        }
        _ => depths.within(deepest(puzzle)?)?,
    };
    let sized = range.map(|depth| Ok((depth, puzzle.layer_size(depth)?)));
    sized.collect()
}

/// Draws a depth uniformly, then a state of that depth; `default` is for a request without depths.
pub fn generate<P: Layered>(
    puzzle: &P,
    request: &Request,
    default: Depths,
) -> Result<Generated<P::Case>, GenerateError> {
    refuse_size(puzzle, request)?;
    let depths = request.depths.as_ref().unwrap_or(&default);
    draw(puzzle, depths, request.count, &mut Random::new(request.seed))
}

/// Draws uniformly from all `states`, whatever their depth: the shape `uniform`.
pub fn generate_uniform<P: Layered>(
    puzzle: &P,
    request: &Request,
    states: u64,
    case_of_rank: impl Fn(u64) -> P::Case,
) -> Result<Generated<P::Case>, GenerateError> {
    refuse_size(puzzle, request)?;
    refuse_depths(request)?;
    let mut random = Random::new(request.seed);
    let (ranks, warning) = draw_ranks(&[(0, states)], request.count, &mut random);
    let make = |(_, rank)| puzzle.random_form(case_of_rank(rank), &mut random);
    Ok(Generated {
        cases: ranks.into_iter().map(make).collect(),
        warnings: warning.into_iter().collect(),
    })
}

/// For a shape whose cases have no chosen depth.
pub fn refuse_depths(request: &Request) -> Result<(), GenerateError> {
    match (&request.shape, &request.depths) {
        (Some(shape), Some(_)) => Err(GenerateError::Impossible(format!(
            "the shape `{shape}` has no exact depth; leave out either --depth or the shape"
        ))),
        _ => Ok(()),
    }
}

pub fn refuse_size(puzzle: &impl Puzzle, request: &Request) -> Result<(), GenerateError> {
    let info = puzzle.info();
    match request.size {
        Some(_) => Err(GenerateError::Impossible(format!(
            "every {} of `{}` has the same size; use --depth for harder ones, --count for more",
            info.noun, info.name
        ))),
        None => Ok(()),
    }
}

/// `count` cases of these depths, none twice while there are others.
pub fn draw<P: Layered>(
    puzzle: &P,
    depths: &Depths,
    count: usize,
    random: &mut Random,
) -> Result<Generated<P::Case>, GenerateError> {
    let (ranks, warning) = draw_ranks(&layers(puzzle, depths)?, count, random);
    let make = |(depth, rank)| puzzle.random_form(puzzle.case_at(depth, rank), random);
    Ok(Generated {
        cases: ranks.into_iter().map(make).collect(),
        warnings: warning.into_iter().collect(),
    })
}

/// One case of this depth, or of the greatest depth below it that can be had.
pub fn sample<P: Layered>(puzzle: &P, depth: u32, random: &mut Random) -> P::Case {
    let sized = |depth| Some((depth, puzzle.layer_size(depth).ok().filter(|&n| n > 0)?));
    let (depth, size) = (0..=depth).rev().find_map(sized).unwrap_or((0, 1));
    let case = puzzle.case_at(depth, random.below(size));
    puzzle.random_form(case, random)
}

/// Shallower cases, the shallowest first. `path` holds the states along a shortest solution, from
/// the case itself to the goal. Each depth offers the state on that path, which resembles the case,
/// and several others, since a bug may lie off the path.
pub fn simpler<P: Layered>(puzzle: &P, path: Vec<P::Case>) -> Candidates<'_, P::Case> {
    // Seeded by the case, so that each round of shrinking tries new states, repeatably.
    let text = puzzle.print(&path[..path.len().min(1)]);
    let mix = |seed: u64, byte| seed.wrapping_mul(257).wrapping_add(u64::from(byte));
    let seed = text.bytes().fold(0, mix);
    let nearer = path.into_iter().skip(1).rev();
    Box::new((0..).zip(nearer).flat_map(move |(depth, on_path)| {
        let mut random = Random::stream(seed, depth.into());
        let size = puzzle.layer_size(depth).unwrap_or(0);
        let ranks: Vec<u64> = if size <= SMALL_LAYER {
            (0..size).collect()
        } else {
            (0..OFFERED_PER_DEPTH).map(|_| random.below(size)).collect()
        };
        let others = ranks.into_iter().map(|rank| puzzle.case_at(depth, rank));
        let mut offered: Vec<_> = std::iter::once(on_path).chain(others).collect();
        let mut seen = HashSet::new();
        offered.retain(|case| seen.insert(case.clone()));
        offered
    }))
}

pub fn every_case<P: Layered>(
    puzzle: &P,
    depths: RangeInclusive<u32>,
) -> Result<(u64, Candidates<'_, P::Case>), GenerateError> {
    let layers = layers(puzzle, &Depths::Between(depths))?;
    let count = layers.iter().map(|&(_, size)| size).sum();
    let layer = move |(depth, size)| (0..size).map(move |rank| puzzle.case_at(depth, rank));
    Ok((count, Box::new(layers.into_iter().flat_map(layer))))
}

/// A test `depth-NN` for each depth, of `count` different cases or as many as there are.
pub fn plan_depths<P: Layered>(
    puzzle: &P,
    depths: RangeInclusive<u32>,
    count: usize,
    random: &mut Random,
) -> Result<Vec<PlannedTest<P::Case>>, GenerateError> {
    let test = |(depth, size): (u32, u64)| {
        let count = size.min(count as u64) as usize;
        let cases = draw(puzzle, &Depths::exactly(depth), count, random)?.cases;
        Ok(PlannedTest::secret(format!("depth-{depth:02}"), cases))
    };
    let layers = layers(puzzle, &Depths::Between(depths))?;
    layers.into_iter().map(test).collect()
}
