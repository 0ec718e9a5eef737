//! Tables, symmetries and rounds against plain breadth-first search, on small random puzzles.

use std::collections::{HashMap, VecDeque};

use rayon::prelude::*;

use super::*;
use crate::definition::{Budget, Definition};

const MOST_STATES: usize = 30_000;

struct Dice(u64);

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % count
    }

    fn row(&mut self, length: usize, mut word: impl FnMut(&mut Self, usize) -> usize) -> String {
        (0..length).map(|place| format!("{} ", word(self, place))).collect()
    }
}

/// A grid with diagonals or one-way edges now and then, repeated tiles, and goals with open cells.
fn sliding(dice: &mut Dice) -> Definition {
    let (rows, columns) = [(2, 2), (2, 3), (2, 3), (2, 4), (3, 3)][dice.below(5)];
    let (cells, is_regular) = (rows * columns, dice.below(2) == 0);
    let mut edges = String::new();
    for (cell, other) in
        (0..cells).flat_map(|cell| [1, columns, columns + 1].map(|step| (cell, cell + step)))
    {
        let is_diagonal = other == cell + columns + 1;
        if other < cells
            && other % columns >= cell % columns
            && (!is_diagonal || !is_regular && dice.below(3) == 0)
        {
            edges += &format!(
                "{cell}{}{other} ",
                if !is_regular && dice.below(6) == 0 { '>' } else { '-' }
            );
        }
    }
    let kinds = if cells == 9 { 2 + dice.below(3) } else { 2 + dice.below(7) };
    let mut tiles: Vec<String> = (0..cells).map(|cell| (cell % kinds).to_string()).collect();
    tiles[if is_regular { 0 } else { dice.below(cells) }] = "x".to_owned();
    let count =
        |tile: &String| format!("{tile} = {}", tiles.iter().filter(|other| *other == tile).count());
    let counts =
        Vec::from_iter(std::collections::BTreeSet::from_iter(tiles.iter().map(count))).join(", ");
    let mut goals = vec![tiles.clone()];
    goals.extend((dice.below(4) == 0).then(|| tiles.iter().rev().cloned().collect()));
    for _ in 0..dice.below(5).saturating_sub(2) {
        goals[0][dice.below(cells)] = "?".to_owned();
    }
    let goals: Vec<String> = goals.iter().map(|goal| goal.join(" ")).collect();
    let (names, turn) = (
        dice.row(cells, |_, cell| cell),
        ["", "moves.X = '(0 1 2)'"][usize::from(dice.below(6) == 0)],
    );
    let text = format!(
        "cells = '{names}'\ncolours = {{ {counts} }}\ngoal = {goals:?}\nblank = 'x'\nedges = '{edges}'\n{turn}"
    );
    Definition::load("test", text.as_bytes(), Budget::default()).unwrap()
}

/// Each move is also made at other places round a ring, which gives symmetries.
fn twisty(dice: &mut Dice) -> Definition {
    let slots = 3 + dice.below(4);
    let twists: Vec<usize> = (0..1 + usize::from(slots < 5)).map(|_| 1 + dice.below(3)).collect();
    let mut text: String = twists
        .iter()
        .enumerate()
        .map(|(set, twists)| format!("Set S{set} {slots} {twists}\n"))
        .collect();
    let kinds = 2 + dice.below(6);
    text += &format!("Solved\nS0\n{}\nEnd\n", dice.row(slots, |_, slot| 1 + slot % kinds));
    let shifts = if dice.below(3) == 0 { 2 } else { slots };
    for number in 0..1 + dice.below(2) {
        let turns: Vec<(usize, usize)> =
            twists.iter().map(|&twists| (2 + dice.below(2), dice.below(twists))).collect();
        for shift in 0..shifts {
            text += &format!("Move M{number}_{shift}_\n");
            for (set, &(length, gain)) in turns.iter().enumerate() {
                let place = |slot| (slot + slots - shift) % slots;
                let source = |slot| {
                    if place(slot) < length {
                        ((place(slot) + 1) % length + shift) % slots
                    } else {
                        slot
                    }
                };
                let labels = dice.row(slots, |_, slot| 1 + source(slot));
                text += &format!(
                    "S{set}\n{labels}\n{}\n",
                    dice.row(slots, |_, slot| if slot == shift { gain } else { 0 })
                );
            }
            text += "End\n";
        }
    }
    Definition::load_tws("test", text.as_bytes(), Budget::default()).unwrap()
}

fn distances(machine: &Machine) -> Option<HashMap<Vec<u8>, u32>> {
    let mut waiting = VecDeque::new();
    let listed = machine.visit_goal_states(|goal| {
        waiting.push_back((goal.to_vec(), 0));
        Ok(())
    });
    listed.unwrap();
    let mut distances = HashMap::from_iter(waiting.iter().cloned());
    while let Some((state, distance)) = waiting.pop_front() {
        for before in machine.backward.iter().filter_map(|step| step.apply(&state)) {
            distances.entry(before.clone()).or_insert_with(|| {
                waiting.push_back((before, distance + 1));
                distance + 1
            });
        }
        (distances.len() <= MOST_STATES).then_some(())?;
    }
    Some(distances)
}

