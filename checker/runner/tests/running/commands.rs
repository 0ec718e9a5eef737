//! Binaries, wrapper scripts, commands, and runtimes that live under a home folder.

use std::{env, fs};

use scramble_runner::BuildFailure;
use scramble_runner::Verdict::Accepted;

use crate::require;
use crate::support::*;

fn real_binary() -> Vec<u8> {
    fs::read(on_path("sh").unwrap()).unwrap()
}

#[test]
fn a_binary_without_its_run_bit_is_run_as_a_copy() {
    let mut bench = Bench::new();
    let program = bench.build(&bench.write("a b", real_binary()));
    assert_has(program.notes.concat(), "no run bit");
    bench.expect(Accepted, &program, &["-c", "true"]);
}

#[test]
fn an_unusable_file_says_why() {
    let mut bench = Bench::new();
    let mut foreign = real_binary();
    foreign[18] = 40;
    let mut other_loader = real_binary();
    let loader = other_loader.windows(4).position(|part| part == b"/ld-").unwrap();
    other_loader[loader + 1] = b'X';
    rustix::fs::mkfifoat(rustix::fs::CWD, bench.path("pipe.c"), rustix::fs::Mode::RWXU).unwrap();
    fs::create_dir(bench.path("empty")).unwrap();
    for (path, reason) in [
        (bench.write("a.exe", b"MZ\x90\0"), "a Windows program"),
        (bench.write("a.out", b"\xcf\xfa\xed\xfe\x0c\0"), "a macOS program"),
        (bench.write("phone", foreign), "program for arm"),
        (bench.write("alpine", other_loader), "another Linux system"),
        (bench.write("cut", &real_binary()[..2000]), "incomplete"),
        (bench.write("essay.docx", "words"), "no known language"),
        (bench.path("absent.c"), "no such file"),
        (bench.path("pipe.c"), "not a regular file"),
        (bench.path("empty"), "no source file"),
    ] {
        let failure = bench.try_build(&path).unwrap_err();
        assert!(matches!(failure, BuildFailure::Unusable { .. }), "{failure}");
        assert_has(failure, reason);
    }
}

#[test]
fn a_damaged_header_is_refused_or_run_but_never_a_panic() {
    let mut bench = Bench::new();
    let mut refused = 0;
    for position in 4..180 {
        let mut binary = real_binary();
        binary[position..position + 8].fill(0xff);
        let built = bench.try_build(&bench.write_executable("damaged", binary));
        refused += usize::from(matches!(built, Err(BuildFailure::Unusable { .. })));
    }
    assert!(refused > 20, "{refused}");
}

#[test]
fn a_wrapper_may_start_the_programs_beside_it() {
    require!("python3");
    let mut bench = Bench::new();
    bench.write("my work/sum.py", fs::read(fixture("sources/sum.py")).unwrap());
    for wrapper in [
        "#!/bin/sh\nexec python3 \"$(dirname \"$0\")/sum.py\"",
        "#!/usr/bin/env bash\nHERE=$(dirname \"$0\")\npython3 \"$HERE/sum.py\" | cat",
        "#!/bin/sh\ncd \"$(dirname \"$0\")\" && python3 ./sum.py",
        "#!/bin/sh\r\npython3 sum.py\r\n",
        "#!/opt/elsewhere/bin/python3\nprint(3)",
    ] {
        let program = bench.build(&bench.write("my work/wrapper", wrapper));
        bench.expect_sum(&program);
    }
    bench.write("my work/run", "#!/bin/sh\nexec python3 \"$(dirname \"$0\")/sum.py\"");
    let folder = bench.build(&bench.path("my work"));
    bench.expect_sum(&folder);
    let failure = bench.try_build(&bench.write("odd", "#!/usr/bin/env no-such-tool")).unwrap_err();
    assert!(matches!(failure, BuildFailure::MissingToolchain { .. }), "{failure}");
}

