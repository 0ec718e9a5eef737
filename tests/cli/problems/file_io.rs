//! Programs that open files by name.

use super::{desk_with_a_test, standings};
use crate::support::{Said, has};

#[test]
fn any_name_is_served_however_it_is_put_together() {
    let desk = desk_with_a_test();
    desk.script("a", "task=sum; read a b < $task.in; echo $((a + b)) > $task.out");
    desk.script("b", "read a b < .in; echo $((a + b)) > .out");
    desk.script(
        "c",
        "read a b < $PWD/a.txt; echo noise; echo noise > debug.log; echo $((a + b)) > z.txt",
    );
    desk.script("d", "read a b; echo noise > notes.txt; echo $((a + b))");
    desk.script("e", "read a b; echo $((a + b)) > OUTPUT.TXT");
    desk.script("f", "read a b < input.txt; echo noise > log.txt; echo $((a + b))");
    desk.script("g", "read a b < sum.in; echo 5; echo 6 > sum.out");
    desk.script("h", "[ -s sum.in ] && read a b < sum.in && echo $((a + b)) > z.txt");
    let said = desk.run("check t a b c d e f g h --file-io auto --json");
    assert_eq!(standings(&said), "AC AC AC AC AC AC WA AC");
    desk.run("check t a --file-io auto --no-sandbox").exits(0);
    desk.run("check t e").exits(1).prints("made the file `OUTPUT.TXT`").prints("--file-io auto");
}

#[test]
fn no_runtime_s_own_search_is_taken_for_the_input() {
    if !has("javac") || !has("python3") || !has("node") {
        return;
    }
    let desk = desk_with_a_test();
    let java = |body| {
        format!(
            "import java.io.*; class A {{ public static void main(String[] x) throws Exception {{ {body} }} }}"
        )
    };
    desk.write("a.java", java(r#"var in = new java.util.Scanner(new File("a" + ".in")); System.out.println(in.nextInt() + in.nextInt());"#));
    desk.write("b.java", java(r#"new FileWriter("z.txt").close(); System.out.println(5);"#));
    desk.write("c.py", "open('z.txt', 'w')\nprint(5)");
    desk.write("d.js", "require('fs').writeFileSync('z.txt', ''); console.log(5)");
    desk.run("check t a.java b.java c.py d.js --file-io auto").exits(0);
}

#[test]
fn the_system_s_temporary_folders_work_and_keep_nothing() {
    if !has("gcc") || !has("python3") {
        return;
    }
    let desk = desk_with_a_test();
    desk.write("a.c", "#include <stdio.h>\nint main() { FILE *f = tmpfile(); fputc('5', f); rewind(f); putchar(fgetc(f)); }");
    desk.write("b.py", "import multiprocessing as m\nif __name__ == '__main__':\n  print(sum(m.Pool(2).map(int, input().split())))");
    let name = format!("/tmp/scramble-test-{}", std::process::id());
    desk.script("c", &format!("echo 5 > {name}; cat {name}"));
    for lacking in ["", "namespaces"] {
        let mut check = desk.command(["check", "t", "a.c", "b.py", "c"]);
        Said::from(check.env("SCRAMBLE_SANDBOX_WITHOUT", lacking).output().unwrap()).exits(0);
    }
    assert!(!std::path::Path::new(&name).exists());
    desk.write(
        "d.py",
        "import multiprocessing\nif __name__ == '__main__': multiprocessing.Manager()",
    );
    desk.run("check t d.py").exits(2).prints("--no-sandbox");
}
