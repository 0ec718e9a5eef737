//! The limits of compilers and of the jury's programs.

use std::time::Duration;

use scramble_runner::USUAL_BUILD_LIMITS;
use scramble_runner::{ByteSize, Limits};

const JURY_TIME: Duration = Duration::from_secs(10);
const JURY_MEMORY: ByteSize = ByteSize::from_mib(2048);

/// What a package states. Except for the jury's time, it can only raise a limit: these compilers
/// and runtimes may need more than those for which the figure was chosen.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Allowances {
    pub jury_time: Option<Duration>,
    pub jury_memory: Option<ByteSize>,
    pub build_time: Option<Duration>,
    pub build_memory: Option<ByteSize>,
}

impl Allowances {
    pub fn for_jury(&self) -> Limits {
        Limits {
            time: self.jury_time.unwrap_or(JURY_TIME),
            memory: self.jury_memory.unwrap_or_default().max(JURY_MEMORY),
            ..Limits::default()
        }
    }

    pub fn for_builds(&self) -> Limits {
        Limits {
            time: self.build_time.unwrap_or_default().max(USUAL_BUILD_LIMITS.time),
            memory: self.build_memory.unwrap_or_default().max(USUAL_BUILD_LIMITS.memory),
            ..USUAL_BUILD_LIMITS
        }
    }
}
