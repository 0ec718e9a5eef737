//! The validators and checkers written from definitions agree with the reference.

use std::fs;
use std::path::Path;

use scramble_generator::definition::{Budget, Case, Definition, Outcome};
use scramble_generator::judging::{Ruling, Words, answer_file};
use scramble_generator::random::Random;
use scramble_generator::{Puzzle, Scrambler};
use tempfile::TempDir;

use crate::program::{ACCEPTED, Program, REJECTED, damaged};

const SHIPPED: [&str; 4] = ["eight", "cube-to-cube", "rotation-game", "pyraminx"];

const ODD_ONES: [&str; 3] = [
    // A blank that cannot always return, so that only a search tells what can be solved.
    r##"cells = "A B C D E"
       goal = "10 1 é ??/ _"
       blank = "_"
       edges = "A-B B-C C-A C>D D-E"
       input = { picture = "\"#,#\\ # #\n#", cases = "to-end", max_cases = 3, blank_between = 2 }
       output = { answer = "Case {case}: {moves} {cell:A}", separator = "->", cap = 4, past_cap = "far" }"##,
    r#"cells = "A B C D"
       dial = "0 1 2"
       goal = ["0 0 ? 0", "1 2 1 2"]
       moves = { p = { add = "A B" }, q = { cycles = "(A C)(B D)", add = "C D" } }
       input = { cases = "counted", max_cases = 4, max_depth = 3, blank_before = 1, blank_after = 1 }
       output = { answer = "{moves}", solved = "done", unsolvable = "no {case}" }"#,
    r#"cells = "A B C D E F"
       start = "a a b c d e"
       rotations = "(A D)(B E)(C F)"
       moves = { X = "(A B C)", Y = "(D E F)", Z = "(A D)" }
       input = { max_depth = 4 }
       output = { answer = "{length}\n{moves}", separator = "\n" }"#,
];

/// Reads trials, each a program's number and three sized texts, and prints a result for each.
const DRIVER: &str = r#"
int main() {
    for (std::size_t number; std::cin >> number;) {
        std::istringstream texts[3];
        for (auto& text : texts) {
            std::size_t size;
            (std::cin >> size).get();
            std::string bytes(size, ' ');
            std::cin.read(&bytes[0], size);
            text.str(bytes);
        }
        std::streambuf* const trials = std::cin.rdbuf(texts[0].rdbuf());
        std::cout << run(number, texts[0], texts[1], texts[2]) << "\n";
        std::cin.rdbuf(trials);
    }
}"#;

/// Many programs compiled as one, which is far quicker.
#[derive(Default)]
struct Bundle {
    sources: String,
    calls: Vec<String>,
    trials: Vec<u8>,
    expected: Vec<(i32, String)>,
}

impl Bundle {
    fn add_program(&mut self, source: &str, call: &str) {
        let number = self.calls.len();
        let lines = source.lines().filter(|line| *line != "#pragma once");
        let (includes, body): (Vec<_>, Vec<_>) =
            lines.partition(|line| line.starts_with("#include"));
        self.sources +=
            &format!("{}\nnamespace p{number} {{\n{}\n}}\n", includes.join("\n"), body.join("\n"));
        self.calls.push(format!("if (number == {number}) return int(p{number}::{call});\n"));
    }

    /// A trial of the program last added.
    fn expect(&mut self, result: i32, texts: [&[u8]; 3]) {
        let number = self.calls.len() - 1;
        self.trials.extend(format!("{number} ").bytes());
        for text in texts {
            self.trials.extend([format!("{} ", text.len()).as_bytes(), text].concat());
        }
        self.expected
            .push((result, format!("program {number}: {:?}", texts.map(String::from_utf8_lossy))));
    }

    fn check(&self, results: &[i32]) {
        let run = "int run(std::size_t number, std::istream& input, std::istream& answer, std::istream& output)";
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("bundle.cpp");
        fs::write(
            &path,
            format!("{}{run} {{\n{}return -1;\n}}{DRIVER}", self.sources, self.calls.concat()),
        )
        .unwrap();
        let Some(program) = Program::build(path.to_str().unwrap()) else {
            return;
        };
        let printed = String::from_utf8(program.run(&[], &self.trials).stdout).unwrap();
        assert_eq!(printed.lines().count(), self.expected.len());
        for (line, (expected, trial)) in printed.lines().zip(&self.expected) {
            assert_eq!(line, expected.to_string(), "{trial}");
        }
        for result in results {
            assert!(self.expected.iter().filter(|(expected, _)| expected == result).count() > 100);
        }
    }
}

