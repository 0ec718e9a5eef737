//! The flags that ask for a report in another form than the terminal's.

use std::path::PathBuf;

use clap::Args;
use scramble_checker::fault::Fault;
use scramble_checker::files::storing::{self, OwnedFolder, ResultFile};
use scramble_checker::grade::Sheet;
use scramble_checker::report::Results;
use scramble_checker::view::{csv, html, json, junit};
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
    /// For --csv, --junit and --html.
    files: [Option<ResultFile>; 3],
    sheet: Option<Sheet>,
}

impl ReportOptions {
    /// Refuses, before any program is run, a file that cannot or should not be written.
    pub fn open(&self, sheet: &SheetOptions) -> Result<Reports<'_>, Fault> {
        let (forms, mut files) = (
            [("--csv", &self.csv), ("--junit", &self.junit), ("--html", &self.html)],
            [None, None, None],
        );
        for (index, (flag, path)) in forms.into_iter().enumerate() {
            let Some(path) = path else { continue };
            let mut others = forms[..index].iter().copied().chain([("--sheet", &sheet.sheet)]);
            if let Some((other, _)) = others.find(|(_, other)| {
                other.as_ref().is_some_and(|other| storing::is_same_file(other, path))
            }) {
                return Err(Fault::unusable(
                    path.display(),
                    format_args!("{other} and {flag} need a file each"),
                ));
            }
            files[index] = Some(ResultFile::new(path, flag)?);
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
    /// Prints the results, unless JSON is asked for as `text` has them, and writes the files asked for.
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
        let printed = match &*results {
            _ if !self.options.json => console::show(&text(results)),
            Results::Check(report) => console::emit(json::render(report)),
            Results::Grade(gradebook) => console::emit(json::render_gradebook(gradebook)),
        };
        let render = |form: usize| match (form, &*results) {
            (0, Results::Check(report)) => csv::render(report),
            (0, Results::Grade(gradebook)) => {
                self.sheet.as_ref().map_or_else(|| csv::render_gradebook(gradebook), Sheet::bytes)
            }
            (1, Results::Check(report)) => junit::render(std::slice::from_ref(report)).into_bytes(),
            (1, Results::Grade(gradebook)) => junit::render(&gradebook.reports()).into_bytes(),
            (_, Results::Check(report)) => html::render(report).into_bytes(),
            (_, Results::Grade(gradebook)) => html::render_gradebook(gradebook).into_bytes(),
        };
        // Judging may have taken long, so one failed write does not cost the other files.
        let written = self
            .files
            .iter()
            .enumerate()
            .filter_map(|(form, file)| Some(file.as_ref()?.write(render(form))));
        let pages = self.options.feedback.iter().map(|folder| {
            let (names, pages): (Vec<_>, Vec<_>) =
                html::render_feedback(results, self.options.show_secret)
                    .into_iter()
                    .map(|(name, page)| (name.replace(['(', ')'], ""), page.into_bytes()))
                    .unzip();
            let files = storing::distinct(names.iter())
                .into_iter()
                .map(|name| name + ".html")
                .zip(pages)
                .collect();
            OwnedFolder { folder, record: &folder.join(".scramble-feedback") }.write(&files)
        });
        written.chain(pages).fold(printed, Result::and)
    }
}
