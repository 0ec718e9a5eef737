//! ICPC packages under `check`, `diff` and `validate`.

use std::fs;

use super::{ADD, CURRENT, SUBTRACT, package, sum, verdicts, write_zip};
use crate::support::{Desk, has, in_repository};

#[test]
fn a_shipped_package_agrees_with_its_built_in() {
    if !has("g++") {
        return;
    }
    let desk = Desk::new();
    desk.copy("cases/knights", "cases/knights");
    let wrong = fs::read_dir(in_repository("cases/knights/submissions/wrong_answer")).unwrap();
    let wrong = wrong.map(|entry| entry.unwrap().path()).min().unwrap();
    let [package, built_in] = ["cases/knights", "knights"]
        .map(|problem| verdicts(&desk.run(&format!("check {problem} {wrong:?} --json")).exits(1)));
    assert_eq!(package, built_in);
}

#[test]
fn tests_go_by_name_and_flags_by_group() {
    let desk = package("validator_flags: case_sensitive\n");
    sum(&desk, "p/data/secret/10", 2, 3);
    sum(&desk, "p/data/secret/2", 2, 3);
    sum(&desk, "p/data/secret/loose/deep/1", 2, 3);
    sum(&desk, "p/data/elsewhere/1", 2, 3);
    desk.write("p/data/secret/loose/testdata.yaml", "output_validator_flags: float_tolerance 0.5");
    desk.script("near", "echo 5.1");
    let said = desk.run("check p near --json").complains("p/data/elsewhere");
    assert_eq!(
        verdicts(&said),
        "sample/1:WA secret/1:WA secret/10:WA secret/2:WA secret/loose/deep/1:AC"
    );
    desk.feed("diff ./p/ p/data/secret/loose/deep/1.in -", "5.1").exits(0);
    desk.write("p/data/secret/1.ans", "Yes\n");
    desk.feed("diff p p/data/secret/1.in -", "yes").exits(1);
    desk.write("p/problem.yaml", "");
    desk.feed("diff p p/data/secret/1.in -", "yes").exits(0);
    desk.write("p/problem.yaml", "validator_flags: fuzzy");
    desk.run("check p add").exits(3).prints("`fuzzy`");
}

#[test]
fn what_is_not_supported_is_refused_by_name() {
    for (file, content, cause) in [
        ("problem.yaml", "type: [submit-answer]", "submit-answer"),
        ("problem.yaml", "type: submit-answer", "submit-answer"),
        ("problem.yaml", "validation: custom", "holds no output validator"),
        ("problem.yaml", "limits: [", "p/problem.yaml"),
        ("data/secret/testdata.yaml", "grading: custom", "custom graders"),
        ("static_validator/a.py", "", "static validators"),
    ] {
        let desk = package("");
        desk.write(&format!("p/{file}"), content);
        desk.run("check p add").exits(2).complains(cause);
    }
}

