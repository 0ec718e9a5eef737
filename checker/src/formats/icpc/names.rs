//! A file whose name the format does not allow counts as absent: `valid.py~`, `1 copy.in`.

use std::path::{Path, PathBuf};

pub(super) const RULE: &str = "a package's names have only letters, digits, `_`, `.` and `-`";

/// Of each part of a relative path.
pub(super) fn is_allowed(path: &Path) -> bool {
    path.iter().map(|name| name.as_encoded_bytes()).all(|name| {
        !name.starts_with(b"-")
            && name.iter().all(|byte| byte.is_ascii_alphanumeric() || b"_.-".contains(byte))
    })
}

pub(super) fn children(folder: &Path) -> Vec<PathBuf> {
    let mut paths = scramble_runner::children(folder);
    paths.retain(|path| path.file_name().is_some_and(|name| is_allowed(name.as_ref())));
    paths
}
