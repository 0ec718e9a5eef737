//! Blocks are 16 bytes long here, so short texts cross many edges.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::problem::parse_tolerance;
use crate::report::Side;

fn kattis(flags: &str) -> Comparison {
    Comparison::of_kattis_flags(&flags.split_whitespace().collect::<Vec<_>>()).unwrap()
}

fn by(layout: Layout) -> Comparison {
    Comparison { layout, ..Comparison::default() }
}

fn judge(comparison: Comparison, answer: impl AsRef<[u8]>, output: impl AsRef<[u8]>) -> Judgement {
    let (answer, output) = (Input::Bytes(answer.as_ref()), Input::Bytes(output.as_ref()));
    comparison.judge(answer, output).unwrap()
}

/// The message, the rows with their marks in brackets, and the remarks.
fn story(judgement: &Judgement) -> Vec<String> {
    let detail = judgement.detail.as_deref().unwrap();
    let rows = detail.diff.as_ref().unwrap().rows.iter().map(|row| {
        let sign = match row.side {
            Side::Both => ' ',
            Side::Expected => '-',
            Side::Got => '+',
        };
        let parts = row.parts.iter().map(|part| match part.differs {
            true => format!("[{}]", part.text),
            false => part.text.clone(),
        });
        format!("{sign}{} {}", row.line, parts.collect::<String>())
    });
    let message = std::iter::once(judgement.message.clone());
    message.chain(rows).chain(detail.remarks.clone()).collect()
}

#[test]
fn kattis_flags_decide_as_the_default_validator_does() {
    let cases = [
        ("", "Yes 1\n", " yes\r\n\x0b1", true),
        ("", "", " \n", true),
        ("", "é", "É", false),
        ("", "1", "\u{feff}1", false),
        ("", "1", "1.0", false),
        ("", "ab", "ab\0junk", true),
        ("case_sensitive", "Yes", "yes", false),
        ("space_change_sensitive", "a b\n", "A B\n", true),
        ("space_change_sensitive", "a\n", "a", false),
        ("float_tolerance 0", "1", "+1.0e0", true),
        ("float_tolerance -1", "1", "1.0", false),
        ("float_tolerance 1e-6", "1000000000", "1000000001", true),
        ("float_absolute_tolerance 1e-6", "1000000000", "1000000001", false),
        ("float_relative_tolerance 0.5", "0", "1e-9", false),
        ("float_relative_tolerance 0.5", "2", "1", true),
        ("float_relative_tolerance 0.5", "1", "2", false),
        ("float_tolerance 1e300", "1", "nan", false),
        ("float_tolerance 1e300", "1e300", "1e999", false),
        ("float_tolerance 1", "inf", "INF", true),
        ("float_tolerance 1", "inf", "infinity", false),
        ("float_tolerance 0", "16 1 0 -0.75", "0x10 1e 1e-999 -0x1.8p-1", true),
        ("float_tolerance 9 float_tolerance 0", "1", "2", false),
    ];
    for (flags, answer, output, is_right) in cases {
        let judgement = judge(kattis(flags), answer, output);
        assert_eq!(judgement.is_accepted(), is_right, "{flags}: {answer:?} {output:?}");
    }
}

#[test]
fn the_habits_of_c_are_only_for_packages() {
    let comparison = Comparison { absolute_tolerance: Some(0.5), ..Comparison::default() };
    for output in ["0x1", "1e", "1\0", "nan", "inf"] {
        assert!(!judge(comparison, "1", output).is_accepted(), "{output:?}");
    }
}

#[test]
fn bad_flags_are_named() {
    let error = |flags: &[&str]| Comparison::of_kattis_flags(flags).unwrap_err();
    assert!(error(&["case_insensitive"]).starts_with("`case_insensitive` is no flag"));
    assert!(error(&["float_tolerance"]).ends_with("not by nothing"));
    assert!(error(&["float_tolerance", "nan"]).ends_with("not by `nan`"));
    assert!(parse_tolerance("-1").is_err());
    assert_eq!(
        kattis("float_tolerance 0.000001").to_string(),
        "tokens, ignoring case, within 1e-6 absolute or relative"
    );
}

