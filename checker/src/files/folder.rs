//! The folder that a problem lives in, which nothing in it may lead out of.

use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::archive;
use crate::fault::Fault;
use crate::files::data::Data;
use crate::files::tree::{self, Kind, Listed};

#[derive(Debug)]
pub struct Folder {
    pub path: PathBuf,
    /// What the user calls it: for a zip, not the place where it was unpacked.
    pub shown: PathBuf,
    /// The canonical path that no link may lead out of.
    pub fence: PathBuf,
    _unpacked: Option<TempDir>,
}

impl Folder {
    pub fn open(path: &Path) -> Result<Self, Fault> {
        let (folder, unpacked) = if path.is_dir() {
            (path.to_owned(), None)
        } else {
            let unpacked = archive::unpack(path)?;
            (unwrapped(unpacked.path()), Some(unpacked))
        };
        let fence = unpacked.as_ref().map_or(path, TempDir::path).canonicalize();
        Ok(Self {
            fence: fence.map_err(|error| Fault::unusable(path.display(), error))?,
            path: folder,
            shown: path.to_owned(),
            _unpacked: unpacked,
        })
    }

    /// The name of the folder or zip.
    pub fn name(&self) -> String {
        let name = if self.shown.is_dir() {
            self.shown.file_name().or(self.fence.file_name())
        } else {
            self.shown.file_stem()
        };
        name.unwrap_or_default().to_string_lossy().into_owned()
    }

    /// What messages call a file, whether or not it is in here.
    pub fn show(&self, path: &Path) -> String {
        match path.strip_prefix(&self.path) {
            Ok(within) => self.shown.join(within).display().to_string(),
            Err(_) => path.display().to_string(),
        }
    }

    pub fn show_data(&self, data: &Data) -> String {
        data.path().map_or_else(|| data.to_string(), |path| self.show(path))
    }

    pub fn unusable(&self, within: impl AsRef<Path>, cause: impl std::fmt::Display) -> Fault {
        Fault::unusable(self.shown.join(within).display(), cause)
    }

    /// The path of a file or folder in here, if there is one.
    pub fn find(&self, within: impl AsRef<Path>) -> Result<Option<PathBuf>, Fault> {
        let path = self.path.join(&within);
        if tree::leads_out(&path, &self.fence) {
            return Err(self.unusable(within, tree::ESCAPES));
        }
        Ok(path.exists().then_some(path))
    }

    /// The files below a folder in here, none of which leads outside.
    pub(crate) fn list(&self, within: impl AsRef<Path>) -> Result<Vec<Listed>, Fault> {
        let Some(folder) = self.find(&within)?.filter(|path| path.is_dir()) else {
            return Ok(Vec::new());
        };
        let files = tree::list(&folder, Some(&self.fence))?;
        let escapes = |file: &&Listed| matches!(file.kind, Kind::Escaping { .. });
        match files.iter().find(escapes) {
            Some(link) => Err(self.unusable(within.as_ref().join(&link.path), tree::ESCAPES)),
            None => Ok(files),
        }
    }
}

/// Zips often hold one folder that holds the problem, and beside a package perhaps some notes.
fn unwrapped(folder: &Path) -> PathBuf {
    let (folders, files): (Vec<_>, Vec<_>) = scramble_runner::children(folder)
        .into_iter()
        .partition(|path| path.is_dir() && !path.is_symlink());
    let is_a_package = |folder: &Path| {
        ["problem.yaml", "domjudge-problem.ini"].iter().any(|name| folder.join(name).exists())
    };
    match &folders[..] {
        [only] if files.is_empty() => unwrapped(only),
        [only] if !is_a_package(folder) && is_a_package(only) => only.clone(),
        _ => folder.to_owned(),
    }
}
