//! Judge data for an ordinary problem: `new`, `suite`, and `audit` with its mutants.
#![cfg(target_os = "linux")]

use std::collections::BTreeMap;

use crate::support::{Desk, has};

const SUM: &str = "read n; read a; s=0; for x in $a; do s=$((s + x)); done";

/// The sum of some numbers, in programs that need no toolchain.
fn package(format: &str) -> Desk {
    let desk = Desk::new();
    desk.write("p/input.format", format).write("p/data/sample/1.in", "2\n3 4\n");
    desk.script("p/submissions/accepted/sum.sh", &format!("{SUM}; echo $s"));
    desk
}

fn files(desk: &Desk, folder: &str) -> BTreeMap<String, Vec<u8>> {
    let entries = walkdir::WalkDir::new(desk.path(folder))
        .into_iter()
        .flatten()
        .filter(|entry| entry.file_type().is_file());
    entries
        .map(|entry| {
            (
                entry.path().strip_prefix(desk.path(folder)).unwrap().display().to_string(),
                std::fs::read(entry.path()).unwrap(),
            )
        })
        .collect()
}

#[test]
fn a_new_package_passes_audit_export_and_suite_as_it_stands() {
    let desk = Desk::new();
    desk.run("new p").exits(0).prints("scramble suite p p/data");
    desk.run("new p").exits(2).complains("holds files already");
    if has("g++") {
        desk.run("audit p")
            .exits(0)
            .prints("n is never at its upper bound")
            .prints("no large test has the shape max, sorted");
        desk.run("export p --format domjudge --out p.zip").exits(0).omits("warning");
        desk.run("suite p p/data --seed 1").exits(0).prints("They reject 1 of 1");
        desk.run("audit p --html audit.html")
            .exits(0)
            .prints("0 errors, 0 warnings")
            .prints("sample secret accepted/best_run.cpp AC");
        assert!(desk.read("audit.html").contains("time of each test against the limit of 1 s"));
    }
}

#[test]
fn the_answers_are_right_and_the_seed_fixes_the_bytes() {
    let desk = package("n: 1..50; a[n]: -99..99");
    desk.run("suite p one --seed 3 --jobs 1").exits(0);
    desk.run("suite p two --seed 3 --jobs 3").exits(0);
    let all = files(&desk, "one");
    assert_eq!(all, files(&desk, "two"));
    let inputs: Vec<_> = all.keys().filter_map(|name| name.strip_suffix(".in")).collect();
    assert!((24..=80).contains(&inputs.len()) && inputs.contains(&"sample/1"), "{inputs:?}");
    for name in inputs {
        let sum: i64 = desk
            .read(&format!("one/{name}.in"))
            .split_whitespace()
            .skip(1)
            .map(|value| value.parse::<i64>().unwrap())
            .sum();
        assert_eq!(desk.read(&format!("one/{name}.ans")), format!("{sum}\n"));
    }
    desk.run("suite p few --seed 3 --max-tests 8").exits(0).prints("8 tests");
}

#[test]
fn an_illegal_test_is_not_held_against_the_reference() {
    let desk = package("n: 1..50; a[n]: -99..99");
    desk.write("p/data/secret/old.in", "1\n800\n").write("p/data/secret/old.ans", "1\n");
    desk.run("suite p p/data").exits(3).complains("old.in: it is not legal");
}

#[test]
fn hand_written_inputs_and_generator_calls_are_validated_and_answered() {
    let desk = package("n: 1..50; a[n]: -99..99");
    desk.write("p/data/secret/mine.in", "1\n9\n").script("p/generators/one.sh", "echo 1; echo $1");
    desk.write("p/generators/calls.txt", "\u{feff}# mine\r\nseven: one.sh 7\r\n");
    desk.run("suite p p/data --seed 1").exits(0);
    assert_eq!(
        ["secret/mine", "secret/seven", "sample/1"]
            .map(|name| desk.read(&format!("p/data/{name}.ans"))),
        ["9\n", "7\n", "7\n"]
    );
    // The answers of the last run do not stand against a changed input or solution.
    desk.write("p/data/secret/mine.in", "1\n8\n")
        .script("p/submissions/accepted/sum.sh", &format!("{SUM}; echo $((-s))"));
    desk.run("suite p p/data --seed 2").exits(0);
    assert_eq!(desk.read("p/data/secret/mine.ans"), "-8\n");
    let before = files(&desk, "p/data");
    desk.write("p/generators/calls.txt", "big: one.sh 100");
    desk.run("suite p p/data")
        .exits(3)
        .complains("calls.txt, line 1: it is not legal: line 2, column 1: a[1] = 100 is above 99");
    desk.write("p/generators/calls.txt", "one.sh 1")
        .run("suite p p/data")
        .exits(2)
        .complains("line 1: write a name, a colon");
    assert_eq!(before, files(&desk, "p/data"));
    desk.write("p/generators/calls.txt", "").write("p/data/secret/mine.in", "1\n800\n");
    desk.run("suite p p/data").exits(3).complains("mine.in: it is not legal");
}

#[test]
fn accepted_solutions_must_agree() {
    let desk = package("n: 1..50; a[n]: -99..99");
    desk.script("p/submissions/accepted/without_sign.sh", &format!("{SUM}; echo ${{s#-}}"));
    desk.run("suite p p/data --seed 1")
        .exits(3)
        .complains("without_sign.sh: it is WA on the new data")
        .complains("the input, secret/");
    assert!(!desk.path("p/data/secret").exists());
}

