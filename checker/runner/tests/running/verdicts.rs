//! Each way of failing gets its own verdict, and nothing else gets one.

use std::time::Duration;

use scramble_runner::ByteSize;
use scramble_runner::Verdict::*;
use scramble_runner::{Ending, Input};

use crate::require;
use crate::support::{Bench, assert_has, fixture, repeats};

#[test]
fn spinning_is_stopped_and_only_a_near_miss_is_narrow() {
    require!("gcc");
    let mut bench = Bench::new().limited(200, 64);
    let spin = bench.build(&fixture("verdicts/spin.c"));
    let within = bench.expect(Accepted, &spin, &["100"]);
    assert!(within.cpu >= Duration::from_millis(100) && within.wall >= within.cpu / 2);
    assert!(bench.expect(TimeLimitExceeded, &spin, &["205"]).narrowly_failed_on_time());
    let endless = bench.expect(TimeLimitExceeded, &spin, &["30000"]);
    assert_eq!(endless.ending, Ending::CpuLimit);
    assert!(!endless.narrowly_failed_on_time());
}

#[test]
fn sleeping_is_stopped_by_the_wall_clock() {
    require!("gcc");
    let mut bench = Bench::new().limited(100, 64);
    let sleep = bench.build(&fixture("verdicts/sleep.c"));
    let run = bench.expect(TimeLimitExceeded, &sleep, &[]);
    assert_has(run.failure().unwrap().1, "idle: 0.0");
    assert!(run.wall >= bench.limits.wall() && !run.narrowly_failed_on_time());
}

#[test]
fn waiting_for_a_core_is_not_held_against_a_program() {
    require!("gcc");
    let mut bench = Bench::new().limited(500, 64);
    let starved = bench.build(&fixture("verdicts/starved.c"));
    let job = bench.job(&starved, &[]);
    for _ in 0..repeats() {
        let workers: Vec<_> = (0..8).map(|_| bench.runner.worker().unwrap()).collect();
        std::thread::scope(|scope| {
            for mut worker in workers {
                let job = &job;
                scope.spawn(move || {
                    let run = worker.run(job).unwrap();
                    assert!(run.wall > job.limits.wall());
                    assert_eq!(run.failure(), None);
                });
            }
        });
    }
}

#[test]
fn heap_static_data_and_stack_all_count_as_memory() {
    require!("gcc");
    for bench in Bench::each() {
        let mut bench = bench.limited(5000, 32);
        let heap = bench.build(&fixture("verdicts/heap.c"));
        bench.expect(Accepted, &heap, &["27"]);
        bench.expect(MemoryLimitExceeded, &heap, &["34"]);
        let stopped = bench.expect(MemoryLimitExceeded, &heap, &["2000"]);
        assert!(stopped.memory < ByteSize::from_mib(1000), "{}", stopped.memory);
        let table = bench.build(&fixture("verdicts/static.c"));
        bench.expect(MemoryLimitExceeded, &table, &[]);
        let recursion = bench.build(&fixture("verdicts/recursion.c"));
        bench.expect(Accepted, &recursion, &["26"]);
        bench.expect(MemoryLimitExceeded, &recursion, &["2000"]);
    }
}

#[test]
fn asking_for_more_than_the_machine_has_is_not_a_crash() {
    require!("gcc", "g++");
    let mut bench = Bench::new().limited(5000, 32);
    for name in ["verdicts/vast_static.c", "verdicts/vast_new.cpp"] {
        let program = bench.build(&fixture(name));
        bench.expect(MemoryLimitExceeded, &program, &[]);
    }
}

#[test]
fn the_jvm_gets_the_limit_as_heap_and_as_stack() {
    require!("javac");
    let mut bench = Bench::new().limited(10_000, 64);
    let program = bench.build(&fixture("verdicts/Memory.java"));
    for fitting in [["array", "60"], ["garbage", "300"], ["stack", "300000"]] {
        bench.expect(Accepted, &program, &fitting);
    }
    for too_much in [["array", "100"], ["blocks", "500"], ["stack", "2000000000"]] {
        bench.expect(MemoryLimitExceeded, &program, &too_much);
    }
}

#[test]
fn node_gets_the_limit_as_heap_and_as_stack() {
    require!("node");
    let mut bench = Bench::new().limited(10_000, 64);
    let program = bench.build(&fixture("verdicts/memory.js"));
    bench.expect(Accepted, &program, &["heap", "40"]);
    bench.expect(Accepted, &program, &["stack", "300000"]);
    bench.expect(MemoryLimitExceeded, &program, &["heap", "500"]);
    bench.expect(MemoryLimitExceeded, &program, &["stack", "2000000000"]);
}

