//! `stress` with the user's own generator, reference and validator.
#![cfg(target_os = "linux")]

use crate::support::{Desk, Said, has};

/// A count, then that many numbers below 100. Its arguments are the seed and the size.
const GENERATOR: &str = r#"x=$1; row=; i=0
while [ $i -lt $2 ]; do x=$(( (x * 1103515245 + 12345) % 2147483648 )); row="$row $((x / 65536 % 100))"; i=$((i + 1)); done
echo $2; echo $row"#;
const SUM: &str = "read n; read row; s=0; for x in $row; do s=$((s + x)); done; echo $s";
/// Wrong once the sum reaches 256.
const BYTE_SUM: &str =
    "read n; read row; s=0; for x in $row; do s=$(((s + x) % 256)); done; echo $s";
const VALIDATOR: &str = r#"read n; read row; set -- $row
[ "$n" -ge 1 ] && [ "$n" -eq $# ] || { echo "the count is wrong" >&2; exit 3; }
for x; do [ $x -lt 100 ] || exit 3; done"#;
/// Dice, trying only 1, 2 and 3 underneath the first.
const THREE_BOTTOMS: &str = r#"awk 'BEGIN { split("6 4 5 2 3 1", opposite); for (t = 1; t <= 3; t++) under[t] = t }
NR > 1 { for (t = 1; t <= 3; t++) {
  for (i = 1; $i != under[t]; i++) {}
  side = 6; while (side == under[t] || side == $opposite[i]) side--
  under[t] = $opposite[i]; sum[t] += side; if (sum[t] > best) best = sum[t]
} }
END { print best }'"#;

const OWN: &str = "--gen 'gen {seed} {size}' --reference sum --seed 1";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.script("gen", GENERATOR).script("sum", SUM);
    desk.script("byte-sum", BYTE_SUM).script("validator", VALIDATOR);
    desk
}

