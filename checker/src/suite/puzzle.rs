//! A puzzle's suite, which its own generator plans.

use scramble_generator::erased::AnyPuzzle;
use scramble_generator::suite;

use super::{MadeSuite, Suite};
use crate::fault::Fault;
use crate::files::data::Data;
use crate::problem::Test;
use crate::report::group_of;
use crate::warnings::Warnings;
use crate::wording::counted;

pub(super) fn make(
    puzzle: &AnyPuzzle,
    asked: &Suite,
    warnings: &Warnings,
) -> Result<MadeSuite, Fault> {
    let info = puzzle.info();
    if asked.mutants.is_some() || asked.most_tests != Suite::MOST_TESTS {
        return Err(Fault::unusable(
            &info.name,
            "a puzzle's suite has a test for each known mistake, and takes neither --mutants nor --max-tests",
        ));
    }
    let suite =
        suite::build(puzzle, asked.seed).map_err(|error| Fault::of_generator(&info.name, error))?;
    for name in &suite.uncaught {
        warnings.warn(format!("no input was found on which the mistake {name} goes wrong"));
    }
    let groups = suite.tests.chunk_by(|one, next| group_of(&one.name) == group_of(&next.name));
    let contents = groups
        .map(|tests| {
            (
                group_of(&tests[0].name).to_owned(),
                format!(
                    ", {}",
                    counted(tests.iter().map(|test| test.cases).sum(), &info.noun, &info.plural)
                ),
            )
        })
        .collect();
    let known =
        counted(suite.caught.len() + suite.uncaught.len(), "known mistake", "known mistakes");
    let tests = suite.tests.into_iter().map(|test| {
        Test::new(
            &test.name,
            Data::memory(&test.name, test.input.into_bytes()),
            Some(Data::memory(&test.name, test.answer.into_bytes())),
        )
    });
    Ok(MadeSuite {
        tests: tests.collect(),
        contents,
        findings: Vec::new(),
        closing: vec![format!("They catch {} of {known}.", suite.caught.len())],
    })
}
