//! The inputs of a problem that has no solver, and how they are made simpler.

use std::sync::{Arc, Mutex};

use scramble_generator::Candidates;

use super::command::Draw;
use super::edit::{self, Place};
use super::feed::Feed;
use super::input::{self, Making, OwnInput};
use super::program::OwnProgram;
use crate::data::Data;
use crate::fault::Fault;
use crate::problem::{Attempt, Entry, Judgement, Problem, Test, Trial};
use crate::report::Block;
use crate::stress::{Counterexample, Coverage, Failure, Quarry, Round, Stress};
use crate::wording::{counted, grouped};
use crate::workshop::Station;
use scramble_runner::Input;
use scramble_runner::lock;

/// How many seeds are tried at each smaller size. Where the input can be edited, that does more.
const SEEDS_A_SIZE: u64 = 40;
const SEEDS_A_SIZE_BEFORE_EDITING: u64 = 6;

pub(super) enum Inputs<'a> {
    Fed(&'a Feed<'a>),
    /// Just this one, until it is taken.
    Given(Mutex<Option<OwnInput>>),
}

pub(super) struct OwnQuarry<'a> {
    problem: &'a dyn Problem,
    inputs: Inputs<'a>,
    reference: Option<OwnProgram>,
}

impl<'a> OwnQuarry<'a> {
    pub fn new(
        problem: &'a dyn Problem,
        inputs: Inputs<'a>,
        reference: Option<OwnProgram>,
    ) -> Self {
        Self { problem, inputs, reference }
    }

    fn feed(&self) -> Option<&Feed<'a>> {
        match self.inputs {
            Inputs::Fed(feed) => Some(feed),
            Inputs::Given(_) => None,
        }
    }

    fn make(&self, making: &Making, station: &mut Station) -> Result<Option<Vec<u8>>, Fault> {
        let (text, guess) = match (making, self.feed()) {
            (Making::Edited { edit, .. }, _) => (edit.text.clone(), edit.guess.as_deref()),
            (Making::Drawn { draw, longest }, Some(feed)) => match feed.generate(*draw, station)? {
                text if text.len() <= *longest => (text, None),
                _ => return Ok(None),
            },
            (Making::Drawn { .. }, None) => return Ok(None),
        };
        let is_legal = input::objection(self.problem, &text, station)?.is_none();
        guess.inspect(|guess| guess.record(is_legal));
        Ok(is_legal.then_some(text))
    }

    fn load(&self, input: &OwnInput, station: &mut Station) -> Result<Box<dyn Trial + 'a>, Fault> {
        let mut answer = None;
        if let Some(reference) = &self.reference {
            let run = reference.answer(input.text(), self.problem, station)?;
            if let Some((feed, draw)) = self.feed().zip(input.draw()) {
                feed.answered(draw, &run, reference);
            }
            if run.stdout.trim_ascii().is_empty() {
                let name = &reference.command;
                let warning = format!(
                    "{name}: the reference printed nothing; if it writes a file, add --file-io"
                );
                station.workshop.warnings.warn(warning);
            }
            answer = Some(Data::memory(format!("the answer of {}", reference.command), run.stdout));
        }
        self.problem.load(&Test::of(input::as_data(input.text()), answer), station)
    }

    fn with_input(&self, fault: Fault, input: &OwnInput) -> Fault {
        match self.feed().zip(input.draw()) {
            Some((feed, draw)) => feed.with_input(fault, draw, input.text()),
            None => fault,
        }
    }

    /// Smaller sizes, first with the seed that failed; and shorter inputs of the same size.
    fn redrawn(&self, feed: &Feed, failed: Draw, length: usize) -> Vec<Making> {
        let seeds = match self.problem.has_validator() {
            true => SEEDS_A_SIZE_BEFORE_EDITING,
            false => SEEDS_A_SIZE,
        };
        let seeds =
            std::iter::once(failed.seed).chain((0..seeds).map(|number| feed.spare_seed(number)));
        let sizes = feed.sizes.map_or(vec![failed.size], |sizes| sizes.up_to(failed.size));
        let draws = seeds.flat_map(|seed| sizes.iter().map(move |&size| Draw { seed, size }));
        let making = |draw: Draw| {
            let longest = length.checked_sub((draw.size == failed.size).into())?;
            Some(Making::Drawn { draw, longest })
        };
        draws.filter_map(making).collect()
    }
}