#[test]
fn every_output_validator_must_accept() {
    let desk = package("validation: custom\nvalidator_flags: first\n");
    desk.write("p/data/testdata.yaml", "output_validator_flags: second");
    desk.script("p/output_validators/a", r#"[ "$4 $5" = "first second" ] && exit 42"#);
    desk.script("p/output_validators/b/build", "mv template run")
        .script("p/output_validators/b/template", "read got; [ $got -ge 0 ] && exit 42; exit 43");
    desk.run("check p add").exits(0);
    assert_eq!(verdicts(&desk.run("check p subtract --json")), "sample/1:AC secret/1:WA");
    desk.write("p/problem.yaml", "");
    desk.run("check p add").exits(2).complains("lacks `validation: custom`");
}

#[test]
fn a_test_has_its_own_arguments_and_files() {
    let desk = package(&format!("{CURRENT}constants: {{bonus: 4}}\n"));
    desk.write("p/data/secret/1.yaml", "args: ['{{bonus}}']")
        .write("p/data/secret/1.files/more/extra", "1\n");
    desk.script("solution", "read extra < more/extra; echo $(($1 + extra))");
    desk.run("check p solution --only secret").exits(0);
    desk.script("p/input_validators/v", r#"[ "$1" = {{bonus}} ] && [ -f more/extra ] && exit 42"#);
    desk.run("validate p p/data/secret/1.in p/data/sample/1.in")
        .prints("legal p/data/secret/1.in illegal p/data/sample/1.in");
}

#[test]
fn included_files_and_constants_reach_submissions() {
    if !has("python3") {
        return;
    }
    let desk = package(&format!("{CURRENT}constants: {{one: 1}}\n"));
    desk.write("p/include/python3/adder.py", "def add(a, b): return (a + b) * {{one}}\n");
    desk.write("p/include/default/adder.py", "raise SystemExit(1)\n");
    let main = "from adder import add\nprint(add(*map(int, input().split())) * FACTOR)\n";
    desk.write("mine.py", main.replace("FACTOR", "1"));
    desk.write("p/submissions/accepted/theirs.py", main.replace("FACTOR", "{{one}}"));
    desk.run("check p mine.py p/submissions/accepted/theirs.py").exits(0);
}

#[test]
fn a_missing_time_limit_is_derived_from_the_accepted_submissions() {
    let desk = package(&format!("{CURRENT}limits: {{time_resolution: 7}}\n"));
    fs::remove_file(desk.path("p/.timelimit")).unwrap();
    desk.run("check p add").exits(0).prints("2 s, 2 GiB").complains("2 s is assumed");
    desk.script("p/submissions/accepted/add", ADD);
    desk.run("check p add").exits(0).prints("7 s").complains("timed first");
    desk.run("check p subtract").exits(1).prints("7 s").omits("timed first");
    sum(&desk, "p/data/secret/2", 4, 5);
    desk.run("check p add --time-limit 3s").exits(0).omits("timed first");
    desk.run("check p add").exits(0).complains("timed first");
    desk.script("p/submissions/accepted/other", ADD);
    desk.run("audit p");
    desk.run("check p add").exits(0).prints("7 s").omits("timed first");
    desk.write("p/domjudge-problem.ini", "name = Sum\ntimelimit='4.5'\n");
    desk.run("check p add").exits(0).prints("4.5 s");
}

#[test]
fn the_reference_answers_only_inputs_from_elsewhere() {
    let desk = package("");
    desk.script("p/submissions/accepted/add", ADD).write("mine.in", "20 22\n");
    desk.run("check p subtract --cases mine.in")
        .exits(1)
        .prints("42")
        .complains("p/submissions/accepted/add");
    fs::remove_file(desk.path("p/data/secret/1.ans")).unwrap();
    desk.run("check p add").exits(3).prints("p/data/secret/1.in: it has no answer");
}

#[test]
fn other_inputs_get_the_flags_of_the_secret_tests() {
    let desk = package("");
    fs::remove_dir_all(desk.path("p/data/secret")).unwrap();
    for (group, most) in [("a", 9), ("b", 5)] {
        sum(&desk, &format!("p/data/secret/{group}/1"), most, 0);
        let flags =
            format!("input_validator_flags: {most}\noutput_validator_flags: float_tolerance 0.5");
        desk.write(&format!("p/data/secret/{group}/testdata.yaml"), flags);
    }
    desk.script("p/input_validators/v", r#"read a b; [ "$a" -le "$1" ] && exit 42"#)
        .script("p/submissions/accepted/add", ADD)
        .script("near", "read a b; echo $((a + b)).1");
    sum(&desk, "extra/1", 2, 3);
    desk.run("check p near --cases extra").exits(0).complains("those of secret/b/1");
    desk.run("stress p near --from secret/a/1").exits(0);
}

#[test]
fn a_package_is_never_read_as_loose_tests() {
    let desk = package("validator_flags: float_tolerance 0.5");
    desk.write("README.txt", "").script("near", "read a b; echo $((a + b)).1");
    desk.run("check . near").exits(2).complains("it is a package; name that folder");
    let names = ["README.txt", "p/problem.yaml", "p/data/secret/1.in", "p/data/secret/1.ans"];
    let files = names.map(|name| (name, desk.read(name)));
    write_zip(&desk, "p.zip", &files.each_ref().map(|(name, text)| (*name, text.as_str())));
    desk.run("check p.zip near").exits(0);
}

#[test]
fn programs_find_their_data_in_the_working_folder() {
    let desk = package(CURRENT);
    desk.script("p/input_validators/v/run", "exit $(cat status.txt)")
        .write("p/input_validators/v/status.txt", "42")
        .write("p/include/default/first.txt", "2");
    desk.script("solution/run", "echo $(($(cat first.txt) + $(cat second.txt)))")
        .write("solution/second.txt", "3");
    desk.run("validate p p/data/secret/1.in").exits(0);
    desk.run("check p solution --only secret").exits(0);
    desk.script("idle/run", "true").write("idle/sum.out", "5\n");
    desk.run("check p idle --only secret --file-io sum").exits(1);
}

#[test]
fn an_accepted_submission_that_fails_is_not_trusted() {
    let desk = package("");
    desk.script("p/submissions/accepted/a", SUBTRACT).script("p/submissions/accepted/b", ADD);
    desk.write("extra/1.in", "4 4\n");
    desk.run("check p add --cases extra").exits(0).complains("accepted/a: it is WA on secret/1");
    fs::remove_file(desk.path("p/.timelimit")).unwrap();
    desk.run("check p add").exits(0).complains("the time limit that is derived may be wrong");
}

#[test]
fn a_rejection_on_an_improvised_answer_needs_the_reference_to_pass() {
    let desk = package("validation: custom\n");
    desk.write("p/data/sample/1.ans", "hint 1\n").write("p/data/secret/1.ans", "hint 5\n");
    desk.script(
        "p/output_validators/v",
        r#"read _ sum < "$2"; read got; [ "$got" = "$sum" ] && exit 42; exit 43"#,
    );
    desk.script("p/submissions/accepted/add", ADD).write("extra/1.in", "4 4\n");
    desk.run("check p add --cases extra").exits(3).prints("it is rejected on this input too");
}

#[test]
fn the_reference_is_named_and_scores_best() {
    let desk = package(&format!("{CURRENT}type: scoring\n"));
    desk.script("p/submissions/accepted/a", ADD).script("p/submissions/accepted/b", ADD);
    desk.write("p/submissions/submissions.yaml", "accepted/a: {score: 50}")
        .script("gen", "echo $1 1");
    desk.run("stress p subtract --gen gen")
        .exits(1)
        .prints("The reference is p/submissions/accepted/b.");
    desk.write("p/submissions/submissions.yaml", "accepted/a: {permited: [AC]}");
    desk.run("audit p").exits(2).complains("did you mean `permitted`?");
}

#[test]
fn its_own_programs_get_the_constants_when_a_flag_names_them() {
    if !has("python3") {
        return;
    }
    let desk = package(&format!("{CURRENT}constants: {{valid: 42}}\n"));
    desk.script("p/input_validators/v", "exit {{valid}}").script("gen", "echo $1");
    desk.write("p/submissions/accepted/a.py", "print('{{valid}}')");
    desk.write("p/data/secret/1.ans", "42\n")
        .write("p/data/sample/1.in", "1\n")
        .write("p/data/sample/1.ans", "42\n");
    desk.run("validate p p/data/secret/1.in --validator p/input_validators/v").exits(0);
    desk.run("stress p --gen gen --runs 2 --reference p/submissions/accepted/a.py -- echo 42")
        .exits(0);
}
