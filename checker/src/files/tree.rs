//! Listing a folder that a stranger may have made.

use std::path::{Component, Path, PathBuf};

use scramble_runner::is_clutter;
use walkdir::WalkDir;

use crate::fault::Fault;
use crate::wording::{grouped, spelled};

pub(crate) const MOST_ENTRIES: usize = 200_000;
pub(crate) const DEEPEST: usize = 32;

#[derive(Clone, Debug)]
pub(crate) struct Listed {
    /// Within the folder that was listed.
    pub path: PathBuf,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    File,
    /// A broken or circular link, a pipe or a device.
    Unreadable,
    /// A link that leads past the fence. It is not followed.
    Escaping {
        is_folder: bool,
    },
}

/// All in and below `folder` but its clutter and folders. Links may lead into `fences`, which are canonical, or anywhere if there is none.
pub(crate) fn list(folder: &Path, fences: &[PathBuf]) -> Result<Vec<Listed>, Fault> {
    let mut found = Vec::new();
    let mut entries = WalkDir::new(folder).follow_links(true).min_depth(1).into_iter();
    let mut seen = 0;
    let within = |path: &Path| path.strip_prefix(folder).unwrap_or(path).to_owned();
    while let Some(entry) = entries.next() {
        seen += 1;
        if seen > MOST_ENTRIES {
            let most = grouped(MOST_ENTRIES as u64);
            let cause = format!("it holds more than {most} files; name a folder of tests alone");
            return Err(Fault::unusable(folder.display(), cause));
        }
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => {
                // A circular link holds nothing that is not listed anyway.
                let leads_nowhere = |path: &Path| error.loop_ancestor().is_some() || !path.exists();
                match error.path() {
                    Some(path) if path.file_name().is_some_and(is_clutter) => {}
                    Some(path) if leads_nowhere(path) && path != folder => {
                        found.push(Listed { path: within(path), kind: Kind::Unreadable })
                    }
                    path => {
                        let cause =
                            error.io_error().map_or_else(|| error.to_string(), ToString::to_string);
                        return Err(Fault::unusable(path.unwrap_or(folder).display(), cause));
                    }
                }
                continue;
            }
        };
        let is_folder = entry.file_type().is_dir();
        let escapes =
            || entry.path_is_symlink() && fences.iter().all(|fence| leads_out(entry.path(), fence));
        let kind = if is_clutter(entry.file_name()) {
            None
        } else if !fences.is_empty() && escapes() {
            Some(Kind::Escaping { is_folder })
        } else if is_folder && entry.depth() >= DEEPEST {
            let cause = format!("its folders are nested more than {DEEPEST} deep");
            return Err(Fault::unusable(folder.display(), cause));
        } else if is_folder {
            continue;
        } else if entry.file_type().is_file() {
            Some(Kind::File)
        } else {
            Some(Kind::Unreadable)
        };
        if is_folder {
            entries.skip_current_dir();
        }
        let path = within(entry.path());
        found.extend(kind.map(|kind| Listed { path, kind }));
    }
    found.sort_by(|left, right| left.path.cmp(&right.path));
    Ok(found)
}

pub(crate) fn leads_out(path: &Path, fence: &Path) -> bool {
    path.canonicalize().is_ok_and(|target| !target.starts_with(fence))
}

/// Whether a path, by its spelling alone, stays below the folder that it starts in.
pub(crate) fn stays_inside(path: &Path) -> bool {
    let step = |depth: usize, part| match part {
        Component::Normal(_) => Some(depth + 1),
        Component::CurDir => Some(depth),
        Component::ParentDir => depth.checked_sub(1),
        Component::RootDir | Component::Prefix(_) => None,
    };
    path.components().try_fold(0, step).is_some()
}

/// In upper or lower case.
pub(crate) fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case(wanted))
}

/// A relative path with `/` between its parts on any system.
pub(crate) fn slashed(path: &Path) -> String {
    let parts: Vec<_> = path.iter().map(spelled).collect();
    parts.join("/")
}

impl Kind {
    /// Why a file of this kind cannot be used.
    pub fn flaw(self) -> Option<&'static str> {
        match self {
            Self::File => None,
            Self::Unreadable => Some("it is a broken link, or no regular file"),
            Self::Escaping { .. } => Some(ESCAPES),
        }
    }
}

pub(crate) const ESCAPES: &str = "it is a link that leads outside the problem; put a copy of its target there instead, or name that with --allow-read";
