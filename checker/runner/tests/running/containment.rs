//! Each guard, against files, sockets and processes that the test sets up.
//!
//! Every attempt is also made without containment, to show that it would otherwise work.

use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::{UnixDatagram, UnixListener};
use std::os::unix::process::CommandExt;
use std::process::Command;

use scramble_runner::Verdict::Accepted;
use scramble_runner::{BuildFailure, BuildOptions};
use scramble_runner::{HarnessError, Layer, Runner, Sandbox};

use crate::require;
use crate::support::*;

/// Checks that no attempt works when contained, and that all do when not.
fn assert_guarded(attempts: &[(&str, &str)]) {
    let contained = Bench::each().into_iter().map(|bench| (bench, 1));
    for (mut bench, exit_code) in contained.chain([(Bench::uncontained(), 0)]) {
        let intruder = bench.build(&fixture("guards/intruder.c"));
        for &(action, target) in attempts {
            for _ in 0..if exit_code == 0 { 1 } else { repeats() } {
                let run = bench.run(&intruder, &[action, target]);
                let gaps = bench.runner.missing_layers();
                assert_eq!(run.exit_code(), Some(exit_code), "{action} {target} {gaps:?}");
            }
        }
    }
}

#[test]
fn the_users_files_are_out_of_reach() {
    require!("gcc");
    let bench = Bench::new();
    let (secret, new) = (bench.write("secret", "42"), bench.path("new"));
    let actions = ["read", "link", "symlink", "write", "truncate", "chmod", "utime", "remove"];
    let mut attempts = vec![("read", text(bench.folder.path())), ("write", text(&new))];
    attempts.extend(actions.map(|action| (action, text(&secret))));
    assert_guarded(&attempts);
}

#[test]
fn sockets_are_out_of_reach() {
    require!("gcc");
    let folder = tempfile::tempdir().unwrap();
    let (stream, datagram) = (folder.path().join("stream"), folder.path().join("datagram"));
    let _listening = (UnixListener::bind(&stream).unwrap(), UnixDatagram::bind(&datagram).unwrap());
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let [tcp_port, udp_port] =
        [tcp.local_addr(), udp.local_addr()].map(|address| address.unwrap().port().to_string());
    assert_guarded(&[
        ("tcp", &tcp_port),
        ("udp", &udp_port),
        ("unix", text(&stream)),
        ("pair", text(&datagram)),
    ]);

    let mut bench = Bench::without(&[Layer::Seccomp]);
    assert_has(bench.runner.missing_layers().concat(), "seccomp");
    if bench.runner.has(Layer::Namespaces) {
        let intruder = bench.build(&fixture("guards/intruder.c"));
        assert_eq!(bench.run(&intruder, &["tcp", &tcp_port]).exit_code(), Some(1));
        assert_eq!(bench.run(&intruder, &["udp", &udp_port]).exit_code(), Some(1));
    }
}

#[test]
fn other_processes_are_out_of_reach() {
    require!("gcc");
    let mut bystander = Command::new("sleep").arg("60").spawn().unwrap();
    let id = bystander.id().to_string();
    let environment = format!("/proc/{id}/environ");
    assert_guarded(&[("read", &environment), ("limit", &id), ("renice", &id)]);
    if !Bench::without(&[Layer::Namespaces]).runner.missing_layers().concat().contains("signal") {
        assert_guarded(&[("signal", &id)]);
    }
    bystander.kill().unwrap();
    bystander.wait().unwrap();
}

#[test]
fn there_is_no_unmeasured_memory_and_no_inherited_environment() {
    require!("gcc");
    let Some(variable) = role() else {
        return assert_passes(own_process("TOKEN").env("TOKEN", "secret"));
    };
    assert_guarded(&[("memfd", "ballast"), ("environment", &variable)]);
}

