//! Making a failing input as simple as it can be while it fails in the same way.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use scramble_generator::shrink::{Descent, Probe, minimise};
use scramble_solver::text::quote;

use super::{Counterexample, Failure, Quarry, Round, Stress, none_if_interrupted};
use crate::check::hints;
use crate::fault::Fault;
use crate::problem::Attempt;
use crate::report::TestReport;
use crate::workshop::Station;
use scramble_runner::Verdict;
use scramble_runner::interrupt;
use scramble_runner::{Limits, Seconds};

/// How often an input is run again to see whether the program is consistent.
const REPEATS: usize = 4;
/// How often a program that is not consistent gets to fail on each simpler input.
const CHANCES_IF_ERRATIC: usize = 8;

pub(super) fn investigate<Q: Quarry>(
    stress: &Stress,
    quarry: &Q,
    round: Round,
    found: Failure<Q::Input>,
) -> Result<Counterexample, Fault> {
    let found_size = quarry.measure(&found.input);
    let mut shrinker = Shrinker {
        stress,
        quarry,
        station: stress.workshop.station(),
        kind: found.attempt.judgement.verdict,
        deadline: Instant::now() + stress.shrink_time,
        runs: 0,
        inconsistency: None,
        was_cut_short: false,
    };
    let found_input = found.files.input.clone();
    let mut best = found;
    none_if_interrupted(shrinker.shrink(&mut best))?;

    hints::add(&mut best.attempt, stress.contender, stress.terms);
    let shrunk_size = quarry.measure(&best.input);
    let mut finding = Counterexample {
        round,
        test: TestReport::of("shrunk input", &best.attempt),
        found_size,
        shrunk_size,
        was_shrunk: best.files.input != found_input,
        shrink_runs: shrinker.runs,
        files: best.files.clone(),
        remarks: shrinker.remarks(),
        mistake: None,
    };
    if shrinker.inconsistency.is_none() {
        none_if_interrupted(quarry.conclude(&best, &mut finding, stress, &mut shrinker.station))?;
    }
    Ok(finding)
}

struct Shrinker<'a, Q> {
    stress: &'a Stress<'a>,
    quarry: &'a Q,
    station: Station<'a>,
    kind: Verdict,
    deadline: Instant,
    runs: u64,
    /// How two runs on one input differed.
    inconsistency: Option<String>,
    was_cut_short: bool,
}

