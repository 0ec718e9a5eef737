//! Every engine against plain breadth-first search, on random puzzles.

use std::collections::HashSet;

use rayon::prelude::*;
use scramble_generator::definition::{Budget, Case, Definition};
use scramble_generator::random::Random;
use scramble_generator::{Puzzle, Scrambler, suite};
use scramble_solver::definition::{Engine, Resources, Storage};

use crate::invent::{Invented, invent, spaced};
use crate::naive::State;
use crate::{case, effort, generate, load, load_within};

/// From room for every table down to room for hardly anything.
const BUDGETS: [u64; 4] = [1 << 30, 40_000, 6_000, 2_000];

fn for_many(count: u64, check: impl Fn(&Invented, &mut Random) + Sync) {
    (0..count * effort())
        .into_par_iter()
        .for_each(|seed| check(&invent(seed), &mut Random::new(seed)));
}

/// Mostly one that can be solved.
fn some_state(invented: &Invented, random: &mut Random) -> State {
    let naive = &invented.naive;
    let mut state = naive.example.clone();
    for _ in 0..random.index(12) {
        state = naive.after(&state, &random.pick(&naive.moves).1).unwrap_or(state);
    }
    if random.one_in(3) {
        let (one, other) = (random.index(state.len()), random.index(state.len()));
        state.swap(one, other);
    }
    random.pick(&Vec::from_iter(naive.grips(&state))).clone()
}

fn naive_solution<'a>(
    invented: &'a Invented,
    given: &[u8],
    solved: &HashSet<State>,
) -> Option<Vec<&'a str>> {
    let naive = &invented.naive;
    let (first, last) = (
        given[..naive.example.len()].to_vec(),
        given[given.len() - naive.example.len()..].to_vec(),
    );
    let target = || naive.grips(&last).into_iter().collect();
    match invented.gives {
        "start" => naive.solve(&first, solved),
        "target" => naive.solve(&naive.example, &target()),
        _ => naive.solve(&first, &target()),
    }
}

fn letters(definition: &Definition, colours: &[u8]) -> State {
    colours.iter().map(|&colour| definition.board().colour_name(colour).as_bytes()[0]).collect()
}

fn engine_with(definition: &Definition, storage: Storage) -> Engine {
    let resources = Resources::new(&Budget::default(), 8);
    Engine::new(definition.engine().rules().clone(), storage, &resources)
}

#[test]
fn answers_are_exact_or_withheld_under_any_budget() {
    for_many(400, |invented, random| {
        let definitions = BUDGETS.map(|memory| load_within(&invented.text, memory));
        let solved = invented.naive.solved_states();
        for _ in 0..8 {
            let ends = if invented.gives == "both" { 2 } else { 1 };
            let given: State = (0..ends).flat_map(|_| some_state(invented, random)).collect();
            let solution = naive_solution(invented, &given, &solved);
            let expected = match &solution {
                None => "never".to_owned(),
                Some(moves) if invented.cap.is_some_and(|cap| moves.len() > cap) => {
                    "far".to_owned()
                }
                Some(moves) if moves.is_empty() => "0".to_owned(),
                Some(moves) => format!("{} {}", moves.len(), moves.join(" ")),
            };
            let context = format!("{} in\n{}", spaced(&given), invented.text);
            let case = case(&definitions[0], &spaced(&given));
            for (definition, memory) in definitions.iter().zip(BUDGETS) {
                match definition.solve(&case) {
                    Ok(found) => {
                        assert_eq!(definition.answer(0, &case, &found), expected, "{context}")
                    }
                    Err(_) => assert!(memory < BUDGETS[0], "{context}"),
                }
            }
            let connects = definitions[0].connects(&case);
            assert!(connects.is_none_or(|connects| connects == solution.is_some()), "{context}");
        }
    });
}

/// Without the stabiliser chain, which would hide how the searches end on unsolvable positions.
#[test]
fn every_kind_of_search_gives_the_first_shortest_solution() {
    for_many(400, |invented, random| {
        if invented.gives == "target" {
            return;
        }
        let definition = load(&invented.text);
        let solved = invented.naive.solved_states();
        let [hashed, patterns] =
            [Storage::Hashed, Storage::Patterns].map(|storage| engine_with(&definition, storage));
        for _ in 0..8 {
            let state = some_state(invented, random);
            let position = &case(&definition, &spaced(&state.repeat(2))).0[..state.len()];
            for engine in [definition.engine(), &hashed, &patterns] {
                let moves = engine.shortest(position, u32::MAX).unwrap().solved();
                let names = moves.map(|moves| definition.move_names(&moves));
                assert_eq!(
                    names,
                    invented.naive.solve(&state, &solved),
                    "{} in\n{}",
                    spaced(&state),
                    invented.text
                );
            }
        }
    });
}

#[test]
fn layers_hold_the_right_positions_in_alphabetical_order() {
    for_many(300, |invented, _| {
        let definition = load(&invented.text);
        let expected = invented.naive.layers(invented.gives == "target");
        let sizes: Vec<u64> = expected.iter().map(|layer| layer.len() as u64).collect();
        assert_eq!(definition.census().unwrap(), sizes, "{}", invented.text);
        let cramped = load_within(&invented.text, BUDGETS[2]).census();
        assert!(cramped.is_err() || cramped == Ok(sizes), "{}", invented.text);
        for engine in [definition.engine(), &engine_with(&definition, Storage::Hashed)] {
            for (depth, expected) in (0..).zip(&expected) {
                let layer = engine.layer(depth).unwrap();
                let listed: Vec<State> = (0..layer.size())
                    .map(|rank| letters(&definition, &layer.position(rank)))
                    .collect();
                assert_eq!(listed, *expected, "depth {depth} of\n{}", invented.text);
            }
        }
    });
}

#[test]
fn generated_cases_have_their_depth_and_shrink_to_shallower_ones() {
    for_many(150, |invented, random| {
        let definition = load(&invented.text);
        let solved = invented.naive.solved_states();
        let depth_of = |case: &Case| {
            naive_solution(invented, &letters(&definition, &case.0), &solved)
                .map(|moves| moves.len())
        };
        let depth = random.index(definition.census().unwrap().len());
        for case in generate(&definition, &depth.to_string(), 3, 1).unwrap().cases {
            assert_eq!(depth_of(&case), Some(depth), "{}", invented.text);
            for simpler in definition.simpler(&case).step_by(5) {
                assert!(depth_of(&simpler).unwrap() < depth, "{}", invented.text);
            }
        }
    });
}

#[test]
fn suites_are_legal_and_catch_their_mistakes() {
    for_many(60, |invented, _| {
        let definition = load(&invented.text);
        let suite = suite::build(&definition, 1).unwrap();
        assert_eq!(suite.uncaught, [""; 0], "{}", invented.text);
        for test in suite.tests {
            let verdict = scramble_solver::validate(&definition, test.input.as_bytes());
            assert!(verdict.is_ok(), "{verdict:?} in {} of\n{}", test.name, invented.text);
        }
    });
}
