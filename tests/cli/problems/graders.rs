//! Solutions that are only a function.

use super::{desk_with_a_test, standings};
use crate::support::{Desk, has};

const GRADER: &str = "#include <stdio.h>\n#include \"sum.h\"\nint main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", sum(a, b)); }\n";

fn with_functions() -> Desk {
    let desk = desk_with_a_test();
    desk.write("t/grader.cpp", GRADER).write("t/sum.h", "int sum(int a, int b);\n");
    desk.write("right.cpp", "#include \"sum.h\"\nint sum(int a, int b) { return a + b; }\n")
        .write("wrong.cpp", "int sum(int a, int b) { return a - b; }\n");
    desk.write("ana.py", "def add(a, b):\n    return a + b\n");
    desk
}

#[test]
fn each_language_takes_its_own_grader() {
    if !has("g++") || !has("python3") {
        return;
    }
    let desk = with_functions();
    desk.run("check t right.cpp").exits(2).complains("--grader");
    assert_eq!(
        standings(&desk.run("check t right.cpp wrong.cpp ana.py --grader t/grader.cpp --json")),
        "AC WA -"
    );
    desk.write("jury/stub.py", "import sys\nimport summing as theirs\nprint(theirs.add(*map(int, sys.stdin.read().split())))\n");
    assert_eq!(
        standings(
            &desk
                .run("check t right.cpp ana.py --grader t/grader.cpp --grader jury/stub.py --json")
        ),
        "AC AC"
    );
}

#[test]
fn each_format_brings_its_grader() {
    if !has("g++") {
        return;
    }
    let resource = |name| {
        format!(
            r#"<file path="{name}" for-types="cpp.*"><stages><stage name="compile"/></stages><assets><asset name="solution"/></assets></file>"#
        )
    };
    let polygon = format!(
        r#"<problem><judging><testset name="tests"><input-path-pattern>%d.in</input-path-pattern><answer-path-pattern>%d.ans</answer-path-pattern>
        <tests><test/></tests></testset></judging><files><resources>{}{}</resources></files></problem>"#,
        resource("grader.cpp"),
        resource("sum.h")
    );
    for files in [
        [("problem.xml", &*polygon), ("notes", "")],
        [
            (
                "init.yml",
                "signature_grader: {entry: grader.cpp, header: sum.h}\ntest_cases: [{in: 1.in, out: 1.ans}]",
            ),
            ("notes", ""),
        ],
        [("config.yml", "1.in: {score: 100}"), ("interactive_lib.cpp", GRADER)],
    ] {
        let desk = with_functions();
        for (name, text) in files {
            desk.write(&format!("t/{name}"), text);
        }
        assert_eq!(
            standings(&desk.run("check t right.cpp wrong.cpp --json")),
            "AC WA",
            "{}",
            files[0].0
        );
        if files[0].0 == "init.yml" {
            desk.write(
                "own_main.cpp",
                "int sum(int a, int b) { return a + b; }\nint main() { return 1; }\n",
            );
            desk.run("check t own_main.cpp").exits(0);
        } else {
            desk.run("export t --format kattis --out k --pass-fail").exits(0);
            assert_eq!(standings(&desk.run("check k right.cpp wrong.cpp --json")), "AC WA");
        }
    }
}