#[test]
fn a_wrong_solution_that_passes_is_hunted_and_one_that_survives_is_reported() {
    let desk = package("n: 1..50; a[n]: -99..99");
    desk.script(
        "p/submissions/wrong_answer/rare.sh",
        &format!("{SUM}; [ $n$s = 317 ] && s=0; echo $s"),
    );
    desk.run("suite p p/data --seed 1 --max-tests 10 --time 5m")
        .exits(0)
        .prints("rare.sh needed a test of its own, secret/kills-rare")
        .prints("10 tests");
    assert_eq!(desk.read("p/data/secret/kills-rare.ans"), "17\n");
    desk.run("audit p").exits(0);
    desk.script("p/submissions/wrong_answer/right.sh", &format!("{SUM}; echo $s"));
    desk.run("suite p p/data --seed 1 --time 100ms")
        .exits(1)
        .prints("error wrong_answer/right.sh passes every test");
}

#[test]
fn subtasks_become_scored_groups_that_reach_their_own_bounds() {
    let desk = package(
        "n: 1..50; a[n]: -99..99\nsubtask small 30 { n <= 20 }\nsubtask positive 25 { a > 0 }\nsubtask full 45 { }",
    );
    desk.script(
        "p/submissions/wrong_answer/short.sh",
        &format!("{SUM}; [ $n -gt 20 ] && s=x; echo $s"),
    );
    desk.script("edge.sh", &format!("{SUM}; [ $n = 20 ] && s=x; echo $s"))
        .write("p/data/secret/mine.in", "1\n-77\n");
    desk.run("suite p p/data --seed 1").exits(0).prints("secret/positive");
    desk.run("audit p").exits(0).prints("the tests reach each bound");
    desk.run("check p p/submissions/wrong_answer/short.sh")
        .exits(1)
        .prints("score: 30 of 100")
        .prints("secret/small/mine")
        .omits("secret/positive/mine");
    desk.run("check p edge.sh").exits(1).prints("secret/small 0,");
    desk.run("export p --format kattis --out k").exits(0);
    assert!(desk.path("k/submissions/partially_accepted/short.sh").exists());
    assert!(desk.read("k/data/secret/1-small/testdata.yaml").contains("--group small"));
    desk.run("check k p/submissions/wrong_answer/short.sh --time-limit 2s")
        .exits(1)
        .prints("score: 30 of 100");
    desk.write("p/data/secret/positive/bad.in", "1\n0\n");
    desk.run("validate p p/data/secret/positive/bad.in").exits(1).prints("`a > 0`");
}

#[test]
fn mutants_show_weak_data_and_suite_keeps_their_killers() {
    if !has("python3") {
        return;
    }
    let desk = Desk::new();
    let source = "n = int(input())\nif n < 5:\n    n = 5\nif n == 7:\n    n = -1\nprint(n)\n";
    desk.write("p/input.format", "n: 0..9").write("p/submissions/accepted/a.py", source);
    desk.write("p/data/secret/1.in", "9\n").write("p/data/secret/1.ans", "9\n");
    let said = desk
        .run("audit p --mutants=8 --json")
        .exits(1)
        .prints("is wrong, and passes every test")
        .prints("this input catches it");
    let counts =
        ["total", "killed", "survived"].map(|key| said.json()["mutants"][key].as_u64().unwrap());
    assert!(counts[0] == 8 && counts[1] > 0 && counts[1] + counts[2] == 8, "{said}");
    desk.run("suite p p/data --seed 1 --mutants=8 --max-tests 4 --time 3s")
        .exits(0)
        .prints("kills-mutant-line-");
    desk.run("audit p --mutants=8")
        .exits(0)
        .prints("Probably equivalent")
        .prints("line 2 with `<=` for `<`");
}

#[test]
fn mutants_that_do_not_compile_or_change_no_code_are_not_counted() {
    if !has("gcc") {
        return;
    }
    let desk = Desk::new();
    desk.write("t/1.in", "").write("t/1.ans", "a\n").write(
        "a.c",
        "#include <stdio.h>\nint main() { int idle = 5; char *a = \"a\"; puts(a + (a - a)); }",
    );
    let said = desk.run("audit t --reference a.c --mutants --json").exits(0);
    assert_eq!(said.json()["mutants"]["total"], 0, "{said}");
    desk.run("audit t --mutants").exits(2).complains("it has no accepted solution to mutate");
}

#[test]
fn the_precompiled_header_changes_no_result() {
    if !has("g++") {
        return;
    }
    let desk = Desk::new();
    desk.write("t/1.in", "").write("t/1.ans", "2\n");
    desk.write(
        "plain.cpp",
        "// first\n#include <bits/stdc++.h>\nint main() { std::cout << std::vector{1, 2}.size(); }",
    );
    desk.write("debug.cpp", "#define _GLIBCXX_DEBUG\n#include <bits/stdc++.h>\nint main() { std::vector<int> v; v.reserve(9); std::cout << 2 + 0 * v[1]; }");
    desk.run("check t plain.cpp").exits(0);
    desk.run("check t debug.cpp").exits(1).prints("RTE");
}
