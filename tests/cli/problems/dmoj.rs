//! Problems as DMOJ keeps them. The expected results are worked out from its judge's rules.

use super::{echoing, points, write_zip};
use crate::support::Desk;

fn problem(init: &str) -> Desk {
    let desk = echoing();
    for number in 1..=4 {
        desk.write(&format!("p/{number}"), format!("{number}\r\n"));
    }
    desk.write("p/init.yml", init);
    desk
}

#[test]
fn points_are_inherited_and_a_failure_without_points_ends_the_judging() {
    let desk = problem(
        "points: 7
test_cases:
- {in: 1, out: 1, points: 0}
- {batched: [{in: 2, out: 2}, {in: 3, out: 3}], points: 20}
- {batched: [{in: 1, out: 1}], dependencies: [1], points: 30}
- {in: 4, out: 4}",
    );
    desk.run("check p right.sh").exits(0).complains("keeps the limits on its site");
    assert_eq!(
        [1, 3, 4, 5].map(|wrong| points(&desk, &format!("p not{wrong}.sh"))),
        [0.0, 7.0, 50.0, 57.0]
    );
}

#[test]
fn an_archive_is_matched_by_names() {
    let desk = problem("archive: data.zip\ntest_cases: {case_points: [10, 90]}");
    write_zip(
        &desk,
        "p/data.zip",
        &[
            ("a.1-1.in", "1"),
            ("a.1-1.out", "1"),
            ("a.1-2.in", "2"),
            ("a.1-2.out", "2"),
            ("a.2-1.in", "3"),
            ("a.2-1.out", "3"),
        ],
    );
    assert_eq!([points(&desk, "p not2.sh"), points(&desk, "p not3.sh")], [90.0, 10.0]);
}

#[test]
fn the_standard_checker_minds_line_breaks_but_not_empty_lines() {
    let desk = problem("test_cases: [{in: 1, out: a}]");
    desk.write("p/a", "1 2.5\n3\n");
    desk.run(r"check p -- printf '\n1  2.5\n\n3'").exits(0);
    desk.run("check p -- echo 1 2.5 3").exits(1);
    desk.write(
        "p/init.yml",
        "checker: {name: floats, args: {precision: 2}}\ntest_cases: [{in: 1, out: a}]",
    );
    desk.run(r"check p -- printf '1 2.509\n3'").exits(0);
    desk.run(r"check p -- printf '1 2.6\n3'").exits(1);
}

#[test]
fn a_generator_prints_the_input_and_a_long_answer_on_standard_error() {
    let desk = problem("generator: gen.sh\ntest_cases: [{generator_args: [20000]}]");
    desk.script("p/gen.sh", "seq $1; seq $1 >&2");
    desk.run("check p right.sh").exits(0);
    desk.run("check p not2.sh").exits(1);
}

#[test]
fn the_default_interactor_gets_the_input_and_the_answer() {
    let desk = problem("interactive: {files: talk.sh}\ntest_cases: [{in: 2, out: 2}]");
    desk.script("p/talk.sh", r#"cat $1; read n; [ "$n" = "$(cat $2)" ]"#)
        .script("one.sh", "head -1");
    desk.run("check p one.sh").exits(0);
    desk.run("check p not2.sh").exits(1);
}

#[test]
fn keys_that_cannot_be_honoured_are_refused_by_name() {
    for (line, cause) in [
        ("custom_judge: judge.py", "`custom_judge`"),
        ("points+: 1", "`points+`"),
        ("checker: mine.py", "the checker `mine.py`"),
        ("checker: {name: bridged, args: {files: 1, type: coci}}", "`coci`"),
        ("archive: ../other.zip", "leads outside"),
    ] {
        problem(&format!("{line}\ntest_cases: [{{in: 1, out: 1}}]"))
            .run("check p right.sh")
            .exits(2)
            .complains(cause);
    }
}
