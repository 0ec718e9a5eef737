use proptest::prelude::*;
use scramble_generator::erased::{AnyCase, AnyPuzzle};
use scramble_generator::judging::{Ruling, judge_whole};
use scramble_generator::random::{NoRepeats, Random};
use scramble_generator::{Depths, Request, registry};

use crate::seeded;

/// Cases of the lower two thirds of the levels, which need no full table.
pub fn drawn(puzzle: &AnyPuzzle, seed: u64, count: usize) -> Vec<AnyCase> {
    let mut random = Random::new(seed);
    let count = count.min(puzzle.info().max_cases);
    let levels: Vec<_> = (0..count).map(|_| random.between(0, puzzle.levels() * 2 / 3)).collect();
    puzzle.sample_many(&levels, &mut random)
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_generated_depth_is_the_solved_depth(seed: u64, depth in 0..=6_u32) {
        for puzzle in registry::built_ins().iter().filter(|puzzle| puzzle.deepest_tested().is_some()) {
            let request = Request { depths: Some(Depths::exactly(depth)), count: 3, seed, ..Request::default() };
            for solution in puzzle.solve_all(&request.fulfil(&**puzzle).unwrap().cases) {
                prop_assert_eq!(puzzle.depth(&solution.unwrap()), Some(depth), "{}", puzzle.info().name);
            }
        }
    }

    #[test]
    fn what_is_printed_is_legal_and_reads_back_the_same(seed: u64, count in 1..30_usize) {
        for puzzle in registry::built_ins() {
            let cases = drawn(&*puzzle, seed, count);
            prop_assert_eq!(scramble_solver::validate(&*puzzle, puzzle.print(&cases).as_bytes()), Ok(cases));
        }
    }

    #[test]
    fn the_reference_answer_is_right_and_another_token_is_not(seed: u64) {
        for puzzle in registry::built_ins() {
            for (index, case) in drawn(&*puzzle, seed, 5).iter().enumerate() {
                let solution = puzzle.solve(case).unwrap();
                let answer = puzzle.answer(index, case, &solution);
                let ruling = |answer: &str| judge_whole(&*puzzle, index, (case, &solution), answer.as_bytes());
                prop_assert_eq!(ruling(&answer), Ruling::Right);
                prop_assert_ne!(ruling(&format!("{answer}0")), Ruling::Right);
                prop_assert_ne!(ruling(&format!("{answer} 0")), Ruling::Right);
            }
        }
    }

    #[test]
    fn shrinking_ends_and_offers_only_legal_cases(seed: u64) {
        for puzzle in registry::built_ins() {
            let mut random = Random::new(seed);
            let mut case = drawn(&*puzzle, seed, 1).remove(0);
            let mut seen = vec![case.clone()];
            loop {
                let offered: Vec<_> = puzzle.simpler(&case).take(20).collect();
                if offered.is_empty() {
                    break;
                }
                case = random.pick(&offered).clone();
                let input = puzzle.print(&puzzle.arrange(vec![case.clone()]));
                prop_assert!(scramble_solver::validate(&*puzzle, input.as_bytes()).is_ok(), "{}", input);
                prop_assert!(!seen.contains(&case), "{} goes round in a circle", puzzle.info().name);
                seen.push(case.clone());
            }
        }
    }

    #[test]
    fn an_urn_gives_each_number_once(seed: u64, size in 1..200_u64) {
        let (mut urn, mut random) = (NoRepeats::new(size), Random::new(seed));
        for _ in 0..2 {
            let mut drawn: Vec<_> = (0..size).map(|_| urn.draw(&mut random)).collect();
            drawn.sort_unstable();
            prop_assert_eq!(drawn, (0..size).collect::<Vec<_>>());
        }
    }
}

/// The published first bytes of ChaCha8 for an all-zero key.
#[test]
fn randomness_is_chacha8() {
    assert_eq!(
        Random::new(0).next_u64().to_le_bytes(),
        [0x3e, 0x00, 0xef, 0x2f, 0x89, 0x5f, 0x40, 0xd6]
    );
}
