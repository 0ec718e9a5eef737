//! A contestant's calls, which name only the source.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use super::{ADD, SUBTRACT, standings, sum, verdicts};
use crate::support::{Desk, has};

const PROB: &str = r#"{"name":"A. Sum","url":"","tests":[{"id":1,"input":"2 3","output":"5"}],"interactive":false,"memoryLimit":64,"timeLimit":1500,"srcPath":"/old/a.sh"}"#;

fn with_source(body: &str) -> Desk {
    let desk = Desk::new();
    desk.script("a.sh", body);
    desk
}

#[test]
fn tests_are_found_where_each_tool_keeps_them() {
    for [input, answer] in [
        ["test/sample-1.in", "test/sample-1.out"],
        ["tests/1.in", "tests/1.ans"],
        ["a_1.in", "a_1.ans"],
        ["a_input0.txt", "a_output0.txt"],
        ["in1.txt", "ans1.txt"],
    ] {
        let desk = with_source(ADD);
        desk.write(input, "2 3\n")
            .write(answer, "5\n")
            .write("b.cpp", "")
            .write("b_1.in", "1 1\n")
            .write("b_1.ans", "7\n");
        desk.run("check a.sh")
            .exits(0)
            .prints("1 of 1 test passed")
            .complains(input.split('/').next().unwrap());
        desk.script("a.sh", SUBTRACT)
            .run("check a.sh")
            .exits(1)
            .prints("again: scramble check a.sh --only");
    }
    let desk = with_source(ADD);
    desk.run("check a.sh").exits(2).complains("no tests were found");
    desk.write(".cph/.a.sh_0f.prob", PROB)
        .write("input.txt", "9 9")
        .run("check a.sh")
        .exits(0)
        .prints("1.5 s, 64 MiB");
    sum(&desk, "test/1", 1, 1);
    desk.run("check a.sh").exits(2).complains("ambiguous").complains(".cph/.a.sh_0f.prob or test");
    desk.run("check .cph/.a.sh_0f.prob a.sh").exits(0);
}

#[test]
fn output_is_shown_without_an_answer_and_on_request() {
    let desk = with_source(&format!("{ADD}; echo thinking >&2"));
    desk.write("tests/big.in", "400 20\n");
    desk.run("check a.sh")
        .exits(0)
        .prints("big has no answer")
        .prints("420")
        .prints("nothing was compared")
        .omits("AC");
    sum(&desk, "tests/1", 300, 11);
    desk.run("check a.sh").exits(0).prints("1 of 1 test passed").omits("311");
    desk.run("check a.sh --show-output --only 1")
        .exits(0)
        .prints("output: 311 standard error: thinking");
    desk.run("check tests a.sh").exits(3).prints("420");
}

#[test]
fn stress_finds_its_helpers_and_keeps_what_it_finds() {
    for place in ["tests/", "a_"] {
        let desk = with_source(SUBTRACT);
        desk.script("brute.sh", ADD).write("input.format", "a b: 0..9");
        sum(&desk, &format!("{place}1"), 1, 0);
        for _ in 0..2 {
            desk.run("stress a.sh --seed 1")
                .exits(1)
                .complains("input.format, brute.sh")
                .complains(&format!("kept as a test: {place}stress-1.in"));
        }
        assert_eq!(verdicts(&desk.run("check a.sh --json")).replace("a_", ""), "1:AC stress-1:WA");
    }
}

#[test]
fn run_takes_a_file_or_standard_input() {
    let desk = with_source(&format!("{ADD}; exit $b"));
    assert_eq!(desk.feed("run a.sh", "7 0\n").exits(0).complains("s CPU").stdout, "7\n");
    assert_eq!(
        desk.write("in", "2 3\n")
            .run("run a.sh in")
            .exits(1)
            .complains("exited with code 3")
            .stdout,
        "5\n"
    );
}

#[test]
fn flags_come_from_the_call_or_ones_own_settings_and_warnings_explain_a_failure() {
    if !has("gcc") {
        return;
    }
    let desk = Desk::new();
    sum(&desk, "tests/1", 2, 3);
    desk.write("library/five.h", "#define FIVE 5\n");
    let source = "#include <stdio.h>\n#include <five.h>\nint main() { long long x = FIVE + EXTRA; printf(\"%d\\n\", x); }\n";
    desk.write("ana/a.c", source).write("bo/a.c", source);
    desk.run("check tests ana/a.c --flags '-I library -DEXTRA=1'")
        .exits(1)
        .prints("the compiler warns")
        .prints("a.c:3:");
    desk.write("ana/scramble.toml", "flags = '-I ../library -DEXTRA=0'");
    desk.run("check tests ana/a.c").exits(1).prints("CE");
    let from_ana = |arguments: &[&str]| {
        desk.command(arguments).current_dir(desk.path("ana")).output().unwrap().status.code()
    };
    assert_eq!(
        [from_ana(&["check", "../tests", "a.c"]), from_ana(&["run", "a.c"])],
        [Some(1), Some(0)]
    );
    desk.write("scramble.toml", "flags = '-Ilibrary -DEXTRA=0'\ntime-limit = '3s'");
    desk.run("check tests ana/a.c").exits(0).prints("3 s").omits("warns");
    assert_eq!(standings(&desk.run("check tests ana/a.c bo/a.c --json")), "CE CE");
    desk.write("scramble.toml", "time_limt = 1").run("run ana/a.c").exits(2).complains("time_limt");
}

#[test]
fn watch_checks_again_on_a_save_with_the_last_failure_first() {
    let desk = with_source(SUBTRACT);
    sum(&desk, "tests/1", 1, 0);
    sum(&desk, "tests/2", 2, 3);
    desk.write("scramble.toml", "");
    // So that a missed save ends the test.
    let mut watching = std::process::Command::new("timeout")
        .args(["60", env!("CARGO_BIN_EXE_scramble"), "check", "a.sh", "--watch"])
        .current_dir(desk.path(""))
        .env("SCRAMBLE_CACHE", desk.path("cache"))
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(watching.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.starts_with("WA: 1 of 2")));
    desk.script("a.sh", ADD);
    let passed: Vec<_> = lines
        .filter(|line| line.starts_with("AC"))
        .take(3)
        .map(|line| line[..5].to_owned())
        .collect();
    assert_eq!(passed, ["AC  2", "AC  1", "AC: 2"]);
    std::process::Command::new("sh")
        .args(["-c", &format!("kill {}", watching.id())])
        .status()
        .unwrap();
    watching.wait().unwrap();
}
