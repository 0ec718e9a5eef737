//! Polygon packages. The expected points are worked out from Polygon's own rules.

use super::{echoing, points, verdicts};
use crate::support::Desk;

const MAIN: &str = r#"<solution tag="main"><source path="solutions/main.sh"/></solution>"#;

/// A standard package in which the answer is the input: CRLF, no answers, and only the first input.
fn package(tests: &str, groups: &str, assets: &str) -> Desk {
    let (desk, count) = (echoing(), tests.matches("<test ").count());
    let xml = format!(
        r#"<problem short-name="echo"><names><name language="english" value="Echo"/></names>
<judging input-file="" output-file=""><testset name="tests">
<time-limit>1500</time-limit><memory-limit>67108864</memory-limit><test-count>{count}</test-count>
<input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
<tests>{tests}</tests><groups>{groups}</groups></testset></judging>
<files><executables><executable><source path="files/gen.sh"/></executable></executables></files>
<assets>{assets}</assets></problem>"#
    );
    desk.write("p/problem.xml", xml.replace('\n', "\r\n")).write("p/tests/01", "1\r\n");
    desk.script("p/solutions/main.sh", "cat")
        .script("p/files/gen.sh", "[ $1 = files ] || echo $1; echo 3 > 3; echo 4 > 04");
    desk
}

fn edit(desk: &Desk, from: &str, to: &str) {
    desk.write("p/problem.xml", desk.read("p/problem.xml").replacen(from, to, 1));
}

fn plain() -> Desk {
    let tests = r#"<test sample="true"/><test cmd="gen 2"/><test cmd="gen files" from-file="3"/><test cmd="gen files" from-file="4"/>"#;
    package(tests, "", &format!("<solutions>{MAIN}</solutions>"))
}

#[test]
fn missing_tests_and_answers_are_made_and_the_package_is_left_alone() {
    let desk = plain();
    desk.run("check p right.sh").exits(0).prints("1.5 s, 64 MiB");
    assert_eq!(
        verdicts(&desk.run("check p not4.sh --json")),
        "sample/01:AC secret/02:AC secret/03:AC secret/04:WA"
    );
    assert_eq!(std::fs::read_dir(desk.path("p/tests")).unwrap().count(), 1);
    desk.script("p/files/gen.sh", "echo broken >&2; exit 1");
    desk.run("check p right.sh")
        .exits(3)
        .complains("`gen 2`: the generator failed")
        .complains("broken");
}

#[test]
fn what_a_generator_made_is_kept_until_it_changes() {
    let desk = plain();
    let saved = |folder: &str| {
        desk.run(&format!("check p not2.sh --only 02 --save {folder} -- true")).exits(1);
        desk.read(&format!("{folder}/true.failed/secret-02.in"))
    };
    desk.script("p/files/gen.sh", "date +%N");
    assert_eq!(saved("a"), saved("b"));
    desk.script("p/files/gen.sh", "echo 7");
    assert_eq!(saved("c"), "7\n");
}

#[test]
fn groups_score_by_their_policy_and_dependencies_also_after_export() {
    let tests = r#"<test sample="true" group="0"/><test cmd="gen 2" group="a" points="30"/><test cmd="gen 3" group="a" points="0"/>
        <test cmd="gen 4" group="b"/><test cmd="gen 5" group="c" points="15"/><test cmd="gen 6" group="c" points="5"/>"#;
    let groups = r#"<group name="0" points="0" points-policy="complete-group"/><group name="a" points-policy="complete-group"/>
        <group name="b" points="50.0" points-policy="complete-group"><dependencies><dependency group="0"/><dependency group="a"/></dependencies></group>
        <group name="c" points-policy="each-test"/>"#;
    let desk = package(tests, groups, &format!("<solutions>{MAIN}</solutions>"));
    for judge in ["kattis", "hydro", "dmoj"] {
        desk.run(&format!("export p --format {judge} --out {judge}")).exits(0);
    }
    for problem in ["p", "kattis", "hydro", "dmoj"] {
        let scores = [1, 3, 4, 5].map(|wrong| points(&desk, &format!("{problem} not{wrong}.sh")));
        assert_eq!(scores, [50.0, 20.0, 50.0, 85.0], "{problem}");
    }
}

