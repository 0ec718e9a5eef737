//! `scramble report`

use std::path::PathBuf;

use clap::Args;
use scramble_checker::fault::Fault;
use scramble_checker::report::Results;
use scramble_checker::view::{json, terminal};

use crate::exit::Exit;
use crate::options::{self, ReportOptions, SheetOptions};

/// Merge the shards of a `check` or `grade`, and show them in any form
#[derive(Args)]
#[command(
    after_help = "Example:\n  scramble report shard-*.json --csv marks.csv --feedback pages/"
)]
pub struct Report {
    /// What --json printed: every shard of one run, or one whole result
    #[arg(value_name = "JSON", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    reports: ReportOptions,
    #[command(flatten)]
    sheet: SheetOptions,
}

impl Report {
    pub fn run(self) -> Result<Exit, Fault> {
        let read = |path: &PathBuf| {
            let file = options::file_or_stdin(path)?;
            let results =
                file.read().map_err(|error| error.to_string()).and_then(|bytes| json::read(&bytes));
            Ok((file.to_string(), results.map_err(|cause| Fault::unusable(&file, cause))?))
        };
        let mut results =
            Results::merge(self.files.iter().map(read).collect::<Result<_, Fault>>()?)
                .map_err(Fault::Unusable)?;
        self.reports.open(&self.sheet)?.write(&mut results, terminal::results)?;
        Ok(Exit::of_results(&results))
    }
}
