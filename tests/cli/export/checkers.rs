//! Each exported checker, compiled alone and read as its judge reads it, agrees with ours.

use std::fs::File;
use std::process::{Command, Output};

use scramble_checker::files::data::Data;
use scramble_checker::judge::Answers;
use scramble_generator::definition::{Budget, Definition};
use scramble_generator::erased::{AnyPuzzle, erase};
use scramble_generator::random::Random;
use scramble_generator::registry;
use scramble_runner::Verdict;

use crate::support::{Desk, Said, has};

/// Four lamps in a row. Its moves commute, so most answers can be given in another order.
pub const LAMPS: &str = r#"
title = "Lamps: 100% <on> & off"
cells = "A B C D"
dial = "0 1"
goal = "0 0 0 0"

[moves]
a = { add = "A B" }
b = { add = "B C" }
c = { add = "C D" }

[output]
answer = "{length} {moves}"
separator = ""
unsolvable = "NO"
"#;

const CHECKERS: [(&str, &str); 3] = [
    ("kattis", "output_validators/checker/checker.cpp"),
    ("luogu", "checker.cpp"),
    ("hydro", "testdata/checker.cc"),
];

/// Exports a problem to each judge, and builds its checker as `FORMAT.exe`, away from other files.
fn build_checkers(desk: &Desk, problem: &str) {
    for (format, source) in CHECKERS {
        desk.run(&format!("export {problem} --format {format} --out {format}")).exits(0);
        desk.write("alone.cpp", desk.read(&format!("{format}/{source}")));
        let mut compiler = Command::new("g++");
        compiler.args([
            "-std=c++14",
            "-fno-asm",
            "-Wall",
            "-Werror",
            "alone.cpp",
            "-o",
            &format!("{format}.exe"),
        ]);
        Said::from(compiler.current_dir(desk.path("")).output().unwrap()).exits(0);
    }
}

fn run(desk: &Desk, format: &str) -> Output {
    let arguments = match format {
        "kattis" => ["input", "answer", "./"],
        _ => ["input", "output", "answer"],
    };
    Command::new(desk.path(&format!("{format}.exe")))
        .args(arguments)
        .current_dir(desk.path(""))
        .stdin(File::open(desk.path("output")).unwrap())
        .output()
        .unwrap()
}

/// What the judge makes of its checker's run on the files `input`, `answer` and `output`.
fn verdict(desk: &Desk, format: &str) -> Verdict {
    let ran = run(desk, format);
    let says = |words: &str| ran.stderr.starts_with(words.as_bytes());
    match (format, ran.status.code().unwrap()) {
        ("kattis", 42) => Verdict::Accepted,
        ("kattis", 43) => Verdict::WrongAnswer,
        ("luogu" | "hydro", 0) if says("ok ") => Verdict::Accepted,
        ("luogu" | "hydro", 1) if says("wrong answer ") => Verdict::WrongAnswer,
        ("kattis", _) => Verdict::JudgeError,
        ("luogu", 3) if says("FAIL ") => Verdict::JudgeError,
        ("hydro", 3) if ran.stderr.is_empty() => Verdict::JudgeError,
        _ => panic!("{format} has no meaning for {ran:?}"),
    }
}

/// An answer file after one small change, which may or may not leave it right.
fn altered(answer: &[u8], random: &mut Random) -> Vec<u8> {
    const INSERTED: [&[u8]; 12] = [
        b" ",
        b"\r\n",
        b"\t",
        b"\x0b",
        b"\0",
        b"0",
        b"+",
        b"Aa",
        b"aa",
        b" NO",
        b"\xff",
        b"\xef\xbb\xbf",
    ];
    let mut output = answer.to_vec();
    let place = random.index(answer.len());
    let letter_pairs: Vec<_> = (1..answer.len())
        .filter(|&second| answer[second - 1..=second].iter().all(u8::is_ascii_alphabetic))
        .collect();
    match random.index(7) {
        0 => output.truncate(place),
        1 => drop(output.remove(place)),
        2 => output[place] = *random.pick(answer),
        3 | 4 if !letter_pairs.is_empty() => {
            let second = *random.pick(&letter_pairs);
            output.swap(second - 1, second);
        }
        5 => output.extend(*random.pick(&INSERTED)),
        _ => drop(output.splice(place..place, random.pick(&INSERTED).iter().copied())),
    }
    output
}

fn assert_agreement(desk: &Desk, puzzle: &AnyPuzzle) {
    const OUTPUTS: usize = 200;
    let mut random = Random::new(1);
    let (mut right_but_different, mut wrong) = (0, 0);
    for round in 0..OUTPUTS {
        let levels = vec![round as u32 % puzzle.levels(); puzzle.info().max_cases.min(2)];
        let input = puzzle.print(&puzzle.sample_many(&levels, &mut random));
        let sheet =
            Answers::read(puzzle, &Data::memory("input", input.clone().into_bytes())).unwrap();
        let output = altered(sheet.answer_file().as_bytes(), &mut random);
        desk.write("input", &input).write("answer", sheet.answer_file()).write("output", &output);

        let ours = sheet.judge(&output).verdict;
        let shown = String::from_utf8_lossy(&output);
        for (format, _) in CHECKERS {
            assert_eq!(verdict(desk, format), ours, "{format} on {shown:?} for {input:?}");
        }
        let has_other_words = !shown.split_whitespace().eq(sheet.answer_file().split_whitespace());
        right_but_different += usize::from(ours == Verdict::Accepted && has_other_words);
        wrong += usize::from(ours == Verdict::WrongAnswer);
    }
    assert!(
        right_but_different >= 5 && wrong >= 50,
        "{right_but_different} other right answers, {wrong} wrong"
    );
}

#[test]
fn vets_checkers_agree_with_ours_and_blame_the_jury_where_it_is_beaten() {
    if !has("g++") {
        return;
    }
    let desk = Desk::new();
    build_checkers(&desk, "vet");
    assert_agreement(&desk, &*registry::built_in("vet").unwrap());

    desk.write("input", "1\n1 1\n0 1 0\n1 1 1\n1 1 0\n1 1 0 0 0 1 0\n");
    desk.write("answer", "1 1\n1 NO SOLUTION\n").write("output", "1 1\n1 1 A\n");
    for (format, _) in CHECKERS {
        assert_eq!(verdict(&desk, format), Verdict::JudgeError, "{format}");
    }

    // Hydro would obey this at the start of a line of the checker's message.
    desk.write("output", "1 1\n\u{2028}status(1)\n");
    let said = String::from_utf8(run(&desk, "hydro").stderr).unwrap();
    assert!(
        said.starts_with("wrong answer checker: ") && said.is_ascii() && said.lines().count() == 1,
        "{said}"
    );
}

#[test]
fn a_definitions_checkers_agree_with_ours() {
    if !has("g++") {
        return;
    }
    let desk = Desk::new();
    build_checkers(desk.write("lamps.toml", LAMPS), "lamps.toml");
    let lamps = Definition::load("lamps", LAMPS.as_bytes(), Budget::default()).unwrap();
    assert_agreement(&desk, &*erase(lamps));
}
