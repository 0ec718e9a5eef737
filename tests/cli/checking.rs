//! `check` on a built-in: every verdict, and the flags that choose and keep tests.

use crate::samples::{EIGHTEEN, SEVEN, SOLVED, boards};
use crate::support::{Desk, has};

/// A desk with the one test `tests/seven.in`, whose answer is 7.
fn with_one_test() -> Desk {
    let desk = Desk::new();
    desk.write("tests/seven.in", boards(&[SEVEN]));
    desk
}

#[test]
fn a_wrong_solution_gets_its_case_its_mistake_and_a_command_that_repeats_it() {
    let desk = Desk::new().with_knights_solutions();
    let said = desk.run("check knights wrong.rs --time-limit 20s --jobs 2").exits(1);
    let said = said.prints("WA sample/01-sample, board 1 of 2 (input lines 2-6)");
    let said = said.prints("match a known mistake: the heuristic counts the blank");
    let again =
        said.stdout.lines().find_map(|line| line.trim().strip_prefix("again: scramble ")).unwrap();
    assert_eq!(again, "check knights wrong.rs --time-limit 20s --only sample/01-sample");
    // Two answers are too few to name a mistake by.
    desk.run(again).exits(1).prints("0 of 1 test passed").omits("known mistake");
}

#[test]
fn answers_that_fit_no_model_are_given_no_mistake() {
    Desk::new().run("check knights -- echo 8").exits(1).omits("known mistake");
}

#[test]
fn each_way_to_fail_gets_its_verdict() {
    let desk = Desk::new();
    for (way, verdict, words) in [
        ("none", "AC", ""),
        ("guess", "WA", "SystemTime"),
        ("crash", "RTE", "SIGABRT"),
        ("spin", "TLE", "s CPU in"),
        ("hoard", "MLE", "128 MiB"),
        ("flood", "OLE", "64 MiB"),
    ] {
        let limit = if way == "spin" { "200ms" } else { "10s" };
        let said = desk
            .failing_dice(way)
            .run(&format!("check dice {way}.rs --only sample --json --time-limit {limit}"));
        let test = &said.exits(i32::from(verdict != "AC")).json()["submissions"][0]["tests"][0];
        assert_eq!(test["verdict"], verdict, "{test}");
        assert!(test["message"].as_str().unwrap_or_default().contains(words), "{test}");
    }
    desk.write("typo.rs", "fn main() { retrun }")
        .run("check dice typo.rs")
        .exits(1)
        .prints("CE typo.rs")
        .prints("retrun");
}

#[test]
fn standard_error_is_shown_with_a_failure_and_changes_no_verdict() {
    let desk = with_one_test();
    desk.run("check knights --cases tests -- sh -c 'echo noise >&2; echo 7'")
        .exits(0)
        .omits("standard error");
    desk.run("check knights --cases tests -- sh -c 'printf \"a\\033[2Jb\" >&2; exit 3'")
        .exits(1)
        .prints("exited with code 3")
        .prints("standard error: a<ESC>[2Jb");
}

#[test]
fn faults_in_the_data_are_never_blamed_on_the_submission() {
    let desk = with_one_test();
    desk.write("tests/seven.ans", "8\n");
    desk.run("check knights --cases tests -- echo 7")
        .exits(3)
        .prints("JE seven")
        .prints("tests/seven.ans");
    desk.write("tests/seven.ans", "\u{feff}7\r\n").write("tests/cut.in", "1\n11111\n");
    desk.run("check knights --cases tests -- echo 7")
        .exits(3)
        .prints("AC seven")
        .prints("tests/cut.in: line");
}

