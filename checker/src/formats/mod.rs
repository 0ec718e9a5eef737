//! The layouts that a problem may have on disk: a module each.

mod hydro;
mod icpc;
mod loose;
mod luogu;
mod programs;
mod puzzle;
mod statement;
mod subtasks;
mod yaml;

use std::path::Path;

pub use loose::{answer_beside, tests_at};
pub use puzzle::{Puzzles, Shipped, stated_limits};

use crate::fault::Fault;
use crate::problem::{Format, Place, Problem};
use crate::warnings::Warnings;

/// Those that `export` writes. They are tried in this order on a folder or zip.
pub const JUDGES: [&dyn Format; 4] =
    [&icpc::Icpc::Kattis, &icpc::Icpc::Domjudge, &luogu::Luogu, &hydro::Hydro];

/// The problem of this name or at this path.
pub fn open(name: &Path, puzzles: &Puzzles, warnings: &Warnings) -> Result<Problem, Fault> {
    let place = Place::new(name);
    if let Some(problem) = puzzles.read(&place, warnings)? {
        return Ok(problem);
    }
    let formats = JUDGES.into_iter().chain([&loose::Loose as _]).filter(|_| name.exists());
    let mut problems = formats.filter_map(|format| format.read(&place, warnings).transpose());
    problems.next().unwrap_or_else(|| Err(puzzle::unknown(name)))
}
