//! The setter's own solutions. Each is judged first, since a package files it by its verdict.

use std::path::{Path, PathBuf};

use super::Package;
use crate::check::{Check, Event};
use crate::data::{self, Data};
use crate::fault::Fault;
use crate::problem::{PuzzleProblem, Test};
use crate::report::SubmissionReport;
use crate::submission::{Submission, Terms};
use crate::workshop::Workshop;
use scramble_runner::Input;
use scramble_runner::Source;
use scramble_runner::Verdict;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    Right,
    Wrong,
}

pub struct Solution {
    path: PathBuf,
    claim: Claim,
    source: Vec<u8>,
}

impl Solution {
    pub fn read(path: &Path, claim: Claim) -> Result<Self, Fault> {
        let refuse = |cause: &dyn std::fmt::Display| Fault::unusable(path.display(), cause);
        if path.is_dir() {
            return Err(refuse(&"it is a folder; name one source file"));
        }
        let source = data::read(Input::File(path)).map_err(|error| refuse(&error))?.into_owned();
        if path.extension().is_none() || source.contains(&0) {
            return Err(refuse(&"a judge needs source text, with its language's extension"));
        }
        let path = path.to_owned();
        Ok(Self { path, claim, source })
    }

    /// In the characters that every judge allows.
    fn file_name(&self) -> String {
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        let is_allowed =
            |character: char| character.is_ascii_alphanumeric() || "_.-".contains(character);
        let lead = if name.starts_with(['.', '-']) { "_" } else { "" };
        lead.to_owned() + &name.replace(|character| !is_allowed(character), "_")
    }

    fn folder(&self, verdict: Option<Verdict>) -> &'static str {
        match (self.claim, verdict) {
            (Claim::Right, _) => "accepted",
            (Claim::Wrong, Some(Verdict::TimeLimitExceeded)) => "time_limit_exceeded",
            (Claim::Wrong, Some(Verdict::RunTimeError | Verdict::MemoryLimitExceeded)) => {
                "run_time_error"
            }
            (Claim::Wrong, _) => "wrong_answer",
        }
    }

    /// How the result belies the claim, if it does.
    fn surprise(&self, result: &SubmissionReport) -> Option<String> {
        let (name, reason) = (&result.name, result.reason());
        let test =
            result.decisive_failure().map(|test| format!(" on {}", test.name)).unwrap_or_default();
        match (self.claim, result.verdict()?) {
            (Claim::Right, Verdict::Accepted) => None,
            (Claim::Wrong, Verdict::Accepted) => {
                Some(format!("{name} is meant to be wrong, but passes every test"))
            }
            (_, Verdict::CompileError) => Some(format!("{name} does not compile: {reason}")),
            (Claim::Right, verdict) => {
                Some(format!("{name} is meant to be right, but gets {verdict}{test}: {reason}"))
            }
            (Claim::Wrong, _) => None,
        }
    }
}

impl Package {
    /// Judges the solutions and files them. Gives whether none belied its claim; one that does is
    /// warned of, and filed as claimed.
    pub fn add_solutions(
        &mut self,
        solutions: &[Solution],
        problem: &PuzzleProblem,
        workshop: &Workshop,
    ) -> Result<bool, Fault> {
        let mut are_as_claimed = true;
        for (solution, result) in solutions.iter().zip(self.judge(solutions, problem, workshop)?) {
            if let Some(surprise) = solution.surprise(&result) {
                workshop.warnings.warn(surprise);
                are_as_claimed = false;
            } else if result.verdict().is_none() {
                workshop.warnings.warn(format!(
                    "{} goes out untried: {}",
                    result.name,
                    result.reason()
                ));
            }
            let path = format!("{}/{}", solution.folder(result.verdict()), solution.file_name());
            let earlier = self.submissions.insert(path.clone(), solution.source.clone());
            if earlier.is_some_and(|earlier| earlier != solution.source) {
                let cause = format!("the package already has another {path}; rename this one");
                return Err(Fault::unusable(solution.path.display(), cause));
            }
        }
        Ok(are_as_claimed)
    }

    fn judge(
        &self,
        solutions: &[Solution],
        problem: &PuzzleProblem,
        workshop: &Workshop,
    ) -> Result<Vec<SubmissionReport>, Fault> {
        if solutions.is_empty() {
            return Ok(Vec::new());
        }
        let inputs = self.tests.iter().map(|test| Data::memory(&test.name, test.input.clone()));
        let tests: Vec<_> = inputs.map(|input| Test::of(input, None)).collect();
        let sources = solutions.iter().map(|solution| Source::Path(solution.path.clone()));
        let submissions: Vec<_> = sources.map(Submission::new).collect();
        let check = Check {
            problem,
            tests: &tests,
            terms: &Terms { limits: self.limits, ..Terms::default() },
            fail_fast: true,
            save: None,
        };
        Ok(check.run(&submissions, workshop, &|_: Event| {})?.submissions)
    }
}
