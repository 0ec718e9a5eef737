//! Generating and validating by an input format, beside testlib.

use std::process::Command;

use crate::Result;
use crate::bench::{Bench, Call};
use crate::table::Line;
use crate::table::Target::{Faster, Mib};

pub fn beside_testlib(bench: &Bench) -> Result<Vec<Line>> {
    bench.write("with_testlib.cpp", include_str!("../programs/with_testlib.cpp"))?;
    // Where the compiler finds no testlib.h, the baseline is reported as not installed.
    Command::new("c++")
        .args(["-O2", "-o", "testlib", "with_testlib.cpp"])
        .current_dir(bench.path(""))
        .output()?;
    let testlib = |arguments: String| {
        Call::peer(&bench.path("testlib").to_string_lossy(), &arguments).labelled("testlib")
    };
    let [idle] = bench.race([Call::scramble("gen --input-format 'n: 1..1' --seed 1")])?;
    let mut lines = Vec::new();
    for (kind, work, format) in [
        ("array", "a million integers", "n: 1..1e6; a[n]: 1..1e9"),
        ("tree", "a tree of 200,000 vertices", "n: 1..2e5; tree n"),
    ] {
        let [own, peer] = bench.race([
            Call::scramble(&format!(
                "gen --input-format '{format}' --size max --shape random --seed 1"
            )),
            testlib(format!("generate {kind}")),
        ])?;
        let room = idle.figures().map_or(0.0, |idle| idle.memory)
            + 3.0 * own.output.len() as f64 / f64::from(1 << 20);
        let targets = [Faster(2.0), Mib(room.floor())];
        lines.push(Line::new(format!("`gen`, {work}"), &own, &peer, &targets));
        // Both must accept it, or the race fails.
        bench.write("input", &own.output)?;
        let [own, peer] = bench.race([
            Call::scramble(&format!("validate --input-format '{format}' input")),
            testlib(format!("validate {kind} input")),
        ])?;
        lines.push(Line::new(format!("`validate`, {work}"), &own, &peer, &targets));
    }
    Ok(lines)
}
