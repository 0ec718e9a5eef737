//! The machine, and the limits that a shell hands down, decide no verdict.

use std::process::Command;

use super::desk_with_a_test;
use crate::support::{Desk, Said, has};

/// Runs `scramble` after some shell commands, with a cache of its own.
fn after(desk: &Desk, setting: &str, arguments: &str) -> Said {
    let line = format!("{setting} && exec \"$0\" {arguments}");
    let mut shell = Command::new("sh");
    shell.args(["-c", &line, env!("CARGO_BIN_EXE_scramble")]).current_dir(desk.path(""));
    shell.env("SCRAMBLE_CACHE", desk.path("cache")).output().unwrap().into()
}

fn c(body: &str) -> String {
    let headers = ["stdio", "stdlib", "string", "signal", "time", "unistd", "pthread", "sys/wait"];
    headers.map(|name| format!("#include <{name}.h>\n")).concat() + body
}

#[test]
fn a_soft_limit_is_lifted_and_a_hard_one_is_the_harness_s_failure() {
    if !has("gcc") {
        return;
    }
    let desk = desk_with_a_test();
    desk.write("deep.c", c("int f(int n) { volatile char a[999]; *a = 0; return n ? f(n - 1) + *a : 5; }\nint main() { printf(\"%d\", f(40000)); }"));
    desk.write(
        "wide.c",
        c("int main() { volatile char *a = malloc(3L << 30); *a = 5; printf(\"%d\", *a); }"),
    );
    desk.write(
        "large.c",
        c("int a[1 << 20] = {5}; int main() { printf(\"%d\", *(volatile int *) a); }"),
    );
    for (source, flag, size) in
        [("deep.c", 's', 8192), ("wide.c", 'v', 2 << 20), ("large.c", 'f', 600)]
    {
        let check = format!("check t {source}");
        after(&desk, &format!("ulimit -{flag} {size}"), &check)
            .exits(3)
            .complains(&format!("ulimit -H -{flag}"));
        after(&desk, &format!("ulimit -S -{flag} {size}"), &check).exits(0);
    }
    desk.script("fails", "echo no such case >&2; exit 1").write("bad.c", "int main() { retrun }");
    after(&desk, "ulimit -s 8192 && ulimit -v 4000000", "check t add subtract fails bad.c")
        .exits(1);
}

#[test]
fn stacks_fit_the_machine() {
    if !has("gcc") {
        return;
    }
    let desk = desk_with_a_test();
    desk.write("a.c", c("void *f(void *a) { puts(\"5\"); return a; }\nint main() { pthread_t t; return pthread_create(&t, 0, f, 0) || pthread_join(t, 0); }"));
    desk.run("check t a.c --memory-limit 1000G").exits(0);
    desk.write("a.rs", "fn main() { println!(\"5\") }");
    after(&desk, "ulimit -v 2900000", "check t a.rs").exits(0);
}

#[test]
fn odd_settings_stop_nothing() {
    let desk = desk_with_a_test();
    after(&desk, "export TMPDIR=", "check t add").exits(0);
    let no_threads = "export RUST_MIN_STACK=1000000000000000000";
    after(&desk, no_threads, "check t add subtract").exits(1).prints("1 AC, 1 WA");
    let alone = after(&desk, no_threads, "gen knights --seed 1").exits(0);
    assert_eq!(alone.stdout, desk.run("gen knights --seed 1").stdout);
}

#[test]
fn children_count_once_each_whether_or_not_they_are_waited_for() {
    if !has("gcc") {
        return;
    }
    let desk = desk_with_a_test();
    let children = "for (int i = 0; i < 200; i++) { if (!fork()) { while (clock() < 4000); _exit(0); } wait(0); } puts(\"5\");";
    for ignoring in [
        "signal(SIGCHLD, SIG_IGN)",
        "sigaction(SIGCHLD, &(struct sigaction) {.sa_flags = SA_NOCLDWAIT}, 0)",
    ] {
        desk.write("a.c", c(&format!("int main() {{ {ignoring}; {children} }}")));
        desk.run("check t a.c --time-limit 0.5").exits(1).prints("TLE");
    }
    desk.run("check t a.c --time-limit 10").exits(0);
    let sharers = "for (int i = 0; i < 160; i++) { if (!fork()) { usleep(i % 4 * 2000); _exit(0); } if (i % 4 == 3) while (wait(0) > 0); }";
    desk.write("b.c", c(&format!("char a[50 << 20]; int main() {{ memset(a, '5', sizeof a); {sharers} putchar(*(volatile char *) a); }}")));
    desk.run("check t b.c --memory-limit 64M --time-limit 10").exits(0);
}

#[test]
fn go_is_told_the_memory_limit() {
    if !has("go") {
        return;
    }
    let desk = desk_with_a_test();
    let body = "for i := 0; i < 900; i++ { b := make([]byte, 1 << 20); for j := 0; j < len(b); j += 4096 { b[j] = 1 }; kept[i % 70] = b }";
    desk.write("a.go", format!("package main\nimport \"fmt\"\nvar kept [70][]byte\nfunc main() {{ {body}; fmt.Println(5) }}"));
    desk.run("check t a.go --memory-limit 128M --time-limit 10").exits(0);
}

#[test]
fn the_jvm_is_told_the_limits_however_it_is_started() {
    if !has("javac") {
        return;
    }
    let desk = desk_with_a_test();
    let class =
        |name, rest| format!("class {name} {{ public static void main(String[] a) {{ {rest} }}");
    desk.write("w/Deep.java", class("Deep", "System.out.println(f(500000)); } static int f(int n) { return n == 0 ? 5 : f(n - 1); }"));
    assert!(Command::new("javac").arg(desk.path("w/Deep.java")).status().unwrap().success());
    desk.script("w/run", "java -cp \"$(dirname \"$0\")\" Deep");
    desk.run("check t w --time-limit 10 -- java -cp w Deep").exits(0);
    desk.run("check t --time-limit 10 -- java -XX:+UseG1GC -cp w Deep").exits(0);
    desk.write(
        "Big.java",
        class("Big", "new Thread(() -> System.out.println(new int[1 << 28].length)).start(); }"),
    );
    desk.run("check t Big.java --time-limit 10").exits(1).prints("MLE");
}
