//! Problems that are a folder or zip. Most are about adding two numbers, and their programs are
//! shell scripts, which need no toolchain.

mod auditing;
mod building;
mod class;
mod containing;
mod daily_loop;
mod dmoj;
mod file_io;
mod generators;
mod graders;
mod grading;
mod hydro_and_luogu;
mod interactive;
mod jury;
mod listening;
mod loose;
mod machine;
mod misreading;
mod overwriting;
mod package_rules;
mod packages;
mod polygon;
mod posix;
mod projects;
mod saved_files;
mod scoring;
#[path = "../../../checker/src/testing/zips.rs"]
mod zips;

use crate::support::{Desk, Said};

const ADD: &str = "read a b; echo $((a + b))";
/// Right only where the second number is 0.
const SUBTRACT: &str = "read a b; echo $((a - b))";
const PYTHON: &str = "print(sum(map(int, input().split())))\n";
const CURRENT: &str = "problem_format_version: 2025-09\n";

/// A desk with the submissions `add` and `subtract`.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.script("add", ADD).script("subtract", SUBTRACT);
    desk
}

/// A desk with the test `t/1`, whose answer is 5.
fn desk_with_a_test() -> Desk {
    let desk = desk();
    sum(&desk, "t/1", 2, 3);
    desk
}

/// From `check --json`, each submission's verdict, or `-` if it was not judged.
fn standings(said: &Said) -> String {
    let report = said.json();
    let submissions = report["submissions"].as_array().unwrap().iter();
    submissions.map(|one| one["verdict"].as_str().unwrap_or("-")).collect::<Vec<_>>().join(" ")
}

/// The first submission's points.
fn points(desk: &Desk, call: &str) -> f64 {
    let said = desk.run(&format!("check {call} --json"));
    said.json()["submissions"][0]["score"]["points"].as_f64().unwrap_or_else(|| panic!("{said}"))
}

/// `right.sh` prints its input, and `notN.sh` fails where that is N.
fn echoing() -> Desk {
    let desk = Desk::new();
    for number in 1..=6 {
        desk.script(&format!("not{number}.sh"), &format!("read n; [ $n = {number} ] || echo $n"));
    }
    desk.script("right.sh", "cat");
    desk
}

/// Writes `NAME.in` and `NAME.ans`.
fn sum(desk: &Desk, name: &str, first: i32, second: i32) {
    desk.write(&format!("{name}.in"), format!("{first} {second}\n"))
        .write(&format!("{name}.ans"), format!("{}\n", first + second));
}

/// A desk with the package `p`, in which `subtract` passes only the sample.
fn package(problem_yaml: &str) -> Desk {
    let desk = desk();
    desk.write("p/problem.yaml", problem_yaml).write("p/.timelimit", "2\n");
    sum(&desk, "p/data/sample/1", 1, 0);
    sum(&desk, "p/data/secret/1", 2, 3);
    desk
}

fn write_zip(desk: &Desk, name: &str, entries: &[(&str, &str)]) {
    desk.write(name, zips::zip_of(entries));
}

/// From `check --json`, the first submission's results: `1:AC 2:WA`.
fn verdicts(said: &Said) -> String {
    let report = said.json();
    let tests = report["submissions"][0]["tests"].as_array().unwrap().iter();
    let shown = tests.map(|test| format!("{}:{}", test["name"], test["verdict"]).replace('"', ""));
    shown.collect::<Vec<_>>().join(" ")
}
