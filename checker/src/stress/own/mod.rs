//! Hunting with the user's own generator, reference and validator.

mod command;
mod edit;
mod feed;
mod input;
mod program;
mod puzzle;
mod quarry;
mod sizes;

use std::sync::Mutex;

pub use command::CommandLine;
pub use sizes::Sizes;

use super::{PuzzleQuarry, Round, Stress, StressReport, Supply};
use crate::data::Data;
use crate::fault::Fault;
use crate::outside::OutsideOptions;
use crate::problem::Problem;
use crate::workshop::Station;
use feed::Feed;
use input::OwnInput;
use program::OwnProgram;
use puzzle::FedPuzzle;
use quarry::{Inputs, OwnQuarry};

/// The programs that the user brings, beside those of the problem.
pub struct OwnHunt<'a> {
    pub problem: &'a dyn Problem,
    pub reference: Option<&'a CommandLine>,
    /// The generator and the reference are built and limited as the jury's programs are.
    pub jury: &'a OutsideOptions,
}

/// Which inputs a generator is asked for.
pub struct Generating<'a> {
    pub generator: &'a CommandLine,
    pub sizes: Option<Sizes>,
    pub seed: u64,
    /// Only this round, instead of all.
    pub replay: Option<Round>,
}

impl OwnHunt<'_> {
    /// Hunts among a generator's inputs.
    pub fn among(&self, generating: &Generating, stress: &Stress) -> Result<StressReport, Fault> {
        let mut station = stress.workshop.station();
        let reference = self.reference(&mut station)?;
        let reference = reference.map(|program| program.with_files(stress.terms.file_io.as_ref()));
        let generator = OwnProgram::build(
            "generator",
            &generating.generator.seeded(),
            self.jury,
            None,
            &mut station,
        )?;
        let feed = Feed::new(self.problem, generator, generating)?;
        feed.try_out(&mut station)?;
        drop(station);
        let Some(puzzle) = self.problem.puzzle() else {
            let judges_by_itself = self.jury.checker.is_some() || self.problem.is_interactive();
            let report =
                stress.run(&OwnQuarry::new(self.problem, Inputs::Fed(&feed), reference))?;
            if report.finding.is_none() {
                feed.refuse_idle_pass(judges_by_itself)?;
            }
            return Ok(report);
        };
        let supply = Supply::drawn(puzzle, generating.seed, None);
        let own = PuzzleQuarry::new(self.problem, puzzle, supply, stress.terms.limits);
        stress.run(&FedPuzzle { puzzle, feed, own })
    }

    /// Shrinks an input that is thought to fail.
    pub fn on(&self, input: &Data, stress: &Stress) -> Result<StressReport, Fault> {
        let mut station = stress.workshop.station();
        let reference = self.reference(&mut station)?;
        let reference = reference.map(|program| program.with_files(stress.terms.file_io.as_ref()));
        self.problem.take_as_model(input);
        let text = input.read().map_err(|error| Fault::unusable(input, error))?;
        if let Some(reason) = input::objection(self.problem, &text, &mut station)? {
            return Err(Fault::unusable(input, format_args!("it is not legal: {reason}")));
        }
        drop(station);
        let given = Mutex::new(Some(OwnInput::given(text.into_owned())));
        stress.run(&OwnQuarry::new(self.problem, Inputs::Given(given), reference))
    }

    /// A reference that would not be run must not seem to vouch for the verdict.
    pub fn refuse_idle_reference(&self) -> Result<(), Fault> {
        let reason = match self.reference {
            Some(_) if self.problem.puzzle().is_some() => "it has an exact solver",
            Some(_) if self.problem.is_interactive() && !self.problem.compares_interactions() => {
                "its interactor does the judging"
            }
            _ => return Ok(()),
        };
        Err(Fault::unusable(
            self.problem.name(),
            format_args!("{reason}, so --reference has no use"),
        ))
    }

    /// `None` where the problem finds its answers itself, or needs none.
    fn reference(&self, station: &mut Station) -> Result<Option<OwnProgram>, Fault> {
        let problem = self.problem;
        let needs_none = problem.puzzle().is_some() || problem.is_interactive();
        match self.reference {
            Some(reference) if reference.has_placeholder() => Err(Fault::unusable(reference, "only a generator is given {seed} and {size}")),
            Some(reference) => OwnProgram::build("reference", reference, self.jury, Some(problem), station).map(Some),
            None if needs_none || problem.reference(station)?.is_some() => Ok(None),
            None if self.jury.checker.is_some() => {
                let warning = "there is no --reference, so the checker is given an empty answer";
                station.workshop.warnings.warn(warning);
                Ok(None)
            }
            None => Err(Fault::Unusable(
                "nothing says what the right answers are; name a program that is right, however slow, with --reference"
                    .to_owned(),
            )),
        }
    }
}
