//! What a checker or an interactor decided and said, in any protocol.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::problem::{CheckerPoints, SLACK, Setup};

// What a test's files are called in a jury program's working folder.
pub(super) const INPUT: &str = "judge.in";
pub(super) const ANSWER: &str = "judge.ans";
pub(super) const OUTPUT: &str = "team.out";

#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::judge) struct Ruling {
    pub is_accepted: bool,
    pub said: String,
    pub points: Option<Points>,
    pub next_pass: Option<NextPass>,
}

/// What a checker or interactor leaves for another run of the solution.
#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::judge) struct NextPass {
    pub input: Vec<u8>,
    /// Its feedback folder, where it keeps its own state.
    pub files: BTreeMap<PathBuf, Vec<u8>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::judge) enum Points {
    Absolute(f64),
    /// Of those for an accepted output.
    Share(f64),
    /// The same, for an output that is rejected nonetheless.
    PartialCredit(f64),
}

impl Ruling {
    /// What a test earns by it. The error completes "the checker …".
    pub fn points_on(&self, test: &Setup) -> Result<Option<f64>, String> {
        let most = test.points_if_accepted;
        Ok(match (test.checker_points, self.points) {
            (CheckerPoints::Free, Some(Points::Absolute(points))) => Some(points),
            (CheckerPoints::Percent, Some(Points::Absolute(percent))) => {
                Some(most * percent / 100.0)
            }
            (CheckerPoints::Free | CheckerPoints::Percent, _) => None,
            (_, Some(Points::PartialCredit(share))) => Some(most * share),
            (_, None) if !self.is_accepted => None,
            (_, Some(_)) if !self.is_accepted => {
                return Err("scored an output that it rejected".into());
            }
            (CheckerPoints::Forbidden(_), None) => None,
            (CheckerPoints::Forbidden(words), Some(_)) => return Err(words.into()),
            (CheckerPoints::Required, Some(Points::Absolute(points))) => Some(points),
            (CheckerPoints::Required, _) => {
                return Err("wrote no score.txt, which this test needs".into());
            }
            (CheckerPoints::Bounded, None) => Some(most),
            (CheckerPoints::Bounded, Some(Points::Share(share @ 0.0..=1.0))) => Some(most * share),
            (CheckerPoints::Bounded, Some(Points::Share(share))) => {
                return Err(format!("gave the multiplier {share}, which is not between 0 and 1"));
            }
            (CheckerPoints::Bounded, Some(Points::Absolute(points)))
                if (0.0..=most + SLACK).contains(&points) =>
            {
                Some(points)
            }
            (CheckerPoints::Bounded, Some(Points::Absolute(points))) => {
                return Err(format!("gave {points} points, where the test is worth 0 to {most}"));
            }
        })
    }
}

/// A program's message as one short line: its first, or the exception that ends a Python trace.
pub(in crate::judge) fn one_line(said: &str) -> String {
    const LONGEST: usize = 300;
    let lines: Vec<_> = said.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    let frame = lines.iter().rposition(|line| line.starts_with("File \""));
    let line = match (frame.filter(|_| said.contains(PYTHON_TRACE)), &lines[..]) {
        (Some(frame), [.., exception]) => {
            let place = lines[frame].split(", in ").next().unwrap_or_default().replace(['"'], "");
            let code = lines[frame + 1..lines.len().max(frame + 2) - 1].first();
            let code = code.map(|code| format!(": {code}")).unwrap_or_default();
            format!("{exception} ({}{code})", place.trim_start_matches("File "))
        }
        _ => lines.first().copied().unwrap_or_default().to_owned(),
    };
    crate::wording::clipped(&line, LONGEST)
}

pub(super) const PYTHON_TRACE: &str = "Traceback (most recent call last)";

pub(super) fn with_words(cause: String, said: &str) -> String {
    match one_line(said) {
        words if words.is_empty() => cause,
        words => format!("{cause}; it said: {words}"),
    }
}