#[test]
fn a_wrapper_may_start_a_binary_anywhere_but_in_a_hidden_folder() {
    for mut bench in Bench::each() {
        let binary = bench.write_executable("elsewhere/sh", real_binary());
        let wrapper = bench.write("work/wrapper.sh", format!("exec {} -c 'echo 3'", text(&binary)));
        let program = bench.build(&wrapper);
        bench.expect_sum(&program);
        bench.runner.hide([bench.path("elsewhere")]);
        let program = bench.build(&wrapper);
        assert_eq!(bench.run(&program, &[]).stdout, b"");
    }
}

#[test]
fn relative_paths_in_a_command_keep_working() {
    require!("python3");
    let mut bench = Bench::new();
    if role().is_none() {
        bench.write("work/sum.py", fs::read(fixture("sources/sum.py")).unwrap());
        bench.write("work/1.ans", "3");
        return assert_passes(own_process("inner").current_dir(bench.path("work")));
    }
    for words in
        [&["python3", "sum.py"][..], &["sh", "-c", "python3 sum.py"], &["./sum.py"], &["sum.py"]]
    {
        let program = bench.command(words);
        bench.expect_sum(&program);
    }
    let answer = env::current_dir().unwrap().join("1.ans");
    let cheat =
        bench.command(&["python3", "-c", &format!("print(open({answer:?}).read())"), "sum.py"]);
    assert_has(bench.run(&cheat, &[]).stderr, "PermissionError");
}

#[test]
fn a_command_whose_script_is_missing_is_not_a_crash() {
    let mut bench = Bench::new();
    for words in [&["sh", "typo.sh"][..], &["sh", "-e", "work/typo.py", "1"], &["sh", "typo.jar"]] {
        let failure = bench.try_command(words).unwrap_err();
        assert!(matches!(failure, BuildFailure::Unusable { .. }), "{failure}");
        assert_has(failure, "no such file");
    }
    let later_names = bench.command(&["sh", "-c", "echo 3 # no.py", "made-later.py"]);
    bench.expect_sum(&later_names);
}

/// A version manager in a closed home: a shim, the command that resolves it, and a runtime.
fn install_managed_runtime(bench: &Bench) {
    let version = bench.path("home/.mockenv/versions/1");
    bench.write_executable("home/.mockenv/shims/mock", "#!/bin/sh\necho the shim ran");
    let manager =
        format!("#!/bin/sh\necho >> {}/asked\necho {}/bin/$2", text(&version), text(&version));
    bench.write_executable("home/.mockenv/bin/mockenv", manager);
    bench.write_executable(
        "home/.mockenv/versions/1/bin/mock",
        "#!/bin/sh\ncat ${0%/*}/../lib/three \"$@\"",
    );
    bench.write("home/.mockenv/versions/1/lib/three", "3\n");
    bench.write("home/.mockenv/versions/1/credentials", "secret\n");
    set_mode(&bench.path("home"), 0o700);
}

#[test]
fn a_shim_is_resolved_once_and_opens_only_its_runtime() {
    let mut bench = Bench::new();
    let Some(credentials) = role() else {
        install_managed_runtime(&bench);
        let path =
            format!("{}:{}", text(&bench.path("home/.mockenv/shims")), env::var("PATH").unwrap());
        let version = bench.path("home/.mockenv/versions/1");
        assert_passes(own_process(text(&version.join("credentials"))).env("PATH", path));
        return assert_eq!(fs::read(version.join("asked")).unwrap(), b"\n");
    };
    let wrapper = bench.build(&bench.write("wrapper.sh", "mock"));
    bench.expect_sum(&wrapper);
    let command = bench.command(&["mock"]);
    bench.expect_sum(&command);
    assert_has(bench.run(&command, &[&credentials]).stderr, "Permission denied");
}

#[test]
fn a_virtual_environment_brings_its_packages() {
    require!("python3");
    let mut bench = Bench::new();
    let environment = bench.path("venv");
    assert_passes(
        std::process::Command::new("python3")
            .args(["-m", "venv", "--without-pip"])
            .arg(&environment),
    );
    let version = fs::read_dir(environment.join("lib")).unwrap().next().unwrap().unwrap();
    fs::write(version.path().join("site-packages/three.py"), "print(3)").unwrap();
    let program = bench.command(&[text(&environment.join("bin/python")), "-c", "import three"]);
    bench.expect_sum(&program);
}
