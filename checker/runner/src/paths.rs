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

/// Lets the owner read, write and run a file or folder, and nobody else.
pub fn make_private(path: &Path) -> std::io::Result<()> {
    #[cfg(unix)]
    return std::fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o700));
    #[cfg(not(unix))]
    path.metadata().map(drop)
}

pub fn link(target: &Path, name: &Path) -> std::io::Result<()> {
    #[cfg(unix)]
    return std::os::unix::fs::symlink(target, name);
    #[cfg(not(unix))]
    std::fs::hard_link(target, name)
}
