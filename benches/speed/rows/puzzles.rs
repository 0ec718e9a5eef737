//! The exact solvers and generators.

use super::twsearch;
use crate::Result;
use crate::bench::{Bench, Call};
use crate::table::Line;
use crate::table::Target::{Faster, Mib, Proportional, Seconds};

const POCKET_CUBE: &str = include_str!("../../../cases/puzzles/pocket-cube.toml");

/// The `gen` flags of each puzzle's usual input.
const KNIGHTS: &str = "knights --shape walk --size 15";
const KOSTKA: &str = "kostka --shape uniform";
const VET: &str = "vet --shape random";

/// The machines and questions that a search for slow ones found to take longest.
const SLOWEST_VET: &[(&str, &str)] = &[
    ("1 0 3\n0 1 9\n0 0 4", "0 0 0 0 0 9"),
    ("4 0 0\n3 1 0\n9 0 1", "3 0 0 0 0 0"),
    ("8 9 9\n0 5 9\n9 6 0", "0 9 0 9 0 9"),
    ("1 0 1\n9 9 0\n1 1 9", "1 8 4 8 0 1"),
    ("9 9 0\n8 1 0\n0 9 1", "0 9 0 0 0 0"),
    ("2 0 0\n1 1 0\n9 0 1", "1 4 0 9 4 0"),
];

fn generate(bench: &Bench, name: &str, kind: &str, count: usize) -> Result<()> {
    bench.write(name, bench.ask(&format!("gen {kind} --count {count} --seed 1"))?)
}

fn lines(output: &str) -> Vec<String> {
    output.lines().map(str::to_owned).collect()
}

pub fn solve_kostka(bench: &Bench) -> Result<Vec<Line>> {
    let (input, scrambles) = twsearch::kostka_scrambles(1000);
    bench.write("cubes.in", input)?;
    bench.write("cubes.scr", scrambles)?;
    bench.write("kostka.tws", twsearch::kostka())?;
    let [own, peer] = bench.race([
        Call::scramble("solve kostka cubes.in"),
        Call::peer("twsearch", "--nowrite kostka.tws cubes.scr"),
    ])?;
    peer.must_give(&lines(&own.output), twsearch::lengths)?;
    Ok(vec![Line::new(
        "`solve kostka`, 1,000 uniform cubes",
        &own,
        &peer,
        &[Faster(10.0), Mib(32.0)],
    )])
}

pub fn solve_knights(bench: &Bench) -> Result<Vec<Line>> {
    generate(bench, "boards.in", KNIGHTS, 1000)?;
    let [own, plain] = bench.race([
        Call::scramble("solve knights boards.in"),
        Call::plain("the usual IDA*", "solve-knights boards.in"),
    ])?;
    plain.must_give(&lines(&own.output), lines)?;
    let work = "`solve knights`, 1,000 boards of 15-move walks";
    Ok(vec![Line::new(work, &own, &plain, &[Faster(200.0), Mib(16.0)])])
}

pub fn solve_vet(bench: &Bench) -> Result<Vec<Line>> {
    generate(bench, "questions.in", VET, 1000)?;
    let [own, plain] = bench.race([
        Call::scramble("solve vet questions.in"),
        Call::plain("completion and two-sided search", "solve-vet questions.in"),
    ])?;
    plain.must_give(&vet_lengths(&own.output), lines)?;
    let work = "`solve vet`, 1,000 random questions with counts to 9";
    Ok(vec![Line::new(work, &own, &plain, &[Faster(200.0), Mib(32.0)])])
}

/// A set's heading has two words, and so has the answer `1 0`; only the heading's count tells them apart.
fn vet_lengths(output: &str) -> Vec<String> {
    let mut second_words = output.lines().filter_map(|line| line.split(' ').nth(1));
    let mut lengths = Vec::new();
    while let Some(Ok(questions)) = second_words.next().map(str::parse) {
        let answers = second_words.by_ref().take(questions);
        lengths.extend(answers.map(|word| word.replace("NO", "-1")));
    }
    lengths
}

