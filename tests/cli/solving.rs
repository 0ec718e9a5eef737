//! `list`, `gen`, `solve`, `census` and `validate`.

use crate::samples::{EIGHTEEN, SEVEN, SOLVED, boards, sample};
use crate::support::Desk;

#[test]
fn list_names_every_built_in_with_its_limits() {
    let said = Desk::new().run("list").exits(0).prints("10 s, 162 MiB");
    let names = said
        .stdout
        .lines()
        .take_while(|line| !line.is_empty())
        .filter(|line| !line.starts_with(' '))
        .map(|line| line.split(' ').next().unwrap());
    assert_eq!(
        names.collect::<Vec<_>>(),
        ["kostka", "kostka-mirror", "kostka-band", "knights", "knights-fen", "dice", "vet"]
    );
}

#[test]
fn solve_gives_the_answers_of_the_samples() {
    let unsolvable_then_seven = "Unsolvable in less than 11 move(s).\nSolvable in 7 move(s).\n";
    for (problem, package, answer) in [
        ("kostka", "kostka", "4\n"),
        ("kostka-mirror", "kostka", "4\n"),
        ("kostka-band", "kostka", "3\n"),
        ("knights", "knights", "7\n-1\n"),
        ("knights-fen", "knightsfen", unsolvable_then_seven),
        ("dice", "dice", "29\n"),
    ] {
        assert_eq!(
            Desk::new().feed(&format!("solve {problem}"), sample(package)).exits(0).stdout,
            answer
        );
    }
    Desk::new()
        .feed("solve vet -", sample("vet"))
        .exits(0)
        .prints("2 NO SOLUTION 2 2 1 NO SOLUTION 2 25 ");
}

#[test]
fn explain_gives_the_true_depth_past_the_cap_without_colour_in_a_pipe() {
    let said = Desk::new().feed("solve knights --explain", boards(&[EIGHTEEN])).exits(0);
    said.prints("board 1 of 1 (input lines 2-6): -1").prints("18").omits("\x1b");
}

#[test]
fn solve_is_lenient_about_counts_and_strict_about_meaning() {
    let desk = Desk::new();
    assert_eq!(desk.feed("solve knights", boards(&[SEVEN; 11])).exits(0).stdout, "7\n".repeat(11));
    let one_too_many = boards(&[&SOLVED.replacen('1', "0", 1)]);
    desk.feed("solve knights", one_too_many)
        .exits(2)
        .complains("line 2")
        .complains("13 white knights");
    desk.feed("solve knights", format!("2\n{SEVEN}"))
        .exits(2)
        .complains("the file ends before board 2");
    desk.feed("solve knights", format!("1\n{SEVEN}{SEVEN}")).exits(2).complains("line 7, column 1");
    desk.feed("solve knights", "99999999999\n").exits(2).complains("the number of boards");
    desk.feed("solve knights", "").exits(2).complains("the file ends");
}

#[test]
fn gen_writes_cases_of_exactly_that_depth_and_their_answers() {
    let desk = Desk::new();
    let input =
        desk.run("gen knights --depth 9 --count 10 --seed 5 --answer nine.ans").exits(0).stdout;
    assert_eq!(desk.read("nine.ans"), "9\n".repeat(10));
    desk.feed("validate knights", &input).exits(0).prints("10 boards");
    assert_eq!(desk.feed("solve knights", input).stdout, "9\n".repeat(10));
}

#[test]
fn a_fresh_seed_is_announced_and_repeats_the_input() {
    let desk = Desk::new();
    let first = desk.run("gen vet --depth 5..9 --count 20").exits(0);
    let seed = first.stderr.strip_prefix("seed: ").unwrap().trim();
    assert_eq!(
        desk.run(&format!("gen vet --depth 5..9 --count 20 --seed {seed}")).stdout,
        first.stdout
    );
}

#[test]
fn gen_warns_past_the_statement_and_refuses_what_does_not_exist() {
    let desk = Desk::new();
    desk.run("gen knights --depth 1 --count 11")
        .exits(0)
        .complains("at most 10 boards")
        .complains("only 8");
    desk.run("gen kostka --depth 12").exits(2).complains("0 to 11");
    desk.run("gen knights --depth 9..3").exits(2).complains("3..9");
    desk.run("gen knights --count 0").exits(2).complains("the count must be");
    desk.run("gen vet --depth max").exits(2);
    desk.run("gen dice --depth 3").exits(2).complains("--size");
    desk.run("gen dice --count 2").exits(2).complains("holds one tower");
    desk.run("gen dice --shape round").exits(2).complains("six-hidden");
    desk.run("census dice").exits(2);
}

#[test]
fn a_piped_census_is_lines_of_depth_and_count() {
    let counts =
        [1, 16, 160, 1408, 11712, 90912, 640_192, 3_740_838, 11_138_597, 4_313_963, 20577, 24];
    let lines: String =
        counts.iter().enumerate().map(|(depth, count)| format!("{depth} {count}\n")).collect();
    assert_eq!(Desk::new().run("census kostka").exits(0).stdout, lines);
}

#[test]
fn validate_judges_every_file_and_the_worst_result_sets_the_status() {
    let desk = Desk::new();
    desk.write("good.in", boards(&[SEVEN])).write("many.in", boards(&[SEVEN; 11]));
    desk.write("spaced.in", boards(&[SEVEN]).replace("01*11", "01*11 "));
    desk.run("validate knights good.in").exits(0).prints("legal good.in: 1 board");
    let said =
        desk.run("validate knights many.in spaced.in good.in").exits(1).prints("legal good.in");
    said.prints(
        "many.in: line 1, column 1: the number of boards is 11; the statement allows 1 to 10",
    )
    .prints("spaced.in: line 3, column 6: a space at the end of the line");
    desk.run("validate knights absent.in good.in")
        .exits(2)
        .complains("absent.in")
        .prints("legal good.in");
}

#[test]
fn fix_writes_the_exact_form_and_leaves_other_faults_alone() {
    let desk = Desk::new();
    let (exact, too_many) = (sample("knightsfen"), boards(&[SEVEN; 11]).replace('\n', "\r\n"));
    let pasted = format!("\u{feff}{}\u{1a}", exact.replace(' ', "\u{a0}").replace('\n', "\r\n"));
    desk.write("pasted.in", &pasted).write("many.in", &too_many);
    desk.run("validate knights-fen pasted.in --fix").exits(0).prints("fixed pasted.in");
    assert_eq!(desk.read("pasted.in"), exact);
    assert_eq!(desk.feed("validate knights-fen --fix", pasted).exits(0).stdout, exact);
    desk.run("validate knights many.in --fix").exits(1);
    assert_eq!(desk.read("many.in"), too_many);
}
