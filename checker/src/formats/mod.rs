//! The layouts that a problem may have on disk: a module each.

mod calls;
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

use std::path::Path;

pub use loose::{answer_beside, tests_at};
pub use puzzle::{Puzzles, Shipped, stated_limits};

use crate::fault::Fault;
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
    let (name, formats) =
        (&place.path, JUDGES.into_iter().chain([&polygon::Polygon as _, &loose::Loose as _]));
    let mut problems = formats
        .filter(|_| name.exists())
        .filter_map(|format| format.read(place, warnings).transpose());
    problems.next().unwrap_or_else(|| Err(puzzle::unknown(name)))
}

/// Whether a word on the command line names a problem, and not an input.
pub fn is_problem(name: &Path) -> bool {
    name.is_dir() || name.extension().is_some_and(|end| end.eq_ignore_ascii_case("zip"))
}
