//! Calls, folders and jury programs that could be misread into a wrong verdict.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::process::Command;

use super::{ADD, CURRENT, SUBTRACT, desk, desk_with_a_test, package, sum, verdicts};
use crate::support::{Said, has};

#[test]
fn another_judge_s_rules_must_be_given_as_flags() {
    for config in ["t/problem.xml", "t/config.yaml", "t/init.yml", "t/task.yaml", "problem.xml"] {
        let desk = desk_with_a_test();
        desk.write(config, "t/%d").write("five", "5");
        desk.run("check t add").exits(2).complains(config);
        desk.run("check t add --compare tokens --time-limit 1")
            .exits(2)
            .complains("--memory-limit");
        desk.run("check t add --compare tokens --time-limit 1 --memory-limit 64").exits(0);
        desk.run("diff t t/1.in five").exits(2);
        desk.run("audit t").exits(2);
    }
    for program in ["t/check.cpp", "t/spj.c", "t/grader.cpp"] {
        let desk = desk_with_a_test();
        desk.write(program, "").run("check t add").exits(2).complains(program);
        desk.run("check t add --compare tokens").exits(0);
    }
    package("").run("check p/data/secret add").exits(2).complains("part of this package");
    let desk = package("");
    desk.script("p/output_validators/v", "exit 42")
        .run("check p add")
        .exits(2)
        .complains("validation: custom");
}

#[test]
fn a_key_that_would_be_ignored_is_refused() {
    for (yaml, remedy) in [
        ("validator_flag: case_sensitive", "did you mean `validator_flags`?"),
        ("output_validator_flags: case_sensitive", "did you mean `validator_flags`?"),
        (
            "name: a\nmemory: 64",
            "line 2: `memory` would be ignored; it belongs indented under `limits:`",
        ),
        ("limits:\n  memory_limit: 64", "did you mean `memory`?"),
        ("limit:\n  memory: 64", "did you mean `limits`?"),
        ("limits: {timelimit: 1}", "did you mean `time_limit`?"),
        ("float_tolerance: 1e-6", "after `validator_flags:`"),
        ("limits: {ram: 1}", "the keys there are"),
        ("name: a\nname: b", "line 2"),
        ("name: a\n---\nname: b", "line"),
    ] {
        package(yaml)
            .run("check p add")
            .exits(2)
            .complains(remedy)
            .omits("Options")
            .omits("from_str");
    }
    let desk = package(
        "name: a\nsource: b\nauthor: c\nuuid: d\nkeywords: e\nlanguages: all\noj-lab: {level: 1}",
    );
    desk.run("check p add").exits(0);
    desk.write("p/data/testdata.yaml", "validator_flags: float_tolerance 1e-6");
    desk.run("check p add").exits(2).complains("did you mean `output_validator_");
}

#[test]
fn a_tolerance_is_a_bound_and_not_a_slip() {
    let desk = desk_with_a_test();
    for flags in ["--float-tolerance 1e6", "--relative-tolerance 1", "--absolute-tolerance 1e6"] {
        desk.run(&format!("check t subtract {flags}")).exits(2).complains("minus");
    }
    desk.run("check t subtract --absolute-tolerance 6").exits(0);
    package("validator_flags: float_tolerance 1e6").run("check p subtract").exits(3);
    for (answer, at, past) in
        [("0.5", "0.500001", "0.500002"), ("1000", "999.999999", "999.9999989")]
    {
        desk.write("t/1.ans", answer);
        desk.feed("diff t t/1.in - --absolute-tolerance 1e-6", at).exits(0);
        desk.feed("diff t t/1.in - --absolute-tolerance 1e-6", past).exits(1);
    }
}

#[test]
fn only_a_legacy_package_reads_tokens_as_c_does() {
    for (version, exit) in [("", 0), (CURRENT, 1)] {
        let desk = package(version);
        desk.write(
            "p/data/secret/test_group.yaml",
            "output_validator_args: [float_tolerance, 0.1]",
        );
        for output in ["0x5", "5\0junk"] {
            desk.feed("diff p p/data/secret/1.in -", output).exits(exit);
        }
    }
}

