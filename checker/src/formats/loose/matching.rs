//! Pairing files by their names alone.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use super::file_names::{self, Reading, Role};

/// Files are given by their index among the names.
#[derive(Debug, Default)]
pub(super) struct Matching {
    /// In natural order.
    pub pairs: Vec<Pair>,
    /// Answers whose input is missing or misnamed.
    pub stray_answers: Vec<usize>,
    /// Files such as `my.out` that are named unlike the answers, and so are a program's outputs.
    pub stray_outputs: Vec<usize>,
    /// Files such as `2.txt`, which would be inputs if they had an answer.
    pub passed_over: Vec<usize>,
    /// Sets of files that could be paired in more than one way.
    pub ambiguous: Vec<Vec<usize>>,
}

#[derive(Debug)]
pub(super) struct Pair {
    pub name: String,
    pub input: usize,
    pub answer: Option<usize>,
}

type File = (usize, Reading);

pub(super) fn match_up(paths: &[String]) -> Matching {
    let read = |index: usize| Some((index, file_names::read(&paths[index])?));
    let mut left: Vec<usize> = (0..paths.len()).collect();
    let mut matching = Matching::default();
    for key in 0..file_names::KEYS {
        // Names are read twice rather than all kept, since there may be very many.
        let keyed =
            |index| read(index).map(|(_, reading)| (reading.keys[key].as_str().into(), index));
        let mut keyed: Vec<(Box<str>, usize)> = left.drain(..).filter_map(keyed).collect();
        keyed.sort_unstable();
        for set in keyed.chunk_by(|first, second| first.0 == second.0) {
            let files: Vec<File> = set.iter().filter_map(|&(_, index)| read(index)).collect();
            if !matching.pair(&files) {
                left.extend(files.iter().map(|file| file.0));
            }
        }
    }
    let paired = matching.pairs.iter().flat_map(|pair| pair.answer.into_iter().chain([pair.input]));
    let file_names: BTreeSet<_> = paired
        .filter_map(read)
        .map(|(index, reading)| naming_style(&paths[index], reading.role))
        .collect();
    let has_named_inputs = matching.pairs.iter().any(|pair| !is_a_bare_number(&paths[pair.input]));
    for (index, reading) in left.into_iter().filter_map(read) {
        let is_like_a_tests = file_names.contains(&naming_style(&paths[index], reading.role));
        match reading.role {
            Role::Unmarked
                if !(is_a_bare_number(&paths[index]) || is_like_a_tests && has_named_inputs) =>
            {
                matching.passed_over.push(index)
            }
            Role::Input | Role::Unmarked => {
                matching.pairs.push(Pair { name: reading.name, input: index, answer: None })
            }
            // What a compiler calls its product.
            _ if paths[index].rsplit('/').next() == Some("a.out") => {}
            Role::Output if !is_like_a_tests => matching.stray_outputs.push(index),
            Role::Answer | Role::Output => matching.stray_answers.push(index),
        }
    }
    matching.tell_names_apart(paths);
    matching.pairs.sort_unstable_by(|first, second| natural_order(&first.name, &second.name));
    matching
}

impl Matching {
    /// Pairs files that share a key. False unless they have both an input and an answer.
    fn pair(&mut self, set: &[File]) -> bool {
        let best_of = |roles: [Role; 2]| {
            let of_role = |role| set.iter().filter(|file| file.1.role == role).collect();
            let mut choices = roles.into_iter().map(of_role);
            choices.find(|files: &Vec<&File>| !files.is_empty())
        };
        let (Some(inputs), Some(answers)) =
            (best_of([Role::Input, Role::Unmarked]), best_of([Role::Answer, Role::Output]))
        else {
            return false;
        };
        if let ([(input, reading)], [(answer, _)]) = (&inputs[..], &answers[..]) {
            self.pairs.push(Pair {
                name: reading.name.clone(),
                input: *input,
                answer: Some(*answer),
            });
        } else {
            let rivals = inputs.iter().chain(&answers);
            self.ambiguous.push(rivals.map(|file| file.0).collect());
        }
        true
    }

    fn tell_names_apart(&mut self, paths: &[String]) {
        self.pairs.sort_unstable_by(|first, second| first.name.cmp(&second.name));
        let alike = self.pairs.chunk_by_mut(|first, second| first.name == second.name);
        for pair in alike.filter(|alike| alike.len() > 1).flatten() {
            pair.name.clone_from(&paths[pair.input]);
        }
    }
}

/// Its role, and whether its name has a number.
fn naming_style(path: &str, role: Role) -> (Role, bool) {
    (role, path.rsplit('/').next().unwrap_or(path).contains(|letter: char| letter.is_ascii_digit()))
}

/// Polygon's inputs: `01`, `02`.
fn is_a_bare_number(path: &str) -> bool {
    let file = path.rsplit('/').next().unwrap_or(path);
    file.bytes().all(|byte| byte.is_ascii_digit())
}

