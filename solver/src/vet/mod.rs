//! Mad Veterinarian: turn one herd into another with three machines that also run backwards.
//!
//! ```
//! use scramble_solver::Puzzle;
//! use scramble_solver::vet::{Question, Vet};
//!
//! let machines = [[0, 1, 0], [1, 1, 1], [1, 1, 0]];
//! let question = Question::new(machines, [0, 1, 1], [3, 0, 0]).unwrap();
//! assert_eq!(Vet.solve(&question)?.length(), Some(3));
//! assert!(question.verify("Caa").is_ok());
//! assert!(question.verify("aaC").is_err());
//! # Ok::<(), scramble_solver::Undecided>(())
//! ```

mod balance;
mod completion;
mod draw;
mod format;
mod judge;
mod question;
mod runs;
mod step;

use std::sync::LazyLock;
use std::time::Duration;

#[doc(hidden)]
pub use balance::Balance;
#[doc(hidden)]
pub use completion::Rules;
#[doc(hidden)]
pub use format::{MAX_SET_SIZE, MAX_SETS, answer_line, sets};
pub use question::Question;
#[doc(hidden)]
pub use question::{Label, MAX_LEGAL_COUNT};
#[doc(hidden)]
pub use runs::{Equations, LONGEST_DETOUR, Runs};
pub use step::{Herd, Machines, SequenceError};
#[doc(hidden)]
pub use step::{Step, Stock};

use crate::drawing::Drawing;
use crate::judging::{Ruling, Words};
use crate::text::{Located, Reader};
use crate::{Info, InputError, Puzzle, Undecided};

/// The most steps that a legal question takes. An ignored test proves it, by trying all machines.
#[doc(hidden)]
pub const LONGEST_LEGAL: u32 = 4513;

/// The longest sequence that is written out. Only counts far past the statement's get near it.
#[doc(hidden)]
pub const MAX_LENGTH: u64 = 1_000_000;

/// The Mad Veterinarian problem. A case is one [`Question`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Vet;

/// A shortest sequence for a question, or the fact that there is none.
#[derive(Clone, Debug)]
pub struct Solution {
    question: Question,
    runs: Option<Runs>,
}

impl Solution {
    /// The fewest steps; `None` for NO SOLUTION.
    pub fn length(&self) -> Option<u32> {
        self.runs.map(|runs| runs.length() as u32)
    }

    /// One of the shortest sequences; which one may change between releases.
    pub fn letters(&self) -> Option<String> {
        let question = &self.question;
        let herds = [question.start(), question.goal()];
        self.runs.map(|runs| runs.letters(&question.machines(), herds))
    }
}

static INFO: LazyLock<Info> = LazyLock::new(|| Info {
    name: "vet".to_owned(),
    title: "Mad Veterinarian".to_owned(),
    source: "ACM Greater New York 2012, problem G".to_owned(),
    noun: "question".to_owned(),
    plural: "questions".to_owned(),
    time_limit: Duration::from_secs(10),
    memory_limit_mib: 256,
    max_cases: MAX_SETS * MAX_SET_SIZE,
    single_case: false,
    many_answers: true,
    package: Some("vet".to_owned()),
    borrows_inputs: false,
    errata: Vec::new(),
});

impl Puzzle for Vet {
    type Case = Question;
    type Solution = Solution;

    fn print(&self, questions: &[Question]) -> String {
        format::print(questions)
    }

    fn solve(&self, question: &Question) -> Result<Solution, Undecided> {
        let runs = Equations::new(question.machines()).shortest(question.start(), question.goal());
        match runs.map(|runs| runs.length()) {
            Some(length) if length > MAX_LENGTH => Err(Undecided::new(format!(
                "the shortest sequence has {length} steps, and at most {MAX_LENGTH} are written \
                 out; use smaller counts"
            ))),
            _ => Ok(Solution { question: *question, runs }),
        }
    }

    fn depth(&self, solution: &Solution) -> Option<u32> {
        solution.length()
    }

    fn info(&self) -> &Info {
        &INFO
    }

    fn read(&self, reader: &mut Reader) -> Result<Vec<Located<Question>>, InputError> {
        format::read(reader)
    }

    fn answer(&self, _index: usize, question: &Question, solution: &Solution) -> String {
        answer_line(question.label().number, solution.letters().as_deref())
    }

    fn headings(&self, questions: &[Question]) -> Vec<Option<String>> {
        format::headings(questions)
    }

    fn judge(
        &self,
        _index: usize,
        question: &Question,
        solution: &Solution,
        words: &mut Words,
    ) -> Ruling {
        judge::rule(question, solution.length(), words)
    }

    fn gist(&self, answer: &str) -> String {
        judge::gist(answer)
    }

    fn identity(&self, question: &Question) -> String {
        self.print(&[question.labelled(Label::FIRST)])
    }

    fn draw(&self, question: &Question) -> Drawing {
        draw::question(question)
    }

    fn proof(&self, question: &Question, solution: &Solution) -> String {
        draw::proof(question, solution.letters().as_deref())
    }

    fn explain(&self, question: &Question, solution: &Solution) -> Drawing {
        draw::explanation(question, solution.letters().as_deref())
    }

    fn census(&self) -> Result<Vec<u64>, Undecided> {
        Err(Undecided::new(
            "vet has no census: herds grow without limit, and each set has machines of its own",
        ))
    }
}
