//! Making a failing input as simple as it can be while it fails in the same way.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use scramble_generator::shrink::{Descent, Probe, minimise};
use scramble_solver::text::quote;

use super::{Failure, Shrinker, Stress, none_if_interrupted};
use crate::fault::Fault;
use crate::judge::{Attempt, hints};
use crate::report::{Block, Counterexample, Round, TestReport};
use scramble_runner::Verdict;
use scramble_runner::interrupt;
use scramble_runner::{Limits, Seconds};

/// How often an input is run again to see whether the program is consistent.
const REPEATS: usize = 4;
/// How often a program that is not consistent gets to fail on each simpler input.
const CHANCES_IF_ERRATIC: usize = 8;

/// In bytes.
const LARGE_INPUT: usize = 10_000;

pub(super) fn investigate<S: Shrinker>(
    stress: &Stress,
    shrinker: &S,
    round: Round,
    found: Failure<S::Input>,
) -> Result<Counterexample, Fault> {
    let found_size = shrinker.measure(&found.input);
    let mut shrinking = Shrinking {
        stress,
        shrinker,
        kind: found.attempt.judgement.verdict,
        deadline: Instant::now() + stress.shrink_time,
        runs: 0,
        inconsistency: None,
        was_cut_short: false,
        is_only_slow: false,
    };
    let found_input = found.files.input.clone();
    let mut best = found;
    shrinker.begin(&mut best);
    none_if_interrupted(shrinking.shrink(&mut best))?;

    hints::add(&mut best.attempt, stress.program, stress.judge.problem, stress.is_sanitized);
    let shrunk_size = shrinker.measure(&best.input);
    let mut finding = Counterexample {
        round,
        test: TestReport::of(
            if best.files.input == found_input
                && (shrinking.was_cut_short || shrinking.is_only_slow)
            {
                "input as found"
            } else {
                "shrunk input"
            },
            &best.attempt.run,
            best.attempt.judgement.clone(),
        ),
        found_size,
        shrunk_size,
        was_shrunk: best.files.input != found_input,
        shrink_runs: shrinking.runs,
        was_cut_short: shrinking.was_cut_short || shrinking.is_only_slow || interrupt::requested(),
        files: best.files.clone(),
        remarks: shrinking.remarks(),
        mistake: None,
    };
    if Block::whole("input", &finding.files.input).is_none() {
        finding
            .test
            .judgement
            .detail_mut()
            .hints
            .push("--save FILE writes the whole input.".to_owned());
    }
    if shrinking.inconsistency.is_none() {
        none_if_interrupted(shrinker.conclude(&best, &mut finding, stress))?;
    }
    Ok(finding)
}

struct Shrinking<'a, S> {
    stress: &'a Stress<'a>,
    shrinker: &'a S,
    kind: Verdict,
    deadline: Instant,
    runs: u64,
    /// How two runs on one input differed.
    inconsistency: Option<String>,
    was_cut_short: bool,
    is_only_slow: bool,
}

impl<S: Shrinker> Shrinking<'_, S> {
    /// `best` is a real failure under the real limits at every moment, so Ctrl-C loses nothing.
    fn shrink(&mut self, best: &mut Failure<S::Input>) -> Result<(), Fault> {
        let limits = self.stress.limits;
        if self.kind == Verdict::TimeLimitExceeded {
            self.shrink_under_a_short_limit(best)?;
            return if self.is_only_slow { Ok(()) } else { self.descend(best, limits) };
        }
        // Repeating a long run could use up the time before a single simpler input is tried.
        if best.attempt.run.wall <= self.stress.shrink_time / 10 {
            self.test_consistency(best)?;
        }
        self.descend(best, limits)?;
        self.test_consistency(best)
    }

    /// Each failing run costs a whole time limit, so a program that never ends is first shrunk under a short one.
    fn shrink_under_a_short_limit(&mut self, best: &mut Failure<S::Input>) -> Result<(), Fault> {
        let limits = self.stress.limits;
        let short = Limits { time: (limits.time / 10).max(Duration::from_millis(250)), ..limits };
        if short.time * 2 > limits.time {
            return Ok(());
        }
        // A slow algorithm needs its large input, and closing in on the limit would only waste time.
        let (is_large, deadline) = (best.files.input.len() > LARGE_INPUT, self.deadline);
        if is_large {
            self.deadline = deadline.min(Instant::now() + self.stress.shrink_time / 10);
        }
        let mut hasty = best.clone();
        self.descend(&mut hasty, short)?;
        (self.deadline, self.was_cut_short) = (deadline, self.was_cut_short && !is_large);
        match self.fails(&hasty.input, limits)? {
            Some(confirmed)
                if is_large && confirmed.files.input.len() < best.files.input.len() / 4 =>
            {
                *best = confirmed;
                return self.shrink_under_a_short_limit(best);
            }
            Some(confirmed) => *best = confirmed,
            None => {}
        }
        self.is_only_slow = is_large;
        Ok(())
    }

    fn descend(&mut self, best: &mut Failure<S::Input>, limits: Limits) -> Result<(), Fault> {
        let shrinker = self.shrinker;
        let (hasher, mut tried) = (RandomState::new(), HashSet::new());
        let suggested = std::cell::Cell::new(shrinker.suggested_by(best));
        let tree = Descent::new(best.input.clone(), |input| {
            Box::new(suggested.take().into_iter().chain(shrinker.simpler(input)))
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
                    suggested.set(shrinker.suggested_by(best));
                    let runs = self.runs;
                    (self.stress.observe)(&|| {
                        format!(
                            "shrinking a {}: {} after {runs} runs",
                            self.kind,
                            shrinker.measure(input)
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
        input: &S::Input,
        limits: Limits,
    ) -> Result<Option<Failure<S::Input>>, Fault> {
        let Some(test) = self.shrinker.prepare(input)? else {
            return Ok(None);
        };
        let chances = if self.inconsistency.is_some() { CHANCES_IF_ERRATIC } else { 1 };
        for _ in 0..chances {
            self.runs += 1;
            let attempt = test.attempt(self.stress.program, limits)?;
            if attempt.judgement.verdict == self.kind {
                return Failure::new(input.clone(), &test, attempt).map(Some);
            }
        }
        Ok(None)
    }

    fn test_consistency(&mut self, failure: &Failure<S::Input>) -> Result<(), Fault> {
        let Some(test) = self.shrinker.prepare(&failure.input)? else {
            return Ok(());
        };
        let first = &failure.attempt;
        // A slow program is not run so often that nothing is left of the time for shrinking.
        let repeats = if first.run.wall > self.stress.shrink_time / 100 { 1 } else { REPEATS };
        for _ in 0..repeats {
            if self.inconsistency.is_some() {
                break;
            }
            let again = test.attempt(self.stress.program, self.stress.limits)?;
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
        let slow = self.is_only_slow.then(|| {
            "It is slow rather than stuck: it needs a large input to pass the limit.".to_owned()
        });
        inconsistent.chain(cut_short).chain(slow).collect()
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