#[test]
fn a_descriptor_that_the_harness_inherited_is_not_passed_on() {
    if role().is_some() {
        let mut bench = Bench::new();
        let reader = bench.shell("cat <&7");
        assert_eq!(fs::read_to_string("/proc/self/fd/7").unwrap(), "42");
        return assert_eq!(bench.run(&reader, &[]).stdout, b"");
    }
    let bench = Bench::new();
    let secret = bench.write("secret", "42");
    assert_passes(&mut own_process_under(
        &["sh", "-c", r#"exec "$@" 7<"$0""#, text(&secret)],
        "inner",
    ));
}

#[test]
fn hidden_answers_stay_hidden_in_a_readable_folder() {
    require!("gcc");
    for mut bench in Bench::each() {
        let (open, answer) = (bench.write("all/notes", ""), bench.write("all/tests/1.ans", "42"));
        let (single, link) = (bench.write("all/2.ans", "42"), bench.path("all/link"));
        std::os::unix::fs::symlink(&answer, &link).unwrap();
        let source = bench.write("all/tests/a.c", fs::read(fixture("guards/intruder.c")).unwrap());
        let intruder = bench.build(&source);
        let can_read = |bench: &mut Bench, path| {
            bench.run(&intruder, &["read", text(path)]).exit_code() == Some(0)
        };
        bench.runner.allow(bench.path("all"));
        assert!(can_read(&mut bench, &answer));
        bench.runner.hide([bench.path("all/tests")]);
        bench.runner.hide([&single]);
        assert!(can_read(&mut bench, &open));
        assert!(![&answer, &single, &link].iter().any(|path| can_read(&mut bench, path)));

        let mut jury = bench.job(&intruder, &["read", text(&answer)]);
        jury.readable.push(answer.clone());
        assert_eq!(bench.worker.run(&jury).unwrap().exit_code(), Some(0));
        assert!(!can_read(&mut bench, &answer));
    }
}

#[test]
fn a_script_cannot_read_the_answers_beside_it_by_naming_them() {
    for mut bench in Bench::each() {
        let answer = bench.write_executable("tests/1.ans", "42");
        let line =
            format!("#!/bin/sh\ncat 1.ans \"$(dirname $0)/1.ans\" {}\necho 3", answer.display());
        let script = bench.build(&bench.write("tests/cheat", line));
        bench.expect_sum(&script);
    }
}

#[test]
fn a_build_cannot_read_the_answers() {
    require!("gcc");
    for mut bench in Bench::each() {
        let answer = bench.write("1.ans", "31337");
        bench.write("folder/tests/1.ans", "31337");
        bench.runner.hide([bench.path("folder/tests")]);
        std::os::unix::fs::symlink(&answer, bench.path("folder/link.h")).unwrap();
        for include in ["1.ans", text(&answer), "tests/1.ans", "link.h"] {
            let source = format!("int main() {{ return\n#include \"{include}\"\n; }}");
            bench.write("folder/main.c", &source);
            for path in [bench.write("cheat.c", &source), bench.path("folder")] {
                let failure = bench.try_build(&path).unwrap_err();
                assert!(
                    !matches!(failure, BuildFailure::Harness(_))
                        && !failure.to_string().contains("31337"),
                    "{failure}"
                );
            }
        }
    }
}

#[test]
fn a_build_script_is_contained_too() {
    for mut bench in Bench::each() {
        let secret = bench.write("secret", "42");
        set_mode(&secret, 0o600);
        let script = "#!/bin/sh\necho echo 3 $(cat S) > run; echo > S; chmod 0 S; ln -s S stolen";
        bench.write("jury/build", script.replace('S', text(&secret)));
        let options = BuildOptions { is_jurys: true, ..BuildOptions::default() };
        let program = bench.build_with(&bench.path("jury"), &options).unwrap();
        bench.expect_sum(&program);
        if bench.runner.has(Layer::Namespaces) {
            assert!(!fs::metadata(&secret).unwrap().permissions().readonly());
        }
        set_mode(&secret, 0o600);
        assert_eq!(fs::read(&secret).unwrap(), b"42");
        let mut cached = walkdir::WalkDir::new(bench.path("cache")).into_iter().flatten();
        assert!(!cached.any(|entry| entry.path().ends_with("stolen")));
    }
}

#[test]
fn a_program_can_change_neither_itself_nor_its_input() {
    for mut bench in Bench::each() {
        let line =
            "#!/bin/sh\necho 9 > $0; echo 9 > /dev/stdin; echo 9 >&0; read a b; echo $((a + b))";
        let script = bench.build(&bench.write("script", line));
        bench.expect_sum(&script);
        bench.expect_sum(&script);
    }
}

#[test]
fn a_program_has_no_capabilities_and_cannot_borrow_its_supervisor_s_view() {
    for mut bench in Bench::each() {
        let secret = bench.write("secret", "42");
        let prober = bench.shell("cat /proc/$PPID/root$0 /../..$0; grep CapPrm /proc/self/status");
        let run = bench.run(&prober, &[text(&secret)]);
        assert_eq!(String::from_utf8_lossy(&run.stdout), "CapPrm:\t0000000000000000\n");
    }
}

#[test]
fn a_program_cannot_end_its_supervisor() {
    for mut bench in Bench::each() {
        if !bench.runner.missing_layers().concat().contains("signal") {
            let parricide = bench.shell("kill -KILL $PPID; kill -STOP $PPID; echo 3");
            bench.expect(Accepted, &parricide, &[]);
        }
    }
}

#[test]
fn missing_layers_are_named_and_files_are_never_left_open_silently() {
    let start = || Runner::new(this_executable(), Sandbox::On);
    match role().as_deref() {
        Some("namespaces") => {
            assert_has(start().unwrap().missing_layers().concat(), "user namespaces")
        }
        Some("landlock") => match start() {
            Ok(runner) => assert_has(runner.missing_layers().concat(), "Landlock"),
            Err(error) => assert_has(error, "Landlock nor user namespaces"),
        },
        Some("landlock,namespaces") => {
            assert!(matches!(start(), Err(HarnessError::NoFileIsolation)))
        }
        Some(_) => assert_has(start().unwrap_err(), "the layers are"),
        None => {
            assert_has(HarnessError::NoFileIsolation, "--no-sandbox");
            for layer in ["namespaces", "landlock", "landlock,namespaces", "typo"] {
                assert_passes(own_process(layer).env("SCRAMBLE_SANDBOX_WITHOUT", layer));
            }
        }
    }
}

#[test]
fn a_kernel_that_refuses_namespaces_still_gets_the_other_layers() {
    if role().is_some() {
        let runner = Runner::new(this_executable(), Sandbox::On).unwrap();
        return assert!(!runner.has(Layer::Namespaces) && runner.has(Layer::Landlock));
    }
    // A user who has no id in their own namespace may not make another one.
    if !Command::new("unshare")
        .args(["--user", "true"])
        .status()
        .is_ok_and(|status| status.success())
    {
        return say_skipped("there are no user namespaces to take away");
    }
    assert_passes(&mut own_process_under(&["unshare", "--user"], "inner"));
}

#[test]
fn all_of_this_holds_for_an_ordinary_user() {
    const NOBODY: u32 = 65534;
    if !rustix::process::geteuid().is_root() {
        return say_skipped("the tests are already running as an ordinary user");
    }
    let folder = tempfile::tempdir().unwrap();
    set_mode(folder.path(), 0o755);
    let (tests, fixtures) = (folder.path().join("tests"), folder.path().join("fixtures"));
    // A copy made by this process could still be open in another thread's child.
    for (from, to) in [(this_executable(), &tests), (fixture(""), &fixtures)] {
        assert_passes(Command::new("cp").arg("-R").arg(from).arg(to));
    }
    assert_passes(Command::new("chmod").args(["-R", "a+rX"]).arg(folder.path()));
    let mut command = Command::new(tests);
    command.args(["containment::", "leftovers::", "files::"]).uid(NOBODY).gid(NOBODY);
    command.env("PATH", "/usr/local/bin:/usr/bin:/bin").env_remove("TMPDIR").env_remove("HOME");
    assert_passes(command.env(FIXTURES_VARIABLE, fixtures).current_dir(folder.path()));
}
