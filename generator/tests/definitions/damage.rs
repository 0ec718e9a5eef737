//! Whatever is done to a definition, an input or an output, nothing panics.

use rayon::prelude::*;
use scramble_generator::definition::{Budget, Definition};
use scramble_generator::judging::{Ruling, judge_whole};
use scramble_generator::random::Random;
use scramble_generator::{Puzzle, Scrambler};

use crate::invent::invent;
use crate::{effort, sliding};

const WORDY: &str = r#"title = "Wörter"
noun = "row"
time_limit = 0.5
cells = """
A . B
C D E
"""
colours = { "äö" = 2, 10 = 2, 1 = 1 }
goal = ["äö ? ? 10 1", "1 10 ? ? ?"]
any_colours = true
rotations = "(A B)(C E)"
[moves]
R = { cycles = "(A B E C)", powers = ["R2", "R'"] }
S = "(C D)"
T = "(D E)"
[input]
picture = "{{{E}, {D}}}{#}\n{A} {B} {C}"
cases = "counted"
max_cases = 3
blank_between = 2
max_depth = 3
[output]
answer = "Case #{case}: {moves} {length}{cell:D}"
solved = "{{}}"
separator = ","
[sample]
input = "1\n{äö, 10}#\näö 10 1"
"#;

const SPLINTERS: [&str; 30] = [
    "\"",
    "\"\"\"",
    "\n",
    " ",
    "{",
    "}",
    "(",
    ")",
    "[",
    "]",
    "#",
    "?",
    ".",
    "-",
    ">",
    "0",
    "1",
    "255",
    "-1",
    "99999999999999999999",
    "é",
    "\u{0}",
    "\\n",
    "\\t",
    "true",
    "{moves}",
    "x",
    "A",
    "\"\"",
    "[]",
];

fn damaged(text: &str, donor: &str, random: &mut Random) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    for _ in 0..random.between(1, 2) {
        let start = random.index(bytes.len() + 1);
        let end = bytes.len().min(start + random.index(4).pow(2));
        let line_start =
            bytes[..start].iter().rposition(|&byte| byte == b'\n').map_or(0, |newline| newline + 1);
        let (range, new) = match random.index(5) {
            0 => (start..end, Vec::new()),
            1 => (start..end, vec![*random.pick(donor.as_bytes())]),
            2 => (
                line_start..line_start,
                random.pick(&Vec::from_iter(donor.split_inclusive('\n'))).bytes().collect(),
            ),
            3 => (line_start..line_start, b"#".to_vec()),
            _ => (start..end, random.pick(&SPLINTERS).bytes().collect()),
        };
        bytes.splice(range, new);
    }
    bytes
}

fn original(random: &mut Random) -> String {
    match random.index(3) {
        0 => WORDY.to_owned(),
        1 => sliding(
            2,
            3,
            "w = { slide = [0, 2], wrap = true }\n[output]\nanswer = \"{moves}\"\nseparator = \"\"\nunsolvable = \"-\"\n",
        ),
        _ => invent(random.below(1000)).text,
    }
}

/// Whatever loads must print inputs that it accepts, and answers that it calls right.
fn exercise(definition: &Definition, random: &mut Random) -> Result<(), String> {
    definition.jury_sources();
    let cases = vec![definition.sample(random.below(definition.levels().into()) as u32, random)];
    let input = definition.print(&cases);
    let Ok(solution) = definition.solve(&cases[0]) else {
        return Ok(());
    };
    let answer = definition.answer(0, &cases[0], &solution);
    let judge = |output: &[u8]| judge_whole(definition, 0, (&cases[0], &solution), output);
    definition.explain(&cases[0], &solution);
    for _ in 0..5 {
        let _any_result = scramble_solver::validate(definition, &damaged(&input, &input, random));
        let output = damaged(&answer, &format!("{answer}\n"), random);
        definition.gist(&String::from_utf8_lossy(&output));
        if let Ruling::BeatsReference(reason) = judge(&output) {
            return Err(reason);
        }
    }
    match (scramble_solver::validate(definition, input.as_bytes()), judge(answer.as_bytes())) {
        (Ok(read), Ruling::Right) if read == cases => Ok(()),
        other => Err(format!("{other:?} for {input:?} and {answer:?}")),
    }
}

#[test]
fn damaged_files_are_refused_or_work() {
    let rounds = 6000 * effort();
    let loads = |&seed: &u64| {
        let random = &mut Random::new(seed);
        let bytes = damaged(&original(random), &original(random), random);
        let shown = String::from_utf8_lossy(&bytes);
        match Definition::load("test", &bytes, Budget::default()) {
            Ok(definition) => exercise(&definition, random)
                .map_err(|fault| panic!("seed {seed}: {fault} in\n{shown}"))
                .is_ok(),
            Err(error) => {
                assert!(!error.cause().contains(char::is_control), "seed {seed}: {error:?}");
                false
            }
        }
    };
    let loaded = (0..rounds).into_par_iter().filter(loads).count() as u64;
    assert!((rounds / 20..rounds / 2).contains(&loaded), "{loaded} of {rounds} load");
}
