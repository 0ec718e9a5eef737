//! Whatever `export` writes, `check` reads back to the same verdicts.
#![cfg(target_os = "linux")]

use serde_json::{Value, json};

use crate::support::{Desk, has};

const JUDGES: [&str; 5] = ["kattis", "domjudge", "luogu", "hydro", "dmoj"];

/// The verdict and points of each submission, with the verdict of each test.
fn results(desk: &Desk, call: &str) -> Vec<Value> {
    let said = desk.run(&format!("check {call} --json"));
    let report = said.json();
    let of = |one: &Value| {
        let tests: Vec<_> =
            one["tests"].as_array().unwrap().iter().map(|test| &test["verdict"]).collect();
        json!([one["verdict"], tests, one["score"]["points"]])
    };
    report["submissions"].as_array().unwrap().iter().map(of).collect()
}

fn verdicts(desk: &Desk, call: &str) -> Vec<String> {
    results(desk, call).iter().map(|one| one[0].as_str().unwrap().to_owned()).collect()
}

/// Two positive numbers with a given sum.
fn split() -> Desk {
    let desk = Desk::new();
    desk.copy("tests/fixtures/split", ".")
        .script("other.sh", "read n; echo $((n - 1)) 1")
        .script("wrong.sh", "read n; echo 0 $n");
    desk
}

#[test]
fn vet_accepts_another_shortest_sequence_on_every_judge() {
    if !has("g++") {
        return;
    }
    let desk = Desk::new();
    desk.write("1.in", "1\n1 1\n0 0 1\n0 0 2\n1 1 0\n1 1 1 0 0 0 3\n");
    let answer = desk.run("solve vet 1.in").exits(0).stdout;
    assert!(answer.contains("AB") != answer.contains("BA"), "{answer}");
    let other =
        if answer.contains("AB") { answer.replace("AB", "BA") } else { answer.replace("BA", "AB") };
    desk.write("1.ans", &answer)
        .write("other.out", &other)
        .write("wrong.out", other.replace('A', "C"));
    for judge in JUDGES {
        desk.run(&format!("export vet --format {judge} --out {judge}.zip --time-limit 1500ms"))
            .exits(0);
        desk.run(&format!("diff {judge}.zip 1.in other.out")).exits(0);
        desk.run(&format!("diff {judge}.zip 1.in wrong.out")).exits(1);
    }
}

#[test]
fn loose_tests_go_to_every_judge_with_their_checker() {
    if !has("g++") {
        return;
    }
    let desk = split();
    for judge in JUDGES {
        let parts = "--checker check.cpp --validator valid.cpp --solution right.cpp --wrong-solution zero.cpp --statement split.md";
        desk.run(&format!("export tests {parts} --format {judge} --out {judge}.zip"))
            .exits(0)
            .omits("warning");
        assert_eq!(
            verdicts(&desk, &format!("{judge}.zip other.sh wrong.sh")),
            ["AC", "WA"],
            "{judge}"
        );
    }
    desk.run("check kattis.zip wrong.sh").prints("0 is not positive");
    desk.run("check hydro.zip wrong.sh").prints("0 is not positive");
    desk.feed("validate kattis.zip", "5\n").exits(0);
    desk.feed("validate kattis.zip", "1\n").exits(1);
    assert_eq!(desk.feed("solve hydro.zip", "9\n").exits(0).stdout, "1 8\n");

    // The adapter is changed, and not wrapped in another.
    for (from, to) in [("kattis", "hydro"), ("hydro", "domjudge"), ("kattis", "luogu")] {
        desk.run(&format!("export {from}.zip --format {to} --out again-{to} --pass-fail")).exits(0);
        assert_eq!(verdicts(&desk, &format!("again-{to} other.sh wrong.sh")), ["AC", "WA"], "{to}");
    }
}

