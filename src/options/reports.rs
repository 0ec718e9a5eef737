//! The flags that ask for a report in another form than the terminal's.

use std::path::PathBuf;

use clap::Args;
use scramble_checker::fault::Fault;
use scramble_checker::files::storing::{self, OwnedFolder, ResultFile};
use scramble_checker::grade::Sheet;
use scramble_checker::report::Results;
use scramble_checker::view::{Form, html};
use scramble_checker::warnings::Warnings;

use crate::console;

#[derive(Args)]
#[command(next_help_heading = "Reports")]
pub struct ReportOptions {
    /// Print one JSON object instead of text
    #[arg(long)]
    pub json: bool,
    /// Write a spreadsheet with a row for each submission or student
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write JUnit XML, for a CI system
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Write one page for yourself, with every result and the secret tests
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write a page to hand back to each student, without the others' work or the secret tests
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,
    /// Let those pages show the secret tests too
    #[arg(long, requires = "feedback")]
    show_secret: bool,
}

#[derive(Args, Default)]
#[command(next_help_heading = "Reports")]
pub struct SheetOptions {
    /// Your site's exported sheet: it lists the class, and --csv is a copy with the marks filled in
    #[arg(long, value_name = "FILE")]
    pub sheet: Option<PathBuf>,
    /// The heading of the sheet's column for the marks, or how it begins
    #[arg(long, value_name = "NAME", requires = "sheet")]
    column: Option<String>,
}

/// Where the reports go.
pub struct Reports<'a> {
    options: &'a ReportOptions,
    files: Vec<(Form, ResultFile)>,
    sheet: Option<Sheet>,
}

impl ReportOptions {
    /// Refuses, before any program is run, a file that cannot or should not be written.
    pub fn open(&self, sheet: &SheetOptions) -> Result<Reports<'_>, Fault> {
        let asked = [
            (Form::Csv, "--csv", &self.csv),
            (Form::Junit, "--junit", &self.junit),
            (Form::Html, "--html", &self.html),
        ];
        let mut taken: Vec<_> = sheet.sheet.iter().map(|path| ("--sheet", path)).collect();
        let mut files = Vec::new();
        for (form, flag, path) in asked {
            let Some(path) = path else { continue };
            if let Some((other, _)) =
                taken.iter().find(|(_, other)| storing::is_same_file(other, path))
            {
                return Err(Fault::unusable(
                    path.display(),
                    format_args!("{other} and {flag} need a file each"),
                ));
            }
            taken.push((flag, path));
            files.push((form, ResultFile::new(path, flag)?));
        }
        self.feedback.as_deref().map(storing::make_folder).transpose()?;
        Ok(Reports {
            options: self,
            files,
            sheet: sheet
                .sheet
                .as_deref()
                .map(|path| Sheet::read(path, sheet.column.as_deref()))
                .transpose()?,
        })
    }
}

impl Reports<'_> {
    /// Prints the results, as JSON or else as `text` renders them, and writes the files asked for.
    pub fn write(
        mut self,
        results: &mut Results,
        text: impl FnOnce(&Results) -> String,
    ) -> Result<(), Fault> {
        match (&mut self.sheet, &mut *results) {
            (Some(sheet), Results::Grade(gradebook)) => {
                sheet.fill(gradebook, &Warnings::new(console::warn))
            }
            (Some(_), Results::Check(_)) => {
                return Err(Fault::unusable("--sheet", "it is for the results of `grade`"));
            }
            (None, _) => {}
        }
        let printed = match self.options.json {
            true => console::emit(Form::Json.render(results)),
            false => console::show(&text(results)),
        };
        let written = self.files.iter().map(|(form, file)| match (form, &self.sheet) {
            (Form::Csv, Some(sheet)) => file.write(sheet.bytes()),
            _ => file.write(form.render(results)),
        });
        let pages = self.options.feedback.iter().map(|folder| {
            let pages = html::render_feedback(results, self.options.show_secret);
            OwnedFolder { folder, record: &folder.join(".scramble-feedback") }.write(&pages)
        });
        // Judging may have taken long, so one failed write does not cost the other files.
        written.chain(pages).fold(printed, Result::and)
    }
}
