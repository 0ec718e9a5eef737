//! The folder that a problem lives in, which nothing in it may lead out of.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use scramble_runner::{folder_of, lock};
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
    /// The canonical paths that the user lets links lead to as well.
    pub allowed: Vec<PathBuf>,
    unpacked: Option<TempDir>,
    /// Folders whose files count as this one's.
    overlays: Mutex<Vec<Arc<Folder>>>,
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
            allowed: Vec::new(),
            unpacked,
            overlays: Mutex::default(),
        })
    }

    /// An empty temporary folder, for files that the problem describes but does not hold as they are judged.
    pub(crate) fn overlay(&self) -> Result<Arc<Self>, Fault> {
        self.keep(archive::temporary_folder()?, self.shown.clone())
    }

    /// A zip in here, unpacked.
    pub(crate) fn unzipped(&self, zip: &Path) -> Result<Arc<Self>, Fault> {
        self.keep(archive::unpack(zip)?, self.show(zip).into())
    }

    fn keep(&self, temporary: TempDir, shown: PathBuf) -> Result<Arc<Self>, Fault> {
        let overlay = Self::open(temporary.path())?;
        let overlay = Arc::new(Self { shown, unpacked: Some(temporary), ..overlay });
        lock(&self.overlays).push(overlay.clone());
        Ok(overlay)
    }

    /// Writes a file into an overlay.
    pub(crate) fn put(
        &self,
        within: impl AsRef<Path>,
        content: impl AsRef<[u8]>,
    ) -> Result<PathBuf, Fault> {
        debug_assert!(self.unpacked.is_some());
        let path = self.inside(within.as_ref())?;
        fs::create_dir_all(folder_of(&path))
            .and_then(|()| fs::write(&path, content))
            .map_err(Fault::writing(&path))?;
        Ok(path)
    }

    /// The file of the problem itself that a file of an overlay is a copy of.
    pub(crate) fn original(&self, copy: &Path) -> Option<PathBuf> {
        let within = lock(&self.overlays)
            .iter()
            .find_map(|overlay| copy.strip_prefix(&overlay.path).ok())?;
        Some(self.path.join(within)).filter(|path| path.exists())
    }

    pub(crate) fn fences(&self) -> Vec<PathBuf> {
        [std::slice::from_ref(&self.fence), &self.allowed].concat()
    }

    /// The canonical paths of this folder and its overlays.
    pub(crate) fn roots(&self) -> Vec<PathBuf> {
        let overlays = lock(&self.overlays);
        overlays.iter().map(|overlay| &overlay.fence).chain([&self.fence]).cloned().collect()
    }

    /// A configuration may name any path.
    fn inside(&self, within: &Path) -> Result<PathBuf, Fault> {
        let cause = format_args!(
            "the path {} leads outside the problem; put the file into it",
            within.display()
        );
        tree::stays_inside(within)
            .then(|| self.path.join(within))
            .ok_or_else(|| Fault::unusable(self.shown.display(), cause))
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
        let of = |folder: &Self| Some(folder.shown.join(path.strip_prefix(&folder.path).ok()?));
        let shown =
            lock(&self.overlays).iter().find_map(|overlay| of(overlay)).or_else(|| of(self));
        shown.as_deref().unwrap_or(path).display().to_string()
    }

    pub fn show_data(&self, data: &Data) -> String {
        data.path().map_or_else(|| data.to_string(), |path| self.show(path))
    }

    pub fn unusable(&self, within: impl AsRef<Path>, cause: impl std::fmt::Display) -> Fault {
        Fault::unusable(self.shown.join(within).display(), cause)
    }

    /// The path of a file or folder in here, if there is one.
    pub fn find(&self, within: impl AsRef<Path>) -> Result<Option<PathBuf>, Fault> {
        let path = self.inside(within.as_ref())?;
        if self.fences().iter().all(|fence| tree::leads_out(&path, fence)) {
            return Err(self.unusable(within, tree::ESCAPES));
        }
        // Opening a pipe would wait for ever.
        if path.exists() && !path.is_file() && !path.is_dir() {
            return Err(self.unusable(within, "it is no regular file"));
        }
        Ok(path.exists().then_some(path))
    }

    /// The files below a folder in here, none of which leads outside.
    pub(crate) fn list(&self, within: impl AsRef<Path>) -> Result<Vec<Listed>, Fault> {
        let Some(folder) = self.find(&within)?.filter(|path| path.is_dir()) else {
            return Ok(Vec::new());
        };
        let files = tree::list(&folder, &self.fences())?;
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
        ["problem.yaml", "domjudge-problem.ini", "problem.xml", "init.yml"]
            .iter()
            .any(|name| folder.join(name).exists())
    };
    match &folders[..] {
        [only] if files.is_empty() => unwrapped(only),
        [only] if !is_a_package(folder) && is_a_package(only) => only.clone(),
        _ => folder.to_owned(),
    }
}
