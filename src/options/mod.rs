//! Flags and arguments that several commands share.

mod class;
mod judging;
mod problem;
mod programs;
mod reports;
mod running;

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal, Read};
use std::path::Path;

pub use class::ClassOptions;
pub use judging::JudgingOptions;
pub use problem::{ProblemOptions, complete_with_settings};
pub use programs::{FormatOptions, GeneratorOptions, MutantOptions, ReferenceOptions};
pub use reports::{ReportOptions, SheetOptions};
pub use running::{LimitOptions, RunOptions, SubmissionOptions};
use scramble_checker::fault::Fault;
use scramble_checker::files::data::{self, Data};

use crate::console;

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
