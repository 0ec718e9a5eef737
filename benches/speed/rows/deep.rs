//! Definitions that are too large to meet in the middle.

use std::fs;

use scramble_generator::random::Random;

use super::twsearch;
use crate::Result;
use crate::bench::{Bench, Call};
use crate::table::Line;
use crate::table::Target::{Faster, Mib, Seconds, Within};

const FIFTEEN: &str = include_str!("../../../cases/puzzles/fifteen.toml");
const LIGHTS_OUT: &str = include_str!("../../../cases/puzzles/lights-out.toml");

fn first_words(output: &str) -> Vec<String> {
    output.lines().filter_map(|line| Some(line.split(' ').next()?.to_owned())).collect()
}

/// `FIFTEEN_BOARDS` may name an input with other boards, such as Korf's 100.
pub fn fifteen(bench: &Bench) -> Result<Vec<Line>> {
    let (which, input) = match std::env::var("FIFTEEN_BOARDS") {
        Ok(path) => ("given", fs::read_to_string(path)?),
        Err(_) => ("uniform", uniform_boards(100)),
    };
    bench.write("fifteen.toml", FIFTEEN)?;
    bench.write("boards.in", &input)?;
    let [own, plain] = bench.race([
        Call::scramble("solve fifteen.toml boards.in").without_cache(),
        Call::plain("IDA* with Manhattan distances, on one core", "solve-fifteen boards.in"),
    ])?;
    plain.must_give(&first_words(&own.output), first_words)?;
    let work = format!("`solve fifteen.toml`, {} {which} boards", own.output.lines().count());
    Ok(vec![Line::new(work, &own, &plain, &[Faster(50.0), Seconds(30.0), Mib(1024.0)])])
}

/// With the blank's home first, a board can be solved if its inversions and the blank's row sum to an even number.
fn uniform_boards(count: usize) -> String {
    let mut random = Random::new(1);
    let boards = std::iter::repeat_with(|| {
        let mut tiles: Vec<usize> = (0..16).collect();
        random.shuffle(&mut tiles);
        let part = |cell: usize| match tiles[cell] {
            0 => cell / 4,
            tile => tiles[..cell].iter().filter(|&&other| other > tile).count(),
        };
        let line = tiles.iter().map(|tile| format!("{tile} ")).collect::<String>() + "\n";
        (0..16).map(part).sum::<usize>().is_multiple_of(2).then_some(line)
    });
    format!("{count}\n{}", boards.flatten().take(count).collect::<String>())
}

pub fn rubiks_cube(bench: &Bench) -> Result<Vec<Line>> {
    bench.write("cube.tws", twsearch::rubiks_cube())?;
    let threads = std::thread::available_parallelism()?;
    let at_depth = |depth: u32| {
        bench.write(
            "cubes.scr",
            bench.ask(&format!("gen cube.tws --depth {depth} --count 10 --seed 1"))?,
        )?;
        let [own, peer] = bench.race([
            Call::scramble("solve cube.tws cubes.scr").without_cache(),
            Call::peer("twsearch", &format!("-M 1024 -t {threads} --nowrite cube.tws cubes.scr")),
        ])?;
        let lengths = vec![depth.to_string(); 10];
        own.must_give(&lengths, first_words)?;
        peer.must_give(&lengths, twsearch::lengths)?;
        Ok(Line::new(
            format!("`solve`, ten 3×3×3 cubes at depth {depth}"),
            &own,
            &peer,
            &[Faster(2.0), Mib(1024.0)],
        ))
    };
    (12..=14).map(at_depth).collect()
}

pub fn lights_out(bench: &Bench) -> Result<Vec<Line>> {
    let of_side = |side: usize| {
        bench.write("lights.toml", lights_out_of(side))?;
        bench.write("lights.in", pressed_boards(side, 1000))?;
        let [own, plain] = bench.race([
            Call::scramble("solve lights.toml lights.in"),
            Call::plain("trying each first row", "solve-lights lights.in"),
        ])?;
        plain.must_give(&first_words(&own.output), first_words)?;
        Ok(Line::new(
            format!("`solve`, 1,000 boards of Lights Out, {side}×{side}"),
            &own,
            &plain,
            &[Within(1.0)],
        ))
    };
    [5, 7].into_iter().map(of_side).collect()
}

/// The shipped definition, with another grid above its moves.
fn lights_out_of(side: usize) -> String {
    let row = |row| (0..side).map(|column| format!("r{row}c{column} ")).collect::<String>() + "\n";
    let (cells, goal) = ((0..side).map(row).collect::<String>(), "0".repeat(side * side));
    let picture = vec!["#".repeat(side); side].join("\n");
    let moves =
        LIGHTS_OUT.split("\n\n").find(|part| part.starts_with("[moves]")).unwrap_or_default();
    format!(
        "cells = {cells:?}\ndial = '0 1'\ngoal = {goal:?}\noutput.unsolvable = '-1'\n\
         input = {{ cases = 'counted', max_cases = 1000, picture = {picture:?} }}\n{moves}"
    )
}

/// Each light is pressed or not at random, so that every board can be solved.
fn pressed_boards(side: usize, count: usize) -> String {
    let (mut random, mut text) = (Random::new(1), format!("{count}\n"));
    for _ in 0..count {
        let pressed: Vec<usize> = (0..side * side).filter(|_| random.one_in(2)).collect();
        for cell in 0..side * side {
            let is_near = |&&other: &&usize| {
                (other / side).abs_diff(cell / side) + (other % side).abs_diff(cell % side) <= 1
            };
            text += ["0", "1"][pressed.iter().filter(is_near).count() % 2];
            text += if (cell + 1) % side == 0 { "\n" } else { "" };
        }
    }
    text
}
