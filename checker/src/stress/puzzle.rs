//! A puzzle's cases as the inputs of a hunt.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use scramble_generator::Candidates;
use scramble_generator::erased::{AnyCase, AnyPuzzle};
use scramble_generator::shrink::simpler_inputs;
use scramble_runner::{Input, Limits, Verdict, lock};

use super::case_source::CaseSource;
use super::generator::GeneratorRuns;
use super::schedule::Schedule;
use super::{Failure, Inputs, Shrinker, Stress};
use crate::fault::{Fault, JuryPart};
use crate::judge::{Answers, Attempt, DepthCounts, Judge, Predictions, Prepared, Seen, Suspects};
use crate::report::{Block, Counterexample, Coverage, Histogram, KnownMistake, Round};
use crate::wording::{counted, grouped};

/// The most cases that are each run alone, and shown, after shrinking.
const FEW_CASES: usize = 8;
/// How long the problem's own tests are run to confirm a known mistake.
const DIAGNOSIS_TIME: Duration = Duration::from_secs(2);

/// The puzzle's own cases.
pub(super) struct Scrambles<'a> {
    puzzle: &'a AnyPuzzle,
    supply: CaseSource<'a>,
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

impl Covered {
    fn add(&mut self, test: &Prepared) {
        let (Some(answers), Input::Bytes(input)) = (&test.answers, test.input()) else {
            return;
        };
        self.cases += answers.cases.len();
        self.largest_run = self.largest_run.max(answers.cases.len());
        self.longest_input = self.longest_input.max(memchr::memchr_iter(b'\n', input).count());
        self.depths.add(answers.puzzle, &answers.solutions);
    }

    fn histogram(&self, puzzle: &AnyPuzzle) -> Option<Histogram> {
        (!self.depths.is_empty()).then(|| self.depths.histogram(puzzle, 0))
    }
}

fn cases_in_words(puzzle: &AnyPuzzle, count: usize) -> String {
    counted(count, &puzzle.info().noun, &puzzle.info().plural)
}

impl<'a> Scrambles<'a> {
    /// With `replay`, only that round is tried.
    pub fn new(
        puzzle: &'a AnyPuzzle,
        supply: CaseSource<'a>,
        limits: Limits,
        replay: Option<Round>,
    ) -> Self {
        let rounds = match replay {
            None => Rounds::Scheduled(Schedule::new(puzzle.info().max_cases, limits.time)),
            round => Rounds::Replayed(round),
        };
        Self { puzzle, supply, rounds: Mutex::new(rounds), covered: Mutex::default() }
    }
}

impl Inputs<Vec<AnyCase>> for Scrambles<'_> {
    fn next(&self) -> Result<Option<(Round, Vec<AnyCase>)>, Fault> {
        let next_round = || match &mut *lock(&self.rounds) {
            Rounds::Scheduled(schedule) => Some(schedule.next_round()),
            Rounds::Replayed(round) => round.take(),
        };
        self.supply
            .take(self.puzzle, next_round)
            .map_err(|error| Fault::of_generator(&self.puzzle.info().name, error))
    }

    fn passed(&self, round: Round, prepared: &Prepared, attempt: &Attempt) {
        if let Rounds::Scheduled(schedule) = &mut *lock(&self.rounds) {
            schedule.record(round, attempt.run.cpu);
        }
        lock(&self.covered).add(prepared);
    }

    fn coverage(&self) -> Coverage {
        let covered = lock(&self.covered);
        let largest = if self.puzzle.info().single_case {
            format!("the longest of {}", counted(covered.longest_input, "line", "lines"))
        } else {
            format!("up to {} a run", grouped(covered.largest_run as u64))
        };
        let proof = self.supply.whole().map(|(count, scope)| {
            match cases_in_words(self.puzzle, count as usize) {
                all if covered.cases as u64 == count => {
                    format!("It is right on all {all} {scope}.")
                }
                all => format!("That is no proof: there are {all} {scope}."),
            }
        });
        Coverage {
            is_unjudged: false,
            summary: format!("{}, {largest}", cases_in_words(self.puzzle, covered.cases)),
            histogram: covered.histogram(self.puzzle),
            remarks: proof.into_iter().collect(),
        }
    }
}

/// Cases from the user's generator. Once read, they are like any others.
pub(super) struct GeneratedCases<'a> {
    puzzle: &'a AnyPuzzle,
    feed: GeneratorRuns<'a>,
    covered: Mutex<Covered>,
}

impl<'a> GeneratedCases<'a> {
    pub fn new(puzzle: &'a AnyPuzzle, feed: GeneratorRuns<'a>) -> Self {
        Self { puzzle, feed, covered: Mutex::default() }
    }
}