#[test]
fn missing_and_extra_lines_are_shown_as_such() {
    assert_eq!(
        story(&judge(by(Layout::Tokens), "1\n2 2\n3\n4\n", "1\n3\n4\n")),
        [
            "line 2: expected `2`, got `3`",
            " 1 1",
            "-2 [2 2]",
            " 2 3",
            " 3 4",
            "2 tokens are missing there; the rest is right."
        ]
    );
    assert_eq!(
        story(&judge(by(Layout::Lines), "1\n2\n", "debug\n1\n2\n\n")),
        [
            "line 1: expected `1`, got `debug`",
            "+1 [debug]",
            " 2 1",
            " 3 2",
            "1 line is extra there; the rest is right."
        ]
    );
    assert_eq!(
        story(&judge(by(Layout::Tokens), "7\n", "")),
        ["line 1: expected `7`, but the output is empty", "-1 [7]", "1 token is missing."]
    );
}

#[test]
fn a_token_missing_at_the_end_of_a_line_is_shown_on_that_line() {
    let story = story(&judge(by(Layout::Tokens), "1 2 3\n4 5\n", "1 2\n4 5\n"));
    assert_eq!(story[1..4], ["-1 1 2 [3]", "+1 1 2", " 2 4 5"]);
}

#[test]
fn what_the_comparison_allows_is_not_marked() {
    let (answer, output) = ("1.0 ok\n2.0 3.0\n4.0\n", "1.001 OK\n2.001  3.5\n4.001\n");
    assert_eq!(
        story(&judge(kattis("float_absolute_tolerance 0.01"), answer, output)),
        [
            "line 2, token 2: expected `3.0`, got `3.5`",
            " 1 1.001 OK",
            "-2 2.0 [3.0]",
            "+2 2.001  [3.5]",
            " 3 4.001",
            "It is off by 5.00e-1; the tolerance is 1e-2 absolute.",
            "1 of 5 tokens differs."
        ]
    );
}

#[test]
fn whitespace_and_invisible_bytes_are_spelled_out() {
    let rows = |layout, answer, output| story(&judge(by(layout), answer, output))[..3].to_vec();
    assert_eq!(
        rows(Layout::Exact, "a\n", "a \n"),
        ["line 1: expected a line break, got 1 space", "-1 a", "+1 a[·]"]
    );
    assert_eq!(rows(Layout::Exact, "a\n", "a\r\n")[2], "+1 a[<CR>]");
    assert_eq!(rows(Layout::Exact, "a\n", "a")[1], "-1 a[<LF>]");
    assert_eq!(rows(Layout::Tokens, "a\n", "a\0\x1b\n")[2], "+1 [a<NUL><ESC>]");
}

#[test]
fn a_long_line_is_cut_around_the_difference() {
    for length in [100, 10_000] {
        let with = |middle| format!("{0}{middle}{0}\n", "é".repeat(length));
        let story = story(&judge(by(Layout::Tokens), with('a'), with('b')));
        let byte = crate::wording::grouped(2 * length as u64 + 1);
        assert!(
            story[0].starts_with(&format!("line 1, byte {byte}: expected `…ééééaé")),
            "{story:?}"
        );
        assert!(story[2].starts_with("+1 …éé") && story[2].contains("é[b"), "{story:?}");
        assert!(story[2].len() < 120 && !story[2].contains("<0x"), "{story:?}");
    }
}

#[test]
fn texts_laid_out_differently_show_just_the_two_tokens() {
    let story = story(&judge(by(Layout::Tokens), "1 2 3 4\n", "1\n2\n9\n4\n"));
    assert_eq!(story[1..], ["-1 1 2 [3] 4", "+3 [9]", "1 of 4 tokens differs."]);
}

/// The twin: each unit as a list of its pieces, with everything held in memory.
fn naive_units(text: &str, layout: Layout) -> Vec<Vec<String>> {
    let words = |text: &str| text.split_whitespace().map(str::to_owned).collect::<Vec<_>>();
    let runs = |line: &str| {
        let runs = line
            .as_bytes()
            .chunk_by(|left, right| (*left <= b' ' && *left > 0) == (*right <= b' ' && *right > 0));
        runs.map(|run| String::from_utf8_lossy(run).into_owned()).collect()
    };
    match layout {
        Layout::Tokens => words(text).into_iter().map(|word| vec![word]).collect(),
        Layout::Lines => text.trim_end().lines().map(words).collect(),
        Layout::NonEmptyLines => text.lines().map(words).filter(|line| !line.is_empty()).collect(),
        Layout::TrimmedLines => text.trim_end().lines().map(str::trim_end).map(runs).collect(),
        Layout::Exact => text.split_inclusive('\n').map(runs).collect(),
    }
}