fn numbers(text: &str) -> Vec<u32> {
    text.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

#[track_caller]
fn assert_least_overflow(desk: &Desk) {
    let least = numbers(&desk.read("least.in"));
    assert_eq!(least[1..].iter().sum::<u32>(), 256, "{least:?}");
    assert!(least[0] as usize == least.len() - 1 && least[0] <= 5, "{least:?}");
    assert_eq!(desk.read("least.ans"), "256\n");
}

fn again(said: &Said) -> &str {
    let (_, command) = said.stdout.split_once("again: scramble ").unwrap();
    command.lines().next().unwrap()
}

#[test]
fn a_right_program_passes_and_is_told_what_was_covered() {
    desk()
        .run(&format!("stress sum {OWN} --size 2..5 --runs 30"))
        .exits(0)
        .prints("no failure in 30 inputs, of sizes 2 to 5")
        .omits("warning");
}

#[test]
fn without_a_validator_a_failure_is_shrunk_by_smaller_sizes_and_can_be_repeated() {
    let desk = desk();
    desk.script(
        "no-threes",
        "read n; read row; [ $n -ge 3 ] && echo 0 || { set -- $row; echo $(($1 + ${2:-0})); }",
    );
    let hunt = |flags: &str| desk.run(&format!("stress no-threes {OWN} {flags}")).exits(1);
    let said = hunt("--replay 5+40 --save least.in")
        .prints("It failed on size 40")
        .prints("shrank to size 3");
    let said = said.prints("line 1: expected").prints("With --validator");
    let first = desk.read("least.in");
    desk.run(&format!("{} --save least.in", again(&said))).exits(1);
    assert_eq!(desk.read("least.in"), first);
    assert_eq!(again(&hunt("--jobs 1")), again(&hunt("--jobs 3")));
}

#[test]
fn with_a_validator_items_are_deleted_and_numbers_lowered() {
    let desk = desk();
    desk.run(&format!("stress byte-sum {OWN} --size 60 --validator validator --save least.in"))
        .exits(1)
        .prints("expected `256`, got `0`");
    assert_least_overflow(&desk);
}

#[test]
fn a_given_input_is_shrunk_with_no_generator() {
    let desk = desk();
    desk.write("judge.in", format!("40\n{}9\n", "97 1 0 ".repeat(13)));
    desk.write("illegal.in", "2\n5\n").write("passes.in", "1\n5\n");
    let from = |input| {
        desk.run(&format!(
            "stress byte-sum --reference sum --validator validator --save least.in --from {input}"
        ))
    };
    from("judge.in").exits(1);
    assert_least_overflow(&desk);
    from("illegal.in").exits(2).complains("illegal.in: it is not legal: the count is wrong");
    from("passes.in").exits(0).prints("no failure in the given input");
}

#[test]
fn a_package_supplies_the_reference_and_the_validator() {
    let desk = desk();
    desk.write("adding/problem.yaml", "name: Adding\n").write("adding/.timelimit", "2\n");
    desk.write("adding/data/secret/1.in", "1\n5\n").write("adding/data/secret/1.ans", "5\n");
    desk.script("adding/submissions/accepted/sum.sh", SUM);
    desk.script("adding/input_validators/validate.sh", &format!("{VALIDATOR}\nexit 42"));
    desk.run("stress adding byte-sum --gen 'gen {seed} {size}' --seed 1 --save least.in").exits(1);
    assert_least_overflow(&desk);
    desk.run("stress adding byte-sum").exits(2).complains("name one with --gen");
}

#[test]
fn a_crash_is_shrunk_as_a_crash() {
    let desk = desk();
    desk.script(
        "crashes",
        "read n; read row; for x in $row; do [ $x -lt 70 ] || exit 9; done; echo wrong",
    );
    desk.write("judge.in", "4\n5 93 8 20\n");
    desk.run(
        "stress crashes --reference sum --validator validator --from judge.in --save least.in",
    )
    .exits(1)
    .prints("RTE");
    assert_eq!(desk.read("least.in"), "1\n70\n");
}

#[test]
fn fifty_dice_come_back_as_a_few() {
    if !has("g++") {
        return;
    }
    let desk = Desk::new();
    desk.script(
        "gen",
        r#"awk -v x="$1" 'BEGIN {
  print 50
  for (die = 0; die < 50; die++) {
    for (i = 1; i <= 6; i++) { x = x * 16807 % 2147483647; j = 1 + x % i; face[i] = face[j]; face[j] = i }
    print face[1], face[2], face[3], face[4], face[5], face[6]
  }
}'"#,
    );
    desk.copy("cases/dice/submissions", "submissions")
        .copy("cases/dice/input_validators/validate.cpp", "validate.cpp");
    desk.script("three-bottoms", THREE_BOTTOMS);
    // Five dice are the fewest that can hide a six whichever way up they stand, and few sets of
    // five do, so deleting alone gets stuck above that.
    desk.script("all-sixes", "read n; echo $((6 * n))");
    let hunt = "--gen gen --seed 1 --save least.in";
    let outside = "--reference submissions/accepted/table_over_faces.cpp --validator validate.cpp";
    for (call, most_dice) in [
        (format!("stress three-bottoms {hunt} {outside}"), 3),
        (format!("stress all-sixes {hunt} {outside}"), 5),
        (format!("stress dice three-bottoms {hunt}"), 3),
    ] {
        desk.run(&call).exits(1).prints("It failed on 51 lines");
        desk.run("validate dice least.in").exits(0);
        assert!(numbers(&desk.read("least.in"))[0] <= most_dice, "{call}");
    }
}

#[test]
fn a_doubtful_generator_is_warned_about() {
    let desk = desk();
    let hunt = |generator| {
        desk.script("gen", generator);
        desk.run(&format!("stress sum {OWN} --runs 5")).exits(0)
    };
    hunt("echo 1; echo 7")
        .complains("the generator ignores its seed")
        .prints("5 inputs, 1 different");
    hunt("echo 1; date +1%N").complains("the generator is not repeatable");
}

#[test]
fn the_faults_of_the_jury_are_shown_and_never_blamed_on_the_submission() {
    let with = |program, body: &str, flags| {
        let desk = desk();
        desk.script(program, body);
        desk.run(&format!("stress sum {OWN} {flags}")).exits(3).omits("WA").omits("RTE")
    };
    with("gen", "echo out of ideas >&2; exit 4", "")
        .complains("the generator failed: exited with code 4 standard error: out of ideas");
    desk()
        .script("fragile", "read n; [ $n -lt 3 ] || exit 5; read a b; echo $((a + ${b:-0}))")
        .run("stress sum --gen 'gen {seed} {size}' --reference fragile --jobs 1")
        .exits(3)
        .complains("fragile: the reference failed: exited with code 5 the input, from `gen")
        .complains(" 3`: 3 ");
    with("gen", "echo 2; echo $1", "--validator validator")
        .complains("the validator refuses what the generator printed: the count is wrong")
        .complains("the input, from `gen");
    with("checker", "echo FAIL confused >&2; exit 3", "--checker checker")
        .complains("confused")
        .complains("the input, from `gen");
}

