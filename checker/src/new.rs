//! `new`: a small package that works as it stands, for a setter to edit.

use std::path::Path;

use crate::fault::Fault;
use crate::files::storing;

/// Each file's path, what it is for, and its text.
#[rustfmt::skip]
const FILES: [(&str, &str, &str); 10] = [
    ("problem.yaml", "the title and the limits", include_str!("../templates/new/problem.yaml")),
    ("statement/problem.en.md", "the statement", include_str!("../templates/new/statement.md")),
    ("input.format", "what an input looks like, and any subtasks", include_str!("../templates/new/input.format")),
    ("submissions/accepted/best_run.cpp", "gives the answers", include_str!("../templates/new/best_run.cpp")),
    ("submissions/wrong_answer/empty_run.cpp", "must be rejected", include_str!("../templates/new/empty_run.cpp")),
    ("data/sample/1.in", "shown in the statement", "5\n2 -3 4 -1 2\n"),
    ("data/sample/1.ans", "", "5\n"),
    ("data/secret/all-negative.in", "a hand-written test", "3\n-4 -2 -7\n"),
    ("data/secret/all-negative.ans", "", "-2\n"),
    ("generators/calls.txt", "tests from your own generators", include_str!("../templates/new/calls.txt")),
];

/// Gives the path and purpose of each file that the setter should look at.
pub fn write(folder: &Path) -> Result<Vec<(&'static str, &'static str)>, Fault> {
    if !scramble_runner::children(folder).is_empty() {
        return Err(Fault::unusable(folder.display(), "it holds files already; name a new folder"));
    }
    storing::make_folder(folder)?;
    for (path, _, text) in FILES {
        storing::make_folder(scramble_runner::folder_of(&folder.join(path)))?;
        storing::store(&folder.join(path), text)?;
    }
    Ok(FILES
        .iter()
        .filter(|file| !file.1.is_empty())
        .map(|&(path, purpose, _)| (path, purpose))
        .collect())
}