#[test]
fn a_python_checker_goes_wherever_python_is_taken() {
    if !has("python3") {
        return;
    }
    let desk = split();
    let rule = "n, parts = int(open(sys.argv[1]).read()), list(map(int, output.read().split()))\nright = sum(parts) == n and min(parts) > 0  # \"é\" \\";
    desk.write(
        "testlib.py",
        format!("import sys\noutput = open(sys.argv[2])\n{rule}\nsys.exit(0 if right else 1)\n"),
    )
    .write(
        "icpc.py",
        format!("import sys\noutput = sys.stdin\n{rule}\nsys.exit(42 if right else 43)\n"),
    )
    .script("words.sh", "echo one two");
    for (checker, judge) in [
        ("testlib.py", "domjudge"),
        ("testlib.py", "hydro"),
        ("icpc.py --protocol kattis", "hydro"),
    ] {
        desk.run(&format!("export tests --checker {checker} --format {judge} --out {judge}"))
            .exits(0);
        assert_eq!(
            verdicts(&desk, &format!("{judge} other.sh wrong.sh words.sh")),
            ["AC", "WA", "JE"],
            "{judge}"
        );
    }
    desk.run("export tests --checker testlib.py --format luogu --out luogu")
        .exits(2)
        .complains("Luogu takes only C++");
}

#[test]
fn an_icpc_checker_keeps_its_flags_and_its_header() {
    if !has("g++") {
        return;
    }
    let desk = split();
    desk.write(
        "pack/problem.yaml",
        "validation: custom\nvalidator_flags: least 1\nlimits: {time_limit: 1, memory: 64}",
    )
    .write("pack/data/secret/1.in", "5\n")
    .write("pack/data/secret/1.ans", "1 4\n")
    .write("pack/output_validators/v/codes.h", "#pragma once\nenum { RIGHT = 42, WRONG };\n")
    .write(
        "pack/output_validators/v/v.cpp",
        r#"#include "codes.h"
#include "codes.h"
#include <fstream>
#include <iostream>
#define long long long
std::ofstream said;
int main(int, char** argv) {
    long n, a, b;
    said.open(std::string(argv[3]) + "judgemessage.txt");
    said << "the least is " << argv[5];
    std::ifstream(argv[1]) >> n;
    return std::cin >> a >> b && a + b == n && std::min(a, b) >= std::stoi(argv[5]) ? RIGHT : WRONG;
}"#,
    );
    for judge in JUDGES {
        desk.run(&format!("export pack --format {judge} --out {judge}")).exits(0);
        desk.run(&format!("check {judge} other.sh")).exits(0);
        desk.run(&format!("check {judge} wrong.sh")).exits(1).prints("the least is 1");
    }
}

#[test]
fn an_interactor_talks_on_every_judge() {
    if !has("g++") {
        return;
    }
    let desk = Desk::new();
    desk.write("tests/1.in", "4\n")
        .write(
            "talk.c",
            r#"#include <stdio.h>
#include <stdlib.h>
int main(int argc, char** argv) {
    int n, twice = 0;
    if (fscanf(fopen(argv[1], "r"), "%d", &n) != 1) return 3;
    printf("%d\n", n);
    fflush(stdout);
    if (scanf("%d", &twice) != 1 || twice != 2 * n) exit(1);
}"#,
        )
        .script("right.sh", "read n; echo $((2 * n))")
        .script("wrong.sh", "read n; echo $n");
    for judge in JUDGES {
        desk.run(&format!("export tests --interactor talk.c --format {judge} --out {judge}"))
            .exits(0);
        assert_eq!(verdicts(&desk, &format!("{judge} right.sh wrong.sh")), ["AC", "WA"], "{judge}");
    }
}

#[test]
fn each_way_of_comparing_is_kept() {
    if !has("g++") {
        return;
    }
    let desk = Desk::new();
    desk.write("tests/1.in", "\n").write("tests/1.ans", "Yes 100.0\n\n7\n");
    #[rustfmt::skip]
    let outputs = [
        r"Yes 100.0\n\n7\n", r"Yes 100.0 7", r"Yes  100.0 \r\n\n7\n\n", r"yes 100.0\n\n7\n", r"Yes 100.1\n\n7\n",
        r"Yes 1.0005e2\n\n7.0\n", r"Yes 100.11\n\n7\n", r"Yes 100.0\n\n", r"Yes 100.0\n\n7 7\n", r"Yes nan\n\n7\n",
    ];
    for (index, output) in outputs.iter().enumerate() {
        desk.script(&format!("{index}.sh"), &format!("printf '{output}'"));
    }
    let all = "0.sh 1.sh 2.sh 3.sh 4.sh 5.sh 6.sh 7.sh 8.sh 9.sh";
    for flags in ["", "--compare exact", "--compare lines --ignore-case --relative-tolerance 1e-3"]
    {
        let expected = verdicts(&desk, &format!("tests {all} {flags}"));
        assert!(expected[0] == "AC" && expected[9] == "WA");
        for judge in ["domjudge", "hydro"] {
            desk.run(&format!("export tests {flags} --format {judge} --out {judge}")).exits(0);
            assert_eq!(verdicts(&desk, &format!("{judge} {all}")), expected, "{judge} {flags}");
        }
    }
}

