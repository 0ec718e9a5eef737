//! The one model of a problem. Whatever it came from, it is the same few parts, as plain data.

mod building;
mod command;
mod comparison;
mod file_io;
mod flags;
mod format;
mod input_format;
pub(crate) mod number;
mod parts;
mod pattern;
mod scoring;
mod sizes;
mod solutions;
mod subtasks;
mod tree;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

pub use building::{Building, Grader, JuryLimits};
pub use command::{CommandLine, GeneratorArguments};
pub use comparison::{
    Comparing, Comparison, ComparisonFlags, Layout, parse_absolute_tolerance, parse_tolerance,
};
pub use file_io::FileIo;
pub(crate) use file_io::{file_name, output_file};
pub use flags::Flags;
pub use format::{Bundle, Format, Place};
pub(crate) use format::{STRAY_ANSWER, plain_name, short_name};
pub use input_format::{FORMAT_FILE, GivenFormat};
pub use parts::{
    Generator, GeneratorCall, Judging, JuryProgram, Outcome, Protocol, Recipe, Reference, Unread,
    Validator, ValidatorTest, ValidatorTestKind,
};
pub(crate) use pattern::Pattern;
pub use scoring::Scoring;
pub(crate) use scoring::{Grade, SLACK, best_score};
use scramble_runner::Limits;
pub use sizes::Sizes;
pub use solutions::{Expectation, JurySolution, Margins};
pub use tree::{
    Aggregation, CheckerPoints, GivenLimits, Grading, Group, Member, Setup, Test, Tests,
    ValidatorArguments, VerdictRule,
};

use crate::fault::Fault;
use crate::files::Folder;
use crate::files::data::Data;
use crate::report::Finding;
use crate::warnings::Warnings;

/// Any part may be missing. A command that needs one says which, and how to supply it.
#[derive(Default)]
pub struct Problem {
    /// What messages call it.
    pub name: String,
    pub about: About,
    pub statement: Option<Data>,

    pub tests: Tests,
    /// For those of the tests that are yet to be made.
    pub recipes: Vec<Recipe>,
    /// What applies to an input that is not one of the tests, with a warning if that is a guess.
    pub other_inputs: (Arc<Setup>, Option<String>),
    pub scoring: Scoring,
    pub limits: GivenLimits,
    /// The user's, which win over the problem's and over a test's.
    pub given_limits: GivenLimits,
    pub file_io: Option<FileIo>,
    /// Feeds each input only as it is, however it was saved.
    pub raw_input: bool,

    /// It validates and shrinks inputs, and makes them where there is no other generator.
    pub input_format: Option<GivenFormat>,
    pub validators: Vec<Validator>,
    /// Each is given a test's answer, and the path of its input.
    pub answer_validators: Vec<Validator>,
    pub validator_tests: Vec<ValidatorTest>,
    pub generator: Option<Generator>,
    /// The tests that the setter wants from generator programs, by name.
    pub calls: Vec<(String, GeneratorCall)>,
    pub reference: Option<Reference>,
    pub judging: Judging,
    /// How often a solution may be run on one test, if that is more than once.
    pub most_passes: Option<usize>,
    pub solutions: Vec<JurySolution>,
    /// Where the time limit must stand to the solutions, and can be derived from them.
    pub margins: Option<Margins>,

    pub building: Building,
    pub unread: Option<Unread>,
    /// Where its files break their format's rules, in ways that change no verdict here.
    pub flaws: Vec<Finding>,
    /// Where its files lie. A zip stays unpacked for as long as this is held.
    pub folder: Option<Arc<Folder>>,
}

#[derive(Clone, Debug, Default)]
pub struct About {
    /// What a judge should call it, if not its name.
    pub short_name: Option<String>,
    pub title: Option<String>,
    pub source: Option<String>,
    pub uuid: Option<String>,
    /// Its `author`, `license` and the like, by the ICPC format's keys.
    pub credits: BTreeMap<String, String>,
}

impl Problem {
    /// One that has only what flags give it.
    pub fn unnamed() -> Self {
        Self { name: "own problem".to_owned(), ..Self::default() }
    }

    pub(crate) fn in_folder(folder: &Arc<Folder>) -> Self {
        Self { name: folder.name(), folder: Some(folder.clone()), ..Self::default() }
    }

