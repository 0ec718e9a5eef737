//! A format as a proptest strategy.

use proptest::test_runner::{Config, RngSeed, TestCaseError, TestError, TestRunner};
use scramble_generator::{Input, from_format};

fn failure(format: &str, fails: impl Fn(&Input) -> bool) -> TestError<Input> {
    let config =
        Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    TestRunner::new(config)
        .run(&from_format(format), |input| {
            if fails(&input) { Err(TestCaseError::fail("wrong")) } else { Ok(()) }
        })
        .unwrap_err()
}

fn least(format: &str, fails: impl Fn(&Input) -> bool) -> String {
    let TestError::Fail(_, input) = failure(format, fails) else { panic!("nothing failed") };
    format!("{input:?}")
}

#[test]
fn a_failure_shrinks_and_is_shown_by_name() {
    assert_eq!(
        least("n: 1..2e5; a[n]: -1e9..1e9", |input| input.list::<i64>("a").iter().sum::<i64>()
            > 1000),
        "n = 1, a = [1001]"
    );
    assert_eq!(
        least("s[1..1e5]: \"a-z\"", |input| input.get::<String>("s").contains("ba")),
        "s = \"ba\""
    );
    let has_a_fork = |input: &Input| {
        let ends: Vec<usize> = [input.list("u"), input.list("v")].concat();
        ends.iter().any(|vertex| ends.iter().filter(|&other| other == vertex).count() > 2)
    };
    assert!(least("n: 1..1e5; tree n", has_a_fork).starts_with("n = 4,"));
    let has_a_long_case =
        |input: &Input| input.rounds("n").iter().any(|case| case.get::<usize>("n") > 1);
    assert_eq!(
        least("t: 1..9; repeat t { n: 1..9; a[n]: 0..9 }", has_a_long_case),
        "t = 1\n  1: n = 2, a = [0, 0]"
    );
}

#[test]
fn a_mistake_in_the_format_fails_the_test() {
    assert!(failure("n: 9..1", |_| false).to_string().contains("this range is empty"));
}
