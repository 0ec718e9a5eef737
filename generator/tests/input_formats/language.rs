//! What a format means, and what is said of one that is wrong.

use scramble_generator::input_format::{InputFormat, Plan, SHAPES, Shape};
use scramble_generator::random::Random;

use crate::format;

fn generated(text: &str, size: u64, shape: Option<Shape>) -> String {
    String::from_utf8(format(text).generate(Plan::full(1, size, shape)).unwrap().text).unwrap()
}

#[test]
fn an_illegal_input_is_told_its_line_column_name_and_bound() {
    let array = "n: 1..2e5; a[n]: 0..1e9";
    for (text, input, said) in [
        (
            array,
            "2\n5 1000000001\n",
            "line 2, column 3: a[2] = 1000000001 is above 1000000000, in `a[n]: 0..1e9`",
        ),
        (array, "0\n\n", "line 1, column 1: n = 0 is below 1"),
        (array, "2\n5\n", "line 2, column 2: expected a space and a[2], not the end of the line"),
        (array, "1\n5 6\n", "line 2, column 2: expected the end of the line, not more: `6`"),
        (array, "1\r\n5\r\n", "CR; lines end in LF"),
        (array, "\u{feff}1\n5\n", "byte order mark"),
        (array, "1\n5", "expected a newline"),
        (array, "1\n5\n\n", "line 3, column 1: expected the end of the input, not an empty line"),
        (array, "1\n+5\n", "is no whole number"),
        (array, "1\n007\n", "leading zero"),
        (array, "1\n-0\n", "zero with a minus"),
        (array, "1\n18446744073709551617\n", "is above"),
        ("x: real 0..1 digits 2", "0.125\n", "too many decimals"),
        ("s[3]: \"a-c-\"", "a-d\n", "column 3: s[3] = `d` is none of the characters"),
        ("s[3]: \"a-c\"", "ab\n", "s has 2 characters, not 3"),
        ("s[2..3]: line \"a \"", "a a a\n", "the length of s = 5 is above 3"),
        ("a[3]: 1..9 distinct", "4 5 4\n", "column 5: a[3] = 4 is there twice"),
        ("tree 3", "1 2\n2 1\n", "line 2, column 1: the edge 2 1 closes a cycle"),
        ("graph 4 3 connected", "1 2\n2 1\n3 4\n", "no path joins 1 and 3"),
        ("graph 1e9 2 directed acyclic", "7 9\n9 7\n", "directed cycle"),
        (
            "a b: 1..9\nwhere a < b",
            "5 5\n",
            "`where a < b` (line 2 of the format) does not hold for a = 5, b = 5",
        ),
        ("sum x <= 3; repeat 2 { x: 1..9 }", "2\n2\n", "it comes to 4"),
        ("n: 0..9; where 6 / n > 0", "0\n", "divides by zero"),
        ("repeat 0..2 { \"x\" } until eof", "x\nx\nx\n", "the number of rounds = 3 is above 2"),
        ("n: 1..1e18; repeat n { x: 1..9 }", "1000000000000000000\n1\n", "line 3"),
    ] {
        let error = format(text).validate(input.as_bytes()).expect_err(input).to_string();
        assert!(error.contains(said), "{error}");
    }
}

#[test]
fn expressions_mean_what_the_manual_says() {
    for test in [
        "-7 / 2 == -4 and -7 % 2 == 1",
        "-2^2 == -4 and 2^3^2 == 512 and 2*10^5 == 2e5 and 2.5e4 == 25_000",
        "1e38 > 1e38 - 1 and not 1 > 2",
        "min(3, n, 9) == 3 and max(n, 2) == 4 and abs(1 - n) == 3",
        "1 <= n <= 4 and (n == 9 or a[9 - n - 3] == 7)",
        "n == 4 or a[99] == 1",
        "len(s) == 2 and s[2] == \"b\" and s == \"ab\" and s < \"b\" and op != \"L\"",
        "x * 2 == 1 and x < n and x > 0.499",
        "a >= 6",
    ] {
        let text = "n: 1..9, a[2]: 1..9, s[1..5]: \"a-z\", op: \"L\" | \"R\", x: real 0..1 digits 1; where ";
        let input = b"4 6 7 ab R 0.5\n";
        assert_eq!(format(&format!("{text}{test}")).validate(input), Ok(()), "{test}");
        assert!(format(&format!("{text}not ({test})")).validate(input).is_err(), "{test}");
    }
}

