//! The layouts that a problem may have on disk: a module each.

mod beside;
mod calls;
mod companion;
mod dmoj;
mod hydro;
mod icpc;
mod loose;
mod luogu;
mod polygon;
mod programs;
mod puzzle;
mod statement;
mod subtasks;
mod yaml;

use std::path::{Path, PathBuf};

pub use beside::Beside;
pub use companion::files_of_sent;
pub use loose::{answer_beside, tests_at};
pub use puzzle::{Puzzles, Shipped, is_definition, stated_limits};

use crate::fault::Fault;
use crate::files::tree::has_extension;
use crate::problem::{FORMAT_FILE, Format, GivenFormat, Place, Problem};
use crate::warnings::Warnings;

/// Those that `export` writes. They are tried in this order on a folder or zip.
pub const JUDGES: [&dyn Format; 5] =
    [&icpc::Icpc::Kattis, &icpc::Icpc::Domjudge, &luogu::Luogu, &hydro::Hydro, &dmoj::Dmoj];

/// The problem of this name or at this path.
pub fn open(place: &Place, puzzles: &Puzzles, warnings: &Warnings) -> Result<Problem, Fault> {
    if let Some(problem) = puzzles.read(place, warnings)? {
        return Ok(problem);
    }
    let mut problem = open_folder(place, warnings)?;
    if let Some(folder) = &problem.folder {
        problem.calls = calls::read(folder)?;
        problem.input_format = folder
            .find(FORMAT_FILE)?
            .map(|path| GivenFormat::of_file(&path, folder.show(&path)))
            .transpose()?;
    }
    Ok(problem)
}

/// A folder or a zip, without its input format.
pub fn open_folder(place: &Place, warnings: &Warnings) -> Result<Problem, Fault> {
    let (name, formats) = (
        &place.path,
        [&companion::Companion as _]
            .into_iter()
            .chain(JUDGES)
            .chain([&polygon::Polygon as _, &loose::Loose as _]),
    );
    let mut problems = formats
        .filter(|_| name.exists())
        .filter_map(|format| format.read(place, warnings).transpose());
    problems.next().unwrap_or_else(|| Err(puzzle::unknown(name)))
}

/// Whether a word on the command line names a problem, and not an input.
pub fn is_problem(name: &Path) -> bool {
    name.is_dir() || has_extension(name, "zip")
}

/// The problems of a class: each folder, zip or definition in this one, unless it is a problem itself.
pub fn problems_in(path: &Path) -> Vec<PathBuf> {
    let entries = scramble_runner::children(path);
    let is_a_part = |entry: &PathBuf| {
        let name = entry.file_name().unwrap_or_default();
        match entry.is_dir() {
            true => ["data", "testdata", "tests", "sample", "secret", "in", "input"]
                .iter()
                .any(|part| name == *part),
            false => {
                loose::pairing::is_named_like_a_test(name.as_ref())
                    || ["problem.yaml", "problem.xml", "init.yml"].iter().any(|mark| name == *mark)
            }
        }
    };
    let is_one = |entry: &PathBuf| {
        is_problem(entry) || is_definition(entry) && !entry.ends_with("scramble.toml")
    };
    if entries.iter().any(is_a_part) || !entries.iter().any(is_one) {
        vec![path.to_owned()]
    } else {
        entries.into_iter().filter(is_one).collect()
    }
}
