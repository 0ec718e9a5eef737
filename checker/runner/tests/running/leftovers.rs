//! No process and no scratch folder outlives a run or the harness.

use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use rustix::process::{Pid, Signal, kill_process_group};
use scramble_runner::Verdict::Accepted;
use scramble_runner::{HarnessError, Layer, interrupt};

use crate::require;
use crate::support::*;

/// How many processes have `word` in their command line.
fn processes_with(word: &str) -> usize {
    let folders = fs::read_dir("/proc").unwrap().flatten();
    let commands = folders.flat_map(|folder| fs::read(folder.path().join("cmdline")));
    commands.filter(|command| String::from_utf8_lossy(command).contains(word)).count()
}

#[track_caller]
fn wait_until(condition: impl Fn() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(20), "gave up waiting");
        thread::sleep(Duration::from_millis(5));
    }
}

#[test]
fn a_child_left_behind_neither_delays_the_verdict_nor_survives() {
    require!("gcc");
    for mut bench in Bench::each().into_iter().chain([Bench::uncontained()]) {
        let children = bench.build(&fixture("verdicts/children.c"));
        let marker = bench.path("marker");
        let run = bench.expect(Accepted, &children, &["leave", "2", text(&marker)]);
        assert_eq!(run.stdout, b"done\n");
        assert_eq!(processes_with(text(&marker)), 0);
    }
}

/// Plays a harness that is waiting for a program and its two children.
fn wait_for_sleepers(role: &str) {
    let (layers, marker) = role.split_once(' ').unwrap();
    interrupt::install();
    let mut bench = Bench::without(if layers == "all" { &[] } else { &[Layer::Namespaces] });
    let children = bench.build(&fixture("verdicts/children.c"));
    let job = bench.job(&children, &["sleep", "2", marker]);
    for _ in 0..2 {
        assert!(matches!(bench.worker.run(&job), Err(HarnessError::Interrupted)));
    }
    assert!(interrupt::requested());
}

/// Signals a harness's whole process group, as a terminal does, once its program is running.
fn signal_harness(layers: &str, folder: &Path, signal: Signal) -> Child {
    let mut command = own_process(&format!("{layers} {}/marker", folder.display()));
    let harness =
        command.env("TMPDIR", folder).stdout(Stdio::null()).process_group(0).spawn().unwrap();
    wait_until(|| processes_with(text(&folder.join("marker"))) == 3);
    kill_process_group(Pid::from_child(&harness), signal).unwrap();
    harness
}

#[test]
fn an_interrupt_leaves_no_process_and_no_folder() {
    require!("gcc");
    if let Some(role) = role() {
        return wait_for_sleepers(&role);
    }
    for _ in 0..repeats() {
        for (layers, signal) in
            [("all", Signal::INT), ("fewer", Signal::INT), ("all", Signal::TERM)]
        {
            let folder = tempfile::tempdir().unwrap();
            assert!(signal_harness(layers, folder.path(), signal).wait().unwrap().success());
            assert_eq!(processes_with(text(folder.path())), 0);
            assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
        }
    }
}

#[test]
fn killing_the_harness_leaves_no_process_and_no_scratch_folder() {
    require!("gcc");
    if let Some(role) = role() {
        return wait_for_sleepers(&role);
    }
    for layers in ["all", "fewer"].repeat(repeats()) {
        let folder = tempfile::tempdir().unwrap();
        signal_harness(layers, folder.path(), Signal::KILL).wait().unwrap();
        let is_scratch =
            |entry: fs::DirEntry| entry.file_name().to_string_lossy().starts_with("scramble-");
        wait_until(|| processes_with(text(folder.path())) == 0);
        wait_until(|| !fs::read_dir(folder.path()).unwrap().flatten().any(is_scratch));
    }
}

#[test]
fn a_worker_outlives_the_thread_that_made_it() {
    let mut bench = thread::spawn(Bench::new).join().unwrap();
    let echo = bench.command(&["echo", "3"]);
    bench.expect_sum(&echo);
}
