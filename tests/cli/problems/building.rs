//! Sources that real judges build and run, whatever they are called and wherever their library lies.

use super::{PYTHON, desk_with_a_test};
use crate::support::{Desk, Said, has};

#[track_caller]
fn is_accepted(tool: &str, name: &str, source: &str, flags: &str) {
    if has(tool) {
        desk_with_a_test()
            .write(name, source)
            .run(&format!("check t {name} --time-limit 10s {flags}"))
            .exits(0);
    }
}

fn with_variable(desk: &Desk, variable: &str, folder: &str, arguments: &str) -> Said {
    desk.command(arguments.split(' ')).env(variable, desk.path(folder)).output().unwrap().into()
}

#[test]
fn each_standard_is_tried() {
    let old_inline = "#include <stdio.h>\ninline int down(int n) { return n < 6 ? n : down(down(n / 2) + n % 2); }\nmain() { int n; scanf(\"%d\", &n); printf(\"%d\", down(n + 3)); }";
    is_accepted("gcc", "a.c", old_inline, "");
    is_accepted(
        "gcc",
        "a.c",
        "#include <stdio.h>\ngetline() { return 5; }\nmain() { printf(\"%d\", getline()); }",
        "",
    );
    let cpp20 = "#include <cstdio>\n#include <version>\nconsteval int five() { return 5; }\nstatic_assert(__cplusplus == 202002);\nint main() { printf(\"%d\", five()); }";
    is_accepted("g++", "a.cpp", cpp20, "");
    is_accepted(
        "g++",
        "a.cpp",
        "#include <cstdio>\nint main() { int nullptr = 5; printf(\"%d\", nullptr); }",
        "",
    );
    is_accepted(
        "fpc",
        "a.pas",
        "function f: longint; begin Result := 5 end; begin writeln(f) end.",
        "",
    );
    is_accepted("fpc", "a.dpr", "begin writeln(sizeof(integer) + 1) end.", "");
}

#[test]
fn a_file_s_name_changes_nothing() {
    let imports_its_name = format!("import fractions, numbers\nnumbers.Number\n{PYTHON}");
    is_accepted("python3", "numbers.py", &imports_its_name, "");
    is_accepted("pypy3", "numbers.py", &imports_its_name, "--language pypy3");
    is_accepted("fpc", "math.pas", "uses math; begin writeln(max(2, 5)) end.", "");
    for name in ["a_test.go", "a_windows.go", "_a.go"] {
        is_accepted("go", name, "package main\nimport \"fmt\"\nfunc main() { fmt.Println(5) }", "");
    }
}

#[test]
fn the_compiled_classes_say_where_to_start() {
    let main =
        |number| format!("public static void main(String[] a) {{ System.out.println({number}); }}");
    let (right, wrong) = (main(5), main(0));
    is_accepted(
        "javac",
        "Sum.java",
        &format!("class Main {{ {wrong} }} public class Sum {{ {right} }}"),
        "",
    );
    is_accepted(
        "javac",
        "a.java",
        &format!("class A {{ void main(int b) {{}} }} class B {{ {right} }}"),
        "",
    );
    is_accepted("javac", "a.java", &format!("class Z {{ {right} }} class B {{ {wrong} }}"), "");
    is_accepted(
        "kotlinc",
        "a.kt",
        "object Sum { @JvmStatic fun main(a: Array<String>) = println(5) }",
        "",
    );
}

const INCLUDER: &str = "#include <stdio.h>\n#include NAME\nint main() { printf(\"%d\", SUM); }";

#[test]
fn a_header_is_found_wherever_it_lies_and_an_edit_is_seen() {
    if !has("gcc") {
        return;
    }
    let desk = desk_with_a_test();
    let absolute = format!("{:?}", desk.path("lib/sum.h"));
    for (name, header, flags) in [
        ("<mine/sum>", "work/mine/sum", ""),
        ("\"../lib/sum.h\"", "lib/sum.h", " --allow-read lib"),
        (&absolute, "lib/sum.h", " --allow-read lib"),
        (&absolute, "lib/sum.h", " --no-sandbox"),
        ("<far.h>", "on path/far.h", ""),
    ] {
        let check =
            || with_variable(&desk, "CPATH", "on path", &format!("check t work/a.c{flags}"));
        desk.write("work/a.c", INCLUDER.replace("NAME", name)).write(header, "#define SUM 5\n");
        check().exits(0);
        check().exits(0);
        desk.write(header, "#define SUM 6\n");
        check().exits(1).prints("WA");
    }
}

#[test]
fn a_file_that_is_withheld_is_no_compile_error_and_is_not_shown() {
    if !has("gcc") {
        return;
    }
    let desk = desk_with_a_test();
    desk.write("lib/sum.h", "top-secret")
        .write("work/marks.csv", "top-secret")
        .write("work/notes", "top-secret");
    for name in ["../lib/sum.h", "marks.csv", "notes"] {
        desk.write("work/a.c", INCLUDER.replace("NAME", &format!("{name:?}")));
        desk.run("check t work/a.c").exits(2).prints("--allow-read").omits("top-secret");
    }
    desk.write("work/a.c", INCLUDER.replace("NAME", "\"../t/1.ans\""));
    desk.run("check t work/a.c --allow-read .").exits(2).prints("it is a test");
}

