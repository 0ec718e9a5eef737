//! Puzzle definitions: the format, the engines and what is generated from them.

mod damage;
mod dials;
mod errors;
mod generating;
mod invent;
mod judging;
mod ksolve;
mod limits;
mod naive;
mod twin;

use scramble_generator::definition::{Budget, Case, Definition};
use scramble_generator::{Depths, GenerateError, Generated, Puzzle, Request};

fn load_within(text: &str, memory: u64) -> Definition {
    let budget = Budget { memory, ..Budget::default() };
    Definition::load("test", text.as_bytes(), budget)
        .unwrap_or_else(|error| panic!("{error} in\n{text}"))
}

fn load(text: &str) -> Definition {
    load_within(text, Budget::default().memory)
}

fn case(definition: &Definition, input: &str) -> Case {
    definition.parse(input).unwrap().remove(0)
}

fn answer(definition: &Definition, input: &str) -> String {
    let case = case(definition, input);
    definition.answer(0, &case, &definition.solve(&case).unwrap())
}

fn generate(
    definition: &Definition,
    depths: &str,
    count: usize,
    seed: u64,
) -> Result<Generated<Case>, GenerateError> {
    let request = Request {
        depths: Some(depths.parse::<Depths>().unwrap()),
        count,
        seed,
        ..Request::default()
    };
    request.fulfil(definition)
}

/// A sliding puzzle of this size, and then `more`.
fn sliding(rows: usize, columns: usize, more: &str) -> String {
    let row =
        |row| (0..columns).map(|column| format!("r{row}c{column}")).collect::<Vec<_>>().join(" ");
    let cells = (0..rows).map(row).collect::<Vec<_>>().join("\\n");
    let tiles: String = (1..rows * columns).map(|tile| format!("{tile} ")).collect();
    format!(
        "cells = \"{cells}\"\ngoal = \"{tiles}x\"\nblank = \"x\"\n[moves]\n\
         u = {{ slide = \"up\", inverse = \"d\" }}\nl = {{ slide = \"left\", inverse = \"r\" }}\n{more}"
    )
}

/// How many times longer the seeded searches for bugs run than they do by default.
fn effort() -> u64 {
    std::env::var("SCRAMBLE_TEST_EFFORT").map_or(1, |effort| effort.parse().unwrap())
}
