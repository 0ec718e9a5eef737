//! Reading a format off inputs.

use scramble_generator::input_format::{Bounds, Plan, Shape, infer, tidied};
use scramble_generator::random::Random;

use crate::format;

#[test]
fn the_structure_of_usual_formats_is_found_again() {
    for (text, parts) in [
        ("n: 1..200; a[n]: -1e9..1e9", &["n: 1..", "a[n]: -1e9..1e9"][..]),
        (
            "t: 1..5; repeat t { n: 1..30, k: 1..1e9; a[n]: 1..1e9 sorted }",
            &["repeat t {", "a[n]: 1..1e9 sorted"],
        ),
        (
            "n q: 9..90; a[n]: 0..1e9; repeat q { l: 1..n, r: l..n }",
            &["repeat m { l: 1..n, r: l..n }"],
        ),
        ("n: 5..90; tree n, w: 1..1e4", &["tree n, "]),
        ("n: 5..50, m: n..90; graph n m simple connected", &["graph n m simple connected"]),
        ("h w: 5..40; repeat h { row[w]: \".#\" }", &["repeat n { s[m]: \".#\" }"]),
        ("h w: 2..40; repeat h { row[w]: 0..1000 }", &["repeat n { a[m]: "]),
        ("n: 5..50; p[n]: permutation; s[n]: \"01\"", &["a[n]: permutation", "s[n]: \"01\""]),
        ("n: 5..50; p[i in 2..n]: 1..i-1", &["[i in 2..n]: 1..i-1"]),
        (
            "q: 9..50; repeat q { either { \"ADD\", x: 1..1e9 } or { \"POP\" } }",
            &["either { \"ADD\", x: 1..1e9 } or { \"POP\" }"],
        ),
        ("repeat 3..40 { a b: 1..1e6 } until \"0 0\"", &["until \"0 0\""]),
        ("n: 3..40; repeat n { x y: real -10..10 digits 3 }", &["real -10..10 digits 3"]),
    ] {
        let plan = |seed| Plan { is_full: false, ..Plan::full(seed, 1000, Some(Shape::Random)) };
        let plan = |seed| {
            if text.starts_with("t:") { Plan { cases: Some(5), ..plan(seed) } } else { plan(seed) }
        };
        let inputs: Vec<_> =
            (0..4).map(|seed| format(text).generate(plan(seed)).unwrap().text).collect();
        let found =
            infer(&inputs.iter().map(Vec::as_slice).collect::<Vec<_>>(), Bounds::Close).unwrap();
        assert!(parts.iter().all(|part| found.text().contains(part)), "{text}\n{}", found.text());
    }
}

#[test]
fn any_printable_inputs_get_a_format_that_they_satisfy() {
    let mut random = Random::new(1);
    for _ in 0..1500 {
        let mut input = || {
            let tokens = [
                "1",
                "2",
                "3",
                "0",
                "-1",
                "2.5",
                "007",
                "ab",
                "\"",
                "\\",
                "a-c",
                "#",
                "99999999999999999999999999999999999999999",
                "\n",
                "\n",
                "\n",
                "\n",
            ];
            tidied(
                (0..random.index(14))
                    .map(|_| *random.pick(&tokens))
                    .collect::<Vec<_>>()
                    .join(" ")
                    .as_bytes(),
            )
        };
        let inputs = [input(), input()];
        for count in [1, 2] {
            let inputs: Vec<_> = inputs[..count].iter().map(Vec::as_slice).collect();
            let found = infer(&inputs, Bounds::Close).unwrap_or_else(|| {
                panic!(
                    "{:?}",
                    inputs.iter().map(|input| input.escape_ascii().to_string()).collect::<Vec<_>>()
                )
            });
            assert!(inputs.iter().all(|input| found.validate(input).is_ok()));
        }
    }
}

#[test]
fn a_number_just_past_a_round_one_gets_the_next_bound() {
    for (input, range) in
        [("1000000000000000003\n", "1..2e18"), ("-1000000000000000003\n", "-2e18..2e18")]
    {
        let found = infer(&[input.as_bytes()], Bounds::Close).unwrap();
        assert!(found.text().contains(range), "{}", found.text());
    }
}