#[test]
fn a_program_that_lacks_a_part_of_itself_is_no_compile_error() {
    if !has("gcc") || !has("javac") {
        return;
    }
    let desk = desk_with_a_test();
    desk.write("w/a.c", "int five(); int main() { return five(); }")
        .write("w/five.c", "int five() { return 5; }");
    desk.write("w/A.java", "class A { public static void main(String[] a) { Util.f(); } }");
    desk.write("w/Util.java", "class Util { static void f() {} }");
    desk.run("check t w/a.c").exits(2).prints("five.c");
    desk.run("check t w/A.java").exits(2).prints("Util.java");
    desk.write("p/src/main.c", INCLUDER.replace("NAME", "\"sum.h\""))
        .write("p/include/sum.h", "#define SUM 5");
    desk.run("check t p").exits(0);
    desk.write("w/q/main.c", INCLUDER.replace("NAME", "\"../sum.h\""))
        .write("w/sum.h", "#define SUM 5");
    desk.run("check t w/q").exits(2).prints("outside its folder");
}

#[test]
fn a_lone_source_has_the_modules_beside_it_but_for_those_named_like_standard_ones() {
    if !has("python3") || !has("node") || !has("fpc") {
        return;
    }
    let desk = desk_with_a_test();
    desk.write("w/a.py", "import random\nfrom lib.sums import five\nrandom.random()\nprint(five)");
    desk.write("w/lib/sums.py", "from parts import two\nfive = two + 3")
        .write("w/parts.py", "two = 2");
    desk.write("w/random.py", "another solution");
    desk.write("w/a.js", "console.log(require('./five'))").write("w/five.js", "module.exports = 5");
    desk.write("w/a.rs", "mod five;\nfn main() { println!(\"{}\", five::N) }")
        .write("w/five.rs", "pub const N: u8 = 5;");
    desk.write("w/a.pas", "uses five;\nbegin writeln(n) end.");
    desk.write("w/five.pas", "unit five; interface const n = 5; implementation end.");
    for name in ["a.py", "a.js", "a.rs", "a.pas"] {
        desk.run(&format!("check t w/{name}")).exits(0);
    }
    desk.run("check t -- python3 w/a.py").exits(2).prints("--allow-read");
}

#[test]
fn python_finds_the_user_s_own_packages() {
    if !has("python3") {
        return;
    }
    let desk = desk_with_a_test();
    let mut site = std::process::Command::new("python3");
    site.args(["-m", "site", "--user-site"]).env("PYTHONUSERBASE", desk.path("base"));
    let site = String::from_utf8(site.output().unwrap().stdout).unwrap();
    desk.write(&format!("{}/installed.py", site.trim()), PYTHON).write("far/listed.py", PYTHON);
    desk.write("w/a.py", "import installed").write("w/b.py", "import listed");
    with_variable(&desk, "PYTHONUSERBASE", "base", "check t w/a.py").exits(0);
    with_variable(&desk, "PYTHONPATH", "far", "check t w/b.py").exits(0);
}

#[test]
fn an_encoding_is_stated_and_never_guessed() {
    if !has("python3") {
        return;
    }
    let desk = desk_with_a_test();
    desk.write("t/1.ans", "Größe").write("a.py", b"\nprint('Gr\xf6\xdfe')");
    desk.run("check t a.py").exits(1).prints("a.py, line 2").prints("--encoding");
    desk.run("check t a.py --encoding latin1").exits(0).omits("--encoding");
    desk.run("check t a.py --encoding klingon").exits(2);
}

#[test]
fn messages_name_the_user_s_files_and_the_real_fault() {
    if !has("python3") || !has("g++") {
        return;
    }
    let desk = desk_with_a_test();
    desk.write("a.py", "1 / 0").run("check t a.py").prints("File \"a.py\", line 1");
    desk.write("b.py", "1 /").run("check t b.py").prints("File \"b.py\", line 1");
    desk.write(
        "a.cpp",
        "#include <vector>\nint main() { std::vector<int> v; v.reserve(9); return v[3]; }",
    );
    desk.run("check t a.cpp --sanitize").exits(1).prints("Assertion").omits("exited with code");
    desk.write("b.cpp", "int main() { int *a = new int; delete a; return *(volatile int *) a; }");
    desk.run("check t b.cpp --sanitize")
        .prints("heap-use-after-free")
        .omits("Shadow")
        .omits("exited with code");
    desk.run("check a.cpp t").exits(2).complains("the problem comes first");
    desk.write("t/1.ans", "YES")
        .script("yes", "echo Yes")
        .run("check t yes")
        .prints("--ignore-case");
}