#[test]
fn peak_memory_is_neither_the_harness_nor_the_previous_run() {
    require!("gcc");
    let ballast = vec![1u8; 64 << 20];
    let mut bench = Bench::new();
    let heap = bench.build(&fixture("verdicts/heap.c"));
    let large = bench.run(&heap, &["50"]).memory.mib();
    assert!((50..56).contains(&large), "{large} MiB");
    let mut job = bench.job(&heap, &["0"]);
    // It never reads this, which must not hold up the harness either.
    job.stdin = Input::Bytes(&ballast);
    let small = bench.worker.run(&job).unwrap();
    assert!(small.failure().is_none() && small.memory.mib() <= 4, "{}", small.memory);
}

#[test]
fn a_small_program_passes_a_small_limit_however_long_the_helper_has_worked() {
    require!("gcc");
    let mut bench = Bench::new().limited(5000, 3);
    let heap = bench.build(&fixture("verdicts/heap.c"));
    for test in 0..5000 {
        bench.runner.hide([bench.path(&format!("tests/{test}.ans"))]);
    }
    for _ in 0..120 {
        bench.expect(Accepted, &heap, &["0"]);
    }
}

#[test]
fn a_peak_is_the_programs_own_in_every_kind_of_sandbox() {
    require!("gcc");
    for bench in Bench::each() {
        let mut bench = bench.limited(5000, 32);
        let heap = bench.build(&fixture("verdicts/heap.c"));
        bench.expect(MemoryLimitExceeded, &heap, &["34"]);
        assert!((20..24).contains(&bench.run(&heap, &["20"]).memory.mib()));
        assert!(bench.run(&heap, &["0"]).memory.mib() < 3);
    }
}

#[test]
fn a_crash_is_named_and_keeps_its_last_words() {
    require!("gcc");
    for mut bench in Bench::each() {
        let crash = bench.build(&fixture("verdicts/crash.c"));
        for (manner, reason) in [
            ("assert", "killed by SIGABRT"),
            ("null", "killed by SIGSEGV (invalid memory access)"),
            ("exit", "exited with code 3"),
        ] {
            let run = bench.expect(RunTimeError, &crash, &[manner]);
            assert_has(run.failure().unwrap().1, reason);
            assert_has(run.stderr, "last words");
        }
        bench.expect(Accepted, &crash, &["lie"]);
    }
}

#[test]
fn output_is_cut_off_at_the_limit_and_standard_error_is_not_output() {
    require!("gcc");
    let mut bench = Bench::new().limited(5000, 64);
    let flood = bench.build(&fixture("verdicts/flood.c"));
    assert_eq!(bench.expect(Accepted, &flood, &["1", "1024"]).stdout.len(), 1 << 20);
    bench.expect(OutputLimitExceeded, &flood, &["1", "1025"]);
    bench.expect(OutputLimitExceeded, &flood, &["1", "1025", "stubborn"]);
    let endless = bench.expect(OutputLimitExceeded, &flood, &["1", "100000000", "stubborn"]);
    assert_eq!(endless.stdout.len(), 1 << 20);
    let noisy = bench.expect(Accepted, &flood, &["2", "50000"]);
    assert!(noisy.stderr.len() < 40_000 && noisy.stderr.ends_with("xthe end"));
}

#[test]
fn children_count_and_their_number_is_bounded() {
    require!("gcc");
    for bench in Bench::each() {
        let mut bench = bench.limited(250, 64);
        let children = bench.build(&fixture("verdicts/children.c"));
        bench.expect(TimeLimitExceeded, &children, &["spin", "3"]);
        bench.expect(TimeLimitExceeded, &children, &["unwaited", "20"]);
        bench.limits.time = Duration::from_secs(5);
        bench.expect(MemoryLimitExceeded, &children, &["fill", "3"]);
        bench.expect(Accepted, &children, &["share", "3"]);
        let crowd = bench.expect(RunTimeError, &children, &["sleep", "100"]);
        assert_eq!(crowd.ending, Ending::TooManyProcesses);
        let next = bench.expect(Accepted, &children, &["sleep", "0"]);
        assert!(next.cpu < Duration::from_millis(100) && next.memory.mib() < 10);
    }
}