    pub(crate) fn short_name(&self) -> String {
        short_name(self.about.short_name.as_ref().unwrap_or(&self.name))
    }

    /// Whether a verdict takes more than one output, so that answer files are no outputs.
    pub(crate) fn is_interactive_or_multi_pass(&self) -> bool {
        self.judging.is_interactive() || self.most_passes.is_some()
    }

    /// The refusal to export something that the judge has no way to say.
    pub(crate) fn cannot_express(&self, judge: &str, what: impl std::fmt::Display) -> Fault {
        Fault::unusable(&self.name, format_args!("a {judge} package cannot express {what}"))
    }

    /// The refusal of a command that needs a part. `remedy` says how to supply it.
    pub(crate) fn lacks(&self, part: &str, remedy: &str) -> Fault {
        Fault::unusable(&self.name, format_args!("it has no {part}; {remedy}"))
    }

    /// What messages call a file.
    pub fn show(&self, file: &Data) -> String {
        self.folder.as_ref().map_or_else(|| file.to_string(), |folder| folder.show_data(file))
    }

    /// For those limits that the problem does not state and cannot derive.
    pub fn assume(&mut self, limits: GivenLimits) {
        self.limits.time = self.limits.time.or(limits.time.filter(|_| self.margins.is_none()));
        self.limits.memory = self.limits.memory.or(limits.memory);
    }

    /// With `time` where neither the user nor the problem gives one.
    pub(crate) fn limits_or(&self, time: Duration) -> Limits {
        self.given_limits.over(self.limits.over(Limits { time, ..Limits::default() }))
    }

    pub(crate) fn time_limit(&self) -> Option<Duration> {
        self.given_limits.time.or(self.limits.time)
    }

    /// A test of this input: with the setup of the problem's own test, if it is one.
    pub fn test_of(&self, input: Data, answer: Option<Data>, warnings: &Warnings) -> Test {
        let own = input.path().and_then(|path| self.setup_at(path));
        let setup = own.cloned().unwrap_or_else(|| self.setup_of_other_inputs(warnings));
        Test { name: input.to_string(), input, answer, setup }
    }

    pub(crate) fn setup_of_other_inputs(&self, warnings: &Warnings) -> Arc<Setup> {
        let (setup, warning) = &self.other_inputs;
        warning.iter().for_each(|warning| warnings.warn(warning));
        setup.clone()
    }

    fn setup_at(&self, input: &Path) -> Option<&Arc<Setup>> {
        self.tests.setup_at(input).or_else(|| {
            let mut tests = self.validator_tests.iter().map(|one| &one.test);
            Some(&tests.find(|test| is_at(&test.input, input))?.setup)
        })
    }

    pub(crate) fn solution_at(&self, source: &Path) -> Option<&JurySolution> {
        self.solutions.iter().find(|solution| is_at(&solution.source, source))
    }

    /// The tests that the user has named, or else its own.
    pub fn tests_or(&self, named: Vec<Test>, warnings: &Warnings) -> Result<Vec<Test>, Fault> {
        let adopted = |test: Test| Test {
            name: test.name,
            ..self.test_of(test.input, test.answer, warnings)
        };
        let mut tests: Vec<_> = match named.is_empty() {
            true => self.tests.tree()?.tests().into_iter().cloned().collect(),
            false => named.into_iter().map(adopted).collect(),
        };
        if tests.is_empty() {
            return Err(self.lacks("tests", "a package keeps them in data/sample and data/secret"));
        }
        // Where only some lack one, it is more likely lost than not needed.
        let needs_none = self.reference.is_none() && matches!(self.judging, Judging::Checkers(_));
        if needs_none && tests.iter().all(|test| test.answer.is_none()) {
            warnings.warn("no test has an answer, so the checker is given an empty one");
            tests.iter_mut().for_each(|test| test.answer = Some(Data::no_answer()));
        }
        Ok(tests)
    }
}

fn is_at(file: &Data, path: &Path) -> bool {
    file.path().is_some_and(|own| {
        own.file_name() == path.file_name()
            && tree::in_real_folder(own) == tree::in_real_folder(path)
    })
}