impl Quarry for OwnQuarry<'_> {
    type Input = OwnInput;

    fn next_input(&self, station: &mut Station) -> Result<Option<(Round, OwnInput)>, Fault> {
        Ok(match &self.inputs {
            Inputs::Fed(feed) => {
                feed.next(station)?.map(|(round, draw, text)| (round, OwnInput::drawn(draw, text)))
            }
            Inputs::Given(input) => {
                lock(input).take().map(|input| (Round { start: 0, size: 0 }, input))
            }
        })
    }

    fn trial(
        &self,
        input: &OwnInput,
        station: &mut Station,
    ) -> Result<Option<Box<dyn Trial + '_>>, Fault> {
        if input.legal_text.get().is_none() {
            let text = self.make(&input.making, station)?;
            input.legal_text.get_or_init(|| text);
        }
        if input.legal_text.get() == Some(&None) {
            return Ok(None);
        }
        let trial = self.load(input, station).map_err(|fault| self.with_input(fault, input))?;
        Ok(Some(Box::new(OwnTrial { quarry: self, input: input.clone(), trial })))
    }

    fn passed(&self, round: Round, trial: &dyn Trial, _attempt: &Attempt) {
        self.feed().inspect(|feed| feed.passed(round, trial.input()));
    }

    fn coverage(&self) -> Coverage {
        let given = || Coverage { summary: "the given input".to_owned(), ..Coverage::default() };
        self.feed().map_or_else(given, Feed::coverage)
    }

    fn simpler(&self, input: &OwnInput) -> Candidates<'_, OwnInput> {
        let redrawn = (self.feed().zip(input.draw()))
            .map(|(feed, draw)| self.redrawn(feed, draw, input.text().len()));
        // An edit that nothing vouches for might be illegal, and the failure on it no bug.
        let editable = self.problem.has_validator().then(|| input.clone());
        let edited = editable.into_iter().flat_map(edited);
        Box::new(redrawn.into_iter().flatten().chain(edited).map(OwnInput::untried))
    }

    fn measure(&self, input: &OwnInput) -> String {
        let lines = input.text().split_inclusive(|&byte| byte == b'\n').count();
        let (lines, bytes) =
            (counted(lines, "line", "lines"), counted(input.text().len(), "byte", "bytes"));
        match input.draw().filter(|_| self.feed().is_some_and(|feed| feed.sizes.is_some())) {
            Some(draw) => format!("size {}, {lines} of {bytes}", grouped(draw.size)),
            None => format!("{lines} of {bytes}"),
        }
    }

    fn conclude(
        &self,
        shrunk: &Failure<OwnInput>,
        finding: &mut Counterexample,
        _stress: &Stress,
        _station: &mut Station,
    ) -> Result<(), Fault> {
        if let Some((feed, draw)) = self.feed().zip(shrunk.input.draw()) {
            let call = feed.generator.command.filled(draw);
            finding.remarks.push(format!("The input is from `{call}`."));
        }
        if Block::whole("input", shrunk.input.text()).is_none() {
            let hints = &mut finding.test.judgement.detail_mut().hints;
            hints.push("--save FILE writes the whole input.".to_owned());
        }
        if !self.problem.has_validator() {
            let remark = "With --validator to keep it legal, lines and numbers are shrunk too.";
            finding.remarks.push(remark.to_owned());
        }
        Ok(())
    }
}

fn edited(input: OwnInput) -> impl Iterator<Item = Making> + Send {
    let (resumed, found): (_, Arc<[u8]>) = match &input.making {
        Making::Drawn { .. } => (Place::Start, input.text().into()),
        Making::Edited { edit, found } => (edit.place, Arc::clone(found)),
    };
    let edits = edit::edits(input.text(), resumed);
    let pool = Arc::clone(&found);
    let samples = std::iter::once_with(move || edit::samples(&pool, input.text()));
    edits
        .chain(samples.flatten())
        .map(move |edit| Making::Edited { edit: Arc::new(edit), found: Arc::clone(&found) })
}

/// The problem's own trial, except that a checker's fault comes with the input.
struct OwnTrial<'a> {
    quarry: &'a OwnQuarry<'a>,
    input: OwnInput,
    trial: Box<dyn Trial + 'a>,
}

impl Trial for OwnTrial<'_> {
    fn input(&self) -> Input<'_> {
        self.trial.input()
    }

    fn answer(&self) -> Option<Input<'_>> {
        self.trial.answer()
    }

    fn judge(&self, output: Input, station: &mut Station) -> Result<Judgement, Fault> {
        self.trial.judge(output, station)
    }

    fn attempt(&self, entry: &Entry, station: &mut Station) -> Result<Attempt, Fault> {
        let attempt = self.trial.attempt(entry, station);
        attempt.map_err(|fault| self.quarry.with_input(fault, &self.input))
    }
}
