//! Trying inputs on all cores until one fails.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Instant;

use super::{Failure, Inputs, Shrinker, Stress, none_if_interrupted};
use crate::fault::{Fault, check_interrupt};
use crate::report::Round;
use crate::wording::grouped;

type Found<S> = (Round, Failure<<S as Shrinker>::Input>);

/// The number of runs made, and the earliest round that failed.
pub(super) fn hunt<S: Shrinker>(
    stress: &Stress,
    inputs: &dyn Inputs<S::Input>,
    shrinker: &S,
) -> Result<(u64, Option<Found<S>>), Fault> {
    let hunt = Hunt {
        stress,
        inputs,
        shrinker,
        started: Instant::now(),
        begun: AtomicU64::new(0),
        finished: AtomicU64::new(0),
        is_over: AtomicBool::new(false),
    };
    let found = stress.judge.pool.on_threads(usize::MAX, || {
        let found = none_if_interrupted(hunt.search());
        hunt.is_over.store(true, Ordering::Relaxed);
        Ok(found?.flatten())
    })?;
    Ok((hunt.finished.into_inner(), found.into_iter().flatten().min_by_key(|&(round, _)| round)))
}

struct Hunt<'a, S: Shrinker> {
    stress: &'a Stress<'a>,
    inputs: &'a dyn Inputs<S::Input>,
    shrinker: &'a S,
    started: Instant,
    begun: AtomicU64,
    finished: AtomicU64,
    is_over: AtomicBool,
}

impl<S: Shrinker> Hunt<'_, S> {
    /// A round that has begun is always finished, so that no earlier failure is missed.
    fn search(&self) -> Result<Option<Found<S>>, Fault> {
        let (stress, inputs, shrinker, pool) =
            (self.stress, self.inputs, self.shrinker, self.stress.judge.pool);
        while self.may_begin_round() {
            check_interrupt()?;
            let Some((round, input)) = pool.beside_others(|| inputs.next())? else {
                break;
            };
            let Some(test) = pool.beside_others(|| shrinker.prepare(&input))? else {
                continue;
            };
            let attempt = test
                .attempt_retrying_close_tle(stress.program, stress.limits)
                .map_err(|fault| shrinker.explain(fault, &input))?;
            let runs = self.finished.fetch_add(1, Ordering::Relaxed) + 1;
            if !attempt.judgement.is_accepted() {
                return Ok(Some((round, Failure::new(input, &test, attempt)?)));
            }
            inputs.passed(round, &test, &attempt);
            (stress.observe)(&|| {
                format!("{} runs passed: {}", grouped(runs), inputs.coverage().summary)
            });
        }
        Ok(None)
    }

    fn may_begin_round(&self) -> bool {
        let earlier = self.begun.fetch_add(1, Ordering::Relaxed);
        let has_time =
            earlier == 0 || self.stress.time.is_none_or(|time| self.started.elapsed() < time);
        has_time
            && self.stress.runs.is_none_or(|runs| earlier < runs)
            && !self.is_over.load(Ordering::Relaxed)
    }
}
