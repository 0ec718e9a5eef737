//! The results of judging, as data. Views only render it, and must treat every string in it as
//! untrusted text.

mod audit;
mod detail;
mod diff;
mod export;
mod feedback;
mod gradebook;
mod judgement;
mod results;
mod shard;
mod stress;
mod suite;

use std::fmt;
use std::time::Duration;

pub use audit::{Audit, Finding, Histogram, MutantCounts, Section, Severity};
pub use detail::{Block, CaseDetail, Detail, SolvedCase};
pub use diff::{Diff, DiffPart, DiffRow, Side};
pub use export::Exported;
pub use gradebook::{Gradebook, GradedProblem, HandIn, Student};
pub use judgement::Judgement;
pub use results::Results;
pub use shard::Shard;
pub use stress::{Counterexample, Coverage, Round, StressReport, TestFiles};
pub use suite::WrittenSuite;

use crate::wording::rounded_points;
use scramble_runner::Run;
use scramble_runner::Verdict;
use scramble_runner::{ByteSize, Limits};

#[derive(Clone, Debug, Default)]
pub struct Report {
    pub problem: String,
    pub limits: Limits,
    /// The names of all tests chosen, in order; a submission may have been run on fewer.
    pub tests: Vec<String>,
    pub submissions: Vec<SubmissionReport>,
    pub warnings: Vec<String>,
    pub shard: Option<Shard>,
}

#[derive(Clone, Debug)]
pub struct SubmissionReport {
    pub name: String,
    /// Empty if it was not built.
    pub language: String,
    pub status: BuildStatus,
    /// How it was built, where that is worth knowing.
    pub notes: Vec<String>,
    pub tests: Vec<TestReport>,
    /// Its runs on inputs that have no answer. They count for nothing.
    pub unanswered: Vec<TestReport>,
    pub score: Option<Score>,
    /// Whether the problem accepts it as a whole, although it fails some tests.
    pub is_forgiven: bool,
    pub mistake: Option<KnownMistake>,
    /// A command that repeats its first failure.
    pub again: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BuildStatus {
    Ran,
    /// With the compiler's message.
    CompileError(String),
    /// Not judged: this machine lacks its toolchain.
    MissingToolchain(String),
    /// Not judged: it is no program that could be run.
    Unusable(String),
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct TestReport {
    pub name: String,
    pub judgement: Judgement,
    pub cpu: Duration,
    pub wall: Duration,
    pub memory: ByteSize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Score {
    pub points: f64,
    pub maximum: Option<f64>,
    /// Each group's name and points.
    pub groups: Vec<(String, f64)>,
}

impl fmt::Display for Score {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}", rounded_points(self.points))?;
        self.maximum.map_or(Ok(()), |maximum| write!(out, " of {}", rounded_points(maximum)))
    }
}

/// A known mistake whose model gives every answer that the submission gave.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KnownMistake {
    pub name: String,
    pub explanation: String,
    pub answers_compared: usize,
}

impl KnownMistake {
    pub fn sentence(&self) -> String {
        // A stored report may not say how many.
        let answers = if self.answers_compared == 0 {
            "its".to_owned()
        } else {
            crate::wording::grouped(self.answers_compared as u64)
        };
        format!("All {answers} answers match a known mistake: {}.", self.explanation)
    }
}

/// A verdict's code, or `not judged`.
pub fn verdict_label(verdict: Option<Verdict>) -> &'static str {
    verdict.map_or("not judged", Verdict::code)
}

/// The group that a test's name puts it in: all before its last `/`, or `tests`.
pub fn group_of(test: &str) -> &str {
    test.rsplit_once('/').map_or("tests", |(group, _)| group)
}

/// Whether a test of this name may be shown to contestants. A folder that is named as secret wins
/// over `sample` elsewhere in the name, as in `sample-problem/secret/1` or `hidden/sample-max`.
pub fn is_sample(test: &str) -> bool {
    let test = test.to_lowercase();
    let is_secret = |folder: &str| ["secret", "hidden", "private"].contains(&folder);
    test.split('/').take(2).any(|part| part.starts_with("sample"))
        && !group_of(&test).split('/').any(is_secret)
}

impl Report {
    /// The groups of the tests, in order of first appearance.
    pub fn groups(&self) -> Vec<&str> {
        let mut seen = std::collections::HashSet::new();
        self.tests.iter().map(|test| group_of(test)).filter(|group| seen.insert(*group)).collect()
    }

    /// How many submissions got each verdict that occurs, from AC on; those not judged come last.
    pub fn verdict_counts(&self) -> Vec<(Option<Verdict>, usize)> {
        let mut verdicts: Vec<_> = self.submissions.iter().map(SubmissionReport::verdict).collect();
        verdicts.sort_by_key(|verdict| (verdict.is_none(), *verdict));
        let alike = verdicts.chunk_by(|left, right| left == right);
        alike.map(|same| (same[0], same.len())).collect()
    }
}