#[test]
fn a_mistake_gets_its_place_and_a_remedy() {
    let (brackets, blocks) = (format!("n: 1..{}1", "(".repeat(5000)), "repeat 1 { ".repeat(5000));
    for (text, said) in [
        ("n: 1..5\nc: \"a-z\"", "line 2, column 4: a word needs its length: `c[1]`"),
        ("n: 1..5\n  a[m]: 1..3", "\n      a[m]: 1..3\n        ^"),
        ("1 <= n <= 5", "write the name first"),
        ("h, w: 1..5", "no comma"),
        ("n: 1..5 m: 1..5", "expected `,`"),
        ("n: 5..1", "empty"),
        ("n: 1…5", "write `..`"),
        ("n: 1..2n", "`2*n`"),
        ("n: 0.5..2", "`real"),
        ("n: int", "write a range"),
        ("n: 1..5; repet n { x: 1..2 }", "; did you mean `repeat`?"),
        ("repeat 1..5 { x: 1..2 }", "`until eof`"),
        ("repeat 2 { x: 1..2 }; y: 1..x", "a block that has ended"),
        ("n: 2..9; tree n; where u != vv", "`vv`"),
        ("n: 1..5; n: 1..5", "read twice"),
        ("a[2][2]: 1..5", "row by row"),
        ("either { 1 } or { 1, x: 1..2 }", "told apart"),
        ("x: 1..5; distinct x", "within one"),
        ("s[2]: \"ab\"; count \"c\" in s == 1", "not among the values"),
        ("n: 1..5; subtask a 5 { m < 3 }", "`m` is not known"),
        ("n: 1..1e39", "1.7e38"),
        ("# nothing", "a line of the input"),
        (&brackets, "nested at most"),
        (&blocks, "nested at most"),
    ] {
        let error = InputFormat::parse(text.as_bytes()).expect_err(text).to_string();
        assert!(error.contains(said), "{error}");
    }
}

#[test]
fn a_format_that_nothing_satisfies_names_its_line() {
    for text in [
        "n: 1..5\nwhere n > 7",
        "n: 1..1e18\nwhere n*n == 2",
        "n: 5..9\na[n]: 1..3 distinct",
        "n: 2..9\ngraph n 99 simple",
        "n: 1e8..1e9\na[n]: 1..5",
        "n: 1..1e5; a[n]: 2..9\nsum a == 1",
        "repeat 5 { x: 1..2\ndistinct x }",
        "n: 2..2e5; a[n]: 1..1e9\nwhere a[i] < a[i % n + 1] for i in 1..n",
    ] {
        let error =
            format(text).generate(Plan::full(1, u64::MAX, None)).expect_err(text).to_string();
        assert!(error.starts_with("line 2"), "{error}");
    }
}

#[test]
fn sizes_are_capped_as_far_as_the_bounds_allow_and_sums_are_spent() {
    let first_line = |text, size| generated(text, size, None).lines().next().unwrap().to_owned();
    assert_eq!(first_line("n: 3..1000, m: n-1..5000; graph n m simple", 1), "3 2");
    assert_eq!(first_line("n: 3..1000, m: n-1..5000; graph n m simple", u64::MAX), "1000 5000");
    assert_eq!(first_line("n: 1..50, m: 0..5000; graph n m simple", u64::MAX), "50 1225");
    assert_eq!(first_line("k: 0..20; a[2^k]: 0..1", 100), "6");
    let cases = "t: 1..100; repeat t { n: 1..1000; a[n]: 1..1 }; sum n <= 1000";
    for (shape, count) in [(Shape::OneCase, "1"), (Shape::ManyCases, "100")] {
        let input = generated(cases, u64::MAX, Some(shape));
        assert_eq!(input.lines().next(), Some(count));
        assert_eq!(
            input.lines().skip(1).step_by(2).map(|n| n.parse::<u32>().unwrap()).sum::<u32>(),
            1000
        );
    }
}

