//! Which of a puzzle's cases each round of a hunt gets.

use std::sync::Mutex;

use scramble_generator::erased::{AnyCase, AnyPuzzle};
use scramble_generator::random::Random;
use scramble_generator::{Candidates, Depths, GenerateError, Request};

use crate::fault::Fault;
use crate::files::data::Data;
use crate::judge::Answers;
use crate::report::Round;
use scramble_runner::lock;

/// Cases are drawn this many at a time, so that those of one run can share what a format lets them.
const BLOCK: usize = 10;
/// By this case of the stream, every level is in play.
const RAMP: u64 = 100;

pub struct CaseSource<'a>(Kind<'a>);

enum Kind<'a> {
    Drawn { seed: u64, depths: Option<Depths>, edge_cases: Vec<AnyCase> },
    Every { count: u64, scope: String, cases: Mutex<Candidates<'a, AnyCase>> },
    Given(Mutex<Option<Vec<AnyCase>>>),
}

impl<'a> CaseSource<'a> {
    /// An endless stream: edge cases, then ever deeper and larger ones; or only cases of `depths`.
    pub fn drawn(puzzle: &AnyPuzzle, seed: u64, depths: Option<Depths>) -> Self {
        let edge_cases = if depths.is_none() { puzzle.edge_cases() } else { Vec::new() };
        Self(Kind::Drawn { seed, depths, edge_cases })
    }

    /// Every state within these depths, shallowest first.
    pub fn every(puzzle: &'a AnyPuzzle, depths: &Depths) -> Result<Self, GenerateError> {
        let depths = match depths {
            Depths::Between(depths) => depths.clone(),
            Depths::Deepest => depths.within(puzzle.census()?.len().saturating_sub(1) as u32)?,
        };
        let scope = match depths.clone().into_inner() {
            (least, most) if least == most => format!("at depth {most}"),
            (0, most) => {
                format!("within {}", crate::wording::counted(most as usize, "move", "moves"))
            }
            (least, most) => format!("from depth {least} to {most}"),
        };
        let (count, cases) = puzzle.every_case(depths)?;
        Ok(Self(Kind::Every { count, scope, cases: Mutex::new(cases) }))
    }

    /// One input that is thought to fail.
    pub fn given(puzzle: &AnyPuzzle, input: &Data) -> Result<Self, Fault> {
        let cases = Answers::read(puzzle, input).map_err(Fault::of_users_input)?.cases;
        Ok(Self(Kind::Given(Mutex::new(Some(cases)))))
    }

    /// How many states there are to try, and words for which: "within 8 moves".
    pub(super) fn whole(&self) -> Option<(u64, &str)> {
        match &self.0 {
            Kind::Every { count, scope, .. } => Some((*count, scope)),
            _ => None,
        }
    }

    /// The round that `next_round` gives, with its cases; `None` when there are no more.
    pub(super) fn take(
        &self,
        puzzle: &AnyPuzzle,
        next_round: impl FnOnce() -> Option<Round>,
    ) -> Result<Option<(Round, Vec<AnyCase>)>, GenerateError> {
        let taken = match &self.0 {
            Kind::Given(cases) => return Ok(next_round().zip(lock(cases).take())),
            Kind::Every { cases, .. } => {
                // Held while the round is chosen, so that rounds and cases keep the same order.
                let mut cases = lock(cases);
                next_round()
                    .map(|round| (round, cases.by_ref().take(round.size as usize).collect()))
            }
            Kind::Drawn { seed, depths, edge_cases } => {
                let stream = Stream { puzzle, seed: *seed, depths: depths.as_ref(), edge_cases };
                next_round()
                    .map(|round| stream.stretch(round).map(|cases| (round, cases)))
                    .transpose()?
            }
        };
        let taken = taken.filter(|(_, cases): &(Round, Vec<AnyCase>)| !cases.is_empty());
        Ok(taken.map(|(round, cases)| (round, puzzle.arrange(cases))))
    }
}

struct Stream<'a> {
    puzzle: &'a AnyPuzzle,
    seed: u64,
    depths: Option<&'a Depths>,
    edge_cases: &'a [AnyCase],
}

impl Stream<'_> {
    fn stretch(&self, round: Round) -> Result<Vec<AnyCase>, GenerateError> {
        let most = self.puzzle.info().max_cases;
        let size = round.size.min(most as u64) as usize;
        let edge_cases = self.edge_cases.iter().skip(round.start as usize);
        let mut cases: Vec<_> = edge_cases.take(size).cloned().collect();
        let block_size = BLOCK.min(most) as u64;
        while cases.len() < size {
            let position = round.start + cases.len() as u64 - self.edge_cases.len() as u64;
            let block = self.block(position / block_size, block_size)?;
            let wanted = size - cases.len();
            cases.extend(block.into_iter().skip((position % block_size) as usize).take(wanted));
        }
        Ok(cases)
    }

    fn block(&self, number: u64, size: u64) -> Result<Vec<AnyCase>, GenerateError> {
        let mut random = Random::stream(self.seed, number);
        if let Some(depths) = self.depths {
            let (depths, seed) = (Some(depths.clone()), random.next_u64());
            let request = Request { depths, count: size as usize, seed, ..Request::default() };
            return Ok(request.fulfil(self.puzzle)?.cases);
        }
        let levels = u64::from(self.puzzle.levels());
        let level_at = |position: u64| {
            let in_play = (levels * position.min(RAMP)).div_ceil(RAMP).max(1);
            random.below(in_play) as u32
        };
        let first = number.saturating_mul(size).min(RAMP);
        let levels: Vec<_> = (first..first + size).map(level_at).collect();
        Ok(self.puzzle.sample_many(&levels, &mut random))
    }
}
