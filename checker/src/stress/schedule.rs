//! How many cases each run of a puzzle's hunt gets.
//!
//! The cases form one stream that depends only on the seed. Runs take consecutive stretches of it,
//! so the first failing case is the same however the stream is cut.

use std::time::Duration;

use crate::report::Round;

/// One run in this many is of the statement's full size, however slow that is.
const FULL_SIZE_EVERY: u64 = 64;

#[derive(Debug)]
pub(super) struct Schedule {
    rounds: u64,
    next_case: u64,
    most_cases: u64,
    /// What an ordinary run should stay under.
    run_time: Duration,
    /// The size that is expected to.
    affordable: u64,
    /// Time spent on ordinary runs, and on full-size ones beyond what was affordable.
    ordinary_time: Duration,
    oversize_time: Duration,
}

impl Schedule {
    pub(super) fn new(most_cases: usize, time_limit: Duration) -> Self {
        Self {
            rounds: 0,
            next_case: 0,
            most_cases: most_cases as u64,
            run_time: time_limit / 10,
            affordable: most_cases as u64,
            ordinary_time: Duration::ZERO,
            oversize_time: Duration::ZERO,
        }
    }

    /// Sizes double every other run.
    pub(super) fn next_round(&mut self) -> Round {
        let grown = 1 << (self.rounds / 2).min(40);
        self.rounds += 1;
        let is_full_size =
            self.rounds.is_multiple_of(FULL_SIZE_EVERY) && self.oversize_time <= self.ordinary_time;
        let size = if is_full_size { self.most_cases } else { self.affordable.min(grown) };
        let start = self.next_case;
        self.next_case += size;
        Round { start, size }
    }

    pub(super) fn record(&mut self, round: Round, cpu: Duration) {
        if round.size == self.most_cases && round.size > self.affordable {
            self.oversize_time += cpu;
        } else {
            self.ordinary_time += cpu;
        }
        // Start-up time is in `cpu` too, so a run that is quick only ever raises the size.
        if cpu > self.run_time {
            let fitting = round.size as f64 * self.run_time.div_duration_f64(cpu);
            self.affordable = (fitting as u64).clamp(1, self.affordable);
        } else if cpu < self.run_time / 2 && round.size >= self.affordable {
            self.affordable = (2 * round.size).min(self.most_cases);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sizes(per_case: Duration) -> Vec<u64> {
        let mut schedule = Schedule::new(1000, Duration::from_secs(10));
        let mut next_case = 0;
        let run = |_| {
            let round = schedule.next_round();
            assert_eq!(round.start, next_case);
            next_case += round.size;
            schedule.record(round, per_case * round.size as u32);
            round.size
        };
        (0..200).map(run).collect()
    }

    #[test]
    fn a_quick_program_grows_from_one_case_to_the_limit() {
        let sizes = sizes(Duration::from_micros(1));
        assert_eq!(sizes[..6], [1, 1, 2, 2, 4, 4]);
        assert!(sizes[20..].iter().all(|&size| size == 1000));
    }

    #[test]
    fn a_slow_program_stays_near_a_tenth_of_the_limit_with_a_full_run_now_and_then() {
        let sizes = sizes(Duration::from_millis(8));
        let (full, ordinary): (Vec<u64>, Vec<u64>) =
            sizes[20..].iter().partition(|&&size| size == 1000);
        assert_eq!(full.len(), 3);
        assert!(ordinary.iter().all(|size| (62..=125).contains(size)), "{ordinary:?}");
    }
}
