//! `--input-format` and `input.format` in each command.
#![cfg(target_os = "linux")]

use crate::support::Desk;

const ARRAY: &str = "--input-format 'n: 1..3000; a[n]: -1e9..1e9'";
const LARGEST: &str = "read n; tr ' ' '\\n' | sort -n | tail -n 1";
const AT_LEAST_ZERO: &str = "read n; { tr ' ' '\\n'; echo 0; } | sort -n | tail -n 1";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.script("right", LARGEST).script("wrong", AT_LEAST_ZERO);
    desk
}

#[test]
fn gen_and_validate_take_a_text_a_file_or_the_problems_own() {
    let desk = desk();
    let input = desk
        .run(&format!(
            "gen {ARRAY} --seed 1 --size 5 --shape sorted --reference right --answer 1.ans"
        ))
        .exits(0)
        .stdout;
    assert!(input.starts_with("5\n") && input.ends_with(&desk.read("1.ans")), "{input}");
    desk.write("p/input.format", "\u{feff}n: 1..3000  # the count\r\n\ta[n]: -1e9..1e9\r\n")
        .write("1.in", &input)
        .write("2.in", "1\n5 \n");
    assert_eq!(desk.run("gen p --seed 1 --size 5 --shape sorted").stdout, input);
    assert!(desk.run("gen p --size max").exits(0).stdout.starts_with("3000\n"));
    desk.run("validate p 1.in").exits(0);
    desk.feed(&format!("validate {ARRAY}"), &input).exits(0);
    desk.run("validate --input-format p/input.format 1.in 2.in")
        .exits(1)
        .prints("legal 1.in")
        .prints("2.in: line 2, column 2");
    desk.run("validate --input-format absent.format 1.in").exits(2).complains("absent.format");
    desk.run("gen p --shape sortd").exits(2).complains("did you mean `sorted`");
    desk.run("gen --input-format 'n: 1..5; where n > 7'").exits(2).complains("column 10");
    desk.run(&format!("stress dice right {ARRAY}")).exits(2).complains("takes no --input-format");
    desk.run("list").prints("caterpillar");
}

#[test]
fn a_failure_is_shown_by_name_and_can_be_repeated() {
    let desk = desk();
    let said = desk
        .run(&format!("stress wrong --reference right {ARRAY}"))
        .exits(1)
        .prints("n = 1, a = [-1]");
    let again = said.stdout.split_once("again: scramble ").unwrap().1.lines().next().unwrap();
    desk.run(again).exits(1).prints("(1 run,").prints("n = 1, a = [-1]");
}

#[test]
fn a_crash_at_full_size_needs_no_reference() {
    let desk = desk();
    desk.script("small", "read n; [ $n -le 2999 ]").write("least.in", "").write("least.ans", "");
    desk.run(&format!("stress small {ARRAY} --runs 60 --save least.in"))
        .exits(1)
        .prints("RTE")
        .prints("n = 3000");
    assert!(!desk.path("least.ans").exists());
    desk.run(&format!("stress wrong {ARRAY} --runs 60"))
        .exits(0)
        .prints("outputs not judged")
        .omits("AC");
}

#[test]
fn what_is_too_much_for_the_reference_is_passed_over_and_counted() {
    let desk = desk();
    desk.script("brute", "read n; [ $n -le 5000 ] || exit 1; echo $n");
    desk.run("stress --reference brute --input-format 'n: 1..1e18' --runs 80 -- cat")
        .exits(0)
        .prints("The reference answered values up to")
        .prints("that it did not answer")
        .prints("That proves little");
    desk.script("brute", "exit 1");
    desk.run(&format!("stress right --reference brute {ARRAY}"))
        .exits(3)
        .complains("the reference failed")
        .complains("the input:");
}

#[test]
fn a_validator_filters_what_is_generated_and_shrunk() {
    let desk = desk();
    desk.script("even", "read n; [ $((n % 2)) = 0 ]").script("never", "echo no >&2; exit 1");
    desk.run(&format!("stress wrong --reference right --validator even {ARRAY}"))
        .exits(1)
        .prints("n = 2, a = [-1, -1]");
    desk.run(&format!("gen --validator never {ARRAY}")).exits(2).complains("the validator refused");
}

#[test]
fn a_generators_or_a_given_input_is_shrunk_through_a_format() {
    let desk = desk();
    desk.script("gen", "echo 4; echo \"-$(($1 % 99 + 1)) -7 -8 -9 \"")
        .write("big.in", "4\r\n-6 -7 -8 -9\r\n");
    for origin in ["--gen gen", "--from big.in"] {
        desk.run(&format!("stress wrong --reference right {origin} {ARRAY}"))
            .exits(1)
            .prints("n = 1, a = [-1]");
    }
    desk.write("tests/1.in", "3\n1 -2 3\n").write("tests/1.ans", "3\n");
    desk.run("stress tests wrong --reference right --gen gen --save least.in")
        .exits(1)
        .prints("read off the tests");
    assert_eq!(desk.read("least.in"), "1\n-1\n");
}

#[test]
fn a_wrong_reference_or_checker_is_not_blamed_on_the_submission() {
    let desk = desk();
    desk.write("tests/1.in", "2\n-3 -5\n").write("tests/1.ans", "-3\n").script("rejects", "exit 1");
    desk.run(&format!("stress tests right --reference wrong {ARRAY}"))
        .exits(3)
        .complains("wrong: the reference is wrong on the test 1");
    desk.run(&format!("stress right --reference right --checker rejects {ARRAY}"))
        .exits(3)
        .complains("rejected on this input too");
}

#[test]
fn a_generator_is_asked_for_large_sizes_early() {
    let desk = Desk::new();
    desk.script("gen", "echo $2 $1")
        .script("right", "read n seed; echo $n")
        .script("wrong", "read n seed; echo $((n % 45000))");
    desk.run("stress wrong --gen 'gen {seed} {size}' --reference right --size 1..200000 --runs 100 --shrink-time 1ms").exits(1).omits("Nothing simpler");
}

#[test]
fn format_prints_what_the_tests_satisfy() {
    let desk = Desk::new();
    desk.write("tests/1.in", "3 2\n5 1 9\n1 3\n2 2\n").write("tests/2.in", "4 1\n7 7 100 2\n3 4\n");
    let format = desk
        .run("format tests")
        .exits(0)
        .prints("a[n]: 1..100")
        .prints("repeat m { l: 1..n, r: l..n }")
        .stdout;
    desk.write("tests/input.format", format).run("validate tests tests/1.in tests/2.in").exits(0);
    desk.run("audit tests").prints("all pass 1 validator").omits("input.format");
}

#[test]
fn a_puzzle_that_gives_both_ends_is_as_deep_as_its_farthest_pair() {
    let desk = Desk::new();
    let swaps = "1 = \"(A B)\"\n2 = \"(B C)\"\n3 = \"(C D)\"";
    desk.write(
        "row.toml",
        format!(
            "cells = \"A B C D\"\ngoal = \"x o o x\"\n[moves]\n{swaps}\n[input]\ngives = \"both\""
        ),
    );
    let deepest = desk.run("gen row.toml --depth max").exits(0).stdout;
    assert_eq!(desk.feed("solve row.toml", deepest).stdout, "4\n");
    desk.run("suite row.toml data").exits(0);
    let mut names =
        std::fs::read_dir(desk.path("data/secret")).unwrap().map(|file| file.unwrap().file_name());
    assert!(names.any(|name| name.to_string_lossy().contains("depth-04")));
}
