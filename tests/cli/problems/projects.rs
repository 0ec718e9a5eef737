//! Hand-ins as editors and beginners leave them.

use super::{PYTHON, desk_with_a_test, package, standings};
use crate::support::has;

#[test]
fn a_project_starts_in_its_own_outermost_file() {
    if !has("python3") {
        return;
    }
    let desk = desk_with_a_test();
    desk.write("a/main.py", PYTHON).write("a/util/__main__.py", "");
    desk.write("a/venv/pyvenv.cfg", "").write("a/venv/old.py", "print 'no Python 3'");
    desk.write("b/lib/main.py", "").write("b/setup.py", "");
    desk.write("b/index.py", "").write("b/solve.py", format!("import index\n{PYTHON}"));
    desk.write("c/src/main.py", PYTHON).write("c/setup.py", "");
    desk.write("d/helpers.py", "def unused(): pass").write("d/solve.py", PYTHON);
    desk.run("check t a b c d").exits(0);

    let desk = package("");
    desk.write("p/include/python3/lib/main.py", "").write("p/include/python3/a.py", "import z");
    desk.write("z.py", PYTHON).run("check p z.py").exits(0);
}

#[test]
fn a_source_that_is_included_or_generated_is_not_compiled_by_itself() {
    if !has("gcc") {
        return;
    }
    let desk = desk_with_a_test();
    desk.write("a/five.c", "int five(void) { return 5; }\n");
    desk.write(
        "a/main.c",
        "#include <stdio.h>\n#include \"five.c\"\nint main() { printf(\"%d\", five()); }",
    );
    desk.write("a/out/CMakeCache.txt", "").write("a/out/id.c", "int main() {}");
    desk.run("check t a").exits(0);
}

#[test]
fn a_folder_of_several_programs_is_not_judged_as_one() {
    if !has("python3") || !has("gcc") || !has("javac") {
        return;
    }
    let desk = desk_with_a_test();
    let java = |name| {
        format!(
            "class {name} {{ public static void main(String[] a) {{ System.out.println(5); }} }}"
        )
    };
    desk.write("flat/main.py", PYTHON).write("flat/bo.py", "print(0)");
    desk.write("nested/ana/main.py", PYTHON).write("nested/bo/main.py", "print(0)");
    desk.write("c/ana.c", "int main() {}").write("c/bo.c", "int main() {}");
    desk.write("java/Main.java", java("Main")).write("java/Bo.java", java("Bo"));
    for folder in ["flat", "nested", "c", "java"] {
        desk.run(&format!("check t {folder}")).exits(2).prints("several programs");
    }
    let said = desk.run("check t flat nested --json").prints("does not use bo.py");
    assert_eq!(standings(&said), "AC -");
}

#[test]
fn a_project_that_needs_its_build_tool_is_no_compile_error() {
    let desk = desk_with_a_test();
    desk.write("a/Cargo.toml", "[package]\nname = 'a'")
        .write("a/src/lib.rs", "pub const SUM: u8 = 5;");
    desk.write("a/src/main.rs", r#"fn main() { println!("{}", a::SUM) }"#);
    desk.run("check t a").exits(2).prints("Cargo.toml");
    desk.write("a/src/main.rs", "fn main() { retrun }").run("check t a").exits(1).prints("CE");
}

#[test]
fn java_can_make_a_temporary_file() {
    if !has("javac") {
        return;
    }
    let desk = desk_with_a_test();
    let body = r#"java.io.File.createTempFile("sum", null); System.out.println(5);"#;
    desk.write(
        "A.java",
        format!("class A {{ public static void main(String[] a) throws Exception {{ {body} }} }}"),
    );
    desk.run("check t A.java").exits(0);
}

#[test]
fn a_class_is_told_why_each_program_failed() {
    if !has("python3") || !has("gcc") {
        return;
    }
    let desk = desk_with_a_test();
    desk.write("lacking.py", "import no_such_module");
    desk.write("huge.c", "int a[1 << 30], b[1 << 30], c[1 << 30];\nint main(int n) { return a[n]++ + b[n]++ + c[n]++; }");
    desk.write("code.c", "int main() { return 10; }");
    desk.run("check t lacking.py huge.c").prints("ModuleNotFoundError").prints("its global arrays");
    desk.run("check t code.c").prints("have it return 0");
    desk.script("silent", "true")
        .run("check t silent --file-io a")
        .prints("wrote nothing to `a.out`");
}
