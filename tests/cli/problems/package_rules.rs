//! The finer rules of the ICPC format, each from its text.

use std::os::unix::fs::symlink;

use super::{ADD, CURRENT, PYTHON, package, standings, verdicts};
use crate::support::{Desk, has};

fn sound(problem_yaml: &str) -> Desk {
    let desk = package(&format!("{CURRENT}{problem_yaml}"));
    desk.script("p/submissions/accepted/add.sh", ADD).write("p/statement/problem.en.md", "Add.");
    desk.write("p/input_validators/pair.ctd", "INT(0,9) SPACE INT(0,9) NEWLINE");
    desk
}

#[test]
fn audit_finds_each_breach() {
    sound("").run("audit p").exits(0).prints("0 errors, 0 warnings");
    for (file, text, status, finding) in [
        ("data/secret/1.in", "2 03\n", 1, "line 1, column 3: expected an integer"),
        ("data/sample/1.out", "7\n", 1, "this valid output is rejected"),
        (
            "answer_validators/small.ctd",
            "INT(0,1) NEWLINE",
            1,
            "secret/1.ans: an answer validator refuses it",
        ),
        (
            "problem.yaml",
            "problem_format_version: 2025-09\nlimits: {time_limit: 3}",
            1,
            "DOMjudge refuses that",
        ),
        (
            "problem.yaml",
            "problem_format_version: 2025-09\nlimits: {time_limit: 2, time_resolution: 0.3}",
            1,
            "no multiple",
        ),
        (
            "submissions/mixed/a.sh",
            "# @EXPECTED_RESULTS@: CORRECT, TIMELIMIT\necho 1",
            1,
            "only AC or TLE is permitted",
        ),
        ("submissions/accepted/a.out", "\x7fELF", 0, "a judge takes only sources"),
        ("input_validators/pair.ctd~", "", 0, "0 warnings"),
    ] {
        sound("").write(&format!("p/{file}"), text).run("audit p").exits(status).prints(finding);
    }
    for (folder, status, finding) in
        [("data/secret", 1, "holds no test"), ("statement", 0, "no statement")]
    {
        let desk = sound("");
        std::fs::remove_dir_all(desk.path(&format!("p/{folder}"))).unwrap();
        desk.run("audit p").exits(status).prints(finding);
    }
}

#[test]
fn validate_takes_the_tests_where_nothing_is_piped_in() {
    let desk = sound("");
    desk.run("validate p").exits(0).prints("legal p/data/secret/1.in");
    desk.feed("validate p", "1\n").exits(1).omits("secret");
}

#[test]
fn a_test_with_a_forbidden_name_is_absent() {
    let desk = sound("");
    desk.write("p/data/secret/1 copy.in", "2 3\n").write("p/data/secret/1 copy.ans", "4\n");
    assert_eq!(
        verdicts(&desk.run("check p add --json").complains("1 copy.in: it is no test")),
        "sample/1:AC secret/1:AC"
    );
    std::fs::remove_file(desk.path("p/data/secret/1.in")).unwrap();
    desk.run("check p add").exits(2).complains("rename it");
}

#[test]
fn files_may_be_written_only_where_that_is_allowed() {
    for (setting, status) in [("", 1), ("allow_file_writing: true", 0)] {
        sound(setting)
            .script("writes", &format!("set -e; echo > scratch; {ADD}"))
            .run("check p writes")
            .exits(status);
    }
}

#[test]
fn languages_and_the_size_of_sources_are_limited() {
    if !has("python3") {
        return;
    }
    let desk = sound("languages: [python3numpy]\nlimits: {code: 1}");
    desk.write("a.py", PYTHON)
        .write("long.py", format!("{PYTHON}#{}", "x".repeat(1024)))
        .write("b.c", "");
    assert_eq!(standings(&desk.run("check p a.py long.py b.c --json")), "AC CE -");
}

#[test]
fn a_lone_run_script_may_use_a_shared_file_that_the_user_allows() {
    let desk = sound("");
    desk.write("p/output_validator/run", "exit 42").run("check p subtract").exits(0);
    desk.write("common/verdicts.h", "");
    symlink("../../common/verdicts.h", desk.path("p/output_validator/verdicts.h")).unwrap();
    desk.run("check p add").exits(2).complains("--allow-read");
    desk.run("check p add --allow-read common").exits(0);
}

/// The first pass turns the input into a word, and the second must turn that back.
const TWO_PASSES: &str = r#"read word
if [ -e $3/state ]; then [ "$word" = "$(cat $3/state)" ] && exit 42; exit 43; fi
cat $1 > $3/state; echo "decode $word" > $3/nextpass.in; exit 42"#;

#[test]
fn only_what_the_validator_passes_on_reaches_the_next_pass() {
    let desk = sound("type: multi-pass\nallow_file_writing: true");
    desk.script("p/output_validator/run", TWO_PASSES);
    desk.script(
        "honest",
        r#"read a b; if [ $a = decode ]; then echo $b | tr x ' '; else echo ${a}x$b; fi"#,
    );
    desk.script("hoards", r#"read a b; if [ $a = decode ]; then cat kept feedback/state 2>/dev/null; else echo $a $b > kept; echo x; fi; true"#);
    desk.run("check p honest").exits(0);
    desk.run("check p hoards").exits(1).prints("pass 2:");
    desk.run("export p --format domjudge --out d").exits(0);
    assert_eq!(standings(&desk.run("check d honest hoards --json")), "AC WA");
    desk.run("export p --format kattis --out k").exits(2).complains("several passes");
    desk.script("p/output_validator/run", "echo 1 2 > $3/nextpass.in; exit 42");
    desk.run("check p honest").exits(3).prints("more than 2 passes");
}

#[test]
fn an_exported_solution_builds_without_this_harness() {
    if !has("javac") || !has("gcc") {
        return;
    }
    let desk = package("");
    desk.write("fast.java", "class Reader {}\nclass Sum { public static void main(String[] a) { var s = new java.util.Scanner(System.in); System.out.println(s.nextInt() + s.nextInt()); } }");
    desk.write("local.c", "#include <stdio.h>\nint main() {\n#ifdef ONLINE_JUDGE\nint a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\", a + b);\n#endif\n}");
    desk.run("export p --format kattis --out k --solution fast.java --solution local.c").exits(0);
    assert!(desk.path("k/submissions/accepted/fast/Sum.java").exists());
    desk.write("plain.toml", "[c]\nflags = []");
    desk.run("check k k/submissions/accepted/local.c --languages plain.toml").exits(0);
}

#[test]
fn an_interrupted_audit_shows_what_it_has_found() {
    let desk = sound("limits: {time_limit: 2}");
    let started = desk.path("started");
    desk.script("p/submissions/accepted/slow.sh", &format!("touch {}; sleep 3", started.display()));
    let audit = desk
        .command(["audit", "p", "--no-sandbox"])
        .stdout(std::process::Stdio::piped())
        .spawn()
        .unwrap();
    assert!((0..6000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        started.exists()
    }));
    std::process::Command::new("sh")
        .args(["-c", &format!("kill -INT {}", audit.id())])
        .status()
        .unwrap();
    crate::support::Said::from(audit.wait_with_output().unwrap())
        .exits(130)
        .prints("accepted/add.sh: AC")
        .prints("interrupted; so far")
        .omits("slow.sh");
}
