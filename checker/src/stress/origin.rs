//! Choosing the inputs and the shrinker for what the user asked.

use std::fmt;

use scramble_generator::Depths;

use super::Stress;
use super::case_source::CaseSource;
use super::format::FormatInputs;
use super::generator::GeneratorRuns;
use super::puzzle::{CaseShrinker, GeneratedCases, Scrambles};
use super::text::{GeneratedText, GivenText, TextShrinker};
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
        let lack = || {
            problem.lacks("generator", "describe its inputs with --input-format, or name one with --gen, or an input to shrink with --from")
        };
        (problem.generator.is_some() || problem.input_format.is_some())
            .then_some(())
            .ok_or_else(lack)
    }
}

impl Stress<'_> {
    pub fn hunt(&self, origin: &Origin) -> Result<StressReport, Fault> {
        let (judge, problem) = (self.judge, self.judge.problem);
        let is_judged = self.can_judge_outputs()?;
        let feed = match (origin, &problem.generator) {
            (&Origin::Generated { seed, replay, .. }, Some(Generator::Program(command, sizes))) => {
                Some(GeneratorRuns::start(judge, command, *sizes, seed, replay)?)
            }
            _ => None,
        };
        let Some(puzzle) = problem.judging.puzzle() else {
            let setup = || problem.setup_of_other_inputs(&judge.pool.warnings);
            return match (&feed, origin, &problem.input_format) {
                (Some(feed), ..) => feed.refuse_empty_pass(self.run(
                    &GeneratedText(feed, is_judged),
                    &TextShrinker::new(judge, Some(feed), setup()),
                )?),
                (None, Origin::Given(input), _) => {
                    let (given, shrinker) = GivenText::new(
                        judge,
                        &problem.test_of(input.clone(), None, &judge.pool.warnings),
                        is_judged,
                    )?;
                    self.run(&given, &shrinker)
                }
                (None, &Origin::Generated { seed, depths: None, replay }, Some(format)) => self
                    .run(
                        &FormatInputs::new(self, format, seed, replay, is_judged),
                        &TextShrinker::new(judge, None, setup()),
                    ),
                _ => {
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

    /// With an input format, a hunt for crashes and passed limits is worth having even where not.
    fn can_judge_outputs(&self) -> Result<bool, Fault> {
        match &self.judge.problem.judging {
            Judging::Replay { .. } | Judging::Interactor(..) => {}
            _ if self.judge.reference()?.is_some() => self.judge.verify_reference()?,
            Judging::Checkers(_) if self.judge.problem.reference.is_none() => {
                self.judge
                    .pool
                    .warnings
                    .warn("there is no --reference, so the checker is given an empty answer");
            }
            _ if self.judge.problem.input_format.is_some() => return Ok(false),
            _ => {
                let cause = "nothing says what the right answers are; name a program that is right, however slow, with --reference";
                return Err(Fault::Unusable(cause.to_owned()));
            }
        }
        Ok(true)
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
