//! Generating, shrinking and testing for puzzles described in a file.

mod climb;
mod draw;
mod jury;
mod mistakes;
mod plan;
mod unsolvable;
mod variants;

use std::ops::RangeInclusive;

use scramble_solver::Undecided;
pub use scramble_solver::definition::{
    Budget, Case, Definition, Outcome, Progress, Solution, TableStore,
};
use scramble_solver::definition::{Gives, Position};

use crate::layered::{self, Layered};
use crate::mistake::Mistake;
use crate::random::Random;
use crate::{
    Candidates, Depths, GenerateError, Generated, JurySources, PlannedTest, Request, Scrambler,
};

impl Scrambler for Definition {
    fn generate(&self, request: &Request) -> Result<Generated<Case>, GenerateError> {
        layered::refuse_size(self, request)?;
        layered::refuse_depths(request)?;
        let mut random = Random::new(request.seed);
        // Depths that `goal` has are drawn from it, as their seeds are promised.
        let (definition, is_sure) = match &request.depths {
            Some(Depths::Deepest) => self.with_farthest_goal(),
            Some(depths) if draw::existing_depths(self, depths).is_err() => {
                (self.with_farthest_goal().0, true)
            }
            _ => (self, true),
        };
        let depths = match (&request.shape, &request.depths) {
            (Some(_), _) => return unsolvable::draw(self, request.count, &mut random),
            (None, Some(depths)) => draw::existing_depths(definition, depths)?,
            (None, None) => draw::default_depths(self)?,
        };
        let mut generated = draw::draw(definition, depths.clone(), request.count, &mut random)?;
        generated.warnings.extend((!is_sure).then(|| {
            "the pairs are too many to try, so some other target may have a deeper case".to_owned()
        }));
        if let Some(most) = self.input().max_depth.filter(|most| depths.end() > most) {
            generated.warnings.push(format!("the statement allows at most {most} moves, so a deeper case is not legal judge data"));
        }
        Ok(generated)
    }

    fn shapes(&self) -> &[(&'static str, &'static str)] {
        match self.output().unsolvable {
            Some(_) => &[("unsolvable", "proved to have no solution")],
            None => &[],
        }
    }

    fn deepest_tested(&self) -> Option<u32> {
        Some(plan::tested_depth(self.with_farthest_goal().0))
    }

    fn edge_cases(&self) -> Vec<Case> {
        plan::edge_cases(self)
    }

    /// A level for each depth, and one more for unsolvable cases where those are legal.
    fn levels(&self) -> u32 {
        plan::tested_depth(self.with_farthest_goal().0)
            + 1
            + u32::from(self.output().unsolvable.is_some())
    }

    fn sample(&self, level: u32, random: &mut Random) -> Case {
        let deepest = plan::tested_depth(self.with_farthest_goal().0);
        if level > deepest
            && let Ok(Some(case)) = unsolvable::find(self, random)
        {
            return case;
        }
        draw::sample(self.with_farthest_goal().0, level.min(deepest), random)
    }

    fn simpler(&self, case: &Case) -> Candidates<'_, Case> {
        match self.solve_within(case, u32::MAX) {
            Ok(Outcome::Solved(moves)) => layered::simpler(self, cases_along(self, case, &moves)),
            Ok(_) => {
                // Solvable cases come before unsolvable ones, and the edge cases before all others.
                let edges = plan::edge_cases(self).into_iter();
                let before: Vec<Case> = edges.take_while(|edge| edge != case).collect();
                Box::new(before.into_iter())
            }
            Err(_) => Box::new(std::iter::empty()),
        }
    }

    fn every_case(
        &self,
        depths: RangeInclusive<u32>,
    ) -> Result<(u64, Candidates<'_, Case>), GenerateError> {
        if self.input().gives == Gives::Both {
            let reason = "a case holds a start and a target, and such pairs are too many to list";
            return Err(GenerateError::Impossible(reason.to_owned()));
        }
        let depths =
            Depths::Between(depths.clone()).within(draw::deepest_within(self, *depths.end())?)?;
        let layers: Vec<_> =
            depths.map(|depth| self.engine().layer(depth)).collect::<Result<_, _>>()?;
        let count = layers.iter().map(|layer| layer.size()).sum();
        let cases = layers
            .into_iter()
            .flat_map(|layer| (0..layer.size()).map(move |rank| Case(layer.position(rank))));
        Ok((count, Box::new(cases)))
    }

    fn mistakes(&self) -> Vec<Mistake<Case, Solution>> {
        mistakes::mistakes(self)
    }

    fn plan(&self, seed: u64) -> Result<Vec<PlannedTest<Case>>, GenerateError> {
        plan::plan(self.with_farthest_goal().0, &mut Random::new(seed))
    }

    fn jury_sources(&self) -> Option<JurySources> {
        Some(jury::sources(self))
    }
}

/// Only for shrinking, where a depth that cannot be listed may offer no cases.
impl Layered for Definition {
    fn layer_size(&self, depth: u32) -> Result<u64, Undecided> {
        Ok(draw::listed_layer(self, depth)?.map_or(0, |layer| layer.size()))
    }

    fn case_at(&self, depth: u32, rank: u64) -> Case {
        let position = match self.engine().layer(depth) {
            Ok(layer) => layer.position(rank),
            Err(_) => climb::random_goal(self.rules(), &mut Random::new(rank)),
        };
        case_of(self, position)
    }
}

/// The case that asks about the way between `position` and the definition's fixed end.
fn case_of(definition: &Definition, mut position: Position) -> Case {
    if definition.input().gives == Gives::Both {
        position.extend(&definition.rules().goals[0]);
    }
    Case(position)
}

/// The case, and then what is left of it as its solution is cut short move by move.
fn cases_along(definition: &Definition, case: &Case, moves: &[u8]) -> Vec<Case> {
    let mut path: Vec<Position> = definition.replay(case, moves).collect();
    if definition.input().gives == Gives::Target {
        path.reverse();
    }
    let target = &case.0[definition.rules().cells..];
    path.into_iter().map(|position| Case([&position, target].concat())).collect()
}
