//! Making a text simpler: by asking the generator for a smaller one, or by editing it.

use std::sync::Arc;

use scramble_generator::Candidates;
use scramble_runner::Input;

use super::edit::{self, Place};
use super::input::{Making, TextInput};
use crate::fault::Fault;
use crate::files::data::Data;
use crate::judge::{Judge, Prepared};
use crate::problem::{Draw, Setup, Test};
use crate::report::Counterexample;
use crate::stress::feed::Feed;
use crate::stress::{Failure, Shrinker, Stress};
use crate::wording::{counted, grouped};

/// How many seeds are tried at each smaller size. Where the input can be edited, that does more.
const SEEDS_A_SIZE: u64 = 40;
const SEEDS_A_SIZE_BEFORE_EDITING: u64 = 6;

pub(in crate::stress) struct TextShrinker<'a> {
    pub(super) judge: &'a Judge<'a>,
    pub(super) feed: Option<&'a Feed<'a>>,
    pub(super) setup: Arc<Setup>,
}

impl<'a> TextShrinker<'a> {
    pub fn of_feed(judge: &'a Judge<'a>, feed: &'a Feed<'a>) -> Self {
        Self { judge, feed: Some(feed), setup: feed.setup.clone() }
    }

    fn make(&self, making: &Making) -> Result<Option<Vec<u8>>, Fault> {
        let (text, guess) = match (making, self.feed) {
            (Making::Edited { edit, .. }, _) => (edit.text.clone(), edit.guess.as_deref()),
            (Making::Drawn { draw, longest }, Some(feed)) => match feed.generate(*draw)? {
                text if text.len() <= *longest => (text, None),
                _ => return Ok(None),
            },
            (Making::Drawn { .. }, None) => return Ok(None),
        };
        let is_legal = self.judge.objection(Input::Bytes(&text), &self.setup)?.is_none();
        guess.inspect(|guess| guess.record(is_legal));
        Ok(is_legal.then_some(text))
    }

    fn load(&self, input: &TextInput) -> Result<Prepared<'a>, Fault> {
        let test = Test::new("the input", Data::memory("the input", input.text().to_vec()), None);
        let prepared = self.judge.prepare(&Test { setup: self.setup.clone(), ..test })?;
        if prepared.answered_in.is_some()
            && let Some(reference) = self.judge.reference()?
        {
            if let Some((feed, draw)) = self.feed.zip(input.draw()) {
                feed.answered(draw, &prepared, &reference);
            }
            if matches!(prepared.answer(), Input::Bytes(answer) if answer.trim_ascii().is_empty()) {
                let warning = format!(
                    "{}: the reference printed nothing; if it writes a file, add --file-io",
                    reference.command
                );
                self.judge.pool.warnings.warn(warning);
            }
        }
        Ok(prepared)
    }

    /// Smaller sizes, first with the seed that failed; and shorter inputs of the same size.
    fn redrawn(&self, feed: &Feed, failed: Draw, length: usize) -> Vec<Making> {
        let seeds = match self.judge.validators() > 0 {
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

impl Shrinker for TextShrinker<'_> {
    type Input = TextInput;

    fn prepare(&self, input: &TextInput) -> Result<Option<Prepared<'_>>, Fault> {
        if input.legal_text.get().is_none() {
            let text = self.make(&input.making)?;
            input.legal_text.get_or_init(|| text);
        }
        if input.legal_text.get() == Some(&None) {
            return Ok(None);
        }
        self.load(input).map(Some).map_err(|fault| self.explain(fault, input))
    }

    fn explain(&self, fault: Fault, input: &TextInput) -> Fault {
        match self.feed.zip(input.draw()) {
            Some((feed, draw)) => feed.with_input(fault, draw, input.text()),
            None => fault,
        }
    }

    fn simpler(&self, input: &TextInput) -> Candidates<'_, TextInput> {
        let redrawn = (self.feed.zip(input.draw()))
            .map(|(feed, draw)| self.redrawn(feed, draw, input.text().len()));
        // An edit that no validator has seen might be illegal, and the failure on it no bug.
        let editable = (self.judge.validators() > 0).then(|| input.clone());
        let edited = editable.into_iter().flat_map(edited);
        Box::new(redrawn.into_iter().flatten().chain(edited).map(TextInput::untried))
    }

    fn measure(&self, input: &TextInput) -> String {
        let lines = input.text().split_inclusive(|&byte| byte == b'\n').count();
        let (lines, bytes) =
            (counted(lines, "line", "lines"), counted(input.text().len(), "byte", "bytes"));
        match input.draw().filter(|_| self.feed.is_some_and(|feed| feed.sizes.is_some())) {
            Some(draw) => format!("size {}, {lines} of {bytes}", grouped(draw.size)),
            None => format!("{lines} of {bytes}"),
        }
    }

    fn conclude(
        &self,
        shrunk: &Failure<TextInput>,
        finding: &mut Counterexample,
        _stress: &Stress,
    ) -> Result<(), Fault> {
        if let Some((feed, draw)) = self.feed.zip(shrunk.input.draw()) {
            let call = feed.generator.command.filled(draw);
            finding.remarks.push(format!("The input is from `{call}`."));
        }
        if self.judge.validators() == 0 {
            let remark = "With --validator to keep it legal, lines and numbers are shrunk too.";
            finding.remarks.push(remark.to_owned());
        }
        Ok(())
    }
}

fn edited(input: TextInput) -> impl Iterator<Item = Making> + Send {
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
