//! Ruling on what a program printed for one case.

use crate::Puzzle;
pub use crate::info::Erratum;
pub use crate::puzzle::Ruling;
pub use crate::text::{Words, is_blank};

/// Rules on `answer` as the whole of what was printed for one case.
pub fn judge_whole<P: Puzzle + ?Sized>(
    puzzle: &P,
    index: usize,
    (case, solution): (&P::Case, &P::Solution),
    answer: &[u8],
) -> Ruling {
    let mut words = Words::new(answer);
    match puzzle.judge(index, case, solution, &mut words) {
        Ruling::Right if words.next().is_some() => Ruling::Differs,
        ruling => ruling,
    }
}

/// The judge's whole output for an input of `cases`.
pub fn answer_file<P: Puzzle + ?Sized>(
    puzzle: &P,
    cases: &[P::Case],
    solutions: &[P::Solution],
) -> String {
    let mut output = String::new();
    for (index, heading) in puzzle.headings(cases).into_iter().enumerate() {
        let answer = puzzle.answer(index, &cases[index], &solutions[index]);
        for line in heading.into_iter().chain([answer]) {
            output.push_str(&line);
            output.push('\n');
        }
    }
    output
}
