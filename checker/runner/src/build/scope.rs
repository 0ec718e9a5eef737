//! Which files outside itself a program may use.
//!
//! It gets the code in and below the folder that it lies in. If another submission lies there too,
//! it gets only the headers, and none that is named like another submission.

use std::path::{Path, PathBuf};

use super::binary;
use super::files::read_start;
use super::languages::is_header;
use super::{Build, BuildFailure};
use crate::paths::folder_of;
use crate::run::Withheld;

pub(super) struct LibraryScope<'a> {
    build: &'a Build<'a>,
    /// The program's file or folder, and the folder that it lies in. Both are canonical.
    pub own: PathBuf,
    pub folder: PathBuf,
    /// The other submissions in and below that folder.
    neighbours: Vec<&'a Path>,
}

impl<'a> LibraryScope<'a> {
    pub fn of(build: &'a Build<'a>, path: &Path) -> Result<Self, BuildFailure> {
        let real = |part: &Path| {
            part.canonicalize().map_err(|error| BuildFailure::unreadable(path, &error))
        };
        let own = real(path)?;
        let folder = if own.is_dir() { folder_of(&own).to_owned() } else { real(folder_of(path))? };
        let class = build.options.class.iter().flat_map(|class| &class.real);
        let neighbours = class.filter(|other| **other != own && other.starts_with(&folder));
        Ok(Self { build, neighbours: neighbours.map(PathBuf::as_path).collect(), own, folder })
    }

    /// For a command, which the user typed here.
    pub fn of_working_folder(build: &'a Build<'a>) -> Self {
        let folder = Path::new(".").canonicalize().unwrap_or_default();
        Self { build, own: folder.join("--"), folder, neighbours: Vec::new() }
    }

    /// Why the program may not use this canonical path, if it may not.
    pub fn objection(&self, file: &Path) -> Option<String> {
        let runner = self.build.worker.runner();
        let mut places = file.ancestors().take_while(|place| !self.own.starts_with(place));
        let is_hidden = places.any(|place| runner.hides(place));
        let is_named_after = |other: &Path| {
            let rest = file
                .strip_prefix(folder_of(other))
                .ok()
                .and_then(|name| name.to_str()?.strip_prefix(other.file_stem()?.to_str()?));
            rest.is_some_and(|rest| rest.starts_with(['.', '_', '-']))
        };
        let belongs_to = |other: &&Path| {
            is_named_after(other)
                || folder_of(other) != self.folder && file.starts_with(folder_of(other))
        };
        let is_anothers = !file.starts_with(&self.own)
            && !is_named_after(&self.own)
            && self.neighbours.iter().any(belongs_to);
        if is_hidden || is_anothers {
            return Some("it is a test, or another submission's".to_owned());
        }
        let is_code =
            || self.build.languages().is_code(file) || is_bare_header(file) || is_program(file);
        let is_in_scope = match file.starts_with(&self.folder) {
            _ if file.starts_with(&self.own) || runner.allows(file) => true,
            _ if self.build.options.is_trusted => is_code(),
            true if self.neighbours.is_empty() => is_code(),
            true => is_header(file) || is_bare_header(file),
            false => false,
        };
        let remedy = "it is outside the submission; if it may be used, name it or its folder with --allow-read";
        (!is_in_scope).then(|| remedy.to_owned())
    }

    /// The refusal of a file that the program calls `name`, if it may not use that file.
    pub fn withholds(&self, name: &str, file: &Path) -> Option<Withheld> {
        Some(withheld(name, file, &self.objection(file)?))
    }
}

pub(super) fn withheld(name: &str, file: &Path, objection: &str) -> Withheld {
    let here = Path::new(".").canonicalize().unwrap_or_default();
    let shown = file.strip_prefix(here).unwrap_or(file).display();
    Withheld { name: name.to_owned(), refusal: format!("it needs {shown}, but {objection}") }
}

/// A header without an extension, as the AtCoder Library has them.
fn is_bare_header(file: &Path) -> bool {
    let is_c = |line: &str| {
        ["#include", "#pragma", "#ifndef", "#define", "namespace ", "template"]
            .iter()
            .any(|start| line.starts_with(start))
            || line.contains('(') && line.contains(';')
    };
    let start = || String::from_utf8(read_start(file, binary::START_LENGTH).ok()?).ok();
    file.extension().is_none()
        && start().is_some_and(|text| {
            !text.starts_with("#!") && !text.contains("main(") && text.lines().any(is_c)
        })
}

/// A binary or a script.
pub(super) fn is_program(file: &Path) -> bool {
    file.extension() == Some("sh".as_ref())
        || read_start(file, 4).is_ok_and(|start| binary::is_elf(&start) || start.starts_with(b"#!"))
}
