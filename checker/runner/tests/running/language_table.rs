//! A user's table extends and overrides the built-in one.

use std::path::Path;

use scramble_runner::{BuildFailure, Builder};

use crate::require;
use crate::support::*;

fn bench_with(table: &str) -> Bench {
    let mut bench = Bench::new();
    let builder = Builder::new(Some(&bench.write("languages.toml", table))).unwrap();
    bench.builder = builder.with_cache(bench.path("cache"));
    bench
}

#[test]
fn flags_can_be_replaced_and_a_standard_that_the_compiler_lacks_is_passed_over() {
    require!("gcc");
    let mut bench =
        bench_with("\u{feff}[c]\r\nflags = ['-DSUM=\"3\"']\r\nstandards = ['c1999', 'c99']");
    let program = bench.build(&bench.write("a.c", "#include <stdio.h>\nint main() { puts(SUM); }"));
    assert!(program.notes.is_empty(), "{:?}", program.notes);
    bench.expect_sum(&program);
    assert_has(bench.try_build(&bench.write("b.c", "oops")).unwrap_err(), "b.c:1");
}

#[test]
fn a_language_can_be_added() {
    let mut bench =
        bench_with("[awk]\nextensions = ['awk']\nrun = ['awk', '-f', '{folder}/{main}']");
    let program = bench.build(&bench.write("sum.awk", "{ print $1 + $2 }"));
    bench.expect_sum(&program);
}

#[test]
fn extensions_and_shebangs_choose_the_language() {
    let bench = Bench::new();
    let old = bench.write("old.py", "#!/usr/bin/env python2\n");
    assert_eq!(bench.builder.language_of(&old), Some("python2"));
    for (name, key) in
        [("a.c", "c"), ("a.C", "cpp"), ("A.CPP", "cpp"), ("a.py", "python3"), ("a.py2", "python2")]
    {
        assert_eq!(bench.builder.language_of(Path::new(name)), Some(key));
    }
    let changed = bench_with("[pypy3]\nautomatic = true");
    assert_eq!(changed.builder.language_of(Path::new("a.py")), Some("pypy3"));
}

#[test]
fn a_missing_compiler_is_no_compile_error_and_names_what_to_install() {
    let mut bench = bench_with("[cpp]\ncompile = ['no-such-compiler', '{sources}']");
    let failure = bench.try_build(&fixture("sources/sum.cpp")).unwrap_err();
    assert!(matches!(failure, BuildFailure::MissingToolchain { .. }));
    assert_has(&failure, "no-such-compiler");
    assert_has(&failure, "apt install g++");
}

#[test]
fn a_faulty_table_names_the_file_and_the_fault() {
    let bench = Bench::new();
    for (table, fault) in [
        ("[cpp]\nflgas = []", "[cpp]: unknown field `flgas`"),
        ("[cpp]\nflags = '-O2'", "flags"),
        ("flags = []", "under a language"),
        ("[new]\nextensions = ['new']", "[new]: `run` must"),
        ("[c]\nrun = ['{program}']", "unknown placeholder"),
        ("[c]\nrun = ['{flags}']", "unknown placeholder"),
        ("[c", "line 1"),
    ] {
        let error = Builder::new(Some(&bench.write("mine.toml", table))).unwrap_err();
        assert_has(&error, "mine.toml");
        assert_has(&error, fault);
    }
    assert_has(Builder::new(Some(&bench.path("absent.toml"))).unwrap_err(), "cannot be read");
}

#[test]
fn the_user_s_own_table_and_cache_are_found() {
    let mut bench = Bench::new();
    if role().is_some() {
        bench.builder = Builder::new(None).unwrap();
        let program = bench.build(&bench.write("a.txt", "3\n"));
        return bench.expect_sum(&program);
    }
    bench.write(
        "scramble/languages.toml",
        "[text]\nextensions = ['txt']\nrun = ['cat', '{folder}/{main}']",
    );
    let mut inner = own_process("inner");
    assert_passes(
        inner.env("XDG_CONFIG_HOME", bench.folder.path()).env("SCRAMBLE_CACHE", bench.path("kept")),
    );
    assert!(bench.path("kept/builds").is_dir());
}
