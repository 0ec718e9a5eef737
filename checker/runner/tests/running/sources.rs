//! Sources as people hand them in, built by the real toolchains.

use std::fs;
use std::time::Duration;

use scramble_runner::Verdict::RunTimeError;
use scramble_runner::{BuildFailure, BuildOptions};
use scramble_runner::{ByteSize, Limits};

use crate::require;
use crate::support::*;

fn adds_up(name: &str, language: &str) {
    let mut bench = Bench::new();
    let options = BuildOptions { language: Some(language.to_owned()), ..BuildOptions::default() };
    let program = bench.build_with(&fixture(name), &options).unwrap();
    assert_eq!((program.language.as_str(), program.notes.len()), (language, 0));
    for mut bench in Bench::each() {
        bench.expect_sum(&program);
    }
}

macro_rules! languages {
    ($($test:ident: $file:literal in $language:literal needs $tool:literal;)+) => {$(
        #[test]
        fn $test() {
            require!($tool);
            adds_up(concat!("sources/", $file), $language);
        }
    )+};
}

languages! {
    c: "sum.c" in "C" needs "gcc";
    cpp_with_threads: "sum.cpp" in "C++" needs "g++";
    rust: "sum.rs" in "Rust" needs "rustc";
    python: "sum.py" in "Python" needs "python3";
    javascript: "sum.js" in "JavaScript" needs "node";
    go: "sum.go" in "Go" needs "go";
    kotlin: "sum.kt" in "Kotlin" needs "kotlinc";
    pascal: "sum.pas" in "Pascal" needs "fpc";
    csharp: "sum.cs" in "C#" needs "mcs";
    pypy: "sum.py" in "PyPy" needs "pypy3";
}

#[test]
fn java_with_a_package_and_a_korean_class_in_either_encoding() {
    require!("javac");
    let mut bench = Bench::new();
    let source = fs::read_to_string(fixture("sources/homework.java")).unwrap();
    let with_mark = format!("\u{feff}{}", source.replace('\n', "\r\n"));
    let program = bench.build(&bench.write("week 3/숙제 1.JAVA", with_mark));
    bench.expect_sum(&program);
    let old = bench.write("old.java", encoding_rs::EUC_KR.encode(&source).0);
    let failure = bench.try_build(&old).unwrap_err();
    assert!(matches!(failure, BuildFailure::Unusable { .. }), "{failure}");
    assert_has(failure, "--encoding");
    bench.builder = bench.builder.with_encoding(Some(encoding_rs::EUC_KR));
    let program = bench.build(&old);
    bench.expect_sum(&program);
}

#[test]
fn comments_may_be_in_any_encoding() {
    require!("gcc", "python3");
    let mut bench = Bench::new();
    for (name, comment) in [("sum.c", "// "), ("sum.py", "# ")] {
        let source = fs::read_to_string(fixture("sources").join(name)).unwrap();
        let with = |words: &str| format!("{comment}{words}\n{source}").replace('\n', "\r\n");
        let utf16 =
            format!("\u{feff}{}", with("合")).encode_utf16().flat_map(u16::to_le_bytes).collect();
        let forms: [Vec<u8>; 5] = [
            format!("\u{feff}{}", with("합")).into(),
            format!("{}\u{1a}", with("sum")).into(),
            encoding_rs::GBK.encode(&with("两数之和")).0.into(),
            encoding_rs::EUC_KR.encode(&with("두 수의 합")).0.into(),
            utf16,
        ];
        for form in forms {
            let program = bench.build(&bench.write(&format!("my files/-a $b {name}"), form));
            bench.expect_sum(&program);
        }
    }
}

#[test]
fn old_cpp_is_built_under_an_older_standard() {
    require!("g++");
    let mut bench = Bench::new();
    for _cached in [false, true] {
        let program = bench.build(&fixture("sources/gets.cpp"));
        assert_has(program.notes.concat(), "built as gnu++11, because");
        assert_has(program.notes.concat(), "gets");
        bench.expect_sum(&program);
    }
}

#[test]
fn a_compile_error_is_the_compiler_s_message() {
    require!("gcc", "python3", "javac", "node");
    let mut bench = Bench::new();
    for (name, source, expected) in [
        ("a.c", "int main() {\n  return nothing;\n}", "a.c:2:10: error"),
        ("a.py", "print 1", "SyntaxError"),
        ("a.js", "let 1;", "SyntaxError"),
        ("a.java", "class A { Scanner in; }", "cannot find symbol"),
        ("b.java", "class B {}", "no class has a `main`"),
    ] {
        match bench.try_build(&bench.write(name, source)) {
            Err(BuildFailure::CompileError { message }) => assert_has(message, expected),
            other => panic!("{name}: {other:?}"),
        }
    }
}