fn naive_match(comparison: &Comparison, expected: &str, got: &str) -> bool {
    let read = |token: &str| {
        let token = if comparison.like_kattis { token.split('\0').next().unwrap() } else { token };
        if comparison.case_sensitive { token.to_owned() } else { token.to_ascii_lowercase() }
    };
    let (expected, got) = (read(expected), read(got));
    let number = |token: &str| token.parse::<f64>().ok().filter(|number| number.is_finite());
    match (comparison.absolute_tolerance, number(&expected), number(&got)) {
        (Some(tolerance), Some(expected), Some(got)) => (expected - got).abs() <= tolerance,
        _ => expected == got,
    }
}

fn naive_count(comparison: &Comparison, answer: &str, output: &str) -> usize {
    let expected = naive_units(answer, comparison.layout);
    let got = naive_units(output, comparison.layout);
    let differs = |&index: &usize| {
        let [left, right] =
            [&expected, &got].map(|units| units.get(index).cloned().unwrap_or_default());
        let mut pairs = left.iter().zip(&right);
        left.len() != right.len()
            || pairs.any(|(left, right)| !naive_match(comparison, left, right))
    };
    (0..expected.len().max(got.len())).filter(differs).count()
}

fn any_comparison() -> impl Strategy<Value = Comparison> {
    let layouts = proptest::sample::select(
        &[
            Layout::Tokens,
            Layout::Lines,
            Layout::NonEmptyLines,
            Layout::TrimmedLines,
            Layout::Exact,
        ][..],
    );
    (layouts, any::<[bool; 3]>()).prop_map(
        |(layout, [case_sensitive, like_kattis, is_tolerant])| Comparison {
            layout,
            case_sensitive,
            like_kattis,
            absolute_tolerance: is_tolerant.then_some(0.5),
            relative_tolerance: None,
        },
    )
}

/// An answer, and an output in which a few fragments are changed.
fn any_texts() -> impl Strategy<Value = (String, String)> {
    let fragment = || {
        prop_oneof![
            8 => "|[ \n]|[ \n]|\r\n|\t| {20}",
            8 => "[aA1é\\x00]|1\\.[0-9] |nan ",
            1 => "[aA]{70}|(a ){150}|(a\n){70}",
        ]
    };
    let change = proptest::option::weighted(0.08, fragment());
    proptest::collection::vec((fragment(), change), 0..30).prop_map(|fragments| {
        let output =
            fragments.iter().map(|(own, change)| change.as_deref().unwrap_or(own)).collect();
        (fragments.iter().map(|(own, _)| own.as_str()).collect(), output)
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 4000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn verdict_and_count_agree_with_a_naive_twin(comparison in any_comparison(), (answer, output) in any_texts()) {
        let wrong = naive_count(&comparison, &answer, &output);
        let judgement = judge(comparison, &answer, &output);
        prop_assert_eq!(judgement.is_accepted(), wrong == 0);
        if wrong > 0 {
            let story = story(&judgement);
            let extent = story.last().unwrap();
            let is_counted = extent.starts_with(&format!("{wrong} of ")) || extent.contains(&format!("order, {wrong} differ"));
            prop_assert!(is_counted || !extent.contains("differ"), "{wrong}: {story:?}");
            prop_assert!(story.iter().any(|row| row.starts_with(['-', '+'])), "{story:?}");
            prop_assert!(story.iter().all(|row| !row.contains("<0x")), "{story:?}");
        }
    }
}

#[test]
fn files_are_judged_as_their_bytes_are() {
    let folder = tempfile::tempdir().unwrap();
    let lines = |factor: usize| {
        (0..900).map(|n| format!("{}\n", n * factor.pow(n as u32 / 800))).collect::<String>()
    };
    let paths = [1, 2].map(|factor| {
        let path = folder.path().join(factor.to_string());
        std::fs::write(&path, lines(factor)).unwrap();
        path
    });
    let of_files = Comparison::default().judge(Input::File(&paths[0]), Input::File(&paths[1]));
    let told = story(&of_files.unwrap());
    assert_eq!(told, story(&judge(Comparison::default(), lines(1), lines(2))));
    assert_eq!(told[0], "line 801: expected `800`, got `1600`");
    assert_eq!(told.last().unwrap(), "100 of 900 tokens differ.");
}
