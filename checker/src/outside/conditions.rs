//! What a package sets for one test, beyond its input and answer.

use std::ffi::OsString;
use std::path::PathBuf;

use super::jury::{Points, Ruling};
use scramble_runner::{Input, Job};

#[derive(Clone, Debug, Default)]
pub(super) struct Conditions {
    pub checker_arguments: Vec<String>,
    pub solution_arguments: Vec<String>,
    /// For the working folder, by name there and by path.
    pub files: Vec<(PathBuf, PathBuf)>,
    pub worth: Worth,
}

impl Conditions {
    /// Gives a solution's job the test's arguments and files.
    pub fn apply_to<'a>(&'a self, job: &mut Job<'a>) {
        job.arguments.extend(self.solution_arguments.iter().map(OsString::from));
        let files = self.files.iter();
        job.files.extend(files.map(|(name, path)| (name.clone(), Input::File(path))));
    }
}

/// What points a test can earn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Worth {
    /// Those that the checker gives, if any.
    #[default]
    AsGiven,
    /// Those that its group states.
    Stated,
    /// None of its own: its group scores as a whole.
    PassFail,
    AtMost(f64),
    /// The checker must say.
    Unbounded,
}

impl Worth {
    /// The points of a ruling. The error completes "the checker …".
    pub fn points(self, ruling: &Ruling) -> Result<Option<f64>, String> {
        Ok(match (self, ruling.points) {
            (Self::AsGiven, Some(Points::Absolute(points))) => Some(points),
            (Self::AsGiven, _) => None,
            (_, None) if !ruling.is_accepted => None,
            (_, Some(_)) if !ruling.is_accepted => {
                return Err("scored an output that it rejected".into());
            }
            (Self::PassFail | Self::Stated, None) => None,
            (Self::Stated, Some(_)) => {
                return Err(
                    "gave a score, but problem.yaml lacks `validation: custom score`".into()
                );
            }
            (Self::PassFail, Some(_)) => return Err("scored a test of a pass-fail group".into()),
            (Self::Unbounded, Some(Points::Absolute(points))) => Some(points),
            (Self::Unbounded, _) => return Err("wrote no score.txt, which this test needs".into()),
            (Self::AtMost(most), None) => Some(most),
            (Self::AtMost(most), Some(Points::Share(share @ 0.0..=1.0))) => Some(most * share),
            (Self::AtMost(_), Some(Points::Share(share))) => {
                return Err(format!("gave the multiplier {share}, which is not between 0 and 1"));
            }
            (Self::AtMost(most), Some(Points::Absolute(points)))
                if (0.0..=most + SLACK).contains(&points) =>
            {
                Some(points)
            }
            (Self::AtMost(most), Some(Points::Absolute(points))) => {
                return Err(format!("gave {points} points, where the test is worth 0 to {most}"));
            }
        })
    }
}

/// Points are sums of rounded fractions.
pub(super) const SLACK: f64 = 1e-6;
