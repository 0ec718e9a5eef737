//! The one folder that a program may write to.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use super::{Doing, HarnessError, Input};
use crate::limits::ByteSize;
use crate::paths;

/// What a file or folder costs besides its content, so that endless empty ones pass a limit too.
const ENTRY_COST: u64 = 4096;
/// Room for entries' own cost, so that one file may be exactly as large as the output limit.
pub(super) const ENTRY_ALLOWANCE: ByteSize = ByteSize::from_bytes(256 * ENTRY_COST);

#[derive(Debug)]
pub(super) struct Scratch {
    path: PathBuf,
}

impl Scratch {
    pub fn new() -> Result<Self, HarnessError> {
        let parent = tempfile::env::temp_dir();
        let create = || -> io::Result<PathBuf> {
            let mut builder = tempfile::Builder::new();
            let folder = builder.prefix("scramble-").tempdir_in(parent.canonicalize()?)?;
            paths::make_private(folder.path())?;
            Ok(folder.keep())
        };
        let action = format_args!("make a scratch folder in {} (set TMPDIR)", parent.display());
        let path = create().doing(action)?;
        Ok(Self { path })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn add_folder(&self, name: &Path) -> io::Result<ByteSize> {
        fs::create_dir_all(self.inside(name)?)?;
        Ok(ByteSize::from_bytes(ENTRY_COST))
    }

    /// Returns the room that the file takes.
    pub fn add_file(&self, name: &Path, content: Input) -> io::Result<ByteSize> {
        let length = content.copy_to(&mut File::create(self.make_way(name)?)?)?;
        Ok(ByteSize::from_bytes(length + ENTRY_COST))
    }

    /// Does nothing if the name is taken. Add links last, so that nothing is written through one.
    pub fn add_link(&self, name: &Path, target: &Path) -> io::Result<()> {
        match paths::link(target, &self.make_way(name)?) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(()),
            result => result,
        }
    }

    fn make_way(&self, name: &Path) -> io::Result<PathBuf> {
        let path = self.inside(name)?;
        if let Some(parent) = path.parent().filter(|parent| *parent != self.path) {
            fs::create_dir_all(parent)?;
        }
        Ok(path)
    }

    /// Reads a regular file that no link leads to. No program may be running.
    pub fn collect(&self, name: &Path, most: ByteSize) -> io::Result<Option<Vec<u8>>> {
        let path = self.inside(name)?;
        let is = |path: &Path, kind: fn(&fs::Metadata) -> bool| {
            path.symlink_metadata().is_ok_and(|found| kind(&found))
        };
        let mut folders = path.ancestors().skip(1).take_while(|up| *up != self.path);
        if !is(&path, fs::Metadata::is_file) || !folders.all(|up| is(up, fs::Metadata::is_dir)) {
            return Ok(None);
        }
        // `open` with no mode, a common slip, leaves a file that its owner may not read.
        paths::make_private(&path)?;
        let mut content = Vec::new();
        File::open(path)?.take(most.bytes()).read_to_end(&mut content)?;
        Ok(Some(content))
    }

    /// The names of the regular files that lie directly in one of its folders.
    pub fn files(&self, within: &Path) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.path.join(within)).into_iter().flatten().flatten();
        let files = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()));
        files.map(|entry| within.join(entry.file_name())).collect()
    }

    fn inside(&self, name: &Path) -> io::Result<PathBuf> {
        let plain = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        if name.file_name().is_none() || !name.components().all(plain) {
            return Err(io::Error::other("the name leads out of the working folder"));
        }
        Ok(self.path.join(name))
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        remove(&self.path);
    }
}

/// Removes a scratch folder if it is still there.
pub(super) fn remove(folder: &Path) {
    let _ = paths::make_private(folder)
        .and_then(|()| wipe(folder))
        .and_then(|_| fs::remove_dir(folder));
}

/// Empties a folder, and returns the room that its contents took.
///
/// A program can nest folders deeper than any path or stack reaches, so instead of descending,
/// this moves each inner folder up to the top.
pub(super) fn wipe(top: &Path) -> io::Result<ByteSize> {
    let mut room = 0;
    let mut waiting = vec![top.to_owned()];
    let mut spare_names = (0u64..)
        .map(|number| top.join(format!(".wipe-{number}")))
        .filter(|name| name.symlink_metadata().is_err());
    while let Some(folder) = waiting.pop() {
        for entry in fs::read_dir(&folder)? {
            let entry = entry?;
            let (mut path, metadata) = (entry.path(), entry.metadata()?);
            room += cost(&metadata);
            if !metadata.is_dir() {
                fs::remove_file(path)?;
                continue;
            }
            paths::make_private(&path)?;
            if folder != top {
                let spare = spare_names.next().unwrap_or_default();
                fs::rename(std::mem::replace(&mut path, spare.clone()), spare)?;
            }
            waiting.push(path);
        }
        if folder != top {
            fs::remove_dir(folder)?;
        }
    }
    Ok(ByteSize::from_bytes(room))
}

/// Whether a folder that a program is still writing to has outgrown `limit`.
pub(super) fn outgrew(folder: &Path, limit: ByteSize) -> bool {
    let entries = walkdir::WalkDir::new(folder).min_depth(1).into_iter();
    let mut room = 0;
    entries.flatten().flat_map(|entry| entry.path().symlink_metadata()).any(|metadata| {
        room += cost(&metadata);
        room > limit.bytes()
    })
}

fn cost(metadata: &fs::Metadata) -> u64 {
    ENTRY_COST + if metadata.is_file() { metadata.len() } else { 0 }
}
