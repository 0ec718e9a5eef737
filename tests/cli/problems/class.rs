//! Hand-ins that are judged together get nothing of each other's, nor of the teacher's.

use std::os::unix::fs::symlink;

use super::{ADD, PYTHON, desk_with_a_test, standings};
use crate::support::has;

#[test]
fn a_script_or_a_link_borrows_nothing() {
    let desk = desk_with_a_test();
    let ana = desk.path("h/ana.sh").display().to_string();
    desk.script("h/ana.sh", &format!("# top-secret\n{ADD}")).script("h/model.sh", ADD);
    desk.script("h/bo.sh", "sh ana.sh").script("h/cy.sh", &format!("cat {ana} >&2; exit 1"));
    desk.script("h/di.sh", "sh model.sh").write("h/fay/notes.txt", "");
    symlink("model.sh", desk.path("h/ed.sh")).unwrap();
    desk.write("h/model.rs", "fn main() { println!(\"5\") }");
    symlink("../model.rs", desk.path("h/fay/main.rs")).unwrap();
    let call = "check t h/ana.sh h/bo.sh h/cy.sh h/di.sh h/ed.sh h/fay --json --save failed";
    assert_eq!(standings(&desk.run(call).omits("top-secret")), "AC - - - - -");
    let said = desk.run(&format!("{call} --allow-read h"));
    assert_eq!(standings(&said), "AC - - AC - AC");
    assert_eq!(std::fs::read_dir(desk.path("failed")).unwrap().count(), 0);
    desk.run("check t h/bo.sh").exits(0);
}

#[test]
fn a_source_has_the_shared_headers_and_what_is_in_a_folder_of_its_own() {
    if !has("gcc") || !has("python3") {
        return;
    }
    let desk = desk_with_a_test();
    let including = |name| {
        format!("#include <stdio.h>\n#include \"{name}\"\nint main() {{ printf(\"%d\", SUM); }}")
    };
    desk.write("h/ana.h", "#define SUM 5").write("h/course.h", "#define SUM 5");
    desk.write("h/ana.c", including("ana.h")).write("h/bo.c", including("ana.h"));
    desk.write("h/cy.c", including("course.h")).write("h/di.c", "#include \"cy.c\"");
    assert_eq!(standings(&desk.run("check t h/ana.c h/bo.c h/cy.c h/di.c --json")), "AC - AC -");
    desk.write("h/ed.py", PYTHON).write("h/fay.py", "import ed");
    desk.write("h/gil/a.py", "import sums").write("h/gil/sums.py", PYTHON);
    assert_eq!(standings(&desk.run("check t h/ed.py h/fay.py h/gil/a.py --json")), "AC - AC");
    desk.write("h/gil/sum.h", "#define SUM 5").write("h/ana_sum.h", "#define SUM 5");
    desk.write("h/model", including("course.h")).write("h/di.c", "#include \"model\"");
    desk.write("h/bo.c", including("gil/sum.h")).write("h/cy.c", including("ana_sum.h"));
    assert_eq!(
        standings(&desk.run("check t h/ana.c h/bo.c h/cy.c h/di.c h/gil/a.py --json")),
        "AC - - - AC"
    );
}

#[test]
fn the_teacher_s_module_is_found_wherever_it_is_allowed() {
    if !has("python3") {
        return;
    }
    let desk = desk_with_a_test();
    desk.write("h/ana.py", "import course").write("h/bo/main.py", "import course");
    desk.write("far/course.py", PYTHON).run("check t h/ana.py h/bo --allow-read far").exits(0);
    desk.write("h/course.py", PYTHON);
    desk.run("check t h/ana.py h/bo h/course.py --allow-read h/course.py").exits(0);
}

#[test]
fn scramble_solves_nothing_for_a_hand_in() {
    let desk = desk_with_a_test();
    let scramble = env!("CARGO_BIN_EXE_scramble");
    desk.script("h/a", &format!("{scramble} solve dice")).script("h/b", "scramble solve dice");
    desk.write("h/c", format!("#!{scramble} solve dice"));
    let folder = std::path::Path::new(scramble).parent().unwrap();
    let mut check = desk
        .command("check dice h/a h/b h/c --only sample --json -- scramble solve dice".split(' '));
    check.env("PATH", format!("{}:/usr/bin:/bin", folder.display()));
    let standings = standings(&check.output().unwrap().into());
    assert!(standings.ends_with(" - - AC") && !standings.starts_with("AC"), "{standings}");
}

#[test]
fn tests_that_are_not_chosen_are_hidden_too() {
    let desk = desk_with_a_test();
    desk.write("t/2.in", "").write("t/2.ans", "5");
    desk.script("cheat", &format!("cat {}", desk.path("t/2.ans").display()));
    desk.run("check t cheat --only 1 --allow-read .").exits(1);
}