/// It has no baseline, so the answers are checked by replaying them.
pub fn slowest_vet(bench: &Bench) -> Result<Vec<Line>> {
    let sets = (1..=1000).zip(SLOWEST_VET.iter().cycle()).map(|(set, (machines, question))| {
        let questions: String = (1..=10).map(|number| format!("{number} {question}\n")).collect();
        format!("{set} 10\n{machines}\n{questions}")
    });
    bench.write("slowest.in", format!("1000\n{}", sets.collect::<String>()))?;
    bench.ask("validate vet slowest.in")?;
    let [own] = bench.race([Call::scramble("solve vet slowest.in")])?;
    bench.write("slowest.out", &own.output)?;
    bench.ask("diff vet slowest.in slowest.out")?;
    let work = "`solve vet`, the slowest known file of 10,000 questions";
    Ok(vec![Line::alone(work, &own, &[Seconds(5.0)])])
}

pub fn census_kostka(bench: &Bench) -> Result<Vec<Line>> {
    bench.write("kostka.tws", twsearch::kostka())?;
    let [census, deepest, peer] = bench.race([
        Call::scramble("census kostka"),
        Call::scramble("gen kostka --depth 11 --seed 1"),
        Call::peer("twsearch", "-g kostka.tws").labelled("twsearch `-g`"),
    ])?;
    peer.must_give(&lines(&census.output), twsearch::census)?;
    bench.write("deepest.in", &deepest.output)?;
    let depth = bench.ask("solve kostka deepest.in")?;
    deepest.must_give(&"11", |_| depth.trim())?;
    let targets = [Faster(10.0), Mib(64.0)];
    Ok(vec![
        Line::new("`census kostka`", &census, &peer, &targets),
        Line::new("`gen kostka --depth 11`", &deepest, &peer, &targets),
    ])
}

pub fn census_knights(bench: &Bench) -> Result<Vec<Line>> {
    let [census, deepest, plain] = bench.race([
        Call::scramble("census knights"),
        Call::scramble("gen knights --depth 39 --seed 1"),
        Call::plain("breadth-first search", "census-knights"),
    ])?;
    let (counts, boards): (Vec<_>, Vec<_>) =
        lines(&plain.output).into_iter().partition(|line| line.contains(' '));
    census.must_give(&counts, lines)?;
    deepest.must_give(&true, |input| boards.contains(&lines(input)[1..].concat()))?;
    let targets = [Faster(8.0), Mib(128.0)];
    Ok(vec![
        Line::new("`census knights`", &census, &plain, &targets),
        Line::new("`gen knights --depth 39`", &deepest, &plain, &targets),
    ])
}

pub fn census_pocket_cube(bench: &Bench) -> Result<Vec<Line>> {
    bench.write("pocket-cube.toml", POCKET_CUBE)?;
    bench.write("pocket-cube.tws", include_str!("../../../cases/puzzles/pocket-cube.tws"))?;
    let [own, peer] = bench.race([
        Call::scramble("census pocket-cube.toml"),
        Call::peer("twsearch", "-g pocket-cube.tws").labelled("twsearch `-g`"),
    ])?;
    peer.must_give(&lines(&own.output), twsearch::census)?;
    Ok(vec![Line::new("`census pocket-cube.toml`", &own, &peer, &[Faster(2.0), Mib(128.0)])])
}

pub fn tenfold_cases(bench: &Bench) -> Result<Vec<Line>> {
    let mut measured = Vec::new();
    for (puzzle, kind) in [("kostka", KOSTKA), ("knights", KNIGHTS), ("vet", VET)] {
        generate(bench, "usual.in", kind, 1000)?;
        generate(bench, "tenfold.in", kind, 10_000)?;
        let [tenfold, usual] = bench.race([
            Call::scramble(&format!("solve {puzzle} tenfold.in")),
            Call::scramble(&format!("solve {puzzle} usual.in")).labelled("1,000 cases"),
        ])?;
        measured.push(Line::new(
            format!("`solve {puzzle}`, 10,000 cases"),
            &tenfold,
            &usual,
            &[Proportional],
        ));
    }
    Ok(measured)
}
