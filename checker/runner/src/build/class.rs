//! Submissions that are judged together, and so are kept from each other.

use std::path::{Path, PathBuf};

use super::languages::is_header;
use super::tools::search_path;
use crate::run::{Runner, SYSTEM_PATH};

#[derive(Debug)]
pub struct Class {
    /// As the user wrote them.
    given: Vec<PathBuf>,
    /// The canonical paths of those that are a hand-in's own file or folder.
    pub(super) real: Vec<PathBuf>,
}

impl Class {
    /// Hides them from each other, and this program too, since it can solve some problems.
    pub fn new(given: Vec<PathBuf>, runner: &Runner) -> Self {
        let mut class = Self { given, real: Vec::new() };
        let is_own = |path: &&PathBuf| !is_header(path) && class.link_in(path).is_none();
        // A file that is allowed by name is the teacher's, although `handins/*` takes it in.
        let allowed = runner.allowed().unwrap_or_default();
        let is_systems =
            |path: &Path| SYSTEM_PATH.iter().any(|folder| path.parent() == Some(folder.as_ref()));
        let real = class.given.iter().filter(is_own).flat_map(|path| path.canonicalize());
        class.real = real
            .filter(|path| {
                !is_systems(path)
                    && !allowed.iter().any(|allowed| allowed == path && path.is_file())
            })
            .collect();
        let installed =
            search_path().map(|folder| folder.join("scramble")).filter(|path| path.is_file());
        for path in class.real.iter().cloned().chain(installed).chain(std::env::current_exe()) {
            runner.hide([path]);
        }
        class
    }

    /// The link that a hand-in is, or lies in by itself. Its author may have aimed it at anything.
    pub(super) fn link_in(&self, path: &Path) -> Option<PathBuf> {
        // This drops a final slash, with which a link would be followed.
        let path: PathBuf = path.components().collect();
        let is_shared = |folder: &Path| {
            self.given.iter().filter(|other| other.parent() == Some(folder)).nth(1).is_some()
                || self.given.iter().all(|other| other.starts_with(folder))
        };
        let folder = path.parent().filter(|folder| folder.is_symlink() && !is_shared(folder));
        Some(&*path).filter(|path| path.is_symlink()).or(folder).map(Path::to_owned)
    }
}
