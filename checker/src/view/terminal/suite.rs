//! What `suite` wrote.

use std::path::Path;

use scramble_generator::suite::Suite;
use scramble_solver::Info;

use super::style::{STRONG, paint};
use super::{padded, widest};
use crate::report::group_of;
use crate::wording::counted;
use scramble_runner::ByteSize;

pub fn suite(suite: &Suite, info: &Info, folder: &Path) -> String {
    let bytes: usize = suite.tests.iter().map(|test| test.input.len() + test.answer.len()).sum();
    let (tests, size) =
        (counted(suite.tests.len(), "test", "tests"), ByteSize::from_bytes(bytes as u64));
    let mut text =
        paint(STRONG, format!("{}: {tests} ({size}) in {}", info.name, folder.display())) + "\n";
    let width = widest(suite.tests.iter().map(|test| group_of(&test.name)));
    for group in suite.tests.chunk_by(|left, right| group_of(&left.name) == group_of(&right.name)) {
        let cases = counted(group.iter().map(|test| test.cases).sum(), &info.noun, &info.plural);
        let name = padded(group_of(&group[0].name), width);
        text += &format!("  {name}  {}, {cases}\n", counted(group.len(), "test", "tests"));
    }
    let known =
        counted(suite.caught.len() + suite.uncaught.len(), "known mistake", "known mistakes");
    text + &format!("They catch {} of {known}.\n", suite.caught.len())
}
