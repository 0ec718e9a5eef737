//! Each package's input validator accepts exactly what `validate` does.

use scramble_generator::random::Random;
use scramble_generator::{Puzzle, Request, Scrambler};
use scramble_solver::dice::Dice;
use scramble_solver::knights::{Knights, KnightsFen};
use scramble_solver::kostka::Kostka;
use scramble_solver::validate;

use crate::program::{ACCEPTED, Program, REJECTED, damaged};

const PIECES: [&str; 13] = ["", "0", "1", "2", "5", "6", "7", "*", " ", "\n", "\r", "+", "\0"];

/// Exchanging digits keeps the layout, so it tests the rules: flips, swaps and repeated pieces.
fn with_digits_exchanged(input: &str, random: &mut Random) -> Vec<u8> {
    let mut bytes = input.as_bytes().to_vec();
    let digits: Vec<usize> = (2..bytes.len()).filter(|&at| bytes[at].is_ascii_digit()).collect();
    for _ in 0..random.between(0, 2) {
        bytes.swap(*random.pick(&digits), *random.pick(&digits));
    }
    bytes
}

fn assert_agreement(puzzle: &impl Scrambler, mut inputs: Vec<Vec<u8>>) {
    let package = puzzle.info().package.as_ref().unwrap();
    let Some(validator) = Program::build(&format!("{package}/input_validators/validate.cpp"))
    else {
        return;
    };
    let mut random = Random::new(1);
    let cases = puzzle.info().max_cases.min(2);
    for _ in 0..150 {
        let legal = puzzle.print(&puzzle.sample_many(&vec![3; cases], &mut random));
        inputs.push(damaged(&legal, &PIECES, &mut random));
        inputs.push(with_digits_exchanged(&legal, &mut random));
    }
    inputs.extend([b"".to_vec(), b"0\n".to_vec()]);
    let mut legal = 0;
    for input in &inputs {
        let is_legal = validate(puzzle, input).is_ok();
        legal += usize::from(is_legal);
        let expected = if is_legal { ACCEPTED } else { REJECTED };
        let status = validator.run(&[], input).status.code();
        assert_eq!(status, Some(expected), "{}", input.escape_ascii());
    }
    assert!((30..200).contains(&legal), "{legal} legal inputs");
}

/// The most cases that are legal, and one more.
fn at_the_limit(puzzle: &impl Scrambler) -> Vec<Vec<u8>> {
    let most = puzzle.info().max_cases;
    let input = |count| puzzle.print(&vec![puzzle.edge_cases().remove(0); count]);
    [most, most + 1].map(|count| input(count).into_bytes()).into()
}

#[test]
fn the_knights_validators_agree() {
    for dialect in [Knights, KnightsFen] {
        assert_agreement(&dialect, at_the_limit(&dialect));
    }
}

#[test]
fn the_dice_validator_agrees() {
    let input = |size| {
        let request = Request { size: Some(size), count: 1, ..Request::default() };
        Dice.print(&request.fulfil(&Dice).unwrap().cases).into_bytes()
    };
    assert_agreement(&Dice, [10_000, 10_001].map(input).into());
}

#[test]
fn the_kostka_validator_agrees() {
    let mut inputs = at_the_limit(&Kostka);
    // By field number: D/F flipped; the pieces at A/Y and D/F swapped; swapped and both flipped.
    let exchanges: [&[(usize, usize)]; 3] = [&[(3, 5)], &[(0, 3), (23, 5)], &[(0, 5), (23, 3)]];
    for cube in Kostka.sample(5, &mut Random::new(2)).grips() {
        for pairs in exchanges {
            let mut input = Kostka.print(&[cube]).into_bytes();
            let fields: Vec<_> =
                (2..input.len()).filter(|&at| input[at].is_ascii_digit()).collect();
            for &(first, second) in pairs {
                input.swap(fields[first], fields[second]);
            }
            inputs.push(input);
        }
    }
    assert_agreement(&Kostka, inputs);
}
