//! A puzzle's cases as the inputs of a hunt.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use scramble_generator::Candidates;
use scramble_generator::erased::{AnyCase, AnyPuzzle};
use scramble_generator::shrink::simpler_inputs;

use super::schedule::Schedule;
use super::{Counterexample, Coverage, Failure, Quarry, Round, Stress, Supply};
use crate::audit::depths::DepthCounts;
use crate::compare::Sheet;
use crate::diagnosis::{Predictions, Seen, Suspects};
use crate::fault::Fault;
use crate::problem::{Attempt, Problem, PuzzleTrial, Trial};
use crate::report::{Block, KnownMistake};
use crate::wording::{counted, grouped};
use crate::workshop::Station;
use scramble_runner::Input;
use scramble_runner::Limits;
use scramble_runner::Verdict;
use scramble_runner::lock;

/// The most cases that are each run alone, and shown, after shrinking.
const FEW_CASES: usize = 8;
/// How long the problem's own tests are run to confirm a known mistake.
const DIAGNOSIS_TIME: Duration = Duration::from_secs(2);

pub struct PuzzleQuarry<'a> {
    problem: &'a dyn Problem,
    puzzle: &'a AnyPuzzle,
    supply: Supply<'a>,
    rounds: Mutex<Rounds>,
    covered: Mutex<Covered>,
}

enum Rounds {
    Scheduled(Schedule),
    /// Just this one, until it is taken.
    Replayed(Option<Round>),
}

#[derive(Default)]
struct Covered {
    cases: usize,
    largest_run: usize,
    longest_input: usize,
    depths: DepthCounts,
}

impl<'a> PuzzleQuarry<'a> {
    pub fn new(
        problem: &'a dyn Problem,
        puzzle: &'a AnyPuzzle,
        supply: Supply<'a>,
        limits: Limits,
    ) -> Self {
        let rounds = Rounds::Scheduled(Schedule::new(puzzle.info().max_cases, limits.time));
        Self { problem, puzzle, supply, rounds: Mutex::new(rounds), covered: Mutex::default() }
    }

    /// Tries only this round.
    pub fn replaying(self, round: Round) -> Self {
        Self { rounds: Mutex::new(Rounds::Replayed(Some(round))), ..self }
    }

    /// Counts the cases of a run that passed.
    pub(super) fn cover(&self, trial: &dyn Trial) {
        let (Some(sheet), Input::Bytes(input)) = (trial.sheet(), trial.input()) else {
            return;
        };
        let lines = memchr::memchr_iter(b'\n', input).count();
        let mut covered = lock(&self.covered);
        covered.cases += sheet.cases.len();
        covered.largest_run = covered.largest_run.max(sheet.cases.len());
        covered.longest_input = covered.longest_input.max(lines);
        covered.depths.add(self.puzzle, &sheet.solutions);
    }

    fn cases(&self, count: usize) -> String {
        let info = self.puzzle.info();
        counted(count, &info.noun, &info.plural)
    }

    fn passes_one_by_one(
        &self,
        cases: &[AnyCase],
        stress: &Stress,
        station: &mut Station,
    ) -> Result<bool, Fault> {
        for case in cases {
            let Some(trial) = self.trial(&self.puzzle.arrange(vec![case.clone()]), station)? else {
                return Ok(false);
            };
            if !trial
                .attempt(&stress.contender.entry(stress.terms.limits), station)?
                .judgement
                .is_accepted()
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// One wrong answer is weak evidence, so the problem's own tests are run as long as some mistake fits.
    fn known_mistake(
        &self,
        shrunk: &Failure<Vec<AnyCase>>,
        stress: &Stress,
        station: &mut Station,
    ) -> Result<Option<KnownMistake>, Fault> {
        let mistakes = self.puzzle.mistakes();
        let mut suspects = Suspects::all_of(&mistakes);
        let confront = |suspects: &mut Suspects, trial: &dyn Trial, attempt: &Attempt| {
            let Some(sheet) = trial.sheet() else { return };
            if let Some(seen) =
                Seen::of(attempt.judgement.verdict, Some(sheet.fingerprint(&attempt.run.stdout)))
            {
                suspects.confront(&Predictions::new(sheet, &mistakes), seen);
            }
        };
        let Some(trial) = self.trial(&shrunk.input, station)? else {
            return Ok(None);
        };
        confront(&mut suspects, &*trial, &shrunk.attempt);
        if suspects.are_cleared() {
            return Ok(None);
        }
        let limits = Limits {
            time: stress.terms.limits.time.min(DIAGNOSIS_TIME / 4),
            ..stress.terms.limits
        };
        let mut tests = self.problem.tests(&[])?;
        // The tests that were made to tell mistakes apart come last in a suite.
        tests.reverse();
        let started = Instant::now();
        for test in tests.iter().take_while(|_| started.elapsed() < DIAGNOSIS_TIME) {
            let trial = self.problem.load(test, station)?;
            confront(
                &mut suspects,
                &*trial,
                &trial.attempt(&stress.contender.entry(limits), station)?,
            );
            if suspects.are_cleared() {
                break;
            }
        }
        Ok(suspects.culprit(&mistakes))
    }
}

impl Quarry for PuzzleQuarry<'_> {
    type Input = Vec<AnyCase>;

    fn next_input(&self, _station: &mut Station) -> Result<Option<(Round, Vec<AnyCase>)>, Fault> {
        let next_round = || match &mut *lock(&self.rounds) {
            Rounds::Scheduled(schedule) => Some(schedule.next_round()),
            Rounds::Replayed(round) => round.take(),
        };
        self.supply
            .take(self.puzzle, next_round)
            .map_err(|error| Fault::of_generator(self.problem.name(), error))
    }

    fn trial(
        &self,
        cases: &Vec<AnyCase>,
        station: &mut Station,
    ) -> Result<Option<Box<dyn Trial + '_>>, Fault> {
        match Sheet::solve(self.puzzle, cases.clone(), Vec::new()) {
            Ok(sheet) => Ok(Some(Box::new(PuzzleTrial::of(sheet)))),
            Err(unanswered) => {
                let warning =
                    format!("an input was left out, as it has no reference answer: {unanswered}");
                station.workshop.warnings.warn_of("inputs left out", warning);
                Ok(None)
            }
        }
    }

