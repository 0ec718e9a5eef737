//! Packages come from strangers: zips, links and jury programs stay inside.

use std::fs;
use std::os::unix::fs::symlink;

use super::{desk, package, sum, verdicts, write_zip};
use crate::support::{Desk, Said};

/// `check` of `add`, with the desk itself as the place for temporary folders.
fn run_with_tmp_here(desk: &Desk, zip: &str) -> Said {
    let mut command = desk.command(["check", zip, "add", "--json"]);
    command.env("TMPDIR", desk.path("")).output().unwrap().into()
}

#[test]
fn a_zip_is_judged_like_its_folder_and_leaves_nothing_behind() {
    let desk = desk();
    write_zip(
        &desk,
        "sum.ZIP",
        &[
            ("__MACOSX/sum/._problem.yaml", "junk"),
            (".DS_Store", "junk"),
            ("sum/problem.yaml", "limits: {time_limit: 1}\nvalidation: custom"),
            ("sum/output_validators/v", "#!/bin/sh\ncmp -s - $2 && exit 42; exit 43"),
            ("sum\\data\\sample\\1.in", "1 2\n"),
            ("sum/data/sample/1.ans", "3\n"),
            ("sum/data/secret/1.in", "->../sample/1.in"),
            ("sum/data/secret/1.ans", "->../sample/1.ans"),
            ("sum/data/secret/2.in", "1 2\n"),
        ],
    );
    let entries = || fs::read_dir(desk.path("")).unwrap().count();
    let before = entries();
    let said = run_with_tmp_here(&desk, "sum.ZIP");
    assert_eq!(verdicts(&said), "sample/1:AC secret/1:AC secret/2:JE");
    said.prints("sum.ZIP/data/secret/2.in: it has no answer");
    assert_eq!(entries(), before);
}

#[test]
fn a_zip_cannot_lead_outside() {
    let desk = desk();
    desk.write("private", "top-secret\n");
    let private = format!("->{}", desk.path("private").display());
    for entries in [
        &[("../1.in", "1 2\n")][..],
        &[("1.in", &private), ("1.ans", "3\n")],
        &[("a/here", "->."), ("a/up", "->here/../../private"), ("1.in", "->a/up")],
    ] {
        write_zip(&desk, "t.zip", entries);
        run_with_tmp_here(&desk, "t.zip").exits(2).complains("leads outside").omits("top-secret");
    }
    desk.run("check private add")
        .exits(2)
        .complains("no folder, puzzle definition (.toml, .tws) or zip");
}

#[test]
fn a_link_cannot_lead_outside() {
    for link in
        ["data/secret/2.in", "data/secret/more", "domjudge-problem.ini", "include", "submissions"]
    {
        let desk = package("");
        desk.write("private/file", "top-secret\n");
        let target = if link.contains('.') { "private/file" } else { "private" };
        symlink(desk.path(target), desk.path(&format!("p/{link}"))).unwrap();
        desk.run("check p add")
            .exits(2)
            .complains(&format!("p/{link}: it is a link that leads outside"));
    }
    let desk = desk();
    sum(&desk, "t/1", 1, 2);
    symlink("../add", desk.path("t/2.in")).unwrap();
    desk.run("check t add").exits(2).complains("t/2.in: it is a link that leads outside");
}

#[test]
fn a_broken_link_matters_only_if_it_is_a_test() {
    let desk = desk();
    sum(&desk, "t/1", 1, 2);
    symlink("gone", desk.path("t/unrelated")).unwrap();
    symlink(".", desk.path("t/again")).unwrap();
    desk.run("check t add").exits(0).prints("1 of 1 test");
    symlink("gone", desk.path("t/2.in")).unwrap();
    desk.run("check t add").exits(2).complains("t/2.in: it is a broken link");
}

#[test]
fn jury_programs_are_contained() {
    let desk = package("validation: custom\n");
    desk.write("private", "top-secret\n");
    let (private, planted) = (desk.path("private"), desk.path("planted"));
    desk.script(
        "p/output_validators/v",
        &format!("cat {private:?} > $3judgemessage.txt; touch {planted:?}; exit 43"),
    );
    desk.run("check p add").exits(1).omits("top-secret");
    assert!(!planted.exists());
    desk.run("check p add --no-sandbox").prints("top-secret");
}
