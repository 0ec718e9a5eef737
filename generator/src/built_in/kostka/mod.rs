//! Cubes of known depth, for `kostka` and its two other readings.

mod mistakes;

use std::ops::RangeInclusive;

use scramble_solver::kostka::{self, Cube, KostkaBand, KostkaMirror, Rules, Solution};
use scramble_solver::{Puzzle, Undecided};

use crate::layered::{self, Layered};
use crate::mistake::Mistake;
use crate::random::Random;
use crate::{Candidates, Depths, GenerateError, Generated, PlannedTest, Request, Scrambler};

const CUBES_PER_DEPTH: usize = 30;

/// The greatest depth. It is stated, and tested against the census, so that asking builds no table.
fn diameter(rules: Rules) -> u32 {
    match rules {
        KostkaMirror => 10,
        KostkaBand => 8,
        _ => 11,
    }
}

impl Layered for Rules {
    fn layer_size(&self, depth: u32) -> Result<u64, Undecided> {
        Ok(self.cubes_at(depth))
    }

    fn case_at(&self, depth: u32, rank: u64) -> Cube {
        let cube = self.cube_at(depth, rank);
        cube.expect("the rank is below the layer's size")
    }

    fn random_form(&self, cube: Cube, random: &mut Random) -> Cube {
        cube.in_grip(random.index(24))
    }
}

impl Scrambler for Rules {
    fn generate(&self, request: &Request) -> Result<Generated<Cube>, GenerateError> {
        match request.shape {
            Some(_) => {
                layered::generate_uniform(self, request, kostka::CUBES, kostka::cube_of_rank)
            }
            None => layered::generate(self, request, Depths::Between(0..=diameter(*self))),
        }
    }

    fn shapes(&self) -> &[(&'static str, &'static str)] {
        &[("uniform", "any cube, all equally likely")]
    }

    fn deepest_tested(&self) -> Option<u32> {
        Some(diameter(*self))
    }

    fn edge_cases(&self) -> Vec<Cube> {
        // These grips put the first face at the top, the left, the front and the bottom.
        let mut cubes = [0, 1, 4, 5, 16].map(|grip| Cube::SOLVED.in_grip(grip)).to_vec();
        let turned = one_move_away(KostkaBand);
        cubes.extend([turned[0], turned[1], turned[16]]);
        cubes.push(Cube::SOLVED.with_mirrored_colours());
        cubes
    }

    fn levels(&self) -> u32 {
        diameter(*self) + 1
    }

    fn sample(&self, level: u32, random: &mut Random) -> Cube {
        layered::sample(self, level, random)
    }

    fn simpler(&self, &cube: &Cube) -> Candidates<'_, Cube> {
        let mut path = vec![cube];
        for &turn in self.solve(&cube).iter().flat_map(Solution::moves) {
            path.push(path[path.len() - 1].apply(turn));
        }
        let regripped = Some(cube.in_standard_grip()).filter(|&standard| standard != cube);
        Box::new(layered::simpler(self, path).chain(regripped))
    }

    fn every_case(
        &self,
        depths: RangeInclusive<u32>,
    ) -> Result<(u64, Candidates<'_, Cube>), GenerateError> {
        layered::every_case(self, depths)
    }

    fn mistakes(&self) -> Vec<Mistake<Cube, Solution>> {
        mistakes::all(*self)
    }

    fn plan(&self, seed: u64) -> Result<Vec<PlannedTest<Cube>>, GenerateError> {
        let random = &mut Random::new(seed);
        let (deepest, full) = (diameter(*self), self.info().max_cases);
        let sample = self.parse(kostka::SAMPLE).expect("the sample is legal");
        let mut tests = vec![
            PlannedTest::sample(sample),
            PlannedTest::secret("edge-cases", self.edge_cases()),
            PlannedTest::secret("solved-in-every-grip", Cube::SOLVED.grips().into()),
            PlannedTest::secret("every-corner-and-band-turn", one_move_away(KostkaBand)),
        ];
        let every_depth = layered::plan_depths(self, 1..=deepest, CUBES_PER_DEPTH, random);
        tests.extend(every_depth?);

        let mut drawn = |depths, count| {
            let generated = layered::draw(self, &Depths::Between(depths), count, random);
            generated.map(|generated| generated.cases)
        };
        let shallow = drawn(0..=4, CUBES_PER_DEPTH)?.into_iter();
        let mirrored = shallow.map(Cube::with_mirrored_colours).collect();
        tests.extend([
            PlannedTest::secret("near-the-mirror-image", mirrored),
            PlannedTest::secret("one-cube-in-every-grip", drawn(7..=7, 1)?[0].grips().into()),
            PlannedTest::secret("largest-mixed", drawn(0..=deepest, full)?),
            PlannedTest::secret("largest-deepest", drawn(deepest - 1..=deepest, full)?),
        ]);
        Ok(tests)
    }
}

fn one_move_away(rules: Rules) -> Vec<Cube> {
    rules.turns().map(|turn| Cube::SOLVED.apply(turn)).collect()
}
