//! A layout on disk, which reads into the model, writes from it, or both.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use scramble_runner::ByteSize;

use super::{Problem, Test};
use crate::fault::Fault;
use crate::files::data::Data;
use crate::files::{Files, Folder};
use crate::warnings::Warnings;

pub(crate) const STRAY_ANSWER: &str = "it is an answer without an input, so a test would be left out; mend the input's name, or move this away";

/// A format deals in plain data, and starts no program.
pub trait Format: Sync {
    /// As people write it. In lower case it is the value of `--format`.
    fn name(&self) -> &'static str;

    /// `None` if what is there is not in this format.
    fn read(&self, place: &Place, warnings: &Warnings) -> Result<Option<Problem>, Fault>;

    /// The problem has its limits, and an answer to each test. What the judge cannot express is
    /// refused by name.
    fn write(&self, _problem: &Problem, _warnings: &Warnings) -> Result<Bundle, Fault> {
        Err(Fault::unusable(self.name(), "this format is read, but not written"))
    }
}

/// What the user named as the problem.
pub struct Place {
    pub path: PathBuf,
    /// Where links may lead, besides into the problem.
    allowed: Vec<PathBuf>,
    folder: OnceLock<Arc<Folder>>,
}

impl Place {
    pub fn new(path: &Path, allowed: &[PathBuf]) -> Self {
        Self {
            path: path.to_owned(),
            allowed: allowed.iter().flat_map(std::fs::canonicalize).collect(),
            folder: OnceLock::new(),
        }
    }

    /// A zip is unpacked once, for all formats.
    pub(crate) fn folder(&self) -> Result<&Arc<Folder>, Fault> {
        let open = || {
            let mut folder = Folder::open(&self.path)?;
            folder.allowed.clone_from(&self.allowed);
            Ok(self.folder.get_or_init(|| folder.into()))
        };
        self.folder.get().map_or_else(open, Ok)
    }
}

/// A problem as one judge takes it.
#[derive(Default)]
pub struct Bundle {
    pub inside: Files,
    /// What the judge has no room for.
    pub beside: Files,
    /// The one folder that a zip's files stand in, where the judge wants one.
    pub folder_in_zip: Option<String>,
    pub largest_zip: Option<ByteSize>,
    /// Whether a package's folder may have only lower-case letters and digits in its name.
    pub needs_plain_name: bool,
    /// What the setter must still do or know, in sentences.
    pub steps: Vec<String>,
}

impl Bundle {
    pub(crate) fn put(&mut self, path: impl Into<String>, content: impl Into<Vec<u8>>) {
        self.inside.insert(path.into(), content.into());
    }

    pub(crate) fn put_data(&mut self, path: String, data: &Data) -> Result<(), Fault> {
        self.put(path, data.read().map_err(|error| Fault::unusable(data, error))?);
        Ok(())
    }

    /// `stem` is followed by `.in`, and by `answer` as the answer's extension.
    pub(crate) fn put_test(&mut self, stem: &str, answer: &str, test: &Test) -> Result<(), Fault> {
        self.put_data(format!("{stem}.in"), &test.input)?;
        self.put_data(
            format!("{stem}.{answer}"),
            test.answer.as_ref().unwrap_or(&Data::no_answer()),
        )
    }
}

/// What is left of a name in lower-case letters and digits, as the strictest judge wants it.
pub(crate) fn short_name(name: &str) -> String {
    let short =
        name.to_ascii_lowercase().replace(|character: char| !character.is_ascii_alphanumeric(), "");
    if short.is_empty() { "problem".to_owned() } else { short }
}

/// In the characters that every judge allows in a file's name.
pub(crate) fn plain_name(name: &str) -> String {
    let is_allowed =
        |character: char| character.is_ascii_alphanumeric() || "_.-".contains(character);
    let plain = name.replace(|character| !is_allowed(character), "_");
    if plain.starts_with(|first: char| first.is_ascii_alphanumeric()) {
        plain
    } else {
        format!("0{plain}")
    }
}
