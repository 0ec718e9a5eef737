//! What to build, how, and the ways in which that fails.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Class;
use crate::limits::Limits;
use crate::run::HarnessError;

/// Where a program comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// A source file, an executable, or a folder that is one program.
    Path(PathBuf),
    /// A command line. Files and folders that it names are readable, and may be relative.
    Command(Vec<OsString>),
}

/// How to build one program.
#[derive(Clone, Debug, Default)]
pub struct BuildOptions {
    /// Build with the address and undefined-behaviour sanitizers, where the language has them.
    pub sanitize: bool,
    /// A key or name from the language table, instead of going by the file's extension.
    pub language: Option<String>,
    pub flags: Vec<CompilerFlags>,
    /// The main class or the main file, instead of finding it.
    pub entry_point: Option<String>,
    /// Files, and contents of folders, copied over the sources and compiled with them.
    pub include: Vec<PathBuf>,
    /// Files such as `testlib.h`, put beside the sources unless they bring their own.
    pub headers: Vec<PathBuf>,
    /// A jury program may have a `build` script, and is refused if its entry point is ambiguous.
    pub is_jurys: bool,
    /// The problem's own programs may use code wherever it lies.
    pub is_trusted: bool,
    /// All the submissions, where several are judged together.
    pub class: Option<Arc<Class>>,
    /// Whether its files that are no code lie in the working folder of each run.
    pub brings_data: bool,
    /// What a lone source file is taken to hold.
    pub text: Option<Vec<u8>>,
    /// Whether an error under the first standard is final.
    pub keeps_to_one_standard: bool,
    /// The compiler's limits, instead of 60 s and 2 GiB.
    pub limits: Option<Limits>,
}

/// Why there is no program to run. Only the first is the submission's fault.
#[derive(Debug, thiserror::Error)]
pub enum BuildFailure {
    /// The compiler's own message.
    #[error("{message}")]
    CompileError { message: String },
    #[error("{language} needs `{tool}`, which is not on PATH; install {install}")]
    MissingToolchain { language: String, tool: String, install: String },
    /// No such file, an unknown extension, a binary for another system, and the like.
    #[error("{}: {reason}", path.display())]
    Unusable { path: PathBuf, reason: String },
    #[error(transparent)]
    Harness(#[from] HarnessError),
}

impl BuildFailure {
    pub(super) fn unusable(path: &Path, reason: impl ToString) -> Self {
        Self::Unusable { path: path.to_owned(), reason: reason.to_string() }
    }

    pub(super) fn unreadable(path: &Path, error: &std::io::Error) -> Self {
        match error.kind() {
            std::io::ErrorKind::NotFound => Self::unusable(path, "no such file or folder"),
            _ => Self::unusable(path, format!("cannot be read: {error}")),
        }
    }

    pub(super) fn compile_error(message: impl Into<String>) -> Self {
        Self::CompileError { message: message.into() }
    }
}

/// The user's own, which follow those of the language table.
#[derive(Clone, Debug, Default)]
pub struct CompilerFlags {
    /// `None` is a lone submission's own language, and in a class C and C++.
    pub language: Option<String>,
    pub words: Vec<String>,
}

impl CompilerFlags {
    /// Splits as a shell does. A folder after `-I` is taken from `folder`, since builds happen elsewhere.
    pub fn parse(language: Option<String>, text: &str, folder: &Path) -> Result<Self, String> {
        let (mut given, mut words) =
            (shlex::split(text).ok_or("a quotation mark is not closed")?.into_iter(), Vec::new());
        while let Some(word) = given.next() {
            let Some((flag, path)) =
                FOLDER_FLAGS.iter().find_map(|flag| Some((flag, word.strip_prefix(flag)?)))
            else {
                words.push(word);
                continue;
            };
            let path =
                if path.is_empty() { given.next().unwrap_or_default() } else { path.to_owned() };
            let at_home = path
                .strip_prefix("~/")
                .zip(std::env::home_dir())
                .map(|(rest, home)| home.join(rest));
            let real = at_home
                .unwrap_or(folder.join(&path))
                .canonicalize()
                .map_err(|_| format!("{flag} names {path:?}, which is no folder"))?;
            words.push(format!("{flag}{}", real.display()));
        }
        Ok(Self { language, words })
    }
}

pub(super) const FOLDER_FLAGS: [&str; 2] = ["-I", "-isystem"];
