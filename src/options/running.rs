//! The flags that say how programs are built, limited and contained.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use scramble_checker::fault::Fault;
use scramble_checker::pool::{Pool, PoolOptions};
use scramble_checker::problem::{FileIo, Flags, GivenLimits};
use scramble_checker::warnings::Warnings;
use scramble_runner::{
    BuildOptions, ByteSize, CompilerFlags, Encoding, HarnessError, Sandbox, parse_duration,
    parse_encoding,
};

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
    pub fn pool(&self) -> Result<Pool, Fault> {
        if let Some(missing) = self.allow_read.iter().find(|path| !path.exists()) {
            return Err(Fault::unusable(missing.display(), "--allow-read names no file or folder"));
        }
        let helper = std::env::current_exe().map_err(|cause| HarnessError::Io {
            action: "find this executable".to_owned(),
            cause,
        })?;
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let options = PoolOptions {
            helper,
            sandbox: if self.no_sandbox { Sandbox::Off } else { Sandbox::On },
            jobs: self.jobs.map_or_else(cores, usize::from),
            languages: self.languages.clone(),
            encoding: self.encoding,
            readable: self.allow_read.clone(),
        };
        Ok(Pool::new(options, Warnings::new(console::warn)))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitOptions {
    /// CPU time for one test, such as 2s or 500ms [default: the problem's]
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    time_limit: Option<Duration>,
    /// Memory for one test, such as 256M [default: the problem's]
    #[arg(long, value_name = "SIZE")]
    memory_limit: Option<ByteSize>,
    /// Output for one test [default: the problem's, or 64M]
    #[arg(long, value_name = "SIZE")]
    output_limit: Option<ByteSize>,
}

impl LimitOptions {
    pub fn given(&self) -> GivenLimits {
        GivenLimits { time: self.time_limit, memory: self.memory_limit, output: self.output_limit }
    }
}

/// How a submission is built and fed.
#[derive(Args)]
#[command(next_help_heading = "Submissions")]
pub struct SubmissionOptions {
    /// The language, instead of going by the file's extension
    #[arg(long, value_name = "NAME")]
    language: Option<String>,
    /// More flags for the compiler, such as '-DLOCAL -I ac-library'; may be repeated
    #[arg(long, value_name = "FLAGS", allow_hyphen_values = true, value_parser = |text: &str| CompilerFlags::parse(None, text, ".".as_ref()))]
    pub flags: Vec<CompilerFlags>,
    /// Build C and C++ with the address and undefined-behaviour sanitizers
    #[arg(long)]
    pub sanitize: bool,
    /// Offer files as input and output: `auto` for those each program opens, a STEM for STEM.in and
    /// STEM.out, or IN,OUT
    #[arg(long, value_name = "NAMES")]
    pub file_io: Option<FileIo>,
}

impl SubmissionOptions {
    /// `others`, with what these say.
    pub fn over(&self, others: Flags) -> Flags {
        Flags { file_io: self.file_io.clone(), compiler: self.flags.clone(), ..others }
    }

    pub fn build(&self) -> BuildOptions {
        BuildOptions {
            sanitize: self.sanitize,
            language: self.language.clone(),
            ..BuildOptions::default()
        }
    }
}
