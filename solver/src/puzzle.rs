//! What every puzzle can do.

use std::fmt::Debug;
use std::hash::Hash;

use rayon::prelude::*;

use crate::drawing::Drawing;
use crate::info::Info;
use crate::text::{InputError, Located, Parsed, Reader, Words, decode, layout_fault};

/// A contest problem: its text format and its exact solver.
///
/// Call it, but do not implement it: its hidden methods change between releases.
pub trait Puzzle: Send + Sync + 'static {
    /// One question of an input file, such as a board.
    type Case: Clone + Debug + Eq + Hash + Send + Sync + 'static;
    /// The exact answer to a case, with the moves that prove it.
    type Solution: Clone + Debug + Send + Sync + 'static;

    /// Reads an input file: lenient about layout and the statement's limits, strict about meaning.
    fn parse(&self, input: &str) -> Result<Vec<Self::Case>, InputError> {
        let parsed = parse(self, input.as_bytes())?;
        Ok(parsed.cases)
    }

    /// Writes an input file in the judge's exact layout.
    fn print(&self, cases: &[Self::Case]) -> String;

    /// Solves a case exactly, as far as the statement asks: a search stops at its cap.
    fn solve(&self, case: &Self::Case) -> Result<Self::Solution, Undecided>;

    /// Solves many cases, on all cores.
    fn solve_all(&self, cases: &[Self::Case]) -> Vec<Result<Self::Solution, Undecided>> {
        cases.par_iter().map(|case| self.solve(case)).collect()
    }

    /// The fewest moves, or `None` where the solution has none: the case is unsolvable, lies past
    /// the cap at which the search stopped, or is not about moves.
    fn depth(&self, solution: &Self::Solution) -> Option<u32>;

    #[doc(hidden)]
    fn info(&self) -> &Info;

    /// Reads all cases. The caller checks that nothing follows them.
    #[doc(hidden)]
    fn read(&self, reader: &mut Reader) -> Result<Vec<Located<Self::Case>>, InputError>;

    /// Like `solve_all`, but searches on past the statement's cap to the true depth.
    #[doc(hidden)]
    fn solve_past_cap(&self, cases: &[Self::Case]) -> Vec<Result<Self::Solution, Undecided>> {
        self.solve_all(cases)
    }

    /// The judge's output for the case at `index` (from 0) of its file, without the last newline.
    #[doc(hidden)]
    fn answer(&self, index: usize, case: &Self::Case, solution: &Self::Solution) -> String;

    /// For each case, a fixed line printed before its answer, such as the header of a set.
    #[doc(hidden)]
    fn headings(&self, cases: &[Self::Case]) -> Vec<Option<String>> {
        vec![None; cases.len()]
    }

    /// Takes one answer from the front of `words` and rules on it. Only a puzzle with several
    /// right answers needs its own.
    #[doc(hidden)]
    fn judge(
        &self,
        index: usize,
        case: &Self::Case,
        solution: &Self::Solution,
        words: &mut Words,
    ) -> Ruling {
        if words.take_text(&self.answer(index, case, solution)) {
            Ruling::Right
        } else {
            Ruling::Differs
        }
    }

    /// The part of an answer on which two programs with the same logic agree, whichever of several
    /// equally short sequences they print. `answer` may be any text.
    #[doc(hidden)]
    fn gist(&self, answer: &str) -> String {
        answer.split_ascii_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// The same for two cases exactly when they ask the same thing, whatever their grip or numbering.
    #[doc(hidden)]
    fn identity(&self, case: &Self::Case) -> String {
        self.print(std::slice::from_ref(case))
    }

    /// A picture of a case, at most about 16 lines of 40 columns however large the case is.
    #[doc(hidden)]
    fn draw(&self, case: &Self::Case) -> Drawing;

    /// One sentence that shows the answer is right: "a 7-move solution: c3 d1 …".
    #[doc(hidden)]
    fn proof(&self, case: &Self::Case, solution: &Self::Solution) -> String;

    /// The solution drawn move by move, within 100 columns.
    #[doc(hidden)]
    fn explain(&self, case: &Self::Case, solution: &Self::Solution) -> Drawing;

    /// How many states lie at depth 0, 1, 2, …; or why they cannot be counted.
    #[doc(hidden)]
    fn census(&self) -> Result<Vec<u64>, Undecided>;
}

/// The solver cannot tell, and says why: a stated budget ran out, or the question does not apply.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Undecided(String);

impl Undecided {
    #[doc(hidden)]
    pub fn new(reason: impl Into<String>) -> Self {
        Self(reason.into())
    }
}

/// What a puzzle makes of the output for one case.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ruling {
    Right,
    /// Not the expected text, and there is no more to say.
    Differs,
    /// Wrong, with the reason: "step 3 (`b`) needs 1 0 2, but the herd is 0 4 1".
    Wrong(String),
    /// Valid and better than the reference's answer, so the reference is at fault.
    BeatsReference(String),
}

/// Reads an input leniently, in whatever encoding it was saved.
pub fn parse<P: Puzzle + ?Sized>(puzzle: &P, bytes: &[u8]) -> Result<Parsed<P::Case>, InputError> {
    let decoded = decode(bytes)?;
    let mut reader = Reader::new(&decoded.text);
    let located = puzzle.read(&mut reader)?;
    let breaches = reader.finish(located.len(), puzzle.info())?;
    let (cases, lines) = located.into_iter().map(|found| (found.case, found.lines)).unzip();
    Ok(Parsed { cases, lines, breaches })
}

/// Reads an input that must be exactly legal judge data.
pub fn validate<P: Puzzle + ?Sized>(puzzle: &P, bytes: &[u8]) -> Result<Vec<P::Case>, InputError> {
    let parsed = parse(puzzle, bytes)?;
    let breach = parsed.breaches.into_iter().next();
    match breach.or_else(|| layout_fault(bytes, &puzzle.print(&parsed.cases))) {
        Some(fault) => Err(fault),
        None => Ok(parsed.cases),
    }
}