#[test]
fn a_build_is_limited_in_time_and_memory() {
    require!("gcc");
    let mut bench = Bench::new();
    let doubling: String = (1..=26).map(|n| format!("#define M{n} M{0} M{0}\n", n - 1)).collect();
    let path = bench.write("bomb.c", format!("#define M0 1,\n{doubling}int a[] = {{M26}};"));
    let little_time = Limits { time: Duration::from_millis(100), ..bench.limits };
    let little_memory = Limits { memory: ByteSize::from_mib(48), ..bench.limits };
    for (limits, reason) in [(little_time, "limit of 0.1 s"), (little_memory, "limit of 48 MiB")] {
        let options = BuildOptions { limits: Some(limits), ..BuildOptions::default() };
        let failure = bench.build_with(&path, &options).unwrap_err();
        assert!(matches!(failure, BuildFailure::CompileError { .. }));
        assert_has(failure, reason);
    }
}

#[test]
fn sanitizers_name_the_line() {
    require!("gcc");
    let options = BuildOptions { sanitize: true, ..BuildOptions::default() };
    for mut bench in Bench::each() {
        let correct = bench.build_with(&fixture("sources/sum.c"), &options).unwrap();
        bench.expect_sum(&correct);
        let overflow = bench.build_with(&fixture("sources/overflow.c"), &options).unwrap();
        assert_has(bench.expect(RunTimeError, &overflow, &[]).stderr, "overflow.c:4");
    }
}

#[test]
fn a_folder_is_one_program() {
    require!("gcc", "python3");
    let mut bench = Bench::new();
    bench.write(
        "c/main.c",
        "#include <stdio.h>\n#include \"lib/add.h\"\nint main() { printf(\"%d\\n\", add(1, 2)); }",
    );
    bench.write("c/lib/add.h", "int add(int, int);");
    bench.write("c/lib/add.c", "int add(int a, int b) { return a + b; }");
    bench.write("c/__MACOSX/main.c", "not C");
    bench.write("c/._main.c", "not C");
    bench.write(".python/add.py", "three = 3");
    bench.write(".python/Main.py", "import add\nprint(add.three)");
    for (name, key) in [("c", "c"), (".python", "python3")] {
        assert_eq!(bench.builder.language_of(&bench.path(name)), Some(key));
        let program = bench.build(&bench.path(name));
        bench.expect_sum(&program);
    }
    bench.write(".python/other.py", "print(4)");
    let options =
        BuildOptions { entry_point: Some("other.py".to_owned()), ..BuildOptions::default() };
    let other = bench.build_with(&bench.path(".python"), &options).unwrap();
    assert_eq!(bench.run(&other, &[]).stdout, b"4\n");
    bench.write("c/stray.py", "");
    assert_has(bench.try_build(&bench.path("c")).unwrap_err(), "C and Python");
}

#[test]
fn headers_come_from_beside_the_source_and_included_files_win() {
    require!("gcc");
    let mut bench = Bench::new();
    let source = "#include \"near.h\"\n#include <given.h>\n#include \"fixed.h\"\nint sum() { return NEAR + GIVEN + FIXED; }";
    let path = bench.write("handins/a.c", source);
    bench.write("handins/near.h", "#define NEAR 1");
    bench.write("handins/fixed.h", "#define FIXED 100");
    bench.write("include/fixed.h", "#define FIXED 0");
    bench.write(
        "include/driver.c",
        "#include <stdio.h>\nint sum(); int main() { printf(\"%d\\n\", sum()); }",
    );
    let options = BuildOptions {
        include: vec![bench.path("include")],
        headers: vec![
            bench.write("far/given.h", "#define GIVEN 2"),
            bench.write("far/near.h", "#error"),
        ],
        ..BuildOptions::default()
    };
    let program = bench.build_with(&path, &options).unwrap();
    bench.expect_sum(&program);
}

#[test]
fn a_jury_program_may_build_itself() {
    require!("gcc");
    let mut bench = Bench::new();
    bench.write(
        "jury/build",
        "#!/bin/sh\r\ngcc -O2 -DONLINE_JUDGE -o tool sum.c && ./tool && ln -s tool run\r\n",
    );
    bench.write("jury/sum.c", fs::read(fixture("sources/sum.c")).unwrap());
    let options = BuildOptions { is_jurys: true, ..BuildOptions::default() };
    let program = bench.build_with(&bench.path("jury"), &options).unwrap();
    bench.expect_sum(&program);
    bench.write("jury/build", "#!/bin/sh\necho broken >&2; exit 1");
    assert_has(bench.build_with(&bench.path("jury"), &options).unwrap_err(), "broken");
    assert_eq!(bench.build(&bench.path("jury")).language, "C");
}
