//! `suite`: writing judge data into a folder.

use std::path::Path;

use scramble_generator::suite::Suite;
use scramble_solver::Info;

use crate::fault::Fault;
use crate::files::storing::OwnedFolder;
use crate::problem::Problem;
use crate::warnings::Warnings;

/// The record of what was written, inside the folder.
const RECORD: &str = ".scramble-suite";

pub fn write<'a>(
    problem: &'a Problem,
    seed: u64,
    folder: &Path,
    warnings: &Warnings,
) -> Result<(Suite, &'a Info), Fault> {
    let (suite, info) = problem.suite(seed)?;
    let files = suite.tests.iter().flat_map(|test| {
        [("in", &test.input), ("ans", &test.answer)]
            .map(|(end, text)| (format!("{}.{end}", test.name), text.clone().into_bytes()))
    });
    OwnedFolder { folder, record: &folder.join(RECORD) }.write(&files.collect())?;
    for name in &suite.uncaught {
        warnings.warn(format!("no input was found on which the mistake {name} goes wrong"));
    }
    Ok((suite, info))
}
