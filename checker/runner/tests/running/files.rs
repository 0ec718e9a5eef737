//! The working folder: what is put there, what is brought back, and that nothing stays.

use std::fs;
use std::path::Path;

use scramble_runner::Verdict::{Accepted, OutputLimitExceeded};
use scramble_runner::{Ending, Input};

use crate::require;
use crate::support::*;

#[test]
fn a_program_with_fixed_file_names_is_served() {
    require!("gcc");
    let mut bench = Bench::new();
    let program = bench.build(&fixture("sources/freopen.c"));
    assert_eq!(bench.expect(Accepted, &program, &[]).stdout, b"");

    let input = bench.write("1.in", "40 2");
    let mut job = bench.job(&program, &[]);
    job.files.push(("sum.in".into(), Input::File(&input)));
    job.collect.push("sum.out".into());
    assert_eq!(bench.worker.run(&job).unwrap().file("sum.out").unwrap(), b"42\n");

    for mut bench in Bench::each() {
        let mut job = bench.job(&program, &[]);
        job.serves_input = true;
        let run = bench.worker.run(&job).unwrap();
        assert!(run.opened_input);
        assert_eq!(run.files, [("sum.out".into(), b"3\n".to_vec())].into());
    }
}

#[test]
fn a_checker_gets_its_files_and_a_feedback_folder() {
    let mut bench = Bench::new();
    let checker = bench.shell(r#"cat "$0" - > "$1/message"; echo spoilt > "$0""#);
    let (answer, output) = (bench.write("1.ans", "yes "), bench.write("1.out", "no"));
    let mut job = bench.job(&checker, &["data/answer", "feedback/"]);
    job.stdin = Input::File(&output);
    job.files.push(("data/answer".into(), Input::File(&answer)));
    job.folders.push("feedback".into());
    job.collect = vec!["feedback/message".into(), "feedback/score".into()];
    let run = bench.worker.run(&job).unwrap();
    assert_eq!(run.file("feedback/message").unwrap(), b"yes no");
    assert_eq!(run.file("feedback/score"), None);
    assert_eq!(fs::read(answer).unwrap(), b"yes ");
}

#[test]
fn a_readable_file_may_be_replaced_between_runs() {
    Bench::each().into_iter().for_each(read_replaced_files);
}

fn read_replaced_files(mut bench: Bench) {
    let cat = bench.command(&["cat"]);
    for content in ["first", "second"].repeat(10) {
        let path = bench.path("answer");
        fs::rename(bench.write("draft", content), &path).unwrap();
        let mut job = bench.job(&cat, &[text(&path)]);
        job.readable.push(path.clone());
        assert_eq!(bench.worker.run(&job).unwrap().stdout, content.as_bytes());
    }
}

#[test]
fn traps_are_not_collected_and_nothing_is_left_for_the_next_run() {
    require!("gcc");
    for mut bench in Bench::each() {
        let answer = bench.write("tests/answer", "42");
        let litter = bench.build(&fixture("guards/litter.c"));
        let mut job = bench.job(&litter, &[text(answer.parent().unwrap())]);
        job.collect = ["link", "folder/answer", "fifo", "closed"].map(Into::into).to_vec();
        let run = bench.worker.run(&job).unwrap();
        assert_eq!(run.ending, Ending::Exited(0));
        assert_eq!(run.files, [("closed".into(), b"kept".to_vec())].into());
        assert!(answer.exists());

        let list = bench.shell("ls -A; pwd");
        let listing = String::from_utf8(bench.run(&list, &[]).stdout).unwrap();
        let scratch = Path::new(listing.trim_end());
        assert!(scratch.is_dir(), "{listing}");
        drop(bench);
        assert!(!scratch.exists());
    }
}

#[test]
fn files_count_as_output_singly_and_together() {
    let mut bench = Bench::new().limited(5000, 64);
    let writer = bench.shell(r#"for name in $1; do head -c $0 /dev/zero > $name; done; sleep $2"#);
    bench.expect(Accepted, &writer, &["1048576", "a", "0"]);
    bench.expect(OutputLimitExceeded, &writer, &["1000000", "a b c", "0"]);
    bench.expect(OutputLimitExceeded, &writer, &["1000000", "a b c", "30"]);
    let mut job = bench.job(&writer, &["2000000", "a", "0"]);
    job.collect.push("a".into());
    assert_eq!(bench.worker.run(&job).unwrap().ending, Ending::OutputLimit);
}

#[test]
fn the_harness_s_own_failures_are_errors_and_the_worker_recovers() {
    let mut bench = Bench::new();
    let echo = bench.command(&["echo", "3"]);
    let mut escaping = bench.job(&echo, &[]);
    escaping.files.push(("../outside".into(), Input::Bytes(b"")));
    assert_has(bench.worker.run(&escaping).unwrap_err(), "leads out of the working folder");
    let absent = bench.path("absent.in");
    let mut unfed = bench.job(&echo, &[]);
    unfed.stdin = Input::File(&absent);
    assert_has(bench.worker.run(&unfed).unwrap_err(), "absent.in");
    let path = bench.write_executable("vanishing", fs::read(on_path("true").unwrap()).unwrap());
    let vanishing = bench.build(&path);
    fs::remove_file(path).unwrap();
    assert_has(bench.worker.run(&bench.job(&vanishing, &[])).unwrap_err(), "could not start");
    bench.expect_sum(&echo);
}
