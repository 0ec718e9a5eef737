//! Ten ordinary problems with three natural bugs each. Each line of a `bugs.tsv` has a bug's name, the most
//! tokens that its failure should shrink to (0 where it needs a large input), some text of `right.cpp`, and its replacement.
#![cfg(target_os = "linux")]

use crate::support::{Desk, has};

pub struct Bug {
    pub file: String,
    pub most_tokens: usize,
}

/// With `input.format`, `right.cpp` and a source for each bug.
pub fn problem(name: &str) -> (Desk, Vec<Bug>) {
    let desk = Desk::new();
    desk.copy(&format!("tests/fixtures/ordinary/{name}"), ".");
    let bug = |line: &str| {
        let [name, most, right, wrong] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        desk.write(&format!("{name}.cpp"), desk.read("right.cpp").replace(right, wrong));
        Bug { file: format!("{name}.cpp"), most_tokens: most.parse().unwrap() }
    };
    let bugs = desk.read("bugs.tsv").lines().map(bug).collect();
    (desk, bugs)
}

fn the_format_alone_finds_and_shrinks_each_bug(name: &str) {
    if !has("g++") {
        return;
    }
    let (desk, bugs) = problem(name);
    for Bug { file, most_tokens } in bugs {
        // Runs, not seconds, so that a busy machine tries as much.
        let shrinking = if most_tokens == 0 { "--shrink-time 1ms" } else { "" };
        let said = desk.run(&format!("stress {file} --reference right.cpp --input-format input.format --seed 1 --runs 4000 --time-limit 1s --save least.in {shrinking}")).exits(1);
        desk.run("validate --input-format input.format least.in").exits(0);
        assert!(
            most_tokens == 0 || desk.read("least.in").split_whitespace().count() <= most_tokens,
            "{file}{said}"
        );
    }
}

/// The bugs are not in the package when its data is made.
fn a_blind_suite_rejects_each_bug(name: &str) {
    if !has("g++") {
        return;
    }
    let (desk, bugs) = problem(name);
    desk.write("p/input.format", desk.read("input.format"))
        .write("p/submissions/accepted/right.cpp", desk.read("right.cpp"));
    desk.run("suite p p/data --seed 1").exits(0);
    for Bug { file, .. } in bugs {
        desk.run(&format!("check p {file} --fail-fast --time-limit 1s")).exits(1).omits("CE");
    }
}

macro_rules! each_problem {
    ($($name:ident)*) => {$(
        mod $name {
            #[test]
            fn stress() {
                super::the_format_alone_finds_and_shrinks_each_bug(stringify!($name));
            }

            #[test]
            fn suite() {
                super::a_blind_suite_rejects_each_bug(stringify!($name));
            }
        }
    )*};
}

each_problem!(subarray pairs ranges occurrences maze diameter routes components intervals roots);
