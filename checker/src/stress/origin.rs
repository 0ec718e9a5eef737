//! Choosing the inputs and the shrinker for what the user asked.

use std::fmt;

use scramble_generator::Depths;

use super::Stress;
use super::case_source::CaseSource;
use super::feed::Feed;
use super::puzzle::{CaseShrinker, GeneratedCases, Scrambles};
use super::text::{GivenText, TextShrinker};
use crate::fault::Fault;
use crate::files::data::Data;
use crate::problem::{Generator, Judging, Problem};
use crate::report::{Round, StressReport};

/// Where the inputs come from.
pub enum Origin {
    /// The problem's generator; with `replay`, only that round.
    Generated { seed: u64, depths: Option<Depths>, replay: Option<Round> },
    /// Every state of a puzzle within these depths.
    Exhaustive(Depths),
    /// One input that is thought to fail.
    Given(Data),
}

impl Origin {
    /// The input of the problem's test of this name.
    pub fn of_test(problem: &Problem, name: &str) -> Option<Self> {
        let tests = problem.tests.tree().ok()?.tests();
        tests.into_iter().find(|test| test.name == name).map(|test| Self::Given(test.input.clone()))
    }

    pub fn seed(&self) -> Option<u64> {
        match self {
            Self::Generated { seed, .. } => Some(*seed),
            Self::Exhaustive(_) | Self::Given(_) => None,
        }
    }

    /// For refusing before anything is built.
    pub fn require_generator(problem: &Problem) -> Result<(), Fault> {
        let lack =
            || problem.lacks("generator", "name one with --gen, or an input to shrink with --from");
        problem.generator.as_ref().map(drop).ok_or_else(lack)
    }
}

impl Stress<'_> {
    pub fn hunt(&self, origin: &Origin) -> Result<StressReport, Fault> {
        let (judge, problem) = (self.judge, self.judge.problem);
        self.require_answers()?;
        let feed = match (origin, &problem.generator) {
            (&Origin::Generated { seed, replay, .. }, Some(Generator::Program(command, sizes))) => {
                Some(Feed::start(judge, command, *sizes, seed, replay)?)
            }
            _ => None,
        };
        let Some(puzzle) = problem.judging.puzzle() else {
            return match (&feed, origin) {
                (Some(feed), _) => {
                    feed.unless_idle(self.run(feed, &TextShrinker::of_feed(judge, feed))?)
                }
                (None, Origin::Given(input)) => {
                    let (given, shrinker) = GivenText::new(judge, input)?;
                    self.run(&given, &shrinker)
                }
                (None, _) => {
                    Err(problem.lacks("depths", "--depth is for a built-in or a puzzle definition"))
                }
            };
        };
        let shrinker = CaseShrinker { judge, puzzle };
        let (supply, replay) = match (feed, origin) {
            (Some(feed), _) => return self.run(&GeneratedCases::new(puzzle, feed), &shrinker),
            (None, Origin::Given(input)) => (CaseSource::given(puzzle, input)?, None),
            (None, Origin::Generated { seed, depths, replay }) => {
                (CaseSource::drawn(puzzle, *seed, depths.clone()), *replay)
            }
            (None, Origin::Exhaustive(depths)) => (
                CaseSource::every(puzzle, depths)
                    .map_err(|error| Fault::of_generator(&problem.name, error))?,
                None,
            ),
        };
        self.run(&Scrambles::new(puzzle, supply, self.limits, replay), &shrinker)
    }

    fn require_answers(&self) -> Result<(), Fault> {
        match &self.judge.problem.judging {
            Judging::Replay { .. } | Judging::Interactor(..) => {}
            _ if self.judge.reference()?.is_some() => {}
            Judging::Checkers(_) if self.judge.problem.reference.is_none() => {
                self.judge
                    .pool
                    .warnings
                    .warn("there is no --reference, so the checker is given an empty answer");
            }
            _ => {
                let cause = "nothing says what the right answers are; name a program that is right, however slow, with --reference";
                return Err(Fault::Unusable(cause.to_owned()));
            }
        }
        Ok(())
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Generated { seed, .. } => write!(out, "seed {seed}"),
            Self::Given(input) => write!(out, "from {input}"),
            Self::Exhaustive(_) => write!(out, "exhaustive"),
        }
    }
}