#[test]
fn points_and_the_order_of_tests_are_kept_or_refused() {
    if !has("g++") {
        return;
    }
    let desk = Desk::new();
    for number in [1, 2, 3, 9, 10] {
        desk.write(&format!("in/{number}.in"), format!("{number}\n"))
            .write(&format!("in/{number}.out"), format!("{number}\n"));
        desk.script(&format!("not{number}.sh"), &format!("read n; [ $n = {number} ] || echo $n"));
    }
    let cases = |numbers: &[u32]| {
        numbers
            .iter()
            .map(|n| json!({"input": format!("{n}.in"), "output": format!("{n}.out")}))
            .collect::<Vec<_>>()
    };
    let mut config = json!({"subtasks": [{"score": 30, "cases": cases(&[2, 1])}, {"type": "sum", "cases": cases(&[3, 9, 10])}]});
    desk.write("in/config.yaml", config.to_string());
    let all = "not1.sh not3.sh not10.sh";
    let expected = results(&desk, &format!("in {all}"));
    assert_eq!(
        expected.iter().map(|one| one[2].as_f64().unwrap()).collect::<Vec<_>>(),
        [70.0, 77.0, 76.0]
    );
    for (from, judge, out) in [("in", "hydro", "a"), ("in", "kattis", "b"), ("b", "hydro", "c")] {
        desk.run(&format!("export {from} --format {judge} --out {out}")).exits(0);
        assert_eq!(results(&desk, &format!("{out} {all}")), expected, "{from} to {judge}");
    }
    desk.run("export in --format luogu --out d").exits(0).prints("let subtask 0 score the minimum");
    desk.run("export in --format domjudge --out e").exits(2).complains("cannot express points");

    config["subtasks"][1]["if"] = json!([1]);
    desk.write("in/config.yaml", config.to_string());
    desk.run("export in --format hydro --out a").exits(0);
    assert_eq!(results(&desk, "a not1.sh")[0][2], 0.0);
    desk.run("export in --format kattis --out e").exits(2).complains("subtask2 needs subtask1");
    desk.run("export in --format luogu --out e").exits(2).complains("depends on another");
    desk.run("export in --format domjudge --out e --pass-fail").exits(0);
}

#[test]
fn a_checker_that_would_rule_otherwise_there_is_refused() {
    if !has("g++") {
        return;
    }
    let desk = split();
    desk.script("check.sh", "exit 0")
        .write("points.cpp", "void quitp(double); int main() {}")
        .write("says.cpp", "#include <cstdio>\nint main() { std::puts(\"WA\"); }")
        .write("clash.cpp", "int pipe2; int main() {}");
    for (checker, cause) in [
        ("check.sh", "C, C++ or Python"),
        ("points.cpp", "it gives points"),
        ("says.cpp", "print its verdict"),
        ("clash.cpp", "does not compile"),
    ] {
        desk.run(&format!("export tests --checker {checker} --format hydro --out out"))
            .exits(2)
            .complains(cause);
        assert!(!desk.path("out").exists());
    }
}

#[test]
fn inputs_without_answers_are_answered_by_the_solution() {
    if !has("g++") {
        return;
    }
    let desk = split();
    desk.write("bare/1.in", "\u{feff}7\r\n");
    desk.run("export bare --solution right.cpp --format kattis --out out")
        .exits(0)
        .complains("only which characters");
    assert_eq!(
        [desk.read("out/data/secret/1.in"), desk.read("out/data/secret/1.ans")],
        ["7\n", "1 6\n"]
    );
    desk.run("validate out out/data/secret/1.in").exits(0);
}
