//! What to run: a program, and everything that one run of it is given.

use std::ffi::{OsStr, OsString};
use std::fmt;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::limits::{ByteSize, Limits};

/// Something that can be run, made by [`Builder::build`](crate::build::Builder::build).
#[derive(Clone, Debug, Default)]
pub struct Program {
    /// The language's name for people, such as `C++`; `executable` or `command` if not built.
    pub language: String,
    /// What the user should know about how it was built, one sentence each.
    pub notes: Vec<String>,
    /// Those of the compiler's warnings that often point at a bug, a line each.
    pub warnings: Vec<String>,
    /// The text of the sources that were handed in.
    pub text: String,
    pub(crate) command: Vec<Argument>,
    /// Values may hold [`SIZE_PLACEHOLDERS`].
    pub(crate) environment: Vec<(OsString, OsString)>,
    /// What it may read, unless that is hidden.
    pub(crate) readable: Vec<PathBuf>,
    /// Its own files, which it may read although they are hidden from the others.
    pub(crate) own_files: Vec<PathBuf>,
    pub(crate) withheld: Vec<Withheld>,
    /// Paths in its messages, and what the user calls each.
    pub(crate) shown_as: Vec<(String, String)>,
    /// Whether it may want `/tmp` or `/dev/shm`, whatever `TMPDIR` says.
    pub(crate) wants_temporary_folders: bool,
    /// Links to make in the working folder, so that a wrapper's relative paths still work.
    pub(crate) links: Vec<(PathBuf, PathBuf)>,
    /// Its own files to copy into the working folder, by name there and by path.
    pub(crate) data: Vec<(PathBuf, PathBuf)>,
    /// Memory that the language's runtime may use on top of the limit.
    pub(crate) runtime_memory: ByteSize,
    /// What the runtime prints when it runs out of the heap or stack that it was given.
    pub(crate) memory_errors: Vec<String>,
    /// The size of a native executable's code and static data.
    pub(crate) static_memory: ByteSize,
    /// Keeps a build that could not be cached on disk for as long as it can be run.
    pub(crate) temporary: Option<Arc<tempfile::TempDir>>,
}

/// A file outside a program that the program names, and is not given.
#[derive(Clone, Debug)]
pub(crate) struct Withheld {
    /// As the program writes it.
    pub name: String,
    /// Why the program has no verdict, if it fails for lack of the file.
    pub refusal: String,
}

impl Withheld {
    /// The refusal for the file that a compiler or a runtime says it could not open.
    pub fn missed<'a>(all: &'a [Self], said: &str) -> Option<&'a str> {
        #[rustfmt::skip]
        const SIGNS: [&str; 8] = [
            "no such file", "permission denied", "not found", "no module named", "cannot find",
            "can't find", "cannot open", "can't open",
        ];
        let tells_of_it = |line: &&str| SIGNS.iter().any(|sign| line.to_lowercase().contains(sign));
        let in_name = |letter: char| letter.is_alphanumeric() || "_-".contains(letter);
        let names = |line: &str, name: &str| {
            let mut places = line.match_indices(name).map(|(start, _)| line.split_at(start));
            places.any(|(before, rest)| {
                !before.ends_with(in_name) && !rest[name.len()..].starts_with(in_name)
            })
        };
        let mut lines = said.lines().filter(tells_of_it);
        let missed = lines.find_map(|line| all.iter().find(|file| names(line, &file.name)))?;
        Some(&missed.refusal)
    }
}

impl Program {
    /// A hash of its machine code, if it was compiled to that.
    pub fn code(&self) -> Option<blake3::Hash> {
        let [Argument::Fixed(executable)] = &self.command[..] else { return None };
        Some(blake3::Hasher::new().update_reader(File::open(executable).ok()?).ok()?.finalize())
    }

    /// Changes whenever the program may have.
    pub fn identity(&self) -> String {
        let files = self
            .readable
            .iter()
            .chain(&self.own_files)
            .filter_map(|path| path.metadata().ok().filter(|found| found.is_file()));
        let stamps: Vec<_> = files.map(|found| (found.len(), found.modified().ok())).collect();
        let names: Vec<_> = self.shown_as.iter().map(|(_, name)| name).collect();
        format!("{:?} {:?} {stamps:?} {names:?}", self.command, self.environment)
    }

    /// The same, with all of its standard error in the file `stderr` of the working folder.
    pub fn with_stderr_in_a_file(&self) -> Self {
        let mut program = self.clone();
        program.command.splice(
            ..0,
            ["/bin/sh", "-c", "exec \"$@\" 2>stderr", "sh"]
                .map(|word| Argument::Fixed(word.into())),
        );
        program
    }

    /// Why a failed run is no verdict, if it failed for lack of what it was not given.
    pub fn refusal_after(&self, stderr: &str) -> Option<&str> {
        let lacks_sockets =
            stderr.contains("/multiprocessing/") && stderr.contains("Operation not permitted");
        let refusal = "it uses a part of `multiprocessing` that needs sockets, which the sandbox denies; if you trust it, use --no-sandbox";
        Withheld::missed(&self.withheld, stderr).or(lacks_sockets.then_some(refusal))
    }
}

