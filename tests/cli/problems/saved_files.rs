//! Tests and configurations as people's editors and shells save them.

use super::{desk, package, sum};

fn saved_forms(text: &str) -> [Vec<u8>; 6] {
    let windows = text.replace('\n', "\r\n");
    let marked = format!("\u{feff}{windows}");
    [
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        format!("{windows}\x1a").into(),
        text.replace(' ', "\u{a0}").into(),
        windows.into(),
        marked.into(),
    ]
}

#[test]
fn a_damaged_answer_is_not_the_contestants_fault() {
    let desk = desk();
    desk.write("t/1.in", "").write("right", "3 4\n").write("wrong", "3 5\n");
    desk.script("same", r#"cmp -s "$2" "$3""#);
    for answer in saved_forms("3 4\n") {
        desk.write("t/1.ans", &answer);
        desk.run("diff t t/1.in right").exits(0);
        desk.run("diff t t/1.in wrong").exits(1).omits("<NUL>").omits("<BOM>");
        if answer[0] != b'3' {
            desk.run("diff t t/1.in right --checker same").exits(0).complains("t/1.ans");
        }
    }
    desk.write("t/1.ans", b"\xff\xfe3\0\0\xd8");
    desk.run("diff t t/1.in right").exits(3).complains("breaks off");
    desk.write("t/1.ans", "3 4\r\n");
    desk.run("diff t t/1.in right --compare exact").exits(0).complains("CRLF");
}

#[test]
fn a_damaged_input_is_not_the_contestants_fault() {
    let desk = desk();
    desk.script("count", "wc -c");
    for input in saved_forms("3 4\n") {
        desk.write("t/1.in", &input).write("t/1.ans", input.len().to_string());
        desk.run("check t count").exits(0).omits("warning");
        desk.write("t/1.ans", "7");
        desk.script("strict", "[ \"$(tr ' \\n' _L)\" = 3_4L ] && echo 7");
        desk.run("check t strict").exits(0).complains("t/1.in").complains("read as plain text");
        desk.run("check t subtract").exits(1);
        desk.run("check t strict --raw-input").exits(1);
    }
    desk.write("t/1.in", b"3\0 \x004\0").run("check t strict").exits(3).prints("UTF-16");
    sum(&desk, "clean/1", 1, 2);
    desk.run("check clean add").exits(0).omits("warning");
}

#[test]
fn configurations_are_read_however_they_were_saved() {
    let desk = package("");
    desk.write("near", "5.05");
    let forms = saved_forms("limits:\n  memory: 77\n")
        .into_iter()
        .zip(saved_forms("output_validator_flags: float_tolerance 0.1\n"))
        .zip(saved_forms("1.5\n"));
    for ((problem, group), time) in forms {
        desk.write("p/problem.yaml", problem)
            .write("p/data/secret/testdata.yaml", group)
            .write("p/.timelimit", time);
        desk.run("check p add").exits(0).prints("1.5 s, 77 MiB");
        desk.run("diff p p/data/secret/1.in near").exits(0);
    }
    desk.write("p/problem.yaml", b"author: J\xf6rg\n");
    desk.run("check p add").exits(0);
}

#[test]
fn limits_on_size_and_nesting_are_stated() {
    let desk = package(&"# padding\n".repeat(200_000));
    desk.run("check p add")
        .exits(2)
        .complains("p/problem.yaml: it is larger than the limit of 1 MiB");
    sum(&desk, &format!("deep/{}1", "d/".repeat(40)), 1, 2);
    desk.run("check deep add").exits(2).complains("nested more than 32 deep");
}
