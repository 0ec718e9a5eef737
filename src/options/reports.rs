//! The flags that ask for a report in another form than the terminal's.

use std::path::PathBuf;

use clap::Args;
use scramble_checker::fault::Fault;
use scramble_checker::files::storing::{self, ResultFile};
use scramble_checker::report::Report;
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

type Render = fn(&Report) -> Vec<u8>;

/// Where the reports go.
pub struct Reports {
    is_json: bool,
    files: Vec<(&'static str, ResultFile, Render)>,
}

impl ReportOptions {
    /// Refuses, before any program is run, a file that cannot or should not be written.
    pub fn open(&self) -> Result<Reports, Fault> {
        let forms: [(_, _, Render); 3] = [
            ("--csv", &self.csv, csv::render),
            ("--junit", &self.junit, |report| junit::render(report).into_bytes()),
            ("--html", &self.html, |report| html::render(report).into_bytes()),
        ];
        let mut files: Vec<(_, ResultFile, _)> = Vec::new();
        for (flag, path, render) in forms {
            let Some(path) = path else { continue };
            if let Some((other, ..)) =
                files.iter().find(|(_, file, _)| storing::is_same_file(&file.0, path))
            {
                return Err(Fault::unusable(
                    path.display(),
                    format_args!("{other} and {flag} need a file each"),
                ));
            }
            files.push((flag, ResultFile::new(path, flag)?, render));
        }
        Ok(Reports { is_json: self.json, files })
    }
}

impl Reports {
    /// Prints the report, as `text` unless JSON is asked for, and writes the files asked for.
    pub fn write(&self, report: &Report, text: impl FnOnce() -> String) -> Result<(), Fault> {
        let printed =
            if self.is_json { console::emit(json::render(report)) } else { console::show(&text()) };
        // Judging may have taken long, so one failed write does not cost the other files.
        let written = self.files.iter().map(|(_, file, render)| file.write(render(report)));
        written.fold(printed, Result::and)
    }
}
