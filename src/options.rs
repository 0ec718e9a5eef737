//! Flags and arguments that several commands share.

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use scramble_checker::data::{self, Data};
use scramble_checker::fault::Fault;
use scramble_checker::problem::{FileIo, LimitOverrides, Problem};
use scramble_checker::submission::Terms;
use scramble_checker::warnings::Warnings;
use scramble_checker::workshop::{Workshop, WorkshopOptions};
use scramble_runner::{BuildOptions, Encoding, parse_encoding};
use scramble_runner::{ByteSize, Limits, parse_duration};
use scramble_runner::{HarnessError, Sandbox};

use crate::console;

/// How any program is built and contained, the jury's too.
#[derive(Args)]
#[command(next_help_heading = "Running programs")]
pub struct RunOptions {
    /// How many programs run at once [default: one a core]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Run programs without containment; they are still limited
    #[arg(long)]
    no_sandbox: bool,
    /// Let contained programs read this file or folder
    #[arg(long, value_name = "PATH")]
    allow_read: Vec<PathBuf>,
    /// A table of languages that extends or overrides the built-in one
    #[arg(long, value_name = "FILE")]
    languages: Option<PathBuf>,
    /// The encoding of sources that are not UTF-8, such as windows-1252, gbk or euc-kr
    #[arg(long, value_name = "NAME", value_parser = parse_encoding)]
    encoding: Option<&'static Encoding>,
}

impl RunOptions {
    pub fn workshop(&self, warnings: &Warnings) -> Result<Workshop, Fault> {
        if let Some(missing) = self.allow_read.iter().find(|path| !path.exists()) {
            return Err(Fault::unusable(missing.display(), "--allow-read names no file or folder"));
        }
        let helper = std::env::current_exe().map_err(|cause| HarnessError::Io {
            action: "find this executable".to_owned(),
            cause,
        })?;
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let options = WorkshopOptions {
            helper,
            sandbox: if self.no_sandbox { Sandbox::Off } else { Sandbox::On },
            jobs: self.jobs.map_or_else(cores, usize::from),
            languages: self.languages.clone(),
            encoding: self.encoding,
            readable: self.allow_read.clone(),
        };
        Ok(Workshop::new(options, warnings.clone()))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitOptions {
    /// CPU time for one test, such as 2s or 500ms [default: the problem's]
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    pub time_limit: Option<Duration>,
    /// Memory for one test, such as 256M [default: the problem's]
    #[arg(long, value_name = "SIZE")]
    pub memory_limit: Option<ByteSize>,
    /// Output for one test [default: the problem's, or 64M]
    #[arg(long, value_name = "SIZE")]
    pub output_limit: Option<ByteSize>,
}

impl LimitOptions {
    pub fn resolve(&self, problem: &dyn Problem, workshop: &Workshop) -> Result<Limits, Fault> {
        problem.limits(self.overrides(), workshop)
    }

    pub fn overrides(&self) -> LimitOverrides {
        LimitOverrides {
            time: self.time_limit,
            memory: self.memory_limit,
            output: self.output_limit,
        }
    }
}

/// How a submission is built and fed.
#[derive(Args)]
#[command(next_help_heading = "Submissions")]
pub struct SubmissionOptions {
    /// The language, instead of going by the file's extension
    #[arg(long, value_name = "NAME")]
    language: Option<String>,
    /// Build C and C++ with the address and undefined-behaviour sanitizers
    #[arg(long)]
    sanitize: bool,
    /// Offer files as input and output: `auto` for those each program opens, a STEM for STEM.in and
    /// STEM.out, or IN,OUT
    #[arg(long, value_name = "NAMES")]
    file_io: Option<FileIo>,
}

impl SubmissionOptions {
    pub fn terms(&self, limits: Limits) -> Terms {
        let build = BuildOptions {
            sanitize: self.sanitize,
            language: self.language.clone(),
            ..BuildOptions::default()
        };
        Terms { limits, build, file_io: self.file_io.clone() }
    }
}

/// A file, or standard input for `-`.
pub fn file_or_stdin(path: &Path) -> Result<Data, Fault> {
    if path != Path::new("-") {
        return match path.metadata() {
            Ok(found) if found.is_dir() => {
                Err(Fault::unusable(path.display(), "it is a folder; name a file"))
            }
            Ok(found) if found.is_file() => Ok(Data::File(path.to_owned())),
            // A pipe, such as `<(./sol)`, can be read only once.
            Ok(_) => held(path.display().to_string(), File::open(path)),
            Err(error) => Err(Fault::unusable(path.display(), error)),
        };
    }
    if io::stdin().is_terminal() {
        console::inform("reading standard input", "end it with Ctrl-D");
    }
    held("standard input".to_owned(), Ok(io::stdin().lock()))
}

fn held(name: String, stream: io::Result<impl Read>) -> Result<Data, Fault> {
    match stream.and_then(data::read_stream) {
        Ok(bytes) => Ok(Data::memory(name, bytes)),
        Err(error) => Err(Fault::unusable(name, error)),
    }
}

/// The user's seed, or a fresh one that is announced so that the run can be repeated.
pub fn seed_or_fresh(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| {
        let fresh = RandomState::new().hash_one(0) % 1_000_000_000;
        console::inform("seed", &fresh.to_string());
        fresh
    })
}
