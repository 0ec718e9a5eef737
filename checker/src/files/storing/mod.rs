//! Writing files so that a failure halfway leaves the old one whole.

mod names;
mod owned;
mod record;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub use names::distinct;
pub use owned::OwnedFolder;
pub(crate) use record::{FOREIGN, Record};

use scramble_runner::folder_of;

use crate::fault::Fault;

pub fn store(path: &Path, content: impl AsRef<[u8]>) -> Result<(), Fault> {
    replace(path, |file| file.write_all(content.as_ref()))
}

/// Has `fill` write a new file, which then takes the place of `path`.
pub fn replace(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> Result<(), Fault> {
    let write = || {
        let existing = fs::metadata(path).ok();
        // A device or a pipe, such as /dev/stdout, is written to and never replaced.
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            return fill(&mut scramble_runner::open_stream(path)?);
        }
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let mut draft = draft_beside(&target)?;
        if let Some(existing) = existing {
            draft.as_file().set_permissions(existing.permissions())?;
        }
        fill(draft.as_file_mut())?;
        draft.persist(target).map(drop).map_err(|failure| failure.error)
    };
    write().map_err(Fault::writing(path))
}

fn draft_beside(target: &Path) -> io::Result<tempfile::NamedTempFile> {
    tempfile::Builder::new()
        .prefix(".scramble-")
        .make_in(folder_of(target), |draft| File::create_new(draft))
}

/// Refuses, before any long work is done, a path that cannot take a file, or that holds somebody's
/// file: in `--html handins/*` a hand-in stands where the name was forgotten.
pub fn check_destination(
    path: &Path,
    flag: &str,
    may_replace: impl FnOnce() -> bool,
) -> Result<(), Fault> {
    let refuse = |cause: &dyn std::fmt::Display| Err(Fault::unusable(path.display(), cause));
    let folder = folder_of(path);
    let ends_like_a_folder = path.as_os_str().as_encoded_bytes().ends_with(b"/");
    if path.is_dir() || ends_like_a_folder {
        return refuse(&"it is a folder; name a file");
    }
    match path.metadata() {
        Ok(found) if !found.is_file() => return Ok(()),
        Ok(found) if found.len() > 0 && !may_replace() => {
            return refuse(&format_args!(
                "{flag} would overwrite this file, which scramble did not write or has been edited since; remove it, or name a new one"
            ));
        }
        _ if !folder.is_dir() => {
            return refuse(&format_args!("there is no folder {}", folder.display()));
        }
        Err(error) if error.kind() != io::ErrorKind::NotFound => return refuse(&error),
        _ => {}
    }
    match draft_beside(&path.canonicalize().unwrap_or_else(|_| path.to_owned())) {
        Ok(_) => Ok(()),
        Err(error) => refuse(&format_args!("its folder cannot be written to ({})", error.kind())),
    }
}

/// A file that the user names for a result. It replaces only an earlier result that nobody has edited.
pub struct ResultFile(pub PathBuf);

impl ResultFile {
    const RECORD: &str = ".scramble-saved";

    pub fn new(path: &Path, flag: &str) -> Result<Self, Fault> {
        let file = Self(path.to_owned());
        let is_own = || {
            file.real().is_some_and(|(record, name)| {
                Record::read(&record).is_ok_and(|own| own.owns(folder_of(&record), &name))
            })
        };
        check_destination(path, flag, is_own)?;
        Ok(file)
    }

    pub fn write(&self, content: impl AsRef<[u8]>) -> Result<(), Fault> {
        store(&self.0, content)?;
        self.real().map_or(Ok(()), |(record, name)| Record::append(&record, &name))
    }

    /// The record beside the regular file that the path leads to, and that file's name.
    fn real(&self) -> Option<(PathBuf, String)> {
        let real = self
            .0
            .canonicalize()
            .ok()
            .filter(|real| real.is_file() && !self.0.starts_with("/dev"))?;
        Some((real.with_file_name(Self::RECORD), real.file_name()?.to_str()?.to_owned()))
    }
}

/// Makes the folder that the user named, unless it is there.
pub fn make_folder(folder: &Path) -> Result<(), Fault> {
    if folder.is_file() {
        return Err(Fault::unusable(folder.display(), "it is a file; name a folder"));
    }
    fs::create_dir_all(folder).map_err(|error| Fault::unusable(folder.display(), error))
}

/// Whether two spellings mean one path, whether or not the file exists.
pub fn is_same_file(first: &Path, second: &Path) -> bool {
    let resolved = |path: &Path| {
        let in_folder = || Some(folder_of(path).canonicalize().ok()?.join(path.file_name()?));
        path.canonicalize().ok().or_else(in_folder)
    };
    resolved(first).is_some_and(|first| Some(first) == resolved(second))
}

/// Whether a file is a program's `build` or `run` script, which judges want executable.
pub(crate) fn is_script(path: &str, bytes: &[u8]) -> bool {
    (path.ends_with("/build") || path.ends_with("/run")) && bytes.starts_with(b"#!")
}
