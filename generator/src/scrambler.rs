//! What a puzzle adds to be generated, stressed and given a suite.

use std::ops::RangeInclusive;

use scramble_solver::Puzzle;

use crate::mistake::Mistake;
use crate::random::Random;
use crate::text::{MAX_CASES, quote};
use crate::{Depths, GenerateError, Generated, Request};
use scramble_solver::Info;

/// Cases made one at a time, as they are needed.
pub type Candidates<'a, Case> = Box<dyn Iterator<Item = Case> + Send + 'a>;

/// A puzzle whose cases can be generated and shrunk.
///
/// Use it as a bound, but do not implement it: its hidden methods change between releases.
pub trait Scrambler: Puzzle {
    /// The cases of one input. A seed gives the same cases in every release, on every machine.
    /// The caller has checked that the shape is one of `shapes`, and the count at least 1.
    #[doc(hidden)]
    fn generate(&self, request: &Request) -> Result<Generated<Self::Case>, GenerateError>;

    /// The names that `Request::shape` takes, each with its meaning.
    #[doc(hidden)]
    fn shapes(&self) -> &[(&'static str, &'static str)] {
        &[]
    }

    /// The greatest depth that judge data should hold and `audit` expects; `None` without depths.
    #[doc(hidden)]
    fn deepest_tested(&self) -> Option<u32>;

    /// A few small legal cases that often break programs, simplest first.
    #[doc(hidden)]
    fn edge_cases(&self) -> Vec<Self::Case>;

    /// How many levels `sample` has, from trivial at 0 to the deepest or largest.
    #[doc(hidden)]
    fn levels(&self) -> u32;

    /// A quickly drawn legal case for `stress`. Low levels must not pay for a full table.
    #[doc(hidden)]
    fn sample(&self, level: u32, random: &mut Random) -> Self::Case;

    /// The cases of one input for `stress`, one for each level. A puzzle whose cases share something,
    /// as vet's questions share machines, draws them together.
    #[doc(hidden)]
    fn sample_many(&self, levels: &[u32], random: &mut Random) -> Vec<Self::Case> {
        let cases = levels.iter().map(|&level| self.sample(level, random));
        self.arrange(cases.collect())
    }

    /// Makes any list of legal cases, no longer than `max_cases`, print as a legal input: for
    /// instance by numbering them afresh. A legal input's cases stay as they are.
    #[doc(hidden)]
    fn arrange(&self, cases: Vec<Self::Case>) -> Vec<Self::Case> {
        cases
    }

    /// Legal cases that are strictly simpler than `case` in some well-founded order (shallower,
    /// then smaller), the boldest first. Shrinking takes the first that still fails, and asks again.
    #[doc(hidden)]
    fn simpler(&self, case: &Self::Case) -> Candidates<'_, Self::Case>;

    /// Every state within these depths, shallowest first, and how many there are.
    #[doc(hidden)]
    fn every_case(
        &self,
        depths: RangeInclusive<u32>,
    ) -> Result<(u64, Candidates<'_, Self::Case>), GenerateError>;

    /// Wrong solvers that people really write.
    #[doc(hidden)]
    fn mistakes(&self) -> Vec<Mistake<Self::Case, Self::Solution>>;

    /// The sample, edge cases, every depth, both sides of every cap, and the largest and slowest
    /// inputs. `suite` adds a test for each mistake, found here or by sampling.
    #[doc(hidden)]
    fn plan(&self, seed: u64) -> Result<Vec<PlannedTest<Self::Case>>, GenerateError>;

    /// The group under `secret/` for a test of these cases, where a suite has groups.
    #[doc(hidden)]
    fn group_of(&self, _cases: &[Self::Case]) -> Option<&'static str> {
        None
    }

    /// What a package needs to stand alone, for a puzzle that has no folder in `cases/`.
    #[doc(hidden)]
    fn jury_sources(&self) -> Option<JurySources> {
        None
    }
}

/// The jury's side of a package, written from a puzzle's rules.
#[derive(Clone, Debug)]
pub struct JurySources {
    /// A strict input validator in C++14: it reads standard input, and exits 42 or 43.
    pub validator: String,
    /// The text of `judge.h`, where a case has several right answers.
    pub judge: Option<String>,
    /// A plain `problem.en.tex` that states the rules, the input and the output.
    pub statement: String,
}

/// One input file of a suite.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct PlannedTest<Case> {
    /// What it tests, in lower case with hyphens: `depth-15`. `suite` adds the number and group.
    pub name: String,
    pub is_sample: bool,
    pub cases: Vec<Case>,
}

#[doc(hidden)]
impl<Case> PlannedTest<Case> {
    pub fn sample(cases: Vec<Case>) -> Self {
        Self { name: "sample".to_owned(), is_sample: true, cases }
    }

    pub fn secret(name: impl Into<String>, cases: Vec<Case>) -> Self {
        Self { name: name.into(), is_sample: false, cases }
    }
}

impl Request {
    /// Checks what is the same for every puzzle, then generates.
    pub fn fulfil<P: Scrambler + ?Sized>(
        &self,
        puzzle: &P,
    ) -> Result<Generated<P::Case>, GenerateError> {
        if let Some(objection) = self.objection(puzzle) {
            return Err(GenerateError::Impossible(objection));
        }
        let mut generated = puzzle.generate(self)?;
        let Info { plural, max_cases, .. } = puzzle.info();
        if self.count > *max_cases {
            generated.warnings.push(format!(
                "the statement allows at most {max_cases} {plural}, so this input is not legal judge data"
            ));
        }
        Ok(generated)
    }

    fn objection<P: Scrambler + ?Sized>(&self, puzzle: &P) -> Option<String> {
        let Info { name, noun, single_case, .. } = puzzle.info();
        if !(1..=MAX_CASES).contains(&self.count) {
            return Some(format!("the count must be 1 to {MAX_CASES}"));
        }
        if *single_case && self.count > 1 {
            return Some(format!("an input of {name} holds one {noun}; for more, vary the seed"));
        }
        if matches!(&self.depths, Some(Depths::Between(range)) if range.is_empty()) {
            return Some("the range of depths is empty".to_owned());
        }
        let shapes = puzzle.shapes();
        let shape = self.shape.as_ref()?;
        if shapes.iter().any(|(known, _)| known == shape) {
            return None;
        }
        let listed: String =
            shapes.iter().map(|(known, meaning)| format!("\n  {known}: {meaning}")).collect();
        Some(match shapes {
            [] if shape == "unsolvable" => format!(
                "{name} has no answer for an unsolvable case; a definition gives one in [output], as `unsolvable`"
            ),
            [] => format!("{name} has no shapes"),
            _ => format!("{name} has no shape {}; it has:{listed}", quote(shape)),
        })
    }
}