#[test]
fn shapes_are_what_their_names_say() {
    assert!(SHAPES.iter().enumerate().all(|(place, shape)| shape.0 as usize == place));
    let word = |shape| generated("s[13]: \"a-z\"", 13, Some(shape));
    assert_eq!(word(Shape::Fibonacci), "abaababaabaab\n");
    assert_eq!(word(Shape::ThueMorse), "abbabaabbaaba\n");
    assert_eq!(word(Shape::Abacaba), "abacabadabaca\n");
    assert_eq!(generated("tree 4", 4, Some(Shape::Path)), "1 2\n2 3\n3 4\n");
    assert_eq!(generated("p[4]: permutation", 4, Some(Shape::Reversed)), "4 3 2 1\n");
    assert_eq!(
        generated("a[3]: -5..1e18", 3, Some(Shape::Max)),
        "1000000000000000000 ".repeat(3).trim_end().to_owned() + "\n"
    );
    let star = generated("tree 9", 9, Some(Shape::Star));
    assert!((1..=9).any(|centre| star.matches(&centre.to_string()).count() == 8), "{star}");
    let mut brackets = generated("s[200]: \"()\"", 200, Some(Shape::Brackets));
    while brackets.contains("()") {
        brackets = brackets.replace("()", "");
    }
    assert_eq!(brackets, "\n");
}

#[test]
fn a_subtask_holds_wherever_its_names_are_read() {
    let whole = format(
        "t: 1..9; repeat t { n: 1..99; a[n]: 1..1e9; tree n, w: 1..9 }\nsubtask small-1 30 { n <= 5; a <= 3\n w == 1; sum n <= 7 }",
    );
    assert_eq!(whole.subtasks(), [("small-1".to_owned(), 30)]);
    let small = whole.within("small-1").unwrap();
    assert_eq!(
        String::from_utf8(small.generate(Plan::full(1, u64::MAX, Some(Shape::Max))).unwrap().text)
            .unwrap()
            .matches("3 3 3 3")
            .count(),
        1
    );
    for input in ["1\n2\n1 4\n1 2 1\n", "1\n2\n1 1\n1 2 2\n"] {
        assert!(
            whole.validate(input.as_bytes()).is_ok() && small.validate(input.as_bytes()).is_err()
        );
    }
}

#[test]
fn a_length_counts_wherever_its_word_is_read() {
    let branches = "n: 1..3; repeat 2 { either { 1, s[1..3]: \"a\" } or { 2, s[n]: \"a\" } or { 3, s[3]: \"a\" } }";
    let total = format(&format!("{branches}; sum len(s) <= 4"));
    let small =
        format(&format!("{branches}; subtask small 5 {{ len(s) <= 2 }}")).within("small").unwrap();
    for format in [total, small] {
        assert_eq!(format.validate(b"2\n1 aa\n2 aa\n"), Ok(()));
        for input in ["3\n1 aa\n2 aaa\n", "1\n1 aa\n3 aaa\n"] {
            assert!(format.validate(input.as_bytes()).is_err(), "{input}");
        }
        for seed in 0..20 {
            assert_eq!(
                format.validate(&format.generate(Plan::small(seed, 3)).unwrap().text),
                Ok(())
            );
        }
    }
}

#[test]
fn a_damaged_format_is_refused_or_makes_legal_inputs() {
    let text = b"t: 1..9; repeat t { n: 2..30, m: n-1..40; a[n]: -5..n^2 sorted; graph n m connected, w: real 0..1 digits 1; where u != v\neither { 1, s[1..n]: \"a-c\" } or { 2, p[i in 2..n]: 1..i-1 } }; sum n <= 50";
    let (mut random, mut usable) = (Random::new(3), 0);
    for seed in 0..1500 {
        let mut text = text.to_vec();
        let (place, other) = (random.index(text.len()), *random.pick(b"0129nmta-+*^ ;,"));
        if random.one_in(2) {
            text[place] = other
        } else {
            text.insert(place, other)
        }
        let Ok(format) = InputFormat::parse(&text) else { continue };
        if let Ok(made) = format.generate(Plan::small(seed, 5)) {
            assert_eq!(format.validate(&made.text), Ok(()), "{}", text.escape_ascii());
            usable += 1;
        }
    }
    assert!(usable > 50, "{usable}");
}
