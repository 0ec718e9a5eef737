//! Folders of tests with no configuration.

use super::{desk, sum, verdicts};

#[test]
fn tests_are_paired_and_run_in_natural_order() {
    let desk = desk();
    sum(&desk, "t/10", 1, 0);
    sum(&desk, "t/2", 1, 2);
    desk.write("t/in/3.txt", "4 0\n").write("t/out/3.txt", "4\n");
    desk.write("t/4.IN", "5 0\n").write("t/4.OUT", "5\n");
    for clutter in ["t/.DS_Store", "t/._2.in", "t/__MACOSX/7.in"] {
        desk.write(clutter, "junk");
    }
    let said = desk.run("check t subtract --json").exits(1).omits("junk");
    assert_eq!(verdicts(&said), "2:WA 3:AC 4:AC 10:AC");
    desk.run("check t add").exits(0).prints("4 of 4 tests passed");
    desk.run("check t subtract").prints("input: 1 2").prints("--only 2");
    let said = desk.run("check t add --cases t/in/3.txt --cases t/2.in --json");
    assert_eq!(verdicts(&said), "3:AC 2:AC");
}

#[test]
fn nothing_is_skipped_silently() {
    let desk = desk();
    sum(&desk, "t/1", 1, 2);
    desk.write("t/lonely.in", "1 1\n").write("t/stray.out", "2\n");
    desk.run("check t add")
        .exits(3)
        .prints("t/lonely.in: it has no answer")
        .complains("t/stray.out");
    desk.write("t/1.sol", "3\n");
    desk.run("check t add").exits(2).complains("t/1.sol").complains("ambiguous");
    desk.write("empty/notes.md", "");
    desk.run("check empty add").exits(2).complains("holds no tests");
}

#[test]
fn tests_of_one_name_in_two_folders_are_told_apart() {
    let desk = desk();
    sum(&desk, "a/1", 1, 0);
    sum(&desk, "b/1", 1, 2);
    let said = desk.run("check a subtract --cases a --cases b --cases a/1.in --json");
    assert_eq!(verdicts(&said), "a/1.in:AC b/1.in:WA");
}

#[test]
fn flags_choose_the_comparison() {
    let desk = desk();
    desk.write("t/1.in", "").write("t/1.ans", "Yes 100.0\n");
    for (output, flags, exit) in [
        ("Yes\n100.0", "", 0),
        ("Yes\n100.0", "--compare lines", 1),
        ("Yes  100.0", "--compare lines", 0),
        ("Yes 100.0", "--compare exact", 1),
        ("YES 100.0", "", 1),
        ("YES 100.0", "--ignore-case", 0),
        ("Yes 100.01", "", 1),
        ("Yes 100.01", "--float-tolerance 1e-3", 0),
        ("Yes 100.01", "--absolute-tolerance 1e-3", 1),
        ("Yes 100.01", "--relative-tolerance 1e-3", 0),
        ("Yes nan", "--absolute-tolerance 1000000000", 1),
    ] {
        desk.feed(&format!("diff t t/1.in - {flags}"), output).exits(exit);
    }
}

#[test]
fn an_output_is_never_its_own_answer() {
    let desk = desk();
    desk.write("t/1.in", "1 2\n").write("t/1.out", "wrong\n");
    desk.run("diff t t/1.in t/1.out").exits(2).complains("no answer");
    desk.write("t/1.ans", "3\n");
    desk.run("diff t t/1.in t/1.out").exits(1);
    desk.run("diff t t/1.in t/1.ans").exits(0);
}

#[test]
fn flags_that_would_change_nothing_are_refused() {
    let desk = desk();
    sum(&desk, "t/1", 1, 2);
    desk.run("check dice add --checker add").exits(2).complains("takes no --checker");
    desk.run("check t add --checker add --ignore-case").exits(2).complains("no use");
    desk.run("check t add --checker missing").exits(2).complains("--checker names no file");
    desk.run("validate t t/1.in").exits(2).complains("--validator");
}