/// Orders numbers of any length by value, so that `2` comes before `10`, and keeps a folder's
/// tests together.
fn natural_order(first: &str, second: &str) -> Ordering {
    fn key(name: &str) -> impl Iterator<Item = Piece<'_>> {
        let runs = file_names::runs(name, |letter| (letter.is_ascii_digit(), letter == '/'));
        runs.map(|run| match run.as_bytes()[0] {
            b'/' => Piece::EndOfFolder,
            b'0'..=b'9' => {
                let digits = run.trim_start_matches('0');
                Piece::Number { length: digits.len(), digits }
            }
            _ => Piece::Word(run.to_lowercase()),
        })
    }
    key(first).cmp(key(second)).then_with(|| first.cmp(second))
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Piece<'a> {
    EndOfFolder,
    Number { length: usize, digits: &'a str },
    Word(String),
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    fn paths(listing: &str) -> Vec<String> {
        listing.split_whitespace().map(str::to_owned).collect()
    }

    /// `name=input>answer` for each test.
    fn tests_of(listing: &str) -> String {
        let paths = paths(listing);
        let matching = match_up(&paths);
        assert!(matching.ambiguous.is_empty(), "{listing}");
        let shown = matching.pairs.iter().map(|pair| {
            let answer = pair.answer.map_or("", |answer| &paths[answer]);
            format!("{}={}>{answer}", pair.name, paths[pair.input])
        });
        shown.collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn each_naming_habit_is_understood() {
        for (input, answer, name) in [
            ("secret/big.in", "secret/big.ans", "secret/big"),
            ("tests/01", "tests/01.a", "tests/01"),
            ("in/abc1a.in", "out/abc1a.out", "abc1a"),
            ("GAME001.IN", "GAME001.OUT", "GAME001"),
            ("1.in.txt", "1.out.TXT", "1"),
            ("a2-3.in", "a2-3.out", "a2-3"),
            ("input3.txt", "output3.txt", "input3"),
            ("input.txt", "output.txt", "input"),
            ("2_in.txt", "2_out.txt", "2_in"),
            ("a.in3", "a.ou3", "a.3"),
            ("5.i", "5.o", "5"),
            ("test.1.2.in", "test.1.2.out", "test.1.2"),
            ("in/out_of_range.txt", "out/out_of_range.txt", "out_of_range"),
            ("input/input0.txt", "output/output0.txt", "input0"),
            ("task.in.1a", "task.out.1a", "task.1a"),
            ("task.dummy.in.1", "task.dummy.out.1", "task.dummy.1"),
            ("I.1", "O.1", "I.1"),
            ("001.dat", "001.ans", "001"),
            ("7.txt", "7.ans", "7"),
            ("out-of-order.in", "out-of-order.ans", "out-of-order"),
            ("input1.in", "output1.out", "input1"),
            ("a.in", "a.out", "a"),
            ("주사위1.in", "주사위1.out", "주사위1"),
        ] {
            let listing = format!("{answer} {input} README.md sol.cpp input.py 01.o 1.in.bak");
            assert_eq!(tests_of(&listing), format!("{name}={input}>{answer}"));
        }
    }

    #[test]
    fn an_answer_wins_over_an_output_beside_it() {
        assert_eq!(tests_of("1.out 1.in 1.ans"), "1=1.in>1.ans");
    }

    #[test]
    fn numbers_are_ordered_by_value() {
        let tests =
            tests_of("t10.in t2.in T3.in t002b.in g10/1.in g9/1.in 99999999999999999999.in");
        let names: Vec<_> = tests.split(' ').flat_map(|test| test.split('=').next()).collect();
        assert_eq!(names.join(" "), "99999999999999999999 g9/1 g10/1 t2 t002b T3 t10");
    }

    #[test]
    fn what_is_left_over_is_kept_for_naming() {
        assert_eq!(tests_of("01 01.a 02 notes2.txt"), "01=01>01.a 02=02>");
        assert_eq!(match_up(&paths("1.in 2.ans a.out")).stray_answers, [1]);
        for listing in ["1.in 1.out 1.OUT", "1.in 1.dat 1.ans", "1.in 1.ans 1.sol"] {
            assert_eq!(match_up(&paths(listing)).ambiguous, [[0, 1, 2]]);
        }
    }

    #[test]
    fn no_input_is_lost_whatever_the_names() {
        let path =
            "((in|out|[ab])/){0,2}(in|out|I|[0-2aé_-]){1,3}(\\.(in|IN|out|ans|a|txt|1|)){0,2}";
        seeded(prop::collection::btree_set(path, 0..12), |paths| {
            let paths = Vec::from_iter(paths);
            let matching = match_up(&paths);
            let inputs = matching.pairs.iter().map(|pair| pair.input);
            let named: Vec<_> = inputs.chain(matching.ambiguous.concat()).collect();
            for (index, path) in paths.iter().enumerate() {
                let times = named.iter().filter(|&&named| named == index).count();
                assert!(times == 1 || times == 0 && !path.ends_with(".in"), "{path}");
            }
        });
    }
}