#[test]
fn no_test_is_lost_to_its_name() {
    let desk = desk_with_a_test();
    desk.write("t/Big.IN", "1 1\n").write("t/big.ans", "2\n").write("t/my.out", "");
    desk.run("check t add").exits(0).prints("2 of 2");
    desk.write("t/2.inn", "1 1\n")
        .write("t/2.ans", "2\n")
        .run("check t add")
        .exits(2)
        .complains("t/2.ans");
    let desk = package("");
    desk.write("p/data/secret/2.ans", "").run("check p add").exits(2).complains("secret/2.ans");
    std::fs::rename(desk.path("p/data/secret"), desk.path("p/data/secrets")).unwrap();
    desk.write("p/data/secrets/2.in", "").run("check p add").exits(2).complains("data/secrets");
}

#[test]
fn names_that_are_not_utf8_stay_apart_and_can_be_run_again() {
    let desk = desk_with_a_test();
    let path = |name: &[u8]| desk.path("").join(OsStr::from_bytes(name));
    for (name, content) in
        [(b"t/\xe8.in", "1 0"), (b"t/\xe8.ok", "1"), (b"t/\xe9.in", "1 1"), (b"t/\xe9.ok", "2")]
    {
        std::fs::write(path(name), content).unwrap();
    }
    std::fs::rename(desk.path("subtract"), path(b"it's \xff")).unwrap();
    let mut check = desk.command(["check", "t", "--json", "--only", "%E8", "--only", "%E9"]);
    let said = Said::from(check.arg(path(b"it's \xff")).output().unwrap());
    assert_eq!(verdicts(&said), "%E8:AC %E9:WA");
    if has("bash") {
        let again = said.json()["submissions"][0]["again"]
            .as_str()
            .unwrap()
            .replacen("scramble", "\"$0\"", 1);
        let mut bash = Command::new("bash");
        bash.args(["-c", &(again + " --json"), env!("CARGO_BIN_EXE_scramble")])
            .current_dir(desk.path(""));
        assert_eq!(verdicts(&bash.output().unwrap().into()), "%E9:WA");
    }
}

