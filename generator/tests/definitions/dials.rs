//! Puzzles whose moves only add to dials, and moves written as patterns.

use std::collections::{HashMap, VecDeque};

use scramble_generator::Puzzle;
use scramble_generator::definition::{Budget, Definition};
use scramble_generator::random::Random;

use crate::{answer, effort, generate, load};

fn grid(rows: usize, columns: usize, dial: usize, moves: &str) -> String {
    let row =
        |row| (0..columns).map(|column| format!("r{row}c{column} ")).collect::<String>() + "\n";
    let (cells, goal) = ((0..rows).map(row).collect::<String>(), "0 ".repeat(rows * columns));
    let dial: String = (0..dial).map(|value| format!("{value} ")).collect();
    format!(
        "cells = {cells:?}\ndial = '{dial}'\ngoal = '{goal}'\n[output]\nanswer = '{{length}} {{moves}}'\nunsolvable = 'never'\nties = 'listed'\n[moves]\n{moves}"
    )
}

const CROSS: &str = "press.pattern = '.#. / #@# / .#.'";

/// Moduli such as 12 have values with no inverse, and more moves than cells give a null space.
#[test]
fn the_first_fewest_presses_are_those_of_breadth_first_search_for_any_modulus() {
    for seed in 0..150 * effort() {
        let mut random = Random::new(seed);
        let (dial, cells) = *random.pick(&[
            (2, 7),
            (3, 5),
            (4, 4),
            (6, 3),
            (8, 3),
            (9, 3),
            (12, 3),
            (30, 2),
            (250, 1),
        ]);
        let mut adds: Vec<Vec<usize>> = Vec::new();
        for _ in 0..1 + random.index(cells + 4) {
            let (factor, fresh) =
                (1 + random.index(dial - 1), (0..cells).map(|_| random.index(dial)).collect());
            let base = if adds.is_empty() || random.one_in(2) {
                fresh
            } else {
                random.pick(&adds).clone()
            };
            adds.push(base.iter().map(|add| add * factor % dial).collect());
        }
        adds.retain(|add| add.iter().any(|&add| add > 0));
        adds.push((0..cells).map(|cell| usize::from(cell == 0) * (dial / 2)).collect());
        let listed = |add: &Vec<usize>| {
            (0..cells).map(|cell| format!("r0c{cell} ").repeat(add[cell])).collect::<String>()
        };
        let moves: String = (0..)
            .zip(&adds)
            .map(|(number, add)| format!("m{number}.add = '{}'\n", listed(add)))
            .collect();
        let definition = load(&grid(1, cells, dial, &moves));
        let after = |state: &[usize], add: &[usize], times: usize| -> Vec<usize> {
            state.iter().zip(add).map(|(value, add)| (value + add * times) % dial).collect()
        };
        let mut distances = HashMap::from([(vec![0; cells], 0)]);
        let mut waiting = VecDeque::from([(vec![0; cells], 0)]);
        while let Some((state, distance)) = waiting.pop_front() {
            for before in adds.iter().map(|add| after(&state, add, dial - 1)) {
                distances.entry(before.clone()).or_insert_with(|| {
                    waiting.push_back((before, distance + 1));
                    distance + 1
                });
            }
        }
        for _ in 0..10 {
            let mut state: Vec<usize> = (0..cells).map(|_| random.index(dial)).collect();
            let input: String = state.iter().map(|value| format!("{value} ")).collect();
            let mut expected = distances.get(&state).map_or("never".to_owned(), usize::to_string);
            while let Some(distance @ 1..) = distances.get(&state).copied() {
                let number = adds
                    .iter()
                    .position(|add| distances[&after(&state, add, 1)] < distance)
                    .unwrap();
                expected += &format!(" m{number}");
                state = after(&state, &adds[number], 1);
            }
            assert_eq!(
                answer(&definition, &input),
                expected,
                "{input} modulo {dial} with {adds:?}"
            );
        }
    }
}

/// OEIS A075464: the fewest presses that put out a square of lights that are all on.
#[test]
fn all_lights_go_out_in_the_published_numbers_of_presses() {
    for (side, fewest) in (1..).zip([1, 4, 5, 4, 15, 28, 33, 40, 25, 44, 55, 72, 105, 56, 117]) {
        let answer = answer(&load(&grid(side, side, 2, CROSS)), &"1".repeat(side * side));
        assert_eq!(answer.split(' ').next(), Some(&*fewest.to_string()), "{side}");
    }
}

#[test]
fn deep_boards_are_generated_and_tested() {
    let definition = load(&grid(7, 7, 2, CROSS));
    for case in generate(&definition, "30", 1, 1).unwrap().cases {
        assert_eq!(definition.depth(&definition.solve(&case).unwrap()), Some(30));
    }
    assert!(scramble_generator::Scrambler::deepest_tested(&definition) > Some(40));
}

#[test]
fn a_pattern_is_the_moves_that_it_stands_for() {
    let moves = |rows, columns, moves| {
        let definition = load(&grid(rows, columns, 3, moves));
        Vec::from_iter(
            definition.rules().moves.iter().map(|one| (one.name.clone(), one.steps.clone())),
        )
    };
    let by_hand = "r0c0.add = 'r0c0 r0c1 r1c0'\nr0c1.add = 'r0c0 r0c1 r1c1'\nr1c0.add = 'r0c0 r1c0 r1c1'\nr1c1.add = 'r0c1 r1c0 r1c1'";
    assert_eq!(moves(2, 2, CROSS), moves(2, 2, by_hand));
    assert_eq!(
        moves(2, 2, "p = { pattern = '''\n  . # .\n  # @ #\n  . # .\n''', wrap = true }"),
        moves(2, 2, by_hand)
    );
    assert_eq!(
        moves(1, 3, "p = { pattern = 'o.#', name = '+{cell}', inverse = '-{cell}' }"),
        moves(1, 3, "'+r0c0' = { add = 'r0c2', inverse = '-r0c0' }")
    );
}

#[test]
fn a_faulty_pattern_is_explained() {
    for (keys, cause) in [
        ("pattern = '###'", "mark one cell as pressed"),
        ("pattern = '#/#@#'", "the rows differ in length"),
        ("pattern = '@x'", "`x` is no mark"),
        ("pattern = 'o..#'", "changes nothing"),
        ("pattern = '@', inverse = 'back'", "put `{cell}` into this name"),
        ("pattern = '@', add = 'r0c0'", "cannot have `add`"),
        ("name = 'a', add = 'r0c0'", "only with `pattern`"),
    ] {
        let text = grid(2, 2, 3, &format!("p = {{ {keys} }}"));
        let error =
            Definition::load("test", text.as_bytes(), Budget::default()).map(drop).unwrap_err();
        assert!(error.cause().contains(cause) && error.line() == 9, "{error}");
    }
}