    fn passed(&self, round: Round, trial: &dyn Trial, attempt: &Attempt) {
        if let Rounds::Scheduled(schedule) = &mut *lock(&self.rounds) {
            schedule.record(round, attempt.run.cpu);
        }
        self.cover(trial);
    }

    fn coverage(&self) -> Coverage {
        let covered = lock(&self.covered);
        let largest = if self.puzzle.info().single_case {
            format!("the longest of {}", counted(covered.longest_input, "line", "lines"))
        } else {
            format!("up to {} a run", grouped(covered.largest_run as u64))
        };
        let proof = self.supply.whole().map(|(count, scope)| match self.cases(count as usize) {
            all if covered.cases as u64 == count => {
                format!("It is right on all {all} {scope}.")
            }
            all => format!("That is no proof: there are {all} {scope}."),
        });
        Coverage {
            summary: format!("{}, {largest}", self.cases(covered.cases)),
            histogram: (!covered.depths.is_empty())
                .then(|| covered.depths.histogram(self.puzzle, 0)),
            remarks: proof.into_iter().collect(),
        }
    }

    /// The first wrong case alone, then with the one before it, then with all before it.
    fn suggested_by(&self, failure: &Failure<Vec<AnyCase>>) -> Vec<Vec<AnyCase>> {
        let cases = &failure.input;
        let wrong =
            failure.attempt.judgement.detail.as_ref().and_then(|detail| detail.case.as_ref());
        let Some(end) = wrong.map(|case| case.number) else {
            return Vec::new();
        };
        let stretches = [end - 1, end.saturating_sub(2), 0].map(|start| &cases[start..end]);
        let fewer = stretches.into_iter().filter(|stretch| stretch.len() < cases.len());
        fewer.map(|stretch| self.puzzle.arrange(stretch.to_vec())).collect()
    }

    fn simpler(&self, cases: &Vec<AnyCase>) -> Candidates<'_, Vec<AnyCase>> {
        simpler_inputs(self.puzzle, cases)
    }

    fn measure(&self, cases: &Vec<AnyCase>) -> String {
        if self.puzzle.info().single_case {
            return counted(self.puzzle.print(cases).lines().count(), "line", "lines");
        }
        match &cases[..] {
            [only] => {
                let depth =
                    self.puzzle.solve(only).ok().and_then(|solution| self.puzzle.depth(&solution));
                self.cases(1) + &depth.map(|depth| format!(" of depth {depth}")).unwrap_or_default()
            }
            _ => self.cases(cases.len()),
        }
    }

    fn conclude(
        &self,
        shrunk: &Failure<Vec<AnyCase>>,
        finding: &mut Counterexample,
        stress: &Stress,
        station: &mut Station,
    ) -> Result<(), Fault> {
        let cases = &shrunk.input;
        let detail = finding.test.judgement.detail_mut();
        match Block::whole("input", &finding.files.input) {
            Some(input) => detail.blocks.insert(0, input),
            None => detail.hints.push("--save FILE writes the whole input.".to_owned()),
        }
        if (2..=FEW_CASES).contains(&cases.len())
            && self.passes_one_by_one(cases, stress, station)?
        {
            let (noun, all) = (&self.puzzle.info().noun, self.cases(cases.len()));
            finding.remarks.push(match shrunk.attempt.judgement.verdict {
                Verdict::TimeLimitExceeded => format!("Each of these {all} passes alone."),
                _ => format!("Each of these {all} passes alone, so something is kept from one {noun} to the next."),
            });
        }
        if shrunk.attempt.judgement.verdict == Verdict::WrongAnswer {
            finding.mistake = self.known_mistake(shrunk, stress, station)?;
        }
        Ok(())
    }
}
