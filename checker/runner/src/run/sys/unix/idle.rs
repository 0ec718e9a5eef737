//! The wall-clock limit, kept so that a busy machine cannot use it up.

use std::time::{Duration, Instant};

use crate::run::protocol::Activity;

/// After a longer gap between two reports of activity, nobody knows what the program was doing meanwhile.
const LONGEST_COUNTED_GAP: Duration = Duration::from_millis(100);

/// Adds up the time that a program would have taken with a core to itself: its CPU time, and the
/// time in which it did not want a core.
pub(super) struct IdleClock {
    limit: Duration,
    idle: Duration,
    started: Instant,
    last_pulse: Instant,
}

impl IdleClock {
    pub fn start(limit: Duration) -> Self {
        let now = Instant::now();
        Self { limit, idle: Duration::ZERO, started: now, last_pulse: now }
    }

    pub fn idle(&self) -> Duration {
        self.idle
    }

    /// Counts the time since the last report, and says whether the limit has been passed.
    pub fn runs_out(&mut self, activity: Activity) -> bool {
        let now = Instant::now();
        if !activity.busy {
            self.idle += (now - self.last_pulse).min(LONGEST_COUNTED_GAP);
        }
        self.last_pulse = now;
        (self.idle + activity.cpu).min(now - self.started) > self.limit
    }
}
