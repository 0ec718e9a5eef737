//! The parts of a problem that make, check and judge inputs and outputs.

use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use scramble_generator::erased::AnyPuzzle;

use super::{CommandLine, Comparing, Sizes, Test};
use crate::files::data::Data;
use crate::files::{Files, Folder};

/// What decides whether an output is right.
pub enum Judging {
    /// A puzzle's rules replay the moves. `judge_h` does the same on another judge, where an
    /// input has several right outputs.
    Replay {
        puzzle: Arc<AnyPuzzle>,
        judge_h: Option<String>,
    },
    Compare(Comparing),
    /// All must accept.
    Checkers(Vec<JuryProgram>),
    Interactor(JuryProgram, Outcome),
}

/// What becomes of the result that a testlib interactor writes.
pub enum Outcome {
    /// The interactor's own verdict stands.
    Ignored,
    /// Nobody has said. It must then be empty, or equal to the answer.
    Undecided,
    JudgedBy(Box<Judging>),
}

impl Default for Judging {
    fn default() -> Self {
        Self::Compare(Comparing::default())
    }
}

impl Judging {
    pub(crate) fn puzzle(&self) -> Option<&AnyPuzzle> {
        match self {
            Self::Replay { puzzle, .. } => Some(&**puzzle),
            _ => None,
        }
    }

    pub(crate) fn is_interactive(&self) -> bool {
        matches!(self, Self::Interactor(..))
    }

    pub(crate) fn programs(&self) -> Vec<&JuryProgram> {
        match self {
            Self::Replay { .. } | Self::Compare(_) => Vec::new(),
            Self::Checkers(checkers) => checkers.iter().collect(),
            Self::Interactor(interactor, Outcome::JudgedBy(then)) => {
                [vec![interactor], then.programs()].concat()
            }
            Self::Interactor(interactor, _) => vec![interactor],
        }
    }
}

pub enum Validator {
    /// A puzzle's own reader, with the sources that do the same on another judge.
    Reader {
        puzzle: Arc<AnyPuzzle>,
        sources: Files,
    },
    Program(JuryProgram),
    Checktestdata(JuryProgram),
    /// In VIVA. It can be exported, but not run.
    Unsupported(JuryProgram),
}

/// Where new inputs come from. A puzzle's are shrunk as cases, and a program's as text.
pub enum Generator {
    Scrambles(Arc<AnyPuzzle>),
    Program(CommandLine, Option<Sizes>),
}

/// One run of one of the problem's generators.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GeneratorCall {
    /// What messages call it: as it is written, and where.
    pub name: String,
    pub program: JuryProgram,
    pub arguments: Vec<String>,
    pub stdin: Option<PathBuf>,
    /// Whether its standard error is kept, as the file `stderr`.
    pub keeps_stderr: bool,
}

impl GeneratorCall {
    pub(crate) fn new(name: String, program: JuryProgram, arguments: Vec<String>) -> Self {
        Self { name, program, arguments, stdin: None, keeps_stderr: false }
    }
}

/// A test that the problem describes but does not hold. Its missing files are empty until it is made.
#[derive(Clone, Debug, Default)]
pub struct Recipe {
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
    /// Tried in turn until one ends well; none if the input is there.
    pub calls: Vec<GeneratorCall>,
    /// The generator's files that hold the input, if it writes one, and otherwise its standard output does.
    pub input_names: Vec<PathBuf>,
    pub answer_name: Option<PathBuf>,
    /// Gives the answer, unless the generator does.
    pub solution: Option<PathBuf>,
}

/// What answers an input that has no answer file.
pub enum Reference {
    Solver(Arc<AnyPuzzle>),
    Program(CommandLine),
    /// The best of the accepted solutions that builds and passes.
    BestSolution,
}

/// A validator, checker, interactor or generator, as its source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct JuryProgram {
    /// What messages call it.
    pub name: String,
    pub path: PathBuf,
    /// `None` where the user named the program and no protocol; testlib's is then assumed.
    pub protocol: Option<Protocol>,
    /// Further files that it is built with.
    pub with: Vec<PathBuf>,
    pub language: Option<String>,
}

/// How a jury program is called, and what its exit status means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Testlib,
    /// As Hydro and Luogu read testlib: points are a share of the test's, and less than all is WA.
    TestlibShares,
    /// Like testlib's, but an interactor gets `INPUT ANSWER`, and only 0 and 1 are verdicts.
    Dmoj,
    Kattis,
}

impl JuryProgram {
    pub(crate) fn new(name: String, path: PathBuf, protocol: Option<Protocol>) -> Self {
        Self { name, path, protocol, with: Vec::new(), language: None }
    }

    pub(crate) fn in_folder(folder: &Folder, path: PathBuf, protocol: Protocol) -> Self {
        Self::new(folder.show(&path), path, Some(protocol))
    }

    pub(crate) fn speaks_kattis(&self) -> bool {
        self.protocol == Some(Protocol::Kattis)
    }
}

impl FromStr for Protocol {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.to_ascii_lowercase().as_str() {
            "testlib" => Ok(Self::Testlib),
            "kattis" | "icpc" => Ok(Self::Kattis),
            _ => Err("write testlib or kattis".to_owned()),
        }
    }
}

/// A file that the validators or the checker must refuse or accept.
pub struct ValidatorTest {
    pub kind: ValidatorTestKind,
    pub test: Test,
    pub output: Option<Data>,
    /// Whether the input of an output must be legal too.
    pub needs_legal_input: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValidatorTestKind {
    InvalidInput,
    ValidInput,
    InvalidAnswer,
    InvalidOutput,
    ValidOutput,
}

/// A file that says how to judge, and that no format reads. Flags must say it instead.
#[derive(Clone, Debug)]
pub struct Unread {
    pub file: String,
    /// Ends where "give --checker …" can follow.
    pub cause: String,
    /// Whether a flag has said how to compare.
    pub is_compared: bool,
    pub has_limits: bool,
}

impl Unread {
    pub(crate) fn is_a_grader(&self) -> bool {
        Path::new(&self.file)
            .file_stem()
            .is_some_and(|stem| stem.to_string_lossy().to_lowercase().starts_with("grader"))
    }

    pub(crate) fn new(file: String, cause: impl Into<String>) -> Self {
        Self { file, cause: cause.into(), is_compared: false, has_limits: false }
    }
}
