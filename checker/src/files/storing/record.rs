//! A list of the files that scramble wrote into a folder, as lines of `HASH PATH`. A file that
//! still has its hash is nobody's work, and may be replaced or removed.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use crate::fault::Fault;

const HEADER: &str = "# scramble 1: the files it wrote, and may therefore replace\n";
pub(crate) const FOREIGN: &str = "scramble did not write this, or it has been edited since";

/// Pairs of a path, with `/` between its parts, and a hash.
pub(crate) struct Record(pub(super) BTreeSet<(String, String)>);

impl Record {
    pub fn read(file: &Path) -> Result<Self, Fault> {
        let text = match fs::read_to_string(file) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => String::new(),
            text => text.map_err(|error| Fault::unusable(file.display(), error))?,
        };
        let lines = text.lines().filter(|line| !line.starts_with('#'));
        let is_inside = |path: &str| {
            path.split(['/', '\\']).all(|part| !part.is_empty() && !part.starts_with(".."))
                && !path.starts_with("./")
                && path != "."
        };
        let entries =
            lines.filter_map(|line| line.split_once(' ')).filter(|(_, path)| is_inside(path));
        Ok(Self(entries.map(|(hash, path)| (path.to_owned(), hash.to_owned())).collect()))
    }

    pub(super) fn write(&self, file: &Path) -> Result<(), Fault> {
        let lines: String = self.0.iter().map(|(path, hash)| format!("{hash} {path}\n")).collect();
        super::store(file, format!("{HEADER}{lines}"))
    }

    /// Adds a file that has just been written in the record's folder. Any thread may.
    pub fn append(file: &Path, path: &str) -> Result<(), Fault> {
        let append = || {
            let hash = hash_of_file(&scramble_runner::folder_of(file).join(path))?;
            let mut record = File::options().create(true).append(true).open(file)?;
            let header = if record.metadata()?.len() == 0 { HEADER } else { "" };
            record.write_all(format!("{header}{hash} {path}\n").as_bytes())
        };
        append().map_err(Fault::writing(file))
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(path, _)| path.as_str())
    }

    pub fn owns(&self, folder: &Path, path: &str) -> bool {
        let file = folder.join(path);
        let next = self.0.range((path.to_owned(), String::new())..).next();
        next.is_some_and(|(next, _)| next == path)
            && file.symlink_metadata().is_ok_and(|found| found.is_file())
            && hash_of_file(&file).is_ok_and(|hash| self.0.contains(&(path.to_owned(), hash)))
    }
}

pub(super) fn hash(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_hex()[..16].to_owned()
}

fn hash_of_file(file: &Path) -> io::Result<String> {
    Ok(blake3::Hasher::new().update_reader(File::open(file)?)?.finalize().to_hex()[..16].to_owned())
}
