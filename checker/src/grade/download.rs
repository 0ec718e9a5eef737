//! Whose files are which, in a download from Moodle, Canvas or Blackboard, or a folder for each student.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;
use scramble_runner::{ByteSize, Input, children};

use crate::fault::Fault;
use crate::files::tree::{self, Kind};
use crate::files::{Folder, data};
use crate::wording::spelled;

const DEEPEST_ZIP: usize = 3;
/// Of all the zips within a download.
const LARGEST_UNPACKED: ByteSize = ByteSize::from_mib(4096);

/// Each matches the name of a file or folder at the top. What follows `file` is the student's own name for it.
static LAYOUTS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
    [
        r"^(?<name>.+?)_(?<id>\d+)_assignsubmission_(?:file|onlinetext)_?(?<file>.*)$",
        r"^(?<titled>.+?)_attempt_(?<attempt>\d{4}(?:-\d\d){5})(?:_(?<file>.+)|(?<receipt>\.txt))$",
        r"^(?<name>[^_]*)(?i:_late)?_(?<id>\d+)_\d+_(?<file>.+\..+)$",
    ]
    .map(|pattern| Regex::new(pattern).expect("the pattern is a constant"))
});

pub(super) struct Download {
    pub students: Vec<StudentFiles>,
    pub unplaced: Vec<(String, String)>,
}

pub(super) struct StudentFiles {
    pub name: String,
    pub id: Option<String>,
    pub files: Vec<SubmittedFile>,
}

pub(super) struct SubmittedFile {
    /// As the student named it, within their own folder.
    pub name: PathBuf,
    pub path: PathBuf,
    /// Within the download.
    pub shown: String,
    /// A later attempt has a greater one.
    pub attempt: String,
}

/// With `is_one_problem`, a file at the top is a student's whole hand-in.
pub(super) fn read(folder: &Folder, is_one_problem: bool) -> Result<Download, Fault> {
    let top = top_of(&folder.fence);
    let entries: Vec<_> = children(&top)
        .into_iter()
        .map(|path| (spelled(path.file_name().unwrap_or_default()), path))
        .collect();
    let titled: Vec<_> = entries
        .iter()
        .filter_map(|(name, _)| Some(LAYOUTS[1].captures(name)?.name("titled")?.as_str()))
        .collect();
    // The assignment's title and the user's name may both have `_` in them.
    let is_shared = |&end: &usize| titled.iter().all(|other| other.starts_with(&titled[0][..end]));
    let title = titled
        .first()
        .and_then(|first| first.rmatch_indices('_').map(|(index, _)| index + 1).find(is_shared))
        .unwrap_or(0);
    let (mut reader, mut students) =
        (Reader { folder, unplaced: Vec::new(), unpacked: 0 }, BTreeMap::new());
    for (entry, path) in &entries {
        let parts = LAYOUTS.iter().find_map(|layout| layout.captures(entry));
        let part = |name| Some(parts.as_ref()?.name(name)?.as_str());
        let (name, id, file) = match part("titled").map(|titled| &titled[title..]).or(part("name"))
        {
            Some(name) => (name, part("id").or(Some(name)), part("file").unwrap_or_default()),
            None if path.is_dir() => (&**entry, None, ""),
            None if is_zip(path) || is_one_problem => {
                (entry.rsplit_once('.').map_or(&**entry, |(stem, _)| stem), None, &**entry)
            }
            None => {
                reader.unplaced.push((
                    entry.clone(),
                    "nothing says whose it is; put it into a folder of that student's".to_owned(),
                ));
                continue;
            }
        };
        let author = students.entry((name.to_lowercase(), name, id)).or_insert_with(|| {
            StudentFiles { name: name.to_owned(), id: id.map(str::to_owned), files: Vec::new() }
        });
        if part("receipt").is_none() {
            let file = SubmittedFile {
                name: Path::new(file).file_name().unwrap_or_default().into(),
                path: path.clone(),
                shown: entry.clone(),
                attempt: part("attempt").unwrap_or_default().to_owned(),
            };
            reader.add(file, 0, &mut author.files)?;
        }
    }
    if students.is_empty() {
        return Err(Fault::unusable(
            folder.shown.display(),
            "it holds no student's work; name a download from Moodle, Canvas or Blackboard, or a folder with a folder for each student",
        ));
    }
    Ok(Download { students: students.into_values().collect(), unplaced: reader.unplaced })
}

/// A zip often holds one folder, which holds the class.
fn top_of(folder: &Path) -> PathBuf {
    let is_a_sites = |path: &Path| {
        LAYOUTS.iter().any(|layout| layout.is_match(&spelled(path.file_name().unwrap_or_default())))
    };
    match &children(folder)[..] {
        [only]
            if only.is_dir()
                && !only.is_symlink()
                && !is_a_sites(only)
                && children(only)
                    .iter()
                    .filter(|inner| inner.is_dir() || is_zip(inner) || is_a_sites(inner))
                    .count()
                    > 1 =>
        {
            only.clone()
        }
        _ => folder.to_owned(),
    }
}

fn is_zip(path: &Path) -> bool {
    tree::has_extension(path, "zip")
}

struct Reader<'a> {
    folder: &'a Folder,
    unplaced: Vec<(String, String)>,
    unpacked: u64,
}

impl Reader<'_> {
    /// Adds a file, or all that a folder or zip holds. One student's fault never stops the others.
    fn add(
        &mut self,
        file: SubmittedFile,
        depth: usize,
        files: &mut Vec<SubmittedFile>,
    ) -> Result<(), Fault> {
        let inner = match &file.path {
            path if path.is_symlink() => Err(Fault::Unusable(
                "it is a link, which may lead to somebody else's work".to_owned(),
            )),
            path if path.is_dir() => Ok(path.clone()),
            path if !is_zip(path) => {
                files.push(file);
                return Ok(());
            }
            _ if depth == DEEPEST_ZIP || self.unpacked > LARGEST_UNPACKED.bytes() => {
                Err(Fault::Unusable(
                    "the zips are nested too deeply or are too large; unpack it yourself"
                        .to_owned(),
                ))
            }
            path => self.folder.unzipped(path).map(|unzipped| unzipped.path.clone()),
        };
        // No path lies below one with a NUL, so every link counts as leading outside and is not followed.
        match inner.and_then(|inner| Ok((tree::list(&inner, &[inner.join("\0")])?, inner))) {
            Ok((listed, inner)) => {
                let is_unpacked = !file.path.is_dir();
                for one in listed.into_iter().filter(|one| one.kind != Kind::Unreadable) {
                    let (name, path) =
                        (file.name.with_extension("").join(&one.path), inner.join(&one.path));
                    self.unpacked += if is_unpacked { data::size(Input::File(&path)) } else { 0 };
                    self.add(
                        SubmittedFile {
                            name,
                            path,
                            shown: format!("{}/{}", file.shown, tree::slashed(&one.path)),
                            attempt: file.attempt.clone(),
                        },
                        depth + usize::from(is_unpacked),
                        files,
                    )?;
                }
            }
            Err(Fault::Unusable(reason)) => {
                self.unplaced.push((
                    file.shown.clone(),
                    reason.trim_start_matches(&format!("{}: ", file.path.display())).to_owned(),
                ));
                // Kept without a path, so that the student gets `unclear` and not a mark of 0.
                files.push(SubmittedFile { path: PathBuf::new(), ..file });
            }
            Err(fault) => return Err(fault),
        }
        Ok(())
    }
}
