//! Small questions about paths.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

/// What editors, version control and macOS leave beside people's files.
pub fn is_clutter(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX" || name == "__pycache__"
}

/// The files and folders directly in `folder`, by name; none if there is no such folder.
pub fn children(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<_> =
        entries.filter(|entry| !is_clutter(&entry.file_name())).map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
