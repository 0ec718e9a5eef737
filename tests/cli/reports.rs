//! `check --json`, `--csv`, `--junit` and `--html`.
#![cfg(target_os = "linux")]

use serde_json::{Value, json};

use crate::read_back::{items, read_back, text};
use crate::support::{Desk, has};

const SOLVED: &str = "11111\n01111\n00*11\n00001\n00000\n";
const ONE_MOVE: &str = "1*111\n01111\n00111\n00001\n00000\n";
const CLASS: &str = "check knights right.sh wrong.sh crash.sh empty.cpp missing.py --cases tests";

/// Two knights tests, and programs that pass both, fail the second, and crash.
fn class() -> Desk {
    let desk = Desk::new();
    desk.write("tests/sample/1.in", format!("1\n{SOLVED}"))
        .write("tests/secret/2.in", format!("2\n{SOLVED}{ONE_MOVE}"))
        .script("right.sh", "read boards; seq 0 $((boards - 1))")
        .script("wrong.sh", "read boards; echo 0; [ $boards = 1 ] || echo 7")
        .script("crash.sh", "echo 'out of knights' >&2; exit 3")
        .write("empty.cpp", "#error nothing was written\n");
    desk
}

fn column<'a>(rows: &'a Value, name: &str) -> Vec<&'a Value> {
    items(rows).iter().map(|row| &row[name]).collect()
}

#[test]
fn every_form_tells_the_same_results() {
    if !has("python3") || !has("g++") {
        return;
    }
    let desk = class();
    let said =
        desk.run(&format!("{CLASS} --json --csv r.csv --junit r.xml --html r.html")).exits(2);
    assert_json(&said.json());
    assert_sheet(&read_back(&desk, "r.csv"));
    assert_junit(&read_back(&desk, "r.xml"));
    let page = read_back(&desk, "r.html");
    for shown in [
        "board 2 of 2",
        "a shortest solution",
        "out of knights",
        "nothing was written",
        "not judged",
    ] {
        assert!(text(&page["text"]).contains(shown), "the page lacks {shown:?}");
    }
}

fn assert_json(report: &Value) {
    let submissions = &report["submissions"];
    assert_eq!(json!(column(submissions, "verdict")), json!(["AC", "WA", "RTE", "CE", null]));
    assert_eq!(column(submissions, "status"), ["ran", "ran", "ran", "compile_error", "unusable"]);
    let failure = &submissions[1]["tests"][1];
    assert_eq!(failure["name"], "secret/2");
    assert_eq!(failure["case"], 2);
    assert_eq!(failure["message"], "expected 1, got 7");
    assert!(failure["memory_kib"].as_u64().unwrap() > 0);
    assert!(text(&submissions[3]["message"]).contains("nothing was written"));
    assert_ne!(submissions[4]["message"], "");
}

fn assert_sheet(rows: &Value) {
    assert_eq!(column(rows, "verdict"), ["AC", "WA", "RTE", "CE", "not judged"]);
    assert_eq!(column(rows, "passed"), ["2", "1", "0", "0", ""]);
    assert_eq!(column(rows, "passed in secret"), ["1", "0", "0", "0", ""]);
    assert_eq!(column(rows, "failed_test"), ["", "secret/2", "sample/1", "", ""]);
}

fn assert_junit(root: &Value) {
    let totals = ["tests", "failures", "errors"].map(|count| text(&root["attributes"][count]));
    assert_eq!(totals, ["8", "4", "1"]);
    let failure = &root["children"][1]["children"][1]["children"][0];
    assert_eq!(failure["attributes"]["type"], "WA");
    let explanation = text(&failure["text"]);
    assert!(explanation.contains("board 2 of 2") && explanation.contains("again: scramble check"));
    assert!(explanation.lines().count() > 8 && !explanation.contains("[0m"), "{explanation}");
}

#[test]
fn tests_after_a_fast_failure_are_skipped_in_junit() {
    if !has("python3") {
        return;
    }
    let desk = class();
    desk.run("check knights crash.sh --cases tests --fail-fast --junit r.xml").exits(1);
    let second = &read_back(&desk, "r.xml")["children"][0]["children"][1];
    assert_eq!(second["attributes"]["name"], "secret/2");
    assert_eq!(second["children"][0]["tag"], "skipped");
}

#[test]
fn hostile_names_and_output_stay_text() {
    if !has("python3") {
        return;
    }
    let desk = class();
    let name = "=1+1,\"<img src=x onerror=f()>&\u{1b}\n\u{9b}.sh";
    desk.script(
        name,
        r"printf '<script>f()</script>]]>\000\377\033[2J\357\277\277' | tee /dev/stderr",
    );
    let flags = "--cases tests --json --csv r.csv --junit r.xml --html r.html".split(' ');
    let mut command = desk.command(["check", "knights", name].into_iter().chain(flags));
    let said = crate::support::Said::from(command.output().unwrap()).exits(1);

    assert_eq!(said.json()["submissions"][0]["name"], name);
    assert!(!said.stdout.contains(['\u{1b}', '\u{9b}']));
    let shown = "=1+1,\"<img src=x onerror=f()>&<ESC><LF><U+009B>.sh";
    assert_eq!(read_back(&desk, "r.csv")[0]["submission"], format!("'{shown}"));
    assert_eq!(read_back(&desk, "r.xml")["children"][0]["attributes"]["name"], shown);
    let page = read_back(&desk, "r.html");
    assert!(text(&page["text"]).contains("<script>f()</script>]]><NUL><0xFF><ESC>[2J<U+FFFF>"));
    assert!(column(&page["elements"], "tag").iter().all(|&tag| tag != "script" && tag != "img"));
}

#[test]
fn a_file_that_cannot_take_a_report_is_refused_before_judging() {
    let desk = class();
    let refusals = [
        ("--csv nowhere/r.csv", "there is no folder nowhere"),
        ("--junit tests", "it is a folder"),
        ("--csv r --html ./r", "--csv and --html need a file each"),
        ("--html wrong.sh", "--html would overwrite this file"),
    ];
    for (flags, refusal) in refusals {
        let said = desk.run(&format!("check knights right.sh --cases tests {flags}"));
        said.exits(2).complains(refusal).omits("AC");
    }
    assert!(desk.read("wrong.sh").starts_with("#!/bin/sh"));
}

#[test]
fn a_full_disk_costs_only_the_file_on_it() {
    let desk = class();
    let said = desk.run("check knights right.sh --cases tests --csv /dev/full --html r.html");
    said.exits(3).complains("/dev/full").prints("2 of 2 tests passed");
    assert!(desk.read("r.html").contains("right.sh"));
}