#[test]
fn sizes_stop_growing_before_a_brute_force_runs_out_of_time() {
    let desk = desk();
    desk.script(
        "brute",
        "read n; i=0; while [ $i -lt $((1 << (2 * n))) ]; do i=$((i + 1)); done; echo $n",
    );
    desk.script("count", "read n; echo $n");
    desk.run("stress count --gen 'gen {seed} {size}' --reference brute --jobs 1 --runs 48 --jury-time-limit 1s")
        .exits(0)
        .prints("Sizes stopped growing at");
}

#[test]
fn a_generator_may_be_a_command_that_reads_a_file() {
    let desk = desk();
    desk.write("words.txt", "1\n").script("from-file", "cat \"$2\"; echo $(($1 % 100))");
    for generator in ["from-file {seed} words.txt", "sh from-file {seed} ./words.txt"] {
        desk.run(&format!(
            "stress sum --gen '{generator}' --reference sum --validator validator --runs 3"
        ))
        .exits(0);
    }
}

#[test]
fn a_call_that_cannot_work_says_what_to_add() {
    let desk = desk();
    for (call, complaint) in [
        ("sum", "--gen"),
        ("sum --gen gen", "with --reference"),
        ("sum --gen absent.py --reference sum", "the generator: absent.py"),
        ("sum --gen gen --reference sum --size 1..9", "unless {size} is among"),
        ("sum --gen 'gen {size}' --reference sum --size 9..1", "from the least to the most"),
        ("sum --gen gen --reference 'sum {seed}'", "only a generator"),
        ("sum --gen gen --reference sum --depth 3", "--depth"),
        ("dice sum --reference sum", "it has an exact solver"),
    ] {
        desk.run(&format!("stress {call}")).exits(2).complains(complaint);
    }
}

#[test]
fn a_number_of_very_many_decimals_is_left_as_it_is() {
    let desk = Desk::new();
    desk.write("long.in", format!("0.{}1\n", "0".repeat(70_000)));
    desk.script("valid.sh", "[ $(wc -c) -gt 70000 ]")
        .script("right.sh", "echo 1")
        .script("sol.sh", "echo 2");
    desk.run(
        "stress sol.sh --from long.in --reference right.sh --validator valid.sh --shrink-time 2s",
    )
    .exits(1);
}

#[test]
fn the_reference_gets_the_files_of_file_io_too() {
    let desk = Desk::new();
    desk.script("gen.sh", "echo $1")
        .script("sol.sh", "cat k.in > k.out")
        .script("same.sh", "cat k.in > k.out; :");
    desk.run("stress sol.sh --gen gen.sh --reference same.sh --runs 3 --file-io k")
        .exits(0)
        .omits("printed nothing");
    desk.run("stress --gen gen.sh --reference same.sh --runs 3 -- cat")
        .exits(1)
        .complains("printed nothing");
}

#[test]
fn a_checker_or_an_interactor_judges_in_place_of_a_reference() {
    let desk = Desk::new();
    desk.script("gen.sh", "echo $1").script("echoes.sh", "read number; echo $number");
    desk.script("same.sh", r#"cmp -s "$1" "$2""#);
    desk.script("ask.sh", r#"cat "$1"; read got; [ "$got" = "$(cat "$1")" ]"#);
    for jury in ["--checker same.sh", "--interactor ask.sh"] {
        desk.run(&format!("stress echoes.sh --gen gen.sh {jury} --runs 3")).exits(0);
        desk.run(&format!("stress --gen gen.sh {jury} --runs 3 -- echo no")).exits(1).prints("WA");
    }
}

#[test]
fn saving_spares_the_answer_to_another_input() {
    let desk = Desk::new();
    desk.script("gen.sh", "echo $1").script("echoes.sh", "cat").write("x.ans", "mine");
    let said = desk.run("stress --gen gen.sh --reference echoes.sh --save x.in -- echo no");
    said.exits(2).complains("x.ans: --save would overwrite");
    assert_eq!(desk.read("x.ans"), "mine");
}
