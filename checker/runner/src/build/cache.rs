//! Finished builds, kept by a hash of all that went into them.
//!
//! An entry appears by one rename, so two commands can share the cache, and it is checked against
//! its own hash before each use. Whatever goes wrong here only costs a rebuild.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Once};
use std::time::{Duration, Instant, SystemTime};

use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use super::files::{Files, read_file};
use super::user_folder;
use crate::limits::ByteSize;
use crate::run::{Doing, HarnessError, sys};

const MOST_SIZE: ByteSize = ByteSize::from_mib(1024);
/// A build that was used more recently than this may still be running in another command.
const KEPT_AT_LEAST: Duration = Duration::from_secs(12 * 3600);
const RESULTS_KEPT: Duration = Duration::from_secs(30 * 24 * 3600);
const MANIFEST: &str = "manifest.json";
const FILES: &str = "files";

#[derive(Debug)]
pub(super) struct Cache {
    root: Option<PathBuf>,
    trimmed: Once,
    results_trimmed: Once,
}

/// A finished build on disk.
pub(super) struct Built {
    pub folder: PathBuf,
    pub notes: Vec<String>,
    pub temporary: Option<Arc<TempDir>>,
}

/// What a build has made.
#[derive(Default)]
pub(super) struct Made {
    pub files: Files,
    pub notes: Vec<String>,
    /// The files that it read besides its sources; `None` if it may have read some and cannot say.
    pub inputs: Option<Vec<PathBuf>>,
}

impl From<Files> for Made {
    fn from(files: Files) -> Self {
        Self { files, notes: Vec::new(), inputs: Some(Vec::new()) }
    }
}

#[derive(Serialize, Deserialize)]
struct Manifest {
    digest: String,
    size: u64,
    notes: Vec<String>,
}

impl Cache {
    pub fn at(root: Option<PathBuf>) -> Self {
        let root = root.and_then(|root| std::path::absolute(root).ok());
        Self { root, trimmed: Once::new(), results_trimmed: Once::new() }
    }

    pub fn of_user() -> Self {
        let chosen = std::env::var_os("SCRAMBLE_CACHE").filter(|path| !path.is_empty());
        Self::at(chosen.map(PathBuf::from).or_else(|| user_folder("XDG_CACHE_HOME", ".cache")))
    }

    pub fn folder(&self, name: &str) -> Option<PathBuf> {
        Some(self.root.as_ref()?.join(name))
    }

    /// Whether what is built now will be there for later commands.
    pub fn is_usable(&self) -> bool {
        self.root.as_ref().is_some_and(|root| {
            fs::create_dir_all(root).and_then(|()| tempfile::tempfile_in(root)).is_ok()
        })
    }

    /// Calls `build`, unless its result is kept under `key` and its inputs are unchanged.
    pub fn get_or_build<E: From<HarnessError>>(
        &self,
        key: &str,
        build: impl FnOnce() -> Result<Made, E>,
    ) -> Result<Built, E> {
        let list = self.root.as_ref().map(|root| root.join("inputs").join(key));
        let known: Option<Vec<_>> =
            list.as_ref().and_then(|list| serde_json::from_slice(&read_file(list).ok()?).ok());
        let entry = self.entry(key, &known.unwrap_or_default());
        if let Some(built) = entry.as_deref().and_then(open_entry) {
            return Ok(built);
        }
        let started = Instant::now();
        let Made { files, notes, inputs } = build()?;
        let kept = inputs.zip(list).and_then(|(inputs, list)| {
            // What was edited during the build may have been read before or after.
            if inputs.iter().any(|input| age(input) <= started.elapsed()) {
                return None;
            }
            if !inputs.is_empty() || list.exists() {
                write_whole(&list, &[&serde_json::to_vec(&inputs).ok()?]).ok()?;
            }
            self.store(&self.entry(key, &inputs)?, &files, &notes)
        });
        kept.map_or_else(|| Ok(store_for_now(&files, notes).doing("keep the built program")?), Ok)
    }

    fn entry(&self, key: &str, inputs: &[PathBuf]) -> Option<PathBuf> {
        let contents = inputs.iter().map(|input| Some((input.clone(), read_file(input).ok()?)));
        let inputs = Files(contents.collect::<Option<_>>()?);
        Some(self.root.as_ref()?.join("builds").join(inputs.digest(key)))
    }

