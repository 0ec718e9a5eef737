//! What a problem adds to builds, and its limits for compilers and jury programs.

use std::path::{Path, PathBuf};
use std::time::Duration;

use scramble_runner::{
    BuildOptions, ByteSize, CompilerFlags, Limits, USUAL_BUILD_LIMITS, is_header,
};
use tempfile::TempDir;

#[derive(Default)]
pub struct Building {
    /// Files such as `testlib.h`, for jury programs that have none of their own.
    pub headers: Vec<PathBuf>,
    /// The first that suits a submission's language is built with it.
    pub graders: Vec<Grader>,
    /// The keys of the languages that may be used; any if this is empty.
    pub languages: Vec<String>,
    pub largest_source: Option<ByteSize>,
    pub forbids_writing_files: bool,
    /// The user's, for submissions and a reference of their own.
    pub flags: Vec<CompilerFlags>,
    /// Whether a submission finds its files that are no code in its working folder.
    pub brings_data: bool,
    /// A folder, and a copy of its programs in which constants are filled in.
    pub filled_in: Option<(PathBuf, TempDir)>,
    pub allowed: JuryLimits,
}

/// What is copied over a submission and compiled with it, such as the jury's main.
#[derive(Clone, Debug, Default)]
pub struct Grader {
    /// A language's key or extension; `None` suits all.
    pub language: Option<String>,
    /// Files, and folders whose contents are meant.
    pub paths: Vec<PathBuf>,
    pub entry_point: Option<String>,
    /// Lines to put before a submission's source.
    pub prelude: String,
}

impl Grader {
    /// It starts in the source that is named like a main, or else in the first.
    pub(crate) fn of_files(language: Option<String>, paths: Vec<PathBuf>) -> Self {
        let stems = paths
            .iter()
            .filter(|path| !is_header(path))
            .filter_map(|path| path.file_stem()?.to_str());
        let is_named_so =
            |stem: &&str| ["grader", "main", "__main__", "stub"].contains(&&*stem.to_lowercase());
        let entry_point =
            stems.clone().find(is_named_so).or(stems.clone().next()).map(str::to_owned);
        Self { language, paths, entry_point, prelude: String::new() }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct JuryLimits {
    pub jury_time: Option<Duration>,
    /// These can only raise a limit: the compilers here may need more than those that the setter had.
    pub jury_memory: Option<ByteSize>,
    pub compiler_time: Option<Duration>,
    pub compiler_memory: Option<ByteSize>,
}

impl Building {
    pub(crate) fn jury_limits(&self) -> Limits {
        Limits {
            time: self.allowed.jury_time.unwrap_or(Duration::from_secs(10)),
            memory: self.allowed.jury_memory.unwrap_or_default().max(ByteSize::from_mib(2048)),
            ..Limits::default()
        }
    }

    pub(crate) fn compiler_limits(&self) -> Limits {
        Limits {
            time: self.allowed.compiler_time.unwrap_or_default().max(USUAL_BUILD_LIMITS.time),
            memory: self.allowed.compiler_memory.unwrap_or_default().max(USUAL_BUILD_LIMITS.memory),
            ..USUAL_BUILD_LIMITS
        }
    }

    pub(crate) fn for_the_jury(&self) -> BuildOptions {
        BuildOptions {
            headers: self.headers.clone(),
            is_jurys: true,
            is_trusted: true,
            brings_data: true,
            limits: Some(self.compiler_limits()),
            ..BuildOptions::default()
        }
    }

    /// One of the problem's own programs with the constants filled in.
    pub(crate) fn filled_in(&self, path: &Path) -> Option<PathBuf> {
        let (folder, copy) = self.filled_in.as_ref()?;
        let within =
            path.canonicalize().ok()?.strip_prefix(folder.canonicalize().ok()?).ok()?.to_owned();
        Some(copy.path().join(within)).filter(|filled| filled.exists())
    }
}
