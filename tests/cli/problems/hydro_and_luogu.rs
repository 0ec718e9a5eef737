//! Problems as Hydro and Luogu keep them. The expected points are worked out from those judges' own rules.

use super::{echoing, points};
use crate::support::Desk;

/// Tests of these names, whose answer is their input, which is their number.
fn with_tests(folder: &str, names: &[&str]) -> Desk {
    let desk = echoing();
    for (number, name) in (1..).zip(names) {
        desk.write(&format!("{folder}/{name}.in"), format!("{number}\n"))
            .write(&format!("{folder}/{name}.out"), format!("{number}\n"));
    }
    desk
}

#[test]
fn hydro_pairs_files_into_subtasks_by_their_names() {
    let desk = with_tests("p/testdata", &["a1-1", "a1-2", "a2-1", "a3-1"]);
    desk.write("p/problem.yaml", "title: Echo");
    desk.run("check p right.sh").exits(0).prints("1 s, 256 MiB");
    assert_eq!([points(&desk, "p not2.sh"), points(&desk, "p not4.sh")], [67.0, 66.0]);

    desk.write(
        "p/testdata/config.yaml",
        "time: 1500\nmemory: 64\nsubtasks:\n- {id: 1, score: 10}\n- {id: 3, if: [1]}",
    );
    desk.run("check p right.sh").exits(0).prints("1.5 s, 64 MiB");
    assert_eq!(points(&desk, "p not2.sh"), 45.0);
}

#[test]
fn hydro_compares_whole_lines_less_their_trailing_blanks() {
    let desk = with_tests("p", &["1"]);
    desk.write("p/config.ini", "1\r\n1.in|1.out|2|40|65536\r\n")
        .script("after.sh", r"printf '1 \r\n\n'")
        .script("before.sh", "echo ' 1'");
    assert_eq!(points(&desk, "p after.sh"), 40.0);
    desk.run("check p before.sh").exits(1).prints("2 s, 64 MiB");
    desk.run("check p before.sh --compare tokens").exits(0);
}

#[test]
fn a_checker_is_read_by_its_words_and_partial_points_are_wrong() {
    let desk = with_tests("p", &["1", "2"]);
    desk.write("p/config.yaml", "checker_type: testlib\nchecker: {file: check.sh, lang: bash}");
    for (said, status, expected) in [
        ("points 0.5 ", 1, 50.0),
        ("points 100 ", 0, 100.0),
        ("partially correct (20) ", 1, 20.0),
        ("wrong answer no", 1, 0.0),
    ] {
        desk.script("p/check.sh", &format!("echo '{said}' >&2"));
        desk.run("check p right.sh").exits(status);
        assert_eq!(points(&desk, "p right.sh"), expected, "{said}");
    }
}

#[test]
fn a_filename_leaves_no_standard_streams() {
    let desk = with_tests("p", &["1"]);
    desk.write("p/config.yaml", "filename: echo").script("files.sh", "cat echo.in >echo.out");
    desk.run("check p files.sh").exits(0);
    desk.run("check p right.sh").exits(1);
}

#[test]
fn what_hydro_would_do_otherwise_is_refused_by_name() {
    let desk = with_tests("p/testdata", &["1"]);
    desk.write("p/problem.yaml", "title: Echo").write("secret.out", "1\n");
    for (config, cause) in [
        ("type: submit_answer", "`submit_answer`"),
        ("checker_type: lemon\nchecker: c.cc", "`lemon`"),
        ("checker_type: testlib\nchecker: uncmp", "`uncmp`"),
        ("multi_pass: 2", "`multi_pass`"),
        ("time_limit_rate: {py3: 3}", "`time_limit_rate`"),
        ("user_extra_files: [compile.sh]", "`user_extra_files`"),
        ("memmory: 64m", "did you mean `memory`"),
        ("time: soon", "time:"),
        ("cases: [{input: 2.in, output: 1.out}]", "`2.in`"),
        ("cases: [{input: 1.in, output: ../../secret.out}]", "outside the problem"),
        ("subtasks: [{if: [7], cases: [{input: 1.in}]}]", "`if`"),
    ] {
        desk.write("p/testdata/config.yaml", config);
        desk.run("check p right.sh").exits(2).complains(cause);
    }
}

#[test]
fn luogu_gives_each_test_its_own_limits_and_points() {
    let desk = with_tests("p", &["g1", "g2", "g3"]);
    desk.write("p/config.yml", "g1.in: {score: 10, subtaskId: 1, timeLimit: 100}\ng2.out: {subtaskId: 2, memoryLimit: 262144}");
    desk.run("check p right.sh").exits(0).prints("1 s, 256 MiB").complains("each is the sum");
    assert_eq!([points(&desk, "p not1.sh"), points(&desk, "p not3.sh")], [90.0, 55.0]);
    desk.script("spins.sh", "exec timeout 5 sh -c 'while :; do :; done'");
    desk.run("check p spins.sh --only g1").exits(1).prints("0.1 s");

    desk.write("p/config.yml", "g4.in: {score: 10}");
    desk.run("check p right.sh").exits(2).complains("g4.in");
    desk.write("p/config.yml", "g1.in: {score: 10, timelimit: 5}");
    desk.run("check p right.sh").exits(2).complains("timelimit");
    desk.write("p/config.yml", "g1.in:\n\tscore: 10");
    desk.run("check p right.sh").exits(2).complains("tab").complains("line 2");
}
