//! Interactors, and whose verdict counts.

use super::{CURRENT, desk, package, sum, verdicts};

const KATTIS: &str = r#"read a b < "$1"; echo $a $b; read got
[ "$got" = $((a + b)) ] && exit 42
echo "no sum: $got" > "$3judgemessage.txt"; exit 43"#;

#[test]
fn the_first_to_fail_decides() {
    let desk = package(&format!("{CURRENT}type: interactive\n"));
    desk.script("p/output_validator/talk", KATTIS);
    for (solution, verdict) in [
        ("read a b; echo $((a + b))", "AC"),
        ("read a b; echo 0", "WA"),
        ("read a b; echo 0; read more || exit 1", "WA"),
        ("read a b; echo 0; sleep 20", "WA"),
        ("exit 1", "RTE"),
        ("read a b; echo $((a + b)); read more || exit 1", "RTE"),
        ("read a b; read more", "TLE"),
    ] {
        desk.script("solution", solution);
        let said = desk.run("check p solution --only secret --time-limit 200ms --json");
        assert_eq!(verdicts(&said), format!("secret/1:{verdict}"), "{solution}");
    }
    desk.run("check p subtract").exits(1).prints("no sum: -1").prints("<2 3 >-1");
    desk.run("diff p p/data/secret/1.in p/data/secret/1.ans").exits(2).complains("interactive");
}

#[test]
fn an_interactor_that_fails_is_a_judge_error_with_its_transcript() {
    let desk = package("validation: custom interactive\n");
    desk.script("p/output_validators/talk", "echo 7 8; read got; exit 1");
    desk.run("check p add").exits(3).prints("only 42 and 43").prints("<7 8 >15");
}

#[test]
fn a_testlib_interactor_hands_over_to_the_checker() {
    let desk = desk();
    sum(&desk, "t/1", 2, 3);
    desk.script("relay", r#"cat "$1"; read got; echo $got > "$2""#)
        .script("same", r#"cmp -s "$2" "$3""#);
    for flags in ["--checker same", "--compare tokens"] {
        desk.run(&format!("check t add --interactor relay {flags}")).exits(0);
        desk.run(&format!("check t subtract --interactor relay {flags}"))
            .exits(1)
            .prints("transcript");
    }
    desk.run("check t add --interactor relay").exits(0);
    desk.run("check t subtract --interactor relay")
        .exits(3)
        .prints("its result differs from the answer");
    desk.write("t/1.ans", "");
    desk.run("check t add --interactor relay").exits(3).prints("a result that nothing reads");
    desk.run("check t add --interactor relay --checker /bin/true").exits(0);
    desk.run("check t add --interactor relay --compare tokens")
        .exits(3)
        .prints("no answer to compare");
}

#[test]
fn the_solution_never_sees_the_input() {
    let desk = desk();
    desk.write("t/1.in", "31337\n");
    desk.script("ask", r#"read secret < "$1"; read got; [ "$got" = $secret ]"#);
    desk.script("peek", "cat *.in ../*/*.in 2>/dev/null; echo");
    desk.run("check t peek --interactor ask --file-io secret").exits(1).prints("WA");
}

#[test]
fn an_interactor_that_sleeps_is_not_the_solutions_fault() {
    let desk = package("validation: custom interactive\n");
    desk.script("p/output_validators/talk", &format!("sleep 3; {KATTIS}"));
    desk.run("check p add --only secret --time-limit 100ms")
        .exits(3)
        .prints("it slept")
        .omits("flush");
}

#[test]
fn under_stress_the_answer_is_the_result_of_the_references_interaction() {
    let desk = desk();
    desk.script("gen", "echo $1 3")
        .script("relay", r#"cat "$1"; read got; echo $got > "$2""#)
        .script("same", r#"cmp -s "$2" "$3""#);
    let hunt = |rest| desk.run(&format!("stress {rest} --gen gen --interactor relay --runs 3"));
    hunt("add --checker same --reference add").exits(0);
    hunt("subtract --compare tokens --reference add").exits(1);
    hunt("add --checker same").complains("the checker is given an empty one");
    hunt("add --reference add").exits(2).complains("no use");
}