/// One word of a program's command line.
#[derive(Clone, Debug)]
pub(crate) enum Argument {
    Fixed(OsString),
    /// A flag that tells a runtime its heap or stack size, which depends on the run's limits.
    Sized(String),
}

/// Data for a program. The program gets a copy, so it can never change the original.
#[derive(Clone, Copy, Debug)]
pub enum Input<'a> {
    Bytes(&'a [u8]),
    File(&'a Path),
}

impl Input<'_> {
    pub(super) fn copy_to(self, target: &mut File) -> io::Result<u64> {
        match self {
            Self::Bytes(bytes) => target.write_all(bytes).map(|()| bytes.len() as u64),
            Self::File(path) => io::copy(&mut File::open(path)?, target),
        }
    }
}

impl fmt::Display for Input<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bytes(bytes) => write!(formatter, "{} bytes of input", bytes.len()),
            Self::File(path) => path.display().fmt(formatter),
        }
    }
}

/// Which of the harness's own standard streams a program gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Streams {
    Captured,
    /// Output and error.
    Shown,
    /// Input too.
    Attached,
}

/// One run of a program. Start from [`Job::new`] and set the fields that matter.
#[derive(Clone, Debug)]
pub struct Job<'a> {
    pub program: &'a Program,
    /// Added to the program's command line. A relative path means the working folder.
    pub arguments: Vec<OsString>,
    pub stdin: Input<'a>,
    pub limits: Limits,
    /// Files to put in the otherwise empty working folder, by relative name.
    pub files: Vec<(PathBuf, Input<'a>)>,
    /// Empty folders to make in the working folder, such as a checker's feedback folder.
    pub folders: Vec<PathBuf>,
    /// Files and folders elsewhere that this run may read, even if they are hidden.
    pub readable: Vec<PathBuf>,
    /// Files in the working folder, or in one of `folders` that is named here, to bring back in [`Run::files`](super::Run::files).
    pub collect: Vec<PathBuf>,
    /// Whether any file that the program tries to read in its working folder, and that is not
    /// there, holds `stdin`.
    pub serves_input: bool,
    /// Whether it may write files in its working folder.
    pub may_write: bool,
    pub streams: Streams,
}

impl<'a> Job<'a> {
    pub fn new(program: &'a Program, stdin: Input<'a>, limits: Limits) -> Self {
        Self {
            program,
            arguments: Vec::new(),
            stdin,
            limits,
            files: Vec::new(),
            folders: Vec::new(),
            readable: Vec::new(),
            collect: Vec::new(),
            serves_input: false,
            may_write: true,
            streams: Streams::Captured,
        }
    }

    /// Whether a data file of the program's is from a run elsewhere, and would pass for this one's.
    pub(super) fn is_left_over(&self, name: &Path) -> bool {
        let is_any = |part: Option<&OsStr>, words: &[&str]| {
            part.is_some_and(|part| words.iter().any(|word| part.eq_ignore_ascii_case(word)))
        };
        let is_a_tests = is_any(name.extension(), &["in", "inp", "out", "ans"])
            || is_any(name.file_stem(), &["in", "input", "out", "output"]);
        self.collect.iter().any(|collected| collected == name) || self.serves_input && is_a_tests
    }

    /// Whether the file is in the working folder from the start.
    pub(super) fn places(&self, name: &Path) -> bool {
        self.files.iter().any(|(placed, _)| placed == name)
            || self.program.data.iter().any(|(placed, _)| placed == name)
                && !self.is_left_over(name)
    }

    /// The whole command line, with this run's limits filled in.
    pub(super) fn command(&self) -> Vec<OsString> {
        let own = self.program.command.iter().map(|argument| match argument {
            Argument::Fixed(word) => word.clone(),
            Argument::Sized(flag) => fill_in_sizes(flag, self.limits.memory).into(),
        });
        own.chain(self.arguments.iter().cloned()).collect()
    }
}

/// The placeholders that an [`Argument::Sized`] may hold.
pub(crate) const SIZE_PLACEHOLDERS: [&str; 5] =
    ["{memory_mib}", "{heap_mib}", "{goal_mib}", "{stack_mib}", "{stack_kib}"];

pub(super) fn fill_in_sizes(flag: &str, memory: ByteSize) -> String {
    // A collector keeps part of its heap for new objects, where a large array cannot go.
    let heap = memory + ByteSize::from_mib(32);
    // The JVM refuses a larger stack.
    let stack = memory.min(ByteSize::from_mib(1024));
    // A collector that is given a goal overshoots it a little.
    let goal = memory.mib() - memory.mib() / 8;
    let values = [memory.mib(), heap.mib(), goal, stack.mib(), stack.kib()];
    let pairs = SIZE_PLACEHOLDERS.iter().zip(values);
    let pairs = pairs.filter(|(name, _)| flag.contains(*name));
    pairs.fold(flag.to_owned(), |flag, (name, value)| flag.replace(name, &value.to_string()))
}
