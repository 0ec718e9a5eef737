//! Checkers and validators named by flags.

use super::{desk, sum, verdicts};
use crate::support::{Desk, has};

/// Accepts any output of the answer's parity, so its verdicts show that it was asked.
const PARITY: &str = r#"read got < "$2"; read wanted < "$3"
[ $(((got - wanted) % 2)) = 0 ] && exit 0
echo "wrong answer $got has the wrong parity" >&2; exit 1"#;

const KATTIS_PARITY: &str = r#"read got; read wanted < "$2"
[ $(((got - wanted) % 2)) = 0 ] && exit 42
echo "$got has the wrong parity" > "$3judgemessage.txt"; exit 43"#;

fn desk_with_tests() -> Desk {
    let desk = desk();
    sum(&desk, "t/1", 2, 2);
    sum(&desk, "t/2", 2, 3);
    desk.script("zero", "echo 0");
    desk
}

#[test]
fn a_checker_of_either_protocol_decides() {
    let desk = desk_with_tests();
    desk.script("testlib", PARITY).script("kattis", KATTIS_PARITY);
    for flags in ["--checker testlib", "--checker kattis --protocol kattis"] {
        let said = desk.run(&format!("check t zero {flags} --json"));
        assert_eq!(verdicts(&said.exits(1)), "1:AC 2:WA");
        desk.run(&format!("check t zero {flags}"))
            .prints("0 has the wrong parity")
            .prints("the jury's answer: 5");
    }
}

#[test]
fn a_checker_that_fails_is_never_the_contestants_fault() {
    let desk = desk_with_tests();
    for (checker, flags, cause) in [
        ("echo 'FAIL no jury answer' >&2; exit 3", "", "no jury answer"),
        ("exit 42", "", "--protocol kattis"),
        ("exit 0", "--protocol kattis", "only 42 and 43"),
        ("kill -SEGV $$", "", "SIGSEGV"),
        ("if then", "", "crashed"),
        ("sleep 20", "--jury-time-limit 100ms", "--jury-time-limit"),
    ] {
        desk.script("checker", checker);
        desk.run(&format!("check t add --only 1 --checker checker {flags}"))
            .exits(3)
            .prints("JE")
            .prints(cause);
    }
    if has("python3") {
        desk.write("checker.py", "int('x')\n");
        desk.run("check t add --checker checker.py").exits(3).prints("ValueError");
    }
}

#[test]
fn a_checker_may_do_without_answers_only_if_all_tests_do() {
    let desk = desk();
    desk.script("checker", r#"read a b < "$1"; read got < "$2"; [ $got = $((a + b)) ]"#);
    desk.write("t/1.in", "1 2\n");
    desk.run("check t add --checker checker").exits(0).complains("no test has an answer");
    desk.run("check t subtract --checker checker").exits(1);
    sum(&desk, "t/2", 1, 2);
    desk.run("check t add --checker checker").exits(3).prints("t/1.in: it has no answer");
}

#[test]
fn points_are_added_up() {
    let desk = desk_with_tests();
    desk.script("checker", "echo 'points 0.25 so-so' >&2; exit 7");
    desk.run("check t add --checker checker").exits(0).prints("score: 0.5");
}

#[test]
fn validators_of_either_protocol_are_understood() {
    let desk = desk_with_tests();
    desk.script(
        "testlib",
        "read a b; [ $b -lt 3 ] && exit 0; echo 'FAIL b is too large' >&2; exit 3",
    );
    desk.script("kattis", "read a b; [ $b -lt 3 ] && exit 42; echo 'b is too large'; exit 43");
    for validator in ["testlib", "kattis"] {
        desk.run(&format!("validate t t/1.in t/2.in --validator {validator}"))
            .exits(1)
            .prints("legal t/1.in illegal t/2.in: b is too large");
    }
    desk.run("validate t t/1.in --validator testlib --protocol kattis").exits(1);
    desk.feed("validate t --validator testlib", "1 1\n").exits(0);
}

#[test]
fn the_header_is_the_users_and_programs_are_built_only_when_needed() {
    if !has("g++") {
        return;
    }
    let desk = desk_with_tests();
    desk.write("jury/check.cpp", "#include \"testlib.h\"\nint main() { return VERDICT; }\n");
    desk.write("elsewhere/testlib.h", "#define VERDICT 1\n");
    desk.run("check t add --validator jury/check.cpp").exits(0);
    desk.run("check t add --checker jury/check.cpp").exits(3).prints("--testlib PATH");
    desk.run("check t add --checker jury/check.cpp --testlib elsewhere").exits(1);
    desk.write("jury/testlib.h", "#define VERDICT 0\n");
    desk.run("check t zero --checker jury/check.cpp").exits(0);
}

#[test]
fn a_jury_folder_never_starts_in_a_helper() {
    if !has("python3") {
        return;
    }
    let desk = desk_with_tests();
    desk.write("c/aux.py", "REJECTED = 1\n").write("c/check.py", "exit(1)\n");
    desk.run("check t add --checker c").exits(3).prints("could start in aux.py or in check.py");
    desk.write("c/check.py", "import aux\nexit(aux.REJECTED)\n");
    desk.write("c/test_check.py", "if False:\n    import check\n").write("c/lib/main.py", "");
    desk.run("check t add --checker c").exits(1);
}

#[test]
fn a_validator_that_lacks_a_module_refuses_nothing() {
    if !has("python3") {
        return;
    }
    let desk = desk_with_tests();
    desk.write("v.py", "import no_such_helper\n");
    desk.run("validate t t/1.in --validator v.py").exits(3).complains("lacks a file or module");
}

#[test]
fn a_validator_that_is_not_run_is_named() {
    let desk = desk_with_tests();
    for command in ["check t add", "diff t t/1.in t/1.ans"] {
        desk.run(&format!("{command} --validator zero"))
            .exits(0)
            .complains("--validator is not run");
    }
}