#[test]
fn a_checker_that_prints_its_verdict_accepts_nothing() {
    let desk = desk_with_a_test();
    for (right, wrong) in
        [("AC", "WA"), ("1.0", "0.0"), ("richtig", "falsch"), ("", "wrong answer >&2")]
    {
        desk.script("c", &format!(r#"cmp -s "$2" "$3" && echo {right} || echo {wrong}"#));
        desk.run("check t subtract --checker c").exits(3).prints("testlib's protocol");
    }
    desk.script("c", r#"echo 0 differences so far; cmp -s "$2" "$3""#);
    desk.run("check t add subtract --checker c").prints("1 AC, 1 WA");
    let desk = package("validation: custom");
    desk.script("p/output_validators/v", "exit 0")
        .run("check p add")
        .exits(3)
        .prints("testlib's protocol");
    desk.script("p/output_validators/v", "set -e; touch $3/a; chmod 600 $3/a; exit 42");
    desk.run("check p add").exits(0);
}

#[test]
fn a_checker_s_failed_assertion_is_shown() {
    if has("python3") {
        let desk = desk_with_a_test();
        desk.write("c.py", "\nassert 1 == 2");
        desk.run("check t add --checker c.py")
            .exits(3)
            .prints("AssertionError (c.py, line 2: assert 1 == 2)");
    }
}

#[test]
fn the_jury_s_data_is_doubted_where_it_is_odd() {
    let desk = desk();
    (1..=5).for_each(|number| sum(&desk, &format!("t/{number}"), number, 5 - number));
    desk.run("audit t").prints("all 5 answers are `5`");
    desk.write("t/2.ans", "").run("audit t").prints("t/2.ans: it is empty");
    desk.run("check t add").prints("t/2.ans is empty");
    desk.write("big/1.in", "")
        .write("big/1.ans", "1\n".repeat(2000))
        .script("ones", "yes 1 | head -n 2000");
    desk.run("check big ones --output-limit 1k").exits(3).prints("itself over the output limit");
}

#[test]
fn a_hunt_that_tried_nothing_is_no_pass() {
    let desk = desk();
    desk.script("silent", "true").script("same", "echo 1 0").script("random", "echo $1 0");
    desk.run("stress subtract --gen silent --reference add --runs 20")
        .exits(3)
        .complains("prints nothing");
    desk.run("stress subtract --gen same --reference add --runs 20")
        .exits(3)
        .complains("proves nothing");
    desk.run("stress silent --gen random --reference silent --runs 20")
        .exits(3)
        .complains("proves nothing");
}

#[test]
fn an_interaction_has_one_verdict_whoever_ends_first() {
    let desk = desk();
    for number in 1..=40 {
        desk.write(&format!("t/{number}.in"), "");
    }
    desk.script("jury", "echo 2 3; read sum && [ $sum = 5 ]");
    desk.script("wrong-then-crash", &format!("{SUBTRACT}; exit 3"));
    desk.script("right-then-crash", &format!("{ADD}; exit 3"));
    desk.script("closes-then-crash", "exec >&-; sleep 0.2; exit 3");
    for (solution, verdict, only) in [
        ("wrong-then-crash", ":WA", ""),
        ("right-then-crash", ":RTE", ""),
        ("closes-then-crash", ":RTE", "--only 1"),
    ] {
        let verdicts =
            verdicts(&desk.run(&format!("check t {solution} --interactor jury --json {only}")));
        assert!(verdicts.split(' ').all(|one| one.ends_with(verdict)), "{solution}: {verdicts}");
    }
    desk.script("listener", "cat > /dev/null; exit 1").script("flood", "yes | head -c 9000000");
    desk.run("check t flood --interactor listener --only 1 --output-limit 1M")
        .exits(1)
        .prints("OLE");
}

#[test]
fn check_and_audit_agree_on_what_a_grader_forgives() {
    let desk = package("");
    sum(&desk, "p/data/secret/2", 2, 0);
    desk.write(
        "p/data/secret/testdata.yaml",
        "grader_flags: accept_if_any_accepted\non_reject: continue",
    );
    desk.script("p/submissions/accepted/subtract", SUBTRACT);
    desk.run("check p subtract --fail-fast").exits(0).prints("AC: 2 of 3");
    desk.run("audit p").exits(0).prints("overall verdict is as promised");
    desk.script("one", "echo 1").run("check p one").exits(1);
}

#[test]
fn a_promised_message_is_found_anywhere_in_a_long_one() {
    let desk = package(CURRENT);
    desk.script(
        "p/output_validator/v",
        "cmp -s - $2 && exit 42; seq 1000 1200 > $3/judgemessage.txt; exit 43",
    );
    desk.script("p/submissions/accepted/add", ADD)
        .script("p/submissions/wrong_answer/subtract", SUBTRACT);
    desk.write("p/submissions/submissions.yaml", "wrong_answer/*: {message: '1100'}")
        .run("audit p")
        .exits(0);
    desk.write("p/submissions/submissions.yaml", "wrong_answer/*: {message: '1300'}")
        .run("audit p")
        .exits(1);
}

#[test]
fn a_zip_may_use_deflate64() {
    // A short Deflate stream is a Deflate64 stream too, so only the method's number changes.
    let mut zip = super::zips::zip_of(&[("1.in", "2 3\n"), ("1.ans", "5\n")]);
    let mut changed = 0;
    for at in 0..zip.len() - 12 {
        let offset = match zip[at..at + 4] {
            [b'P', b'K', 3, 4] => 8,
            [b'P', b'K', 1, 2] => 10,
            _ => continue,
        };
        changed += usize::from(std::mem::replace(&mut zip[at + offset], 9) == 8);
    }
    assert_eq!(changed, 4);
    desk().write("t.zip", zip).run("check t.zip add").exits(0);
}
