//! The flags that ask for a report in another form than the terminal's.

use std::path::{Path, PathBuf};

use clap::Args;
use scramble_checker::data;
use scramble_checker::fault::Fault;
use scramble_checker::report::Report;
use scramble_checker::run::Input;
use scramble_checker::storing;
use scramble_checker::view::{csv, html, json, junit};

use crate::console;

#[derive(Args)]
#[command(next_help_heading = "Reports")]
pub struct ReportOptions {
    /// Print one JSON object instead of text
    #[arg(long)]
    pub json: bool,
    /// Write a spreadsheet with a row for each submission
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write JUnit XML, for a CI system
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Write one page with the grid, the times and each failure drawn
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

struct ReportFile<'a> {
    flag: &'static str,
    path: &'a Path,
    /// Whether an existing file is such a report, and nothing more.
    is_one: fn(&[u8]) -> bool,
    render: fn(&Report) -> Vec<u8>,
}

impl ReportOptions {
    /// Refuses, before any program is run, a file that cannot or should not be written.
    pub fn check_destinations(&self) -> Result<(), Fault> {
        let files = self.files();
        for (index, file) in files.iter().enumerate() {
            let is_earlier_report =
                || data::read(Input::File(file.path)).is_ok_and(|old| (file.is_one)(&old));
            storing::check_destination(file.path, file.flag, is_earlier_report)?;
            let is_same = |other: &&ReportFile| storing::is_same_file(other.path, file.path);
            if let Some(other) = files[..index].iter().find(is_same) {
                return Err(Fault::unusable(
                    file.path.display(),
                    format_args!("{} and {} need a file each", other.flag, file.flag),
                ));
            }
        }
        Ok(())
    }

    /// Prints the report, as `text` unless JSON is asked for, and writes the files asked for.
    pub fn write(&self, report: &Report, text: impl FnOnce() -> String) -> Result<(), Fault> {
        let mut outcome =
            if self.json { console::emit(json::render(report)) } else { console::show(&text()) };
        // Judging may have taken long, so one failed write does not cost the other files.
        for file in self.files() {
            outcome = outcome.and(storing::store(file.path, (file.render)(report)));
        }
        outcome
    }

    fn files(&self) -> Vec<ReportFile<'_>> {
        let csv = self.csv.as_deref().map(|path| ReportFile {
            flag: "--csv",
            path,
            is_one: csv::is_one,
            render: csv::render,
        });
        let junit = self.junit.as_deref().map(|path| ReportFile {
            flag: "--junit",
            path,
            is_one: junit::is_one,
            render: |report| junit::render(report).into_bytes(),
        });
        let html = self.html.as_deref().map(|path| ReportFile {
            flag: "--html",
            path,
            is_one: html::is_one,
            render: |report| html::render(report).into_bytes(),
        });
        [csv, junit, html].into_iter().flatten().collect()
    }
}
