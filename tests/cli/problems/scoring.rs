//! Points, by the legacy rules and by those of 2025-09.

use std::fs;

use super::{ADD, CURRENT, SUBTRACT, package, sum};
use crate::support::Desk;

/// `subtract` passes both tests of `a`, and only the second of `b`.
fn subtasks(problem_yaml: &str) -> Desk {
    let desk = package(problem_yaml);
    fs::remove_dir_all(desk.path("p/data/secret")).unwrap();
    for (name, second) in [("a/1", 0), ("a/2", 0), ("b/1", 1), ("b/2", 0)] {
        sum(&desk, &format!("p/data/secret/{name}"), 7, second);
    }
    desk
}

#[test]
fn legacy_groups_follow_their_grader_flags() {
    let desk = subtasks("type: scoring\n");
    desk.write("p/data/testdata.yaml", "on_reject: continue\ngrader_flags: ignore_sample");
    desk.write("p/data/secret/testdata.yaml", "grader_flags: sum");
    desk.write("p/data/secret/a/testdata.yaml", "accept_score: 30\ngrader_flags: min");
    for (group, score) in [
        ("grader_flags: min", "30 of 100"),
        ("grader_flags: min avg", "65 of 100"),
        ("grader_flags: max\non_reject: break", "30 of 100"),
        ("grader_flags: sum\nreject_score: -5", "95 of 170"),
    ] {
        desk.write("p/data/secret/b/testdata.yaml", format!("accept_score: 70\n{group}"));
        desk.run("check p subtract").exits(1).prints(&format!("score: {score} (secret/a 30,"));
    }
    desk.run("check p subtract --only a").exits(0).omits("score");
}

#[test]
fn current_groups_follow_their_aggregation() {
    let desk = subtasks(&format!("{CURRENT}type: scoring\n"));
    for (first, second, score) in [
        ("", "", "40 of 100"),
        ("", "score_aggregation: sum", "70 of 100"),
        ("", "score_aggregation: min", "40 of 100"),
        ("require_pass: [sample, secret/b]", "", "0 of 100"),
    ] {
        desk.write("p/data/secret/a/test_group.yaml", format!("max_score: 40\n{first}"));
        desk.write("p/data/secret/b/test_group.yaml", format!("max_score: 60\n{second}"));
        desk.run("check p subtract").prints(&format!("score: {score}"));
    }
    desk.write("p/data/secret/a/test_group.yaml", "max_score: 40\nrequire_pass: secret/c");
    desk.run("check p add").exits(2).complains("`secret/c`, which is no group");
}

#[test]
fn a_validators_score_counts_unless_it_breaks_the_rules() {
    let desk = package(&format!("{CURRENT}type: scoring\n"));
    for (written, exit, said) in [
        ("echo 0.25 > score_multiplier.txt", 0, "score: 25 of 100"),
        ("echo 60 > score.txt", 0, "score: 60 of 100"),
        ("echo 101 > score.txt", 3, "worth 0 to 100"),
        ("echo nan > score.txt", 3, "no number"),
        ("echo 1 | tee score.txt score_multiplier.txt", 3, "wrote both"),
        ("echo 1 > nextpass.in", 3, "multi-pass"),
    ] {
        desk.script("p/output_validator/v", &format!("cd $3; {written}; exit 42"));
        desk.run("check p add").exits(exit).prints(said);
    }
}

#[test]
fn a_group_that_is_not_run_fails_those_that_require_it() {
    let desk = subtasks(&format!("{CURRENT}type: scoring\n"));
    desk.write("p/data/secret/a/test_group.yaml", "max_score: 40\nrequire_pass: sample")
        .write("p/data/secret/b/test_group.yaml", "max_score: 60\nrequire_pass: secret/a");
    desk.script("sevens", "read a b; echo $((7 + b))");
    desk.run("check p sevens").prints("score: 0 of 100");
    desk.run("check p add").prints("score: 100 of 100");
}

#[test]
fn a_legacy_validator_scores_only_as_announced() {
    let desk = package("type: scoring\nvalidation: custom\n");
    desk.script("p/output_validators/v", "echo 20 > $3score.txt; exit 42");
    desk.run("check p add").exits(3).prints("lacks `validation: custom score`");
    desk.write("p/problem.yaml", "type: scoring\nvalidation: custom score\n")
        .write("p/data/testdata.yaml", "range: 0 10");
    desk.run("check p add").complains("above the 10");
}

#[test]
fn an_audit_holds_a_submission_to_the_graders_verdict_and_range() {
    let desk = subtasks("type: scoring\n");
    desk.script("p/submissions/accepted/add", ADD)
        .script("p/submissions/wrong_answer/subtract", SUBTRACT);
    desk.run("audit p").exits(0);
    desk.write("p/data/secret/testdata.yaml", "grader_flags: accept_if_any_accepted");
    desk.run("audit p").exits(1).prints("the graders give it AC overall");
    desk.write("p/data/secret/testdata.yaml", "range: 0 3");
    desk.run("audit p").exits(1).prints("a score in data/secret is above the 3");
}
