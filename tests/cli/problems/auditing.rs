//! `audit` on packages and loose tests.

use super::{ADD, CURRENT, SUBTRACT, desk, package, sum};
use crate::support::{Desk, has};

/// Two one-digit numbers on one line, and nothing else.
const STRICT: &str = r#"case "$(tr ' \n\0' '_;#')" in [0-9]_[0-9]\;) exit 42;; esac; echo 'not two digits'; exit 43"#;
const SPIN: &str = "i=0; while [ $i -lt 9000000 ]; do i=$((i + 1)); done";

fn sound_package(problem_yaml: &str) -> Desk {
    let desk = package(problem_yaml);
    if problem_yaml.contains("time_limit") {
        std::fs::remove_file(desk.path("p/.timelimit")).unwrap();
    }
    desk.script("p/input_validators/strict", STRICT).script("p/submissions/accepted/add", ADD);
    desk
}

#[test]
fn a_sound_package_passes_with_its_margins() {
    let desk = sound_package(&format!("{CURRENT}limits: {{time_limit: 0.2}}\n"));
    desk.script("p/submissions/wrong_answer/subtract", SUBTRACT)
        .script("p/submissions/run_time_error/crash", "exit 9")
        .script("p/submissions/time_limit_exceeded/spin", SPIN)
        .write("p/submissions/accepted/add.unheard-of", "?");
    desk.run("audit p")
        .exits(0)
        .prints("15 kinds of corrupted input are refused")
        .prints("wrong_answer/subtract: WA on secret/1")
        .prints("run_time_error/crash: RTE")
        .prints("accepted/add.unheard-of: left out")
        .prints("0.2 s, stated (1 s would be derived)")
        .prints("spin is still too slow")
        .prints("0.2 is no multiple of the time_resolution")
        .prints("0 errors, 3 warnings");
}

#[test]
fn a_broken_promise_is_an_error() {
    for (file, content, cause) in [
        ("submissions/accepted/bad", SUBTRACT, "only AC is permitted, and it gets WA on secret/1"),
        ("submissions/wrong_answer/good", ADD, "it should get WA, and never does"),
        ("data/secret/1.in", "20 3\n", "p/data/secret/1.in: not two digits"),
        ("data/invalid_input/fine.in", "1 1\n", "no validator refuses"),
        ("submissions/submissions.yaml", "accepted/a*: {secret: {required: [WA]}}", "WA in secret"),
        ("submissions/submissions.yaml", "accepted: {message: hello}", "never says `hello`"),
    ] {
        let desk = sound_package(CURRENT);
        let header = if content.starts_with("read") { "#!/bin/sh\n" } else { "" };
        desk.write(&format!("p/{file}"), format!("{header}{content}"));
        desk.run("audit p").exits(1).prints(cause);
    }
}

#[test]
fn a_legacy_package_is_held_only_to_its_overall_verdicts() {
    let wrong_then_crash = "read a b; echo 0; exit $b";
    for (version, exit) in [("", 0), (CURRENT, 1)] {
        let desk = sound_package(version);
        desk.script("p/submissions/wrong_answer/mixed", wrong_then_crash);
        desk.run("audit p").exits(exit).prints("it gets RTE on secret/1");
    }
}

#[test]
fn a_slow_submission_gets_the_later_tests_only_where_they_could_break_its_promise() {
    for (version, exit, outcome) in
        [("", 0, "TLE on sample/1 (0 of 1 passed)"), (CURRENT, 1, "it gets WA on secret/1")]
    {
        let desk = sound_package(&format!("{version}limits: {{time_limit: 0.2}}\n"));
        let slow_then_wrong = format!("read a b; [ $b = 0 ] && {{ {SPIN}; }}; echo 0");
        desk.script("p/submissions/time_limit_exceeded/mixed", &slow_then_wrong);
        desk.run("audit p").exits(exit).prints(outcome).prints("mixed is still too slow");
    }
}