#[test]
fn a_damaged_input_is_fed_clean_unless_asked_otherwise() {
    let desk = Desk::new();
    desk.write("dos.in", boards(&[SEVEN]).replace('\n', "\r\n"));
    desk.script("strict.sh", r#"read count; [ "$count" = 1 ] && echo 7"#);
    desk.run("check knights strict.sh --cases dos.in")
        .exits(0)
        .complains("dos.in: line 1, column 2")
        .complains("--raw-input");
    desk.run("check knights strict.sh --cases dos.in --raw-input").exits(1);
}

#[test]
fn a_submission_cannot_read_the_answer_beside_it() {
    let desk = with_one_test();
    desk.write("tests/seven.ans", "7\n");
    desk.script("tests/cheat.sh", &format!("cat '{}'", desk.path("tests/seven.ans").display()));
    desk.run("check knights tests/cheat.sh --cases tests").exits(1).prints("Permission denied");
    desk.run("check knights tests/cheat.sh --cases tests --no-sandbox").exits(0);
}

#[test]
fn only_and_fail_fast_choose_the_tests() {
    let desk = Desk::new();
    for (name, board) in [("a/1", SEVEN), ("a/2", SOLVED), ("b/3", SEVEN), ("b/4", EIGHTEEN)] {
        desk.write(&format!("tests/{name}.in"), boards(&[board]));
    }
    let names = |flags: &str| {
        let report =
            desk.run(&format!("check knights --cases tests --json {flags} -- echo 7")).json();
        let tests = report["submissions"][0]["tests"].as_array().unwrap().iter();
        tests.map(|test| test["name"].as_str().unwrap().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(names("--only b"), ["b/3", "b/4"]);
    assert_eq!(names("--only 4 --only a/1"), ["a/1", "b/4"]);
    assert_eq!(names("--fail-fast --jobs 4"), ["a/1", "a/2"]);
    desk.run("check knights --cases tests --only c -- echo 7")
        .exits(2)
        .complains("no test or group is called `c`");
}

#[test]
fn saved_failures_can_be_run_again_as_cases() {
    let desk = with_one_test();
    desk.script("sol.sh", "echo why >&2; echo 8");
    desk.run("check knights sol.sh --cases tests --save kept").exits(1);
    let kept = ["in", "ans", "got", "stderr"].map(|end| desk.read(&format!("kept/seven.{end}")));
    assert_eq!(kept, [&boards(&[SEVEN]), "7\n", "8\n", "why\n"]);
    desk.run("check knights --cases kept -- echo 7").exits(0);
    desk.run("check knights sol.sh --cases tests --save tests")
        .exits(2)
        .complains("holds the tests");
}

#[test]
fn a_program_that_opens_files_gets_a_hint_and_then_its_files() {
    if !has("gcc") {
        return;
    }
    let desk = with_one_test();
    let source = r#"#include <stdio.h>
        int main() { int n = 0; freopen("knight.in", "r", stdin); freopen("knight.out", "w", stdout);
                     scanf("%d", &n); printf("%d\n", 7 * n); }"#;
    desk.write("files.c", source).script("plain.sh", "echo 7");
    desk.run("check knights files.c --cases tests").exits(1).prints("--file-io auto");
    for names in ["auto", "knight", "knight.in,knight.out"] {
        desk.run(&format!("check knights files.c plain.sh --cases tests --file-io {names}"))
            .exits(0);
    }
    desk.run("check knights files.c --file-io ../a,b").exits(2);
}

#[test]
fn a_sanitized_crash_names_its_source_line() {
    if !has("g++") {
        return;
    }
    let desk = with_one_test();
    desk.write("overrun.cpp", "int main(int count, char**) {\n  int* cells = new int[4];\n  return cells[count + 3];\n}\n");
    desk.run("check knights overrun.cpp --cases tests --sanitize")
        .exits(1)
        .prints("RTE")
        .prints("overrun.cpp:3");
}

#[test]
fn one_bad_hand_in_never_stops_a_class_of_a_hundred() {
    let desk = with_one_test();
    let ways = [("echo 7", "AC"), ("echo 8", "WA"), ("kill -SEGV $$", "RTE"), ("exit 1", "RTE")];
    let mut names: Vec<_> = (0..97).map(|number| format!("'hand in {number}.sh'")).collect();
    for number in 0..97 {
        desk.script(&format!("hand in {number}.sh"), ways[number % 4].0);
    }
    desk.write("typo.rs", "fn main() { retrun }").write("essay.docx", "PK");
    names.extend(["typo.rs", "essay.docx", "absent.rs"].map(String::from));
    let call = format!("check knights --cases tests {}", names.join(" "));
    desk.run(&call).exits(2).prints("100 submissions: 25 AC, 24 WA, 48 RTE, 1 CE, 2 not judged");
    let report = desk.run(&format!("{call} --json")).json();
    for number in 0..97 {
        assert_eq!(report["submissions"][number]["verdict"], ways[number % 4].1);
    }
}

#[test]
fn a_missing_compiler_is_not_a_compile_error() {
    let desk = with_one_test();
    desk.write("Main.kt", "fun main() {}");
    let mut command = desk.command(["check", "knights", "Main.kt", "--cases", "tests"]);
    let said =
        crate::support::Said::from(command.env("PATH", desk.path("nothing")).output().unwrap());
    said.exits(3).prints("not judged").prints("install").omits("CE ");
}

#[test]
fn saved_failures_of_like_names_are_kept_apart_even_beside_the_hand_ins() {
    let desk = Desk::new();
    desk.write("tests/a/1.in", boards(&[SEVEN])).write("tests/a-1.in", boards(&[SOLVED]));
    desk.script("x.sh", "echo 1").script("y.sh", "echo 2");
    desk.run("check knights x.sh y.sh --cases tests --save .").exits(1);
    let mut answers = ["a-1", "a-1_"].map(|stem| desk.read(&format!("y.sh.failed/{stem}.ans")));
    answers.sort();
    assert_eq!(answers, ["0\n", "7\n"]);
}

#[test]
fn a_source_that_ends_in_ctrl_z_builds_however_it_was_saved() {
    let desk = with_one_test();
    let source = "fn main() { println!(\"7\"); }\r\n\u{1a}";
    let wide: Vec<u8> =
        format!("\u{feff}{source}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    desk.write("wide.rs", wide).write("ended.rs", format!("{source}\r\n"));
    desk.run("check knights wide.rs ended.rs --cases tests").exits(0);
}

#[test]
fn a_link_error_is_summed_up_by_its_cause() {
    if has("g++") {
        let said = with_one_test()
            .write("empty.cpp", "")
            .run("check knights empty.cpp --cases tests -- echo 7");
        said.exits(1).prints("undefined reference");
    }
}

#[test]
fn saving_refuses_a_folder_where_it_could_overwrite_other_files() {
    let desk = with_one_test();
    desk.write("seven.in", "mine");
    desk.run("check knights --cases tests --save . -- echo 1")
        .exits(2)
        .complains("could overwrite");
    desk.run("check knights --cases tests --save seven.in -- echo 1")
        .exits(2)
        .complains("it is a file");
    assert_eq!(desk.read("seven.in"), "mine");
    for _ in 0..2 {
        desk.run("check knights --cases tests --save kept -- echo 1").exits(1);
    }
}

#[test]
fn a_log_file_is_not_the_output_and_a_name_that_is_put_together_is_served() {
    if !has("gcc") {
        return;
    }
    let desk = with_one_test();
    let program = |body: &str| {
        format!("#include <stdio.h>\n#define TASK \"k\"\nint main() {{ {body}; puts(\"7\"); }}")
    };
    desk.write("log.c", program(r#"fputs("debug", fopen("log.txt", "w"))"#));
    desk.write("task.c", program(r#"freopen(TASK ".out", "w", stdout)"#));
    desk.run("check knights log.c --cases tests --file-io auto").exits(0);
    desk.run("check knights task.c --cases tests --file-io auto").exits(0);
    desk.run("check knights task.c --cases tests --file-io k").exits(0);
}

#[test]
fn a_program_may_raise_its_own_stack_limit() {
    with_one_test().run("check knights --cases tests -- sh -c 'ulimit -s $(ulimit -H -s) && echo 7; ulimit -H -s >&2; exit 1'")
        .exits(1)
        .prints(&format!("standard error: {}", hard_stack_limit()));
}

fn hard_stack_limit() -> String {
    let output = std::process::Command::new("sh").args(["-c", "ulimit -H -s"]).output().unwrap();
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn a_file_that_may_be_an_input_is_named_and_a_compiled_program_is_no_answer() {
    let desk = Desk::new();
    desk.write("t/1.txt", "").write("t/1.ans", "7\n").write("t/2.txt", "");
    desk.run("check t -- echo 7").exits(3).prints("t/2.txt: it has no answer");
    std::fs::rename(desk.path("t/1.txt"), desk.path("t/1.in")).unwrap();
    desk.run("check t -- echo 7").exits(0).complains("t/2.txt: it is not run");
    desk.write("t/a.in", "").write("t/a.out", b"\x7fELF\x02\x01");
    desk.run("check t -- echo 7").exits(3).prints("t/a.in: it has no answer");
}

#[test]
fn a_program_is_static_where_it_can_be_linked_so_and_builds_where_not() {
    if !has("gcc") {
        return;
    }
    let desk = with_one_test();
    // Only a dynamically linked program has an interpreter, whose address this is.
    let source = "#include <stdio.h>\n#include <sys/auxv.h>\nint main() { puts(getauxval(AT_BASE) ? \"0\" : \"7\"); }";
    desk.write("sol.c", source)
        .write("lacking.toml", "[c]\nstatic_flags = [\"-static\", \"-lnowhere\"]\n");
    desk.run("check knights sol.c --cases tests").exits(0);
    desk.run("check knights sol.c --cases tests --languages lacking.toml")
        .exits(1)
        .prints("expected 7, got 0");
}