impl SubmissionReport {
    pub fn new(name: impl Into<String>, status: BuildStatus) -> Self {
        Self {
            name: name.into(),
            language: String::new(),
            status,
            notes: Vec::new(),
            tests: Vec::new(),
            unanswered: Vec::new(),
            score: None,
            is_forgiven: false,
            mistake: None,
            again: None,
        }
    }

    /// `None` if it was not judged.
    pub fn verdict(&self) -> Option<Verdict> {
        match self.status {
            BuildStatus::Ran => Some(self.tally().verdict),
            BuildStatus::CompileError(_) => Some(Verdict::CompileError),
            BuildStatus::MissingToolchain(_) | BuildStatus::Unusable(_) => None,
        }
    }

    pub fn compiler_message(&self) -> Option<Block> {
        match &self.status {
            BuildStatus::CompileError(message) => Block::ends("the compiler says", message),
            _ => None,
        }
    }

    /// The test that decides the verdict, unless all passed.
    pub fn decisive_failure(&self) -> Option<&TestReport> {
        decisive(&self.tests).filter(|_| !self.is_forgiven)
    }

    /// In a line or so, why it was rejected or not judged. Empty if it was accepted.
    pub fn reason(&self) -> &str {
        match &self.status {
            BuildStatus::Ran => self.decisive_failure().map_or("", |test| &test.judgement.message),
            BuildStatus::CompileError(message) => {
                let line = crate::wording::first_error(message);
                &line[..line.floor_char_boundary(300)]
            }
            BuildStatus::MissingToolchain(reason) | BuildStatus::Unusable(reason) => reason,
        }
    }

    /// The first test's note; the others mostly repeat it.
    pub fn test_note(&self) -> Option<String> {
        self.tests
            .iter()
            .find_map(|test| Some(format!("{}: {}", test.name, test.judgement.note.as_ref()?)))
    }

    pub fn tally(&self) -> Tally {
        let verdict = self.decisive_failure().map_or(Verdict::Accepted, TestReport::verdict);
        Tally { verdict, ..Tally::of(&self.tests) }
    }

    pub fn tally_of_group(&self, group: &str) -> Tally {
        Tally::of(self.tests.iter().filter(|test| group_of(&test.name) == group))
    }
}

/// The first judge error, since no other verdict can be trusted beside one; else the first failure.
fn decisive<'a>(tests: impl IntoIterator<Item = &'a TestReport>) -> Option<&'a TestReport> {
    let failures = tests.into_iter().filter(|test| test.verdict() != Verdict::Accepted);
    failures.min_by_key(|test| test.verdict() != Verdict::JudgeError)
}

/// Some tests' results, summed up.
#[derive(Clone, Copy, Debug)]
pub struct Tally {
    pub verdict: Verdict,
    pub passed: usize,
    pub run: usize,
    pub worst_cpu: Duration,
    pub worst_memory: ByteSize,
}

impl Tally {
    pub fn of<'a>(tests: impl IntoIterator<Item = &'a TestReport>) -> Self {
        let tests: Vec<_> = tests.into_iter().collect();
        Self {
            verdict: decisive(tests.iter().copied()).map_or(Verdict::Accepted, TestReport::verdict),
            passed: tests.iter().filter(|test| test.judgement.is_accepted()).count(),
            run: tests.len(),
            worst_cpu: tests.iter().map(|test| test.cpu).max().unwrap_or_default(),
            worst_memory: tests.iter().map(|test| test.memory).max().unwrap_or_default(),
        }
    }
}

impl TestReport {
    pub fn of(name: impl Into<String>, run: &Run, mut judgement: Judgement) -> Self {
        if !judgement.is_accepted() {
            judgement.detail_mut().blocks.extend(Block::ends("standard error", &run.stderr));
        }
        Self { name: name.into(), judgement, cpu: run.cpu, wall: run.wall, memory: run.memory }
    }

    /// A result for which no program ran.
    pub fn without_run(name: impl Into<String>, judgement: Judgement) -> Self {
        let (cpu, wall, memory) = Default::default();
        Self { name: name.into(), judgement, cpu, wall, memory }
    }

    pub fn verdict(&self) -> Verdict {
        self.judgement.verdict
    }

    pub fn detail(&self) -> Option<&Detail> {
        self.judgement.detail.as_deref()
    }

    /// The number, from 1, of the first wrong case.
    pub fn case(&self) -> Option<usize> {
        Some(self.detail()?.case.as_ref()?.number)
    }
}