#[test]
fn slow_submissions_stop_at_the_same_tests_on_any_number_of_cores() {
    let desk = sound_package("limits: {time_limit: 0.2}\n");
    for (name, when) in [("early", "="), ("late", "!=")] {
        let script = format!("read a b; [ $b {when} 0 ] && {{ {SPIN}; }}; echo $((a + b))");
        desk.script(&format!("p/submissions/time_limit_exceeded/{name}"), &script);
    }
    for jobs in [1, 4] {
        desk.run(&format!("audit p --jobs {jobs}"))
            .exits(0)
            .prints("early: TLE on sample/1 (0 of 1 passed)")
            .prints("late: TLE on secret/1 (1 of 2 passed)");
    }
}

#[test]
fn a_python_submission_that_is_too_slow_is_pointed_to_pypy() {
    if !has("python3") || !has("pypy3") {
        return;
    }
    let desk = sound_package("limits: {time_limit: 1}\n");
    let source = "import sys, time\nwhile sys.implementation.name != 'pypy' and time.process_time() < 3: pass\nprint(sum(map(int, input().split())))\n";
    desk.write("p/submissions/accepted/add.py", source)
        .write("pypy.toml", "pypy3.automatic = true");
    desk.run("audit p").exits(1).prints("add.py is slow under Python");
    desk.run("audit p --languages pypy.toml").exits(0).omits("under Python");
}

#[test]
fn promised_scores_are_checked() {
    let desk = sound_package(&format!("{CURRENT}type: scoring\n"));
    sum(&desk, "p/data/secret/2", 4, 0);
    desk.script("p/submissions/partially_accepted/subtract", SUBTRACT);
    desk.run("audit p").exits(0).prints("score 50 of 100");
    desk.script("p/submissions/partially_accepted/add", ADD);
    desk.write("p/submissions/submissions.yaml", "'*/subtract': {secret: {score: [60, 70]}}");
    desk.run("audit p")
        .exits(1)
        .prints("some points but not all")
        .prints("it scores 50 in secret, where 60 to 70");
}

#[test]
fn a_submission_that_is_barely_too_slow_is_pointed_out() {
    let desk = sound_package("limits: {time_limit: 0.1, time_safety_margin: 100}\n");
    desk.script(
        "p/submissions/time_limit_exceeded/nap",
        &format!("{ADD}; [ $b = 0 ] || sleep 1.5"),
    );
    desk.run("audit p").exits(0).prints("where 100× is asked, so it may pass");
}

#[test]
fn validators_are_tried_on_the_packages_own_examples() {
    let desk = sound_package(CURRENT);
    desk.write("p/data/invalid_input/large.in", "10 1\n");
    sum(&desk, "p/data/valid_output/spaced", 1, 1);
    sum(&desk, "p/data/invalid_output/off", 1, 1);
    desk.write("p/data/valid_output/spaced.out", " 2").write("p/data/invalid_output/off.out", "3");
    desk.run("audit p").exits(0).prints("3 files are refused or accepted");
    desk.write("p/data/valid_output/spaced.out", "3").write("p/data/invalid_output/off.out", "2");
    desk.run("audit p")
        .exits(1)
        .prints("this valid output is rejected")
        .prints("this invalid output is accepted");
}

#[test]
fn loose_tests_are_audited_with_the_programs_given() {
    let desk = desk();
    sum(&desk, "t/1", 1, 2);
    sum(&desk, "t/2", 1, 2);
    desk.run("audit t").exits(0).prints("not validated").prints("2 has the same input as 1");
    desk.script("lax", r#"read a b; [ "$a" -lt 10 ]"#).script("yes", "exit 0");
    desk.run("audit t --validator lax --checker yes")
        .exits(0)
        .prints("it accepts 1 with its last number huge")
        .omits("its first number huge")
        .prints("the checker may be lax: it accepts an empty output");
    desk.script("fragile", r#"cmp -s "$2" "$3" || exit 3"#).script("no", "exit 1");
    desk.run("audit t --checker fragile").exits(1).prints("with an empty output");
    desk.run("audit t --checker no").exits(1).prints("t/1.ans: the checker rejects it");
    desk.write("t/3.in", "5 5\n");
    desk.run("audit t").exits(1).prints("t/3.in: it has no answer");
}
