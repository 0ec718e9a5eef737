//! The C++ validator of an input format, against the reader in Rust.

use std::fs::File;
use std::process::{Command, Stdio};

use scramble_generator::input_format::{InputFormat, Plan};
use scramble_generator::random::Random;

use crate::support::{Desk, has};

/// They become the branches of one format, so that one build serves all.
const PARTS: [&str; 14] = [
    "t: 1..5; repeat t { n: 1..8, k: 0..n; a[n]: -1e20..1e20 }; sum n <= 9",
    "n: 0..6, k: 1..9; a[n]: 1..k sorted distinct; b[n]: -1 | 1",
    "n: 2..7; p[i in 2..n]: 1..i-1; q[n]: permutation; where q[i] != i for i in 1..n",
    "h w: 1..3; repeat h { row[w]: \".#S\" }; count \"S\" in row == 1",
    "n: 1..6; tree n from 0, w: 1..3",
    "n: 2..5, m: 0..9; graph n m simple connected; s t: 1..n; where s != t",
    "n: 1..5, m: 0..7, r: 1..n; graph n m directed acyclic reachable r",
    "n: 1..6, m: 0..4; graph n m acyclic; x: real -1..2.5 digits 2; blank",
    "n: 1..4, m: 0..6; graph n m directed simple",
    "repeat 1..4 { a b: 0..3; distinct a, b; sorted a } until \"0 0\"",
    "repeat 0..4 { s[1..3]: \"a-c\"; distinct s; where s != \"a\" } until eof; sum len(s) <= 7",
    "q: 1..4; repeat q { either { \"ADD\", x: -3..3 } or { op: \"L\" | \"R\" } or { v: 5..7, list[0..3]: 0..2 } }",
    "s[0..5]: line \"a? \\\"\"; n: 0..3, word[n]: \"01\", \"end\"",
    "a b: -4..4; where b != 0 and (a / b + a % b) ^ 2 <= max(abs(a), 2) or not a < 3",
];

fn damaged(text: &[u8], random: &mut Random) -> Vec<u8> {
    let (mut text, at) = (text.to_vec(), random.index(text.len()));
    let byte = *random.pick(b"0011223345 \n-.abSL\r");
    match random.below(6) {
        0 => drop(text.remove(at)),
        1 => text.insert(at, byte),
        _ => {
            let visible = text[at..].iter().position(u8::is_ascii_graphic).unwrap_or(0);
            text[at + visible] = byte;
        }
    }
    text
}

#[test]
fn it_accepts_exactly_what_validate_accepts() {
    if !has("g++") {
        return;
    }
    let branches: Vec<_> = PARTS
        .iter()
        .zip(0..)
        .map(|(part, number)| format!("{{ \"p{number}\"; {part} }}"))
        .collect();
    let text =
        format!("either {}\nsubtask small 5 {{ n <= 3; sum w <= 4 }}", branches.join(" or "));
    let (whole, desk) = (InputFormat::parse(text.as_bytes()).unwrap(), Desk::new());
    desk.write("v.cpp", whole.validator_source().unwrap());
    let built = Command::new("g++")
        .args(["-std=gnu++11", "-Wall", "-Werror", "v.cpp"])
        .current_dir(desk.path(""))
        .output()
        .unwrap();
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    let (small, mut random, mut counts) = (whole.within("small").unwrap(), Random::new(1), [0; 2]);
    for round in 0..4000 {
        let made = whole.generate(Plan::small(round, 6)).unwrap().text;
        let input = if round % 8 == 0 { made } else { damaged(&made, &mut random) };
        let (format, arguments) =
            if round % 3 == 0 { (&small, &["--group", "small"][..]) } else { (&whole, &[][..]) };
        let file = File::open(desk.write("input", &input).path("input")).unwrap();
        let status = Command::new(desk.path("a.out"))
            .args(arguments)
            .stdin(file)
            .stderr(Stdio::null())
            .status()
            .unwrap();
        let ours = format.validate(&input);
        assert_eq!(
            status.code(),
            Some(if ours.is_ok() { 42 } else { 43 }),
            "{ours:?}\n{}",
            input.escape_ascii()
        );
        counts[usize::from(ours.is_ok())] += 1;
    }
    assert!(counts.iter().all(|&count| count > 500), "{counts:?}");
}