impl<Q: Quarry> Shrinker<'_, Q> {
    /// `best` is a real failure under the real limits at every moment, so Ctrl-C loses nothing.
    fn shrink(&mut self, best: &mut Failure<Q::Input>) -> Result<(), Fault> {
        let limits = self.stress.terms.limits;
        if self.kind == Verdict::TimeLimitExceeded {
            self.shrink_in_haste(best)?;
            return self.descend(best, limits);
        }
        // Repeating a long run could use up the time before a single simpler input is tried.
        if best.attempt.run.wall <= self.stress.shrink_time / 10 {
            self.test_consistency(best)?;
        }
        self.descend(best, limits)?;
        self.test_consistency(best)
    }

    /// Each failing run costs a whole time limit, so a program that never ends is first shrunk under a short one.
    fn shrink_in_haste(&mut self, best: &mut Failure<Q::Input>) -> Result<(), Fault> {
        let limits = self.stress.terms.limits;
        let short = Limits { time: (limits.time / 10).max(Duration::from_millis(250)), ..limits };
        if short.time * 2 > limits.time {
            return Ok(());
        }
        let mut hasty = best.clone();
        self.descend(&mut hasty, short)?;
        if let Some(confirmed) = self.fails(&hasty.input, limits)? {
            *best = confirmed;
        }
        Ok(())
    }

    fn descend(&mut self, best: &mut Failure<Q::Input>, limits: Limits) -> Result<(), Fault> {
        let quarry = self.quarry;
        let (hasher, mut tried) = (RandomState::new(), HashSet::new());
        let suggested = std::cell::Cell::new(quarry.suggested_by(best));
        let tree = Descent::new(best.input.clone(), |input| {
            Box::new(suggested.take().into_iter().chain(quarry.simpler(input)))
        });
        let mut fault = None;
        minimise(tree, |input| {
            if Instant::now() > self.deadline || interrupt::requested() {
                self.was_cut_short = true;
                return Probe::Stop;
            }
            if !tried.insert(hasher.hash_one(input)) {
                return Probe::Passes;
            }
            match self.fails(input, limits) {
                Ok(Some(failure)) => {
                    *best = failure;
                    suggested.set(quarry.suggested_by(best));
                    let runs = self.runs;
                    (self.stress.observe)(&|| {
                        format!(
                            "shrinking a {}: {} after {runs} runs",
                            self.kind,
                            quarry.measure(input)
                        )
                    });
                    Probe::Fails
                }
                // A jury program that cannot cope with a mangled input says nothing about the submission.
                Ok(None) | Err(Fault::Jury(_)) => Probe::Passes,
                Err(other) => {
                    fault = Some(other);
                    Probe::Stop
                }
            }
        });
        fault.map_or(Ok(()), Err)
    }

    /// A failure on `input` of the kind being shrunk.
    fn fails(
        &mut self,
        input: &Q::Input,
        limits: Limits,
    ) -> Result<Option<Failure<Q::Input>>, Fault> {
        let Some(trial) = self.quarry.trial(input, &mut self.station)? else {
            return Ok(None);
        };
        let chances = if self.inconsistency.is_some() { CHANCES_IF_ERRATIC } else { 1 };
        for _ in 0..chances {
            self.runs += 1;
            let attempt = trial.attempt(&self.stress.contender.entry(limits), &mut self.station)?;
            if attempt.judgement.verdict == self.kind {
                return Failure::new(input.clone(), &*trial, attempt).map(Some);
            }
        }
        Ok(None)
    }

    fn test_consistency(&mut self, failure: &Failure<Q::Input>) -> Result<(), Fault> {
        let Some(trial) = self.quarry.trial(&failure.input, &mut self.station)? else {
            return Ok(());
        };
        let first = &failure.attempt;
        // A slow program is not run so often that nothing is left of the time for shrinking.
        let repeats = if first.run.wall > self.stress.shrink_time / 100 { 1 } else { REPEATS };
        for _ in 0..repeats {
            if self.inconsistency.is_some() {
                break;
            }
            let again = trial.attempt(
                &self.stress.contender.entry(self.stress.terms.limits),
                &mut self.station,
            )?;
            self.inconsistency = difference(first, &again);
        }
        Ok(())
    }

    fn remarks(&self) -> Vec<String> {
        let inconsistent = self.inconsistency.iter().map(|difference| {
            format!(
                "The program answers the same input differently ({difference}), so this failure may not \
                 repeat. Look for uninitialised memory, randomness or a clock."
            )
        });
        let cut_short = if interrupt::requested() {
            Some(
                "Shrinking was interrupted; this is the simplest failure found until then."
                    .to_owned(),
            )
        } else {
            let time = Seconds(self.stress.shrink_time);
            self.was_cut_short
                .then(|| format!("Shrinking stopped after {time}; --shrink-time gives it longer."))
        };
        inconsistent.chain(cut_short).collect()
    }
}

fn difference(first: &Attempt, second: &Attempt) -> Option<String> {
    let (verdict, other) = (first.judgement.verdict, second.judgement.verdict);
    if verdict != other {
        return Some(format!("{verdict} once, then {other}"));
    }
    fn lines(attempt: &Attempt) -> impl Iterator<Item = &[u8]> {
        attempt.run.stdout.split(|&byte| byte == b'\n')
    }
    let (once, then) = lines(first).zip(lines(second)).find(|(once, then)| once != then)?;
    (verdict == Verdict::WrongAnswer).then(|| format!("{} once, then {}", quote(once), quote(then)))
}