impl Inputs<Vec<AnyCase>> for GeneratedCases<'_> {
    fn next(&self) -> Result<Option<(Round, Vec<AnyCase>)>, Fault> {
        let Some((round, draw, text)) = self.feed.next_text()? else {
            return Ok(None);
        };
        let unreadable =
            |error| JuryPart::Program.fault(self.feed.generator.command.filled(draw), error);
        Ok(Some((round, scramble_solver::parse(self.puzzle, &text).map_err(unreadable)?.cases)))
    }

    fn passed(&self, round: Round, test: &Prepared, _attempt: &Attempt) {
        self.feed.count(round, test);
        lock(&self.covered).add(test);
    }

    fn coverage(&self) -> Coverage {
        Coverage { histogram: lock(&self.covered).histogram(self.puzzle), ..self.feed.covered() }
    }
}

pub(super) struct CaseShrinker<'a> {
    pub judge: &'a Judge<'a>,
    pub puzzle: &'a AnyPuzzle,
}

impl CaseShrinker<'_> {
    fn passes_one_by_one(&self, cases: &[AnyCase], stress: &Stress) -> Result<bool, Fault> {
        for case in cases {
            let Some(prepared) = self.prepare(&self.puzzle.arrange(vec![case.clone()]))? else {
                return Ok(false);
            };
            if !prepared.attempt(stress.program, stress.limits)?.judgement.is_accepted() {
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
    ) -> Result<Option<KnownMistake>, Fault> {
        let mistakes = self.puzzle.mistakes();
        let mut suspects = Suspects::all_of(&mistakes);
        let confront = |suspects: &mut Suspects, prepared: &Prepared, attempt: &Attempt| {
            let Some(answers) = &prepared.answers else { return };
            if let Some(seen) =
                Seen::of(attempt.judgement.verdict, Some(answers.fingerprint(&attempt.run.stdout)))
            {
                suspects.confront(&Predictions::new(answers, &mistakes), seen);
            }
        };
        let Some(prepared) = self.prepare(&shrunk.input)? else {
            return Ok(None);
        };
        confront(&mut suspects, &prepared, &shrunk.attempt);
        if suspects.are_cleared() {
            return Ok(None);
        }
        let limits = Limits { time: stress.limits.time.min(DIAGNOSIS_TIME / 4), ..stress.limits };
        let mut tests = self.judge.problem.tests.tree()?.tests();
        // The tests that were made to tell mistakes apart come last in a suite.
        tests.reverse();
        let started = Instant::now();
        for test in tests.iter().take_while(|_| started.elapsed() < DIAGNOSIS_TIME) {
            let prepared = self.judge.prepare(test)?;
            confront(&mut suspects, &prepared, &prepared.attempt(stress.program, limits)?);
            if suspects.are_cleared() {
                break;
            }
        }
        Ok(suspects.culprit(&mistakes))
    }
}

impl Shrinker for CaseShrinker<'_> {
    type Input = Vec<AnyCase>;

    fn prepare(&self, cases: &Vec<AnyCase>) -> Result<Option<Prepared<'_>>, Fault> {
        let answers =
            Answers::solve(self.puzzle, cases.clone(), Vec::new()).inspect_err(|unanswered| {
                let warning =
                    format!("an input was left out, as it has no reference answer: {unanswered}");
                self.judge.pool.warnings.warn_of("inputs left out", warning);
            });
        Ok(answers.ok().map(|answers| self.judge.prepare_solved(answers)))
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
                cases_in_words(self.puzzle, 1)
                    + &depth.map(|depth| format!(" of depth {depth}")).unwrap_or_default()
            }
            _ => cases_in_words(self.puzzle, cases.len()),
        }
    }

    fn conclude(
        &self,
        shrunk: &Failure<Vec<AnyCase>>,
        finding: &mut Counterexample,
        stress: &Stress,
    ) -> Result<(), Fault> {
        let cases = &shrunk.input;
        finding
            .test
            .judgement
            .detail_mut()
            .blocks
            .splice(..0, Block::whole("input", &finding.files.input));
        if (2..=FEW_CASES).contains(&cases.len()) && self.passes_one_by_one(cases, stress)? {
            let (noun, all) = (&self.puzzle.info().noun, cases_in_words(self.puzzle, cases.len()));
            finding.remarks.push(match shrunk.attempt.judgement.verdict {
                Verdict::TimeLimitExceeded => format!("Each of these {all} passes alone."),
                _ => format!("Each of these {all} passes alone, so something is kept from one {noun} to the next."),
            });
        }
        if shrunk.attempt.judgement.verdict == Verdict::WrongAnswer {
            finding.mistake = self.known_mistake(shrunk, stress)?;
        }
        Ok(())
    }
}
