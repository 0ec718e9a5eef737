//! Turns "these may be read, those are hidden" into a list that only allows, as the kernel needs.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::hidden::Hidden;

#[derive(Debug)]
pub(super) enum Grant {
    /// A file, or a folder with all that is in it.
    Read(PathBuf),
    /// The names in a folder that holds something hidden.
    List(PathBuf),
}

/// Grants `path` without the hidden paths in it. All paths must be canonical.
///
/// The more exact path wins: a submission named inside a hidden folder stays readable.
pub(super) fn grant(path: &Path, hidden: &Hidden, grants: &mut Vec<Grant>) {
    if !hidden.contains(path) {
        grant_contents(path, hidden, grants);
    }
}

fn grant_contents(path: &Path, hidden: &Hidden, grants: &mut Vec<Grant>) {
    if !hidden.has_any_below(path) {
        return grants.push(Grant::Read(path.to_owned()));
    }
    grants.push(Grant::List(path.to_owned()));
    let hidden_here: HashSet<_> = hidden.names_in(path).collect();
    for entry in fs::read_dir(path).into_iter().flatten().flatten() {
        // Granting a link would grant its target, wherever that is.
        let is_real = entry.file_type().is_ok_and(|kind| !kind.is_symlink());
        if is_real && !hidden_here.contains(&*entry.file_name()) {
            grant_contents(&entry.path(), hidden, grants);
        }
    }
}
