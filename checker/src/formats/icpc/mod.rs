//! An ICPC package. Legacy and 2025-09 are read, leniently; legacy is written.

mod config;
mod constants;
mod data;
mod generators;
mod keys;
mod names;
mod programs;
mod scoring;
mod settings;
mod submissions;
mod write;
mod write_data;

use std::path::Path;
use std::sync::Arc;

pub(super) use settings::{MARKS, about};
use settings::{Settings, Version};

use crate::fault::Fault;
use crate::files::Folder;
use crate::files::data::Data;
use crate::problem::{
    Bundle, FORMAT_FILE, Format, JurySolution, Margins, Place, Problem, Reference,
};
use crate::report::Severity;
use crate::warnings::Warnings;

/// The two judges differ in what they take, but a package for either is read alike.
pub(super) enum Icpc {
    Kattis,
    Domjudge,
}

impl Format for Icpc {
    fn name(&self) -> &'static str {
        match self {
            Self::Kattis => "Kattis",
            Self::Domjudge => "DOMjudge",
        }
    }

    fn read(&self, place: &Place, warnings: &Warnings) -> Result<Option<Problem>, Fault> {
        let folder = place.folder()?;
        is_in(&folder.path).then(|| read(folder, warnings)).transpose()
    }

    fn write(&self, problem: &Problem, warnings: &Warnings) -> Result<Bundle, Fault> {
        match self {
            Self::Kattis => write::for_kattis(self.name(), problem, warnings),
            Self::Domjudge => write::for_domjudge(self.name(), problem, warnings),
        }
    }
}

/// Hydro has a `problem.yaml` of its own, beside its `testdata/`.
pub(super) fn is_in(folder: &Path) -> bool {
    let has = |name| folder.join(name).exists();
    (MARKS.into_iter().any(has) || has(FORMAT_FILE) && has("submissions/accepted"))
        && (has("data") || !has("testdata"))
}

/// `submissions/` as a legacy package has it, which other judges take too.
pub(super) fn legacy_solutions(folder: &Folder) -> Result<(Vec<JurySolution>, Margins), Fault> {
    folder.list("submissions")?;
    Ok((submissions::read(folder, Version::Legacy, &mut Vec::new())?, settings::LEGACY_MARGINS))
}

fn read(folder: &Arc<Folder>, warnings: &Warnings) -> Result<Problem, Fault> {
    let settings = Settings::read(folder)?;
    let mut problem = Problem {
        about: settings.about.clone(),
        statement: statement(folder, &settings)?,
        scoring: settings.scoring,
        limits: settings.limits,
        margins: Some(settings.margins),
        reference: Some(Reference::BestSolution),
        most_passes: settings.most_passes,
        flaws: settings.flaws.clone(),
        ..Problem::in_folder(folder)
    };
    programs::read(folder, &settings, &mut problem)?;
    problem.solutions = submissions::read(folder, settings.version, &mut problem.flaws)?;
    let completed = generators::complete_data(folder, &mut problem, warnings)?;
    data::read(completed.as_deref().unwrap_or(folder), &settings, &mut problem, warnings)?;
    if problem.statement.is_none() {
        problem.flaws.push(Severity::Warning.finding("there is no statement; a judge looks for statement/problem.en.tex or .md, and before 2025-09 in problem_statement/"));
    }
    if problem.tests.tree()?.group("secret").is_none_or(|secret| secret.tests().is_empty()) {
        problem
            .flaws
            .push(Severity::Error.finding("data/secret holds no test, and a package needs one"));
    }
    Ok(problem)
}

/// English if there is one, and a source before a PDF.
fn statement(folder: &Folder, settings: &Settings) -> Result<Option<Data>, Fault> {
    let files = ["statement", "problem_statement", ""]
        .into_iter()
        .flat_map(|within| scramble_runner::children(&folder.path.join(within)));
    let ranked = files.filter_map(|path| {
        let (language, extension) =
            path.file_name()?.to_str()?.strip_prefix("problem")?.rsplit_once('.')?;
        let rank = ["tex", "md", "pdf"].iter().position(|known| *known == extension)?;
        Some((!matches!(language, "" | ".en"), rank, path.clone()))
    });
    let Some((.., path)) = ranked.min() else { return Ok(None) };
    let file = folder.find(path.strip_prefix(&folder.path).unwrap_or(&path))?.map(Data::File);
    Ok(file.map(|file| settings.constants.in_statement(file)))
}