/// Sums what `check` counts over many puzzles, so that a test can see that it met what it is about.
fn sum_over_puzzles(
    check: impl Fn(&Machine, &HashMap<Vec<u8>, u32>, &Deep, &Resources) -> usize + Sync,
) -> usize {
    let of_puzzle = |seed: u64| {
        let definition = [sliding, twisty][seed as usize % 2](&mut Dice(seed));
        let (machine, resources) = (
            &definition.engine().searching_views()[0].space.machine,
            Resources::new(&Budget::default(), 8),
        );
        let deep = Deep::new(machine, &resources);
        let symmetries = Symmetry::all(machine, deep.points.as_ref().unwrap());
        deep.symmetries.get_or_init(|| symmetries.into_iter().map(Arc::new).collect());
        distances(machine).map_or(0, |distances| check(machine, &distances, &deep, &resources))
    };
    (0..160).into_par_iter().map(of_puzzle).sum()
}

fn heuristics(
    machine: &Machine,
    deep: &Deep,
    resources: &Resources,
) -> impl Iterator<Item = Arc<Heuristic>> {
    [70, 600, 5000].into_iter().filter_map(|size| {
        let mut tables = Tables::default();
        deep.grow(&mut tables, machine, size, resources);
        tables.heuristic
    })
}

#[test]
fn no_table_overestimates() {
    let short_of_exact = sum_over_puzzles(|machine, distances, deep, resources| {
        let is_short = |heuristic: &Arc<Heuristic>| {
            let gap = |(state, &distance): (&Vec<u8>, &u32)| {
                let bound = heuristic
                    .root(deep.points.as_deref(), state, machine.place_of_blank(state))
                    .unwrap()
                    .bound;
                assert!(bound <= distance, "{bound} for {state:?} in {machine:?}");
                usize::from(0 < bound && bound < distance)
            };
            distances.iter().map(gap).sum::<usize>() > 0
        };
        heuristics(machine, deep, resources).filter(is_short).count()
    });
    assert!(short_of_exact > 100, "{short_of_exact}");
}

#[test]
fn a_symmetry_changes_no_distance_and_takes_steps_to_steps() {
    let symmetries = sum_over_puzzles(|machine, distances, deep, _| {
        let (points, symmetries) = (deep.points.as_ref().unwrap(), deep.symmetries.get().unwrap());
        let mut states = Vec::from_iter(distances.keys());
        states.sort();
        for (symmetry, state) in symmetries.iter().cycle().zip(states).step_by(7) {
            let image = symmetry.image(points, state).unwrap();
            assert_eq!(distances[&image], distances[state], "{machine:?}");
            for (step, &other) in machine.forward.iter().zip(&symmetry.steps) {
                let after = step.apply(state).map(|next| symmetry.image(points, &next).unwrap());
                assert_eq!(after, machine.forward[usize::from(other)].apply(&image), "{machine:?}");
            }
        }
        symmetries.len()
    });
    assert!(symmetries > 50, "{symmetries}");
}

#[test]
fn rounds_find_the_first_shortest_solution_on_one_core_and_on_all() {
    let solved = sum_over_puzzles(|machine, distances, deep, resources| {
        let mut states =
            Vec::from_iter(distances.iter().filter(|&(_, distance)| (1..=14).contains(distance)));
        states.sort();
        let mut solved = 0;
        for heuristic in heuristics(machine, deep, resources).skip(1) {
            for &(start, &distance) in states.iter().step_by(states.len() / 4 + 1) {
                let mut state = start.clone();
                let nearer = |left: u32| {
                    let nexts = (0..)
                        .zip(&machine.forward)
                        .filter_map(|(number, step)| Some((number, step.apply(&state)?)));
                    let (number, next) = nexts
                        .into_iter()
                        .find(|(_, next)| distances.get(next) == Some(&left))
                        .unwrap();
                    state = next;
                    number
                };
                let first: Vec<u16> = (0..distance).rev().map(nearer).collect();
                let root = &heuristic
                    .root(deep.points.as_deref(), start, machine.place_of_blank(start))
                    .unwrap();
                for length in root.bound.max(1)..=distance {
                    let round = Round {
                        machine,
                        resources,
                        heuristic: &heuristic,
                        start,
                        root,
                        length,
                        most_nodes: u64::MAX,
                    };
                    let cut_short = Round { most_nodes: 20, ..round }.on_all_cores();
                    assert!(
                        cut_short
                            .solution
                            .map_or(cut_short.next_length <= distance, |found| found == first)
                    );
                    for tally in [round.on_one_core(), round.on_all_cores()] {
                        assert_eq!(
                            tally.solution.as_ref(),
                            (length == distance).then_some(&first),
                            "{machine:?}"
                        );
                        assert!(
                            length == distance
                                || (length + 1..=distance).contains(&tally.next_length),
                            "{machine:?}"
                        );
                    }
                }
                solved += 1;
            }
        }
        solved
    });
    assert!(solved > 500, "{solved}");
}
