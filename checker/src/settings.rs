//! `scramble.toml`: a contestant's own flags and limits, kept in the working folder or above it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use scramble_runner::{CompilerFlags, folder_of, parse_duration};
use serde::Deserialize;

use crate::fault::Fault;
use crate::files::data::Data;
use crate::problem::{Flags, GivenLimits};

pub const FILE: &str = "scramble.toml";

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Written {
    flags: Option<WrittenFlags>,
    time_limit: Option<toml::Value>,
    memory_limit: Option<toml::Value>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a string of flags, or a table of them by language")]
enum WrittenFlags {
    ForC(String),
    ByLanguage(BTreeMap<String, String>),
}

/// The nearest one. It is taken for part of a hand-in, and passed over, if it lies in the submission
/// itself, or if the problem lies outside its folder.
pub fn find(submission: Option<&Path>, problem: Option<&Path>) -> Option<PathBuf> {
    let file = std::env::current_dir()
        .ok()?
        .ancestors()
        .map(|folder| folder.join(FILE))
        .find(|file| file.is_file())?;
    let real = |path: Option<&Path>| path?.canonicalize().ok();
    let is_handed_in = real(submission).is_some_and(|submission| file.starts_with(submission))
        || real(problem).is_some_and(|problem| !problem.starts_with(folder_of(&file)));
    (!is_handed_in).then_some(file)
}

/// Adds the file's compiler flags before those given. Gives its limits, which are for problems that state none.
pub fn apply(
    file: &Path,
    flags: &mut Flags,
    is_language: impl Fn(&str) -> bool,
) -> Result<GivenLimits, Fault> {
    let unusable = |cause: &dyn std::fmt::Display| Fault::unusable(file.display(), cause);
    let bytes = Data::File(file.to_owned()).read().map_err(|error| unusable(&error))?.into_owned();
    let written: Written = toml::from_str(
        &scramble_solver::text::decode(&bytes).map_err(|error| unusable(&error))?.text,
    )
    .map_err(|error| unusable(&error))?;
    let by_language = match written.flags {
        None => BTreeMap::new(),
        Some(WrittenFlags::ForC(text)) => {
            [("cpp".to_owned(), text.clone()), ("c".to_owned(), text)].into()
        }
        Some(WrittenFlags::ByLanguage(all)) => all,
    };
    for (language, text) in by_language {
        if !is_language(&language) {
            return Err(unusable(&format_args!(
                "`{language}` is no language; write a key such as cpp or java"
            )));
        }
        flags.compiler.insert(
            0,
            CompilerFlags::parse(Some(language), &text, folder_of(file))
                .map_err(|cause| unusable(&cause))?,
        );
    }
    let text = |value: toml::Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    Ok(GivenLimits {
        time: written
            .time_limit
            .map(|time| parse_duration(&text(time)))
            .transpose()
            .map_err(|error| unusable(&error))?,
        memory: written
            .memory_limit
            .map(|size| text(size).parse())
            .transpose()
            .map_err(|error| unusable(&error))?,
        output: None,
    })
}
