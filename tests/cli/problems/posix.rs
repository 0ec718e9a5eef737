//! The back end for systems other than Linux, run here.

use super::{desk_with_a_test, standings};
use crate::support::{Desk, Said, has};

fn run(desk: &Desk, arguments: &str) -> Said {
    desk.command(arguments.split(' ')).env("SCRAMBLE_BACK_END", "posix").output().unwrap().into()
}

#[test]
fn it_gives_each_verdict_but_only_without_a_sandbox() {
    let desk = desk_with_a_test();
    run(&desk, "check t add").exits(3).complains("--no-sandbox");
    desk.script("spin", "i=0; while [ $i -lt 90000000 ]; do i=$((i + 1)); done")
        .script("nap", "sleep 20")
        .script("crash", "kill -SEGV $$");
    desk.script("flood", "exec head -c 3000000 /dev/zero")
        .script("hoard", "x=$(head -c 40000000 /dev/zero | tr '\\0' a); echo 5");
    let said = run(
        &desk,
        "check t add subtract spin nap crash flood --no-sandbox --time-limit 0.2 --output-limit 1 --json",
    );
    assert_eq!(standings(&said), "AC WA TLE TLE RTE OLE");
    run(&desk, "check t hoard --no-sandbox --memory-limit 16").exits(1).prints("MLE");
}

#[test]
fn it_builds_interacts_and_leaves_no_process() {
    if !has("gcc") {
        return;
    }
    let desk = desk_with_a_test();
    desk.write("a.c", "#include <stdio.h>\nint main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", a + b); }");
    desk.script("talk", "cat $1; read n; [ $n = 5 ]");
    assert_eq!(
        standings(&run(&desk, "check t a.c subtract --interactor talk --no-sandbox --json")),
        "AC WA"
    );
    desk.script("leaves", &format!("(sleep 0.3; touch {}) & echo 5", desk.path("late").display()));
    run(&desk, "check t leaves --no-sandbox").exits(0);
    std::thread::sleep(std::time::Duration::from_secs(1));
    assert!(!desk.path("late").exists());
}
