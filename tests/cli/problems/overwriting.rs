//! Reports and saved failures replace only what scramble itself has written.

use super::{desk_with_a_test, sum};

#[test]
fn a_report_replaces_only_an_earlier_one() {
    let desk = desk_with_a_test();
    for (flag, name) in [("--csv", "a.csv"), ("--html", "a.html"), ("--junit", "a.xml")] {
        let call = format!("check t add {flag} {name}");
        desk.run(&call).exits(0);
        desk.run(&call).exits(0);
        desk.write(name, "mine").run(&call).exits(2).complains("would overwrite");
        assert_eq!(desk.read(name), "mine");
    }
    desk.run("check t add --csv marks.csv");
    desk.write("marks.csv", desk.read("marks.csv").replace("AC", "10"));
    desk.run("check t add --csv marks.csv").exits(2);
}

#[test]
fn a_place_that_takes_no_report_costs_no_wait() {
    let desk = desk_with_a_test();
    for path in [&"n".repeat(300), "new/", "/proc/a.html"] {
        desk.run(&format!("check t add --html {path}")).exits(2).omits("AC");
    }
    assert!(
        std::process::Command::new("mkfifo").arg(desk.path("pipe")).status().unwrap().success()
    );
    desk.run("check t add --csv pipe").exits(3).complains("nothing reads");
}

#[test]
fn saved_failures_are_those_of_the_last_run() {
    let desk = desk_with_a_test();
    sum(&desk, "t/2", 1, 0);
    desk.script("five", "echo 5").run("check t five --save failed").exits(1);
    desk.write("failed/notes.txt", "mine").run("check t subtract --save failed").exits(1);
    assert!(desk.path("failed/1.got").exists() && !desk.path("failed/2.got").exists());
    desk.write("failed/1.in", "0 1")
        .run("check t add --save failed")
        .exits(2)
        .complains("failed/1.in");
    assert_eq!([desk.read("failed/notes.txt"), desk.read("failed/1.in")], ["mine", "0 1"]);
}

#[test]
fn a_saved_case_replaces_only_an_earlier_one() {
    let desk = desk_with_a_test();
    let call = "stress subtract --gen 'echo 1' --reference add --seed 1 --shrink-time 0.1 --save";
    desk.run(&format!("{call} t/1.in")).exits(2).complains("t/1.in");
    assert_eq!(desk.read("t/1.in"), "2 3\n");
    desk.run(&format!("{call} t/2.in")).exits(1).complains("saved");
    desk.run(&format!("{call} t/2.in")).exits(1).complains("saved");
}