#[test]
fn a_checkers_points_are_absolute_or_percentages() {
    let desk = package(
        r#"<test points="40"/>"#,
        "",
        &format!(
            r#"<checker type="testlib"><source path="check.sh"/></checker><solutions>{MAIN}</solutions>"#
        ),
    );
    desk.script("p/check.sh", "echo points 25 >&2; exit 7");
    assert_eq!(points(&desk, "p right.sh"), 25.0);
    edit(&desk, "<judging", r#"<judging treat-points-from-checker-as-percent="true""#);
    assert_eq!(points(&desk, "p right.sh"), 10.0);
}

#[test]
fn audit_holds_solutions_to_their_tags_and_tells_the_validator_its_group() {
    let assets = format!(
        r#"<validators><validator><source path="valid.sh"/><testset><input-path-pattern>own/%d</input-path-pattern>
        <tests><test verdict="invalid" group="small"/></tests></testset></validator></validators>
        <solutions>{MAIN}<solution tag="wrong-answer"><source path="bad.sh"/></solution></solutions>"#
    );
    let desk = package(r#"<test group="small"/><test cmd="gen 2" group="large"/>"#, "", &assets);
    desk.script("p/valid.sh", r#"read n; [ "$n $4" = "1 small" ] || [ $4 = large ]"#)
        .script("p/bad.sh", "echo 1")
        .write("p/own/1", "2\n");
    desk.run("audit p")
        .exits(0)
        .prints("wrong_answer/bad.sh: WA on secret/large/02")
        .prints("1 file is refused or accepted");
    edit(&desk, "wrong-answer", "time-limit-exceeded-or-accepted");
    desk.run("audit p").exits(1).prints("only AC or TLE is permitted");
}

#[test]
fn either_stream_may_be_a_named_file() {
    let desk = plain();
    edit(&desk, r#"input-file="""#, r#"input-file="in.txt""#);
    desk.script("p/solutions/main.sh", "cat in.txt");
    desk.run("check p p/solutions/main.sh").exits(0);
    desk.run("check p right.sh").exits(1).prints("reads `in.txt` and writes standard output");
}

#[test]
fn hydro_gets_only_file_names_that_it_will_use() {
    let desk = package("<test />", "", "");
    desk.write("p/tests/01.a", "1\n");
    edit(&desk, r#"input-file="" output-file="""#, r#"input-file="a.txt" output-file="a.out""#);
    desk.run("export p --format hydro --out h").exits(2).complains("NAME.in and NAME.out");
}

#[test]
fn the_statement_is_put_together_from_its_parts() {
    let desk = plain();
    desk.write("p/statement-sections/english/legend.tex", "Say \\t{it}.\r\n")
        .write("p/statement-sections/english/input.tex", "One number.");
    desk.run("export p --format kattis --out k").exits(0);
    assert!(
        desk.read("k/problem_statement/problem.en.tex")
            .ends_with("{Echo}\n\nSay \\texttt{it}.\n\n\\section*{Input}\n\nOne number.\n")
    );
    assert_eq!(desk.read("k/data/sample/01.in"), "1\n");
}

#[test]
fn what_cannot_be_honoured_is_refused_with_its_line() {
    for (from, to, cause) in [
        ("<judging", r#"<judging run-count="2""#, "line 2: a `run-count`"),
        ("<assets>", r#"<assets><scorer><source path="x"/></scorer>"#, "`scorer` is not supported"),
        ("tests/%02d<", "../tests/%02d<", "leads outside the problem"),
        ("solutions/main.sh", "/bin/cat", "leads outside the problem"),
        ("gen 2", "other 2", "`other` is not among the executables"),
        ("1500", "soon", "`time-limit` is `soon`"),
        ("</problem>", "", "problem.xml"),
    ] {
        let desk = plain();
        edit(&desk, from, to);
        desk.run("check p right.sh").exits(2).complains(cause);
    }
    let desk = plain();
    desk.write("p/problem.xml", "<problem><!-- <judging/> --></problem>");
    desk.run("check p right.sh").exits(2).complains("line 1: there is no `judging`");
}

#[test]
fn one_file_may_be_both_input_and_output() {
    let desk = plain();
    edit(&desk, r#"input-file="" output-file="""#, r#"input-file="a.txt" output-file="a.txt""#);
    desk.script("p/solutions/main.sh", "read x < a.txt; echo $((x + 1)) > a.txt");
    desk.run("check p p/solutions/main.sh").exits(0);
    desk.run("check p right.sh").exits(1).prints("expected `2`, got `1`");
}