fn definitions() -> impl Iterator<Item = Definition> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("cases/puzzles");
    let shipped =
        SHIPPED.map(|name| fs::read_to_string(folder.join(format!("{name}.toml"))).unwrap());
    let texts = shipped.into_iter().chain(ODD_ONES.map(str::to_owned));
    let tws = Definition::load_tws(
        "test",
        &fs::read(folder.join("pocket-cube.tws")).unwrap(),
        Budget::default(),
    );
    texts
        .map(|text| Definition::load("test", text.as_bytes(), Budget::default()).unwrap())
        .chain([tws.unwrap()])
}

fn some_cases(definition: &Definition, most: usize, random: &mut Random) -> Vec<Case> {
    // The puzzles with this many levels are the large ones, whose deep cases take time.
    let deepest = match definition.levels() {
        8..=20 => 5,
        levels => levels - 1,
    };
    (0..=random.index(most.min(5)))
        .map(|_| definition.sample(random.between(0, deepest), random))
        .collect()
}

fn add_validator(bundle: &mut Bundle, definition: &Definition, random: &mut Random) {
    bundle.add_program(&definition.jury_sources().unwrap().validator, "main()");
    for round in 0..300 {
        let mut cases = some_cases(definition, definition.info().max_cases + round % 2, random);
        if round % 3 == 1 {
            let (one, other) = (random.index(cases[0].0.len()), random.index(cases[0].0.len()));
            cases[0].0.swap(one, other);
        }
        let exact = definition.print(&cases);
        let input = match round % 3 {
            2 => damaged(&exact, &["", " ", "\n", "\r", "0", "1", "2", "W", "x"], random),
            _ => exact.into_bytes(),
        };
        let is_valid = scramble_solver::validate(definition, &input).is_ok();
        bundle.expect(if is_valid { ACCEPTED } else { REJECTED }, [&input, b"", b""]);
    }
}

/// Some moves, and then a shortest solution from there: now and then that is as short as any.
fn detour(definition: &Definition, case: &Case, random: &mut Random) -> Option<Vec<u8>> {
    let first = random.index(definition.rules().moves.len()) as u8;
    let next = definition.replay(case, &[first]).nth(1)?;
    Some([vec![first], definition.solve_from(&next, case, u32::MAX).unwrap().solved()?].concat())
}

fn add_judge(bundle: &mut Bundle, definition: &Definition, random: &mut Random) {
    let Some(judge) = definition.jury_sources().unwrap().judge else {
        return;
    };
    bundle.add_program(&judge, "judge(input, answer, output).verdict");
    for round in 0..600 {
        let cases = some_cases(definition, definition.info().max_cases, random);
        let best: Vec<_> = cases.iter().map(|case| definition.solve(case).unwrap()).collect();
        let mut other = best.clone();
        let changed = random.index(cases.len());
        if let Some(moves) = detour(definition, &cases[changed], random) {
            other[changed] = Outcome::Solved(moves);
        }
        let has_faulty_jury = round % 3 == 0 && definition.depth(&best[changed]) != Some(0);
        let (jury, given) = if has_faulty_jury { (&other, &best) } else { (&best, &other) };
        let exact = answer_file(definition, &cases, given);
        let output = match round % 3 {
            2 => damaged(
                &exact,
                &["", " ", "\n", "\r\n", "1", "u", "p", " p", "U", "->", "X", "\u{b}"],
                random,
            ),
            _ => exact.into_bytes(),
        };
        let mut words = Words::new(&output);
        let mut rulings = (0..cases.len())
            .map(|index| definition.judge(index, &cases[index], &jury[index], &mut words));
        let verdict = match rulings.find(|ruling| *ruling != Ruling::Right) {
            None => i32::from(words.next().is_some()),
            Some(Ruling::BeatsReference(_)) => 2,
            Some(_) => 1,
        };
        let (input, answer) = (definition.print(&cases), answer_file(definition, &cases, jury));
        bundle.expect(verdict, [input.as_bytes(), answer.as_bytes(), &output]);
    }
}

#[test]
fn validators_and_checkers_rule_as_the_reference_does() {
    let (mut bundle, mut random) = (Bundle::default(), Random::new(1));
    for definition in definitions() {
        add_validator(&mut bundle, &definition, &mut random);
        add_judge(&mut bundle, &definition, &mut random);
    }
    bundle.check(&[ACCEPTED, REJECTED, 0, 1, 2]);
}