    fn store(&self, entry: &Path, files: &Files, notes: &[String]) -> Option<Built> {
        let builds = entry.parent()?;
        fs::create_dir_all(builds).ok()?;
        self.trimmed.call_once(|| trim(builds));
        let draft = tempfile::Builder::new().prefix("draft-").tempdir_in(builds).ok()?;
        files.write_to(&draft.path().join(FILES)).ok()?;
        let manifest =
            Manifest { digest: files.digest(""), size: files.size(), notes: notes.to_vec() };
        fs::write(draft.path().join(MANIFEST), serde_json::to_vec(&manifest).ok()?).ok()?;
        // What is in the way is either another command's copy, which will do, or damaged.
        if fs::rename(draft.path(), entry).is_err() && open_entry(entry).is_none() {
            discard(entry);
            let _ = fs::rename(draft.path(), entry);
        }
        open_entry(entry)
    }

    pub fn recall(&self, key: &str) -> Option<Vec<u8>> {
        read_file(&self.root.as_ref()?.join("results").join(key)).ok()
    }

    pub fn keep(&self, key: &str, content: &[u8]) {
        let Some(results) = self.root.as_ref().map(|root| root.join("results")) else { return };
        self.results_trimmed.call_once(|| {
            let is_old = |path: &PathBuf| {
                is_entry_name(&path.file_name().unwrap_or_default().to_string_lossy())
                    && age(path) > RESULTS_KEPT
            };
            crate::paths::children(&results)
                .into_iter()
                .filter(is_old)
                .for_each(|path| discard(&path));
        });
        let _ = write_whole(&results.join(key), &[content]);
    }

    /// Calls `find` for a path, unless one that still exists is kept under `key`.
    pub fn get_or_find(
        &self,
        key: &str,
        find: impl FnOnce() -> Option<PathBuf>,
    ) -> Option<PathBuf> {
        let Some(root) = &self.root else {
            return find();
        };
        let note = root.join("tools").join(key);
        let kept = read_file(&note).ok().and_then(|text| String::from_utf8(text).ok());
        let kept = kept.filter(|_| age(&note) < KEPT_AT_LEAST).map(PathBuf::from);
        kept.filter(|path| sys::is_executable(path)).or_else(|| {
            let found = find()?;
            let _ = write_whole(&note, &[found.as_os_str().as_encoded_bytes()]);
            Some(found)
        })
    }
}

fn read_manifest(entry: &Path) -> Option<Manifest> {
    serde_json::from_slice(&read_file(&entry.join(MANIFEST)).ok()?).ok()
}

fn open_entry(entry: &Path) -> Option<Built> {
    let manifest = read_manifest(entry)?;
    let folder = entry.join(FILES);
    if Files::read_folder(&folder, sys::is_executable).ok()?.digest("") != manifest.digest {
        return None;
    }
    let _ = File::open(entry).and_then(|entry| entry.set_modified(SystemTime::now()));
    Some(Built { folder, notes: manifest.notes, temporary: None })
}

fn store_for_now(files: &Files, notes: Vec<String>) -> io::Result<Built> {
    let temporary = tempfile::Builder::new().prefix("scramble-").tempdir()?;
    files.write_to(temporary.path())?;
    let folder = temporary.path().canonicalize()?;
    Ok(Built { folder, notes, temporary: Some(Arc::new(temporary)) })
}

/// Removes the builds that were used longest ago, until the rest fit.
fn trim(builds: &Path) {
    let entries = fs::read_dir(builds).into_iter().flatten().flatten();
    let ours = entries.filter(|entry| is_entry_name(&entry.file_name().to_string_lossy()));
    let mut entries: Vec<_> = ours.map(|entry| (age(&entry.path()), entry.path())).collect();
    entries.sort();
    let mut total = 0u64;
    for (age, entry) in entries {
        let manifest = read_manifest(&entry);
        total = total.saturating_add(manifest.as_ref().map_or(0, |manifest| manifest.size));
        if age > KEPT_AT_LEAST && (manifest.is_none() || total > MOST_SIZE.bytes()) {
            discard(&entry);
        }
    }
}

/// The user chooses the cache's place, so it may hold other things, which must be left alone.
pub(super) fn is_entry_name(name: &str) -> bool {
    name.starts_with("draft-")
        || name.len() == 32 && name.chars().all(|digit| digit.is_ascii_hexdigit())
}

pub(super) fn discard(entry: &Path) {
    let _ = fs::remove_dir_all(entry).or_else(|_| fs::remove_file(entry));
}

pub(super) fn age(path: &Path) -> Duration {
    let modified = fs::metadata(path).and_then(|metadata| metadata.modified());
    modified.map_or(Duration::MAX, |time| time.elapsed().unwrap_or_default())
}

pub(super) fn write_whole(path: &Path, parts: &[&[u8]]) -> io::Result<()> {
    let folder = path.parent().ok_or(io::ErrorKind::InvalidInput)?;
    fs::create_dir_all(folder)?;
    let mut draft = tempfile::Builder::new().prefix("draft-").tempfile_in(folder)?;
    parts.iter().try_for_each(|part| draft.write_all(part))?;
    draft.persist(path)?;
    Ok(())
}
