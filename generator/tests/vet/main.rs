//! What is particular to generating, shrinking and planning `vet`.

mod generate;
mod mistakes;
mod plan;
mod shrink;

use scramble_generator::Puzzle;
use scramble_generator::vet::{Herd, Question, Vet};
use scramble_solver::validate;

fn question([first, second, third, start, goal]: [Herd; 5]) -> Question {
    Question::new([first, second, third], start, goal).unwrap()
}

fn length(question: &Question) -> Option<u32> {
    Vet.solve(question).unwrap().length()
}

#[track_caller]
fn assert_legal(questions: &[Question]) {
    let read = validate(&Vet, Vet.print(questions).as_bytes()).unwrap();
    assert!(read == questions, "the input reads back differently");
}
