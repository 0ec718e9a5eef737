//! What `gen` is asked for, and what it gives.

use std::ops::RangeInclusive;
use std::str::FromStr;

use scramble_solver::Undecided;
use scramble_solver::text::quote;

#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Depths {
    Between(RangeInclusive<u32>),
    /// The greatest depth there is.
    Deepest,
}

#[doc(hidden)]
impl Depths {
    pub fn exactly(depth: u32) -> Self {
        Self::Between(depth..=depth)
    }

    /// The depths asked for, in a puzzle whose farthest state is `deepest` moves away.
    pub fn within(&self, deepest: u32) -> Result<RangeInclusive<u32>, GenerateError> {
        match self {
            Self::Deepest => Ok(deepest..=deepest),
            Self::Between(range) if !range.is_empty() && *range.end() <= deepest => {
                Ok(range.clone())
            }
            Self::Between(range) => Err(GenerateError::Impossible(format!(
                "no state has depth {}; depths run from 0 to {deepest}",
                range.start().max(range.end())
            ))),
        }
    }
}

impl FromStr for Depths {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text == "max" {
            return Ok(Self::Deepest);
        }
        let (least, most) = text.split_once("..").unwrap_or((text, text));
        match (least.parse(), most.trim_start_matches('=').parse()) {
            (Ok(least), Ok(most)) if least <= most => Ok(Self::Between(least..=most)),
            (Ok(least), Ok(most)) => {
                Err(format!("the range runs backwards; write {most}..{least}"))
            }
            _ => Err(format!("{} is not a depth; write 7, 3..9 or max", quote(text))),
        }
    }
}

/// What is left out takes the puzzle's default.
#[derive(Clone, Debug, Default)]
#[doc(hidden)]
pub struct Request {
    pub depths: Option<Depths>,
    pub size: Option<usize>,
    /// One of the puzzle's named kinds of case, such as `six-hidden` or `unsolvable`.
    pub shape: Option<String>,
    pub count: usize,
    pub seed: u64,
}

#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Generated<Case> {
    pub cases: Vec<Case>,
    /// What the user should know: cases repeat, or the draw is not uniform.
    pub warnings: Vec<String>,
}

/// Why no cases were generated.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// There are no such cases, or the request does not apply to this puzzle.
    #[error("{0}")]
    Impossible(String),
    /// There may be such cases, but a budget ran out first.
    #[error(transparent)]
    Undecided(#[from] Undecided),
}
