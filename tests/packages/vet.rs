//! The C++ programs in `cases/vet` agree with the reference.

use scramble_generator::Scrambler;
use scramble_generator::random::Random;
use scramble_solver::Puzzle;
use scramble_solver::judging::{Ruling, Words, answer_file};
use scramble_solver::validate;
use scramble_solver::vet::{Question, Solution, Vet};

use crate::program::{ACCEPTED, Program, REJECTED, damaged};

const JUDGE_ERROR: i32 = 1;

impl Program {
    fn verdict_on(&self, questions: &[Question]) -> i32 {
        let output = self.run(&[], Vet.print(questions).as_bytes());
        verdict(questions, &output.stdout)
    }

    /// The exit status of this program as the checker.
    fn check(&self, questions: &[Question], answer: &str, output: &[u8]) -> Option<i32> {
        self.write("input", Vet.print(questions).as_bytes());
        self.write("answer", answer.as_bytes());
        self.run(&["input", "answer", "."], output).status.code()
    }
}

fn solved(questions: &[Question]) -> Vec<Solution> {
    let solutions = Vet.solve_all(questions).into_iter();
    solutions.map(Result::unwrap).collect()
}

/// The reference's ruling on a whole output, as a checker's exit status.
fn verdict(questions: &[Question], output: &[u8]) -> i32 {
    let mut words = Words::new(output);
    let (headings, solutions) = (Vet.headings(questions), solved(questions));
    for (index, question) in questions.iter().enumerate() {
        if !words.take_text(headings[index].as_deref().unwrap_or_default()) {
            return REJECTED;
        }
        match Vet.judge(index, question, &solutions[index], &mut words) {
            Ruling::Right => {}
            Ruling::BeatsReference(_) => return JUDGE_ERROR,
            Ruling::Differs | Ruling::Wrong(_) => return REJECTED,
        }
    }
    words.next().map_or(ACCEPTED, |_| REJECTED)
}

#[test]
fn the_accepted_solution_is_right_on_every_kind_of_question() {
    let Some(program) = Program::build("vet/submissions/accepted/meet_at_the_peak.cpp") else {
        return;
    };
    let mut random = Random::new(1);
    for level in 0..Vet.levels() {
        let questions = Vet.sample_many(&[level; 3000], &mut random);
        assert_eq!(program.verdict_on(&questions), ACCEPTED, "level {level}");
    }
    for test in Vet.plan(1).unwrap() {
        assert_eq!(program.verdict_on(&test.cases), ACCEPTED, "{}", test.name);
    }
}

#[test]
fn the_capped_search_passes_exactly_the_classic_group() {
    let Some(program) = Program::build("vet/submissions/wrong_answer/search_capped_at_30.cpp")
    else {
        return;
    };
    for test in Vet.plan(1).unwrap() {
        let passes = program.verdict_on(&test.cases) == ACCEPTED;
        assert_eq!(passes, Vet.group_of(&test.cases) == Some("classic"), "{}", test.name);
    }
}

#[test]
fn the_validator_agrees_on_damaged_inputs_and_at_the_limits() {
    let Some(validator) = Program::build("vet/input_validators/validate.cpp") else {
        return;
    };
    let pieces = ["", "0", "1", "2", "9", " ", "\n", "\r", "-", "+", "000000000"];
    let mut random = Random::new(2);
    let mut inputs: Vec<Vec<u8>> = Vec::new();
    for _ in 0..600 {
        let legal = Vet.print(&Vet.sample_many(&[1; 3], &mut random));
        inputs.push(damaged(&legal, &pieces, &mut random));
    }
    for (sets, size) in [(0, 1), (1, 0), (1, 10), (1, 11), (1000, 1), (1001, 1)] {
        let questions = "1 0 0 0 0 0 0\n".repeat(size);
        let set = format!("1 {size}\n1 0 0\n1 0 0\n1 0 0\n{questions}");
        inputs.push(format!("{sets}\n{}", set.repeat(sets)).into_bytes());
    }
    let mut legal = 0;
    for input in &inputs {
        let is_legal = validate(&Vet, input).is_ok();
        legal += usize::from(is_legal);
        let expected = if is_legal { ACCEPTED } else { REJECTED };
        let status = validator.run(&[], input).status.code();
        assert_eq!(status, Some(expected), "{}", input.escape_ascii());
    }
    assert!((30..300).contains(&legal), "{legal} legal inputs");
}

#[test]
fn the_checker_agrees_on_damaged_and_mistaken_outputs() {
    let Some(checker) = Program::build("vet/output_validators/checker/checker.cpp") else {
        return;
    };
    let pieces = ["", "0", "1", "A", "a", "Bb", "c", "D", "é", " ", "\r\n", "\x0b", "\0", "+"];
    let mut random = Random::new(3);
    let mut accepted = 0;
    let mut compare = |questions: &[Question], output: &[u8]| {
        let answer = answer_file(&Vet, questions, &solved(questions));
        let expected = verdict(questions, output);
        accepted += usize::from(expected == ACCEPTED);
        let status = checker.check(questions, &answer, output);
        assert_eq!(status, Some(expected), "{}", output.escape_ascii());
    };
    for _ in 0..600 {
        let questions = Vet.sample_many(&[1; 3], &mut random);
        let right = answer_file(&Vet, &questions, &solved(&questions));
        compare(&questions, &damaged(&right, &pieces, &mut random));
    }
    for question in Vet.edge_cases() {
        let heading = Vet.headings(&[question]).remove(0).unwrap();
        for mistake in Vet.mistakes() {
            let reply = mistake.replies(&[question], &solved(&[question])).remove(0);
            compare(&[question], format!("{heading}\n{}", reply.unwrap()).as_bytes());
        }
    }
    assert!((100..600).contains(&accepted), "{accepted} accepted");

    let questions = Vet.parse("1 1 1  0 1 0  0 0 1  0 0 2  1  1 0 0  0 1 0").unwrap();
    let (right, longer) = ("1 1\n1 1 A\n", "1 1\n1 3 AaA\n");
    assert_eq!(checker.check(&questions, right, longer.as_bytes()), Some(REJECTED));
    for jury in [longer, "1 1\n1 NO SOLUTION\n", "1 1\n1 0\n", ""] {
        assert_eq!(checker.check(&questions, jury, right.as_bytes()), Some(JUDGE_ERROR), "{jury}");
    }
}
