//! What a hunt found, or what it covered.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use super::{Histogram, KnownMistake, TestReport};

/// With the seed, this fixes one input of a hunt. Of two failures, the one that starts first is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Round {
    pub start: u64,
    pub size: u64,
}

/// An input as the program was given it, and its answer.
#[derive(Clone, Debug)]
pub struct TestFiles {
    pub input: Vec<u8>,
    /// `None` where there is no reference, or the input is too much for it.
    pub answer: Option<Vec<u8>>,
}

#[derive(Clone, Debug)]
pub struct StressReport {
    /// Runs of the hunt, not of shrinking.
    pub runs: u64,
    pub hunted_for: Duration,
    pub coverage: Coverage,
    pub was_interrupted: bool,
    pub finding: Option<Counterexample>,
}

#[derive(Clone, Debug, Default)]
pub struct Coverage {
    /// "12,400 boards, up to 10 a run".
    pub summary: String,
    pub histogram: Option<Histogram>,
    /// Whether only crashes and limits were looked for.
    pub is_unjudged: bool,
    /// Whole sentences.
    pub remarks: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Counterexample {
    pub round: Round,
    /// The size of the input as found, and as shrunk.
    pub found_size: String,
    pub shrunk_size: String,
    pub was_shrunk: bool,
    pub shrink_runs: u64,
    /// Whether shrinking ended before it had tried all that it could.
    pub was_cut_short: bool,
    /// The failure on the shrunk input.
    pub test: TestReport,
    pub files: TestFiles,
    /// Whole sentences.
    pub remarks: Vec<String>,
    pub mistake: Option<KnownMistake>,
}

impl fmt::Display for Round {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}+{}", self.start, self.size)
    }
}

impl FromStr for Round {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text
            .split_once('+')
            .and_then(|(start, size)| Some((start.parse().ok()?, size.parse().ok()?)));
        match numbers {
            Some((start, size)) if u64::checked_add(start, size).is_some() => {
                Ok(Self { start, size })
            }
            _ => Err("copy it from a report; it looks like 120+8"),
        }
    }
}
