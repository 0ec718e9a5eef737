//! Finds the headers and modules that a source takes from outside itself.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};

use walkdir::WalkDir;

use super::files::{Files, MOST_FILES, read_file};
use super::languages::{Language, Main, is_header};
use super::scope::{LibraryScope, is_program};
use super::{Build, BuildFailure, imports};
use crate::paths::{children, is_clutter};
use crate::run::Withheld;

#[derive(Default)]
pub(super) struct Library {
    /// Files that are named by a relative path, by where that leads. Links are not resolved.
    pub files: BTreeMap<PathBuf, Vec<u8>>,
    /// Files that are named by an absolute path, and so are read where they are.
    pub in_place: BTreeSet<PathBuf>,
    pub withheld: Vec<Withheld>,
}

impl Build<'_> {
    pub(super) fn library_of(
        &self,
        source: Vec<u8>,
        language: &Language,
        scope: &LibraryScope,
    ) -> Result<Library, BuildFailure> {
        let mut library = Library::default();
        let mut seen = BTreeSet::new();
        let mut waiting = vec![(scope.folder.clone(), source)];
        while let Some((folder, source)) = waiting.pop() {
            let source = encoding_rs::UTF_8.decode(&source).0;
            for (name, path) in self.named_by(&source, [&folder, &scope.folder], language)? {
                let Some(file) = path.canonicalize().ok().filter(|file| *file != scope.own) else {
                    continue;
                };
                if seen.len() == MOST_FILES || !seen.insert(path.clone()) {
                    continue;
                }
                if let Some(withheld) = scope.withholds(name, &file) {
                    library.withheld.push(withheld);
                } else if let Ok(content) = read_file(&file) {
                    waiting.push((path.with_file_name(""), content.clone()));
                    if Path::new(name).is_absolute() {
                        library.in_place.insert(file);
                    } else {
                        library.files.insert(path, content);
                    }
                }
            }
            for folder in language.library_folders() {
                let named = self.named_by(&source, [&folder, &folder], language)?.into_iter();
                library
                    .withheld
                    .extend(named.filter_map(|(name, path)| scope.withholds(name, &path)));
            }
        }
        Ok(library)
    }

    /// The modules and headers that `--allow-read` names, and that these files ask for by their bare names.
    pub(super) fn allowed_library(
        &self,
        files: &Files,
        language: &Language,
    ) -> Result<Files, BuildFailure> {
        let runner = self.worker.runner();
        let allowed = runner.allowed().unwrap_or_default().into_iter().map(PathBuf::from);
        let candidates =
            allowed.flat_map(|path| if path.is_dir() { children(&path) } else { vec![path] });
        let mut candidates: Vec<_> = candidates
            .filter(|file| {
                (language.owns(file) || is_header(file))
                    && !file.is_symlink()
                    && !runner.hides(file)
            })
            .collect();
        let mut waiting: Vec<_> =
            files.0.values().filter(|_| !candidates.is_empty()).cloned().collect();
        let mut found = Files::default();
        while let Some(source) = waiting.pop() {
            let source = String::from_utf8_lossy(&source);
            let is_named = |file: &mut PathBuf| {
                imports::files(&source).any(|name| {
                    Path::new(name.trim_start_matches("./"))
                        == Path::new(file.file_name().unwrap_or_default())
                }) || imports::modules(&source).any(|name| file.file_stem() == Some(name.as_ref()))
            };
            for file in candidates.extract_if(.., is_named).collect::<Vec<_>>() {
                let stem = file.file_stem().unwrap_or_default().to_string_lossy();
                if !self.is_standard_module(&stem, language)?
                    && let Ok(content) = read_file(&file)
                {
                    waiting.push(content.clone());
                    found.0.insert(file.file_name().unwrap_or_default().into(), content);
                }
            }
        }
        Ok(found)
    }

    /// Each name in the source with the files that it may mean, seen from either folder.
    fn named_by<'source>(
        &self,
        source: &'source str,
        folders: [&Path; 2],
        language: &Language,
    ) -> Result<Vec<(&'source str, PathBuf)>, BuildFailure> {
        let mut found = Vec::new();
        for folder in BTreeSet::from(folders) {
            for name in imports::files(source).chain(imports::modules(source)) {
                let path = joined(folder, name);
                // Beside a contestant's sources lie binaries called `map` and `set`.
                if path.is_file() && (path.extension().is_some() || !is_program(&path)) {
                    found.push((name, path));
                }
            }
            let relative = imports::files(source).filter(|name| name.starts_with('.'));
            for name in relative {
                found
                    .extend(module_files(&joined(folder, name), language).map(|file| (name, file)));
            }
            // A class beside it would hide the standard one of that name.
            for name in imports::modules(source).filter(|_| language.main == Main::File) {
                let name = name.trim_start_matches('.').split('.').next().unwrap_or_default();
                if name.is_empty() || name.contains('/') {
                    continue;
                }
                let files: Vec<_> = module_files(&folder.join(name), language).collect();
                if !files.is_empty() && !self.is_standard_module(name, language)? {
                    found.extend(files.into_iter().map(|file| (name, file)));
                }
            }
        }
        Ok(found)
    }
}

/// `lib.py`, and the sources in `lib/`.
fn module_files(stem: &Path, language: &Language) -> impl Iterator<Item = PathBuf> {
    let single = language.extensions.iter().map(|end| stem.with_added_extension(end));
    let entries = WalkDir::new(stem).min_depth(1).into_iter();
    let entries = entries.filter_entry(|entry| !is_clutter(entry.file_name())).take(MOST_FILES);
    let below =
        entries.flatten().map(walkdir::DirEntry::into_path).filter(|file| language.owns(file));
    single.chain(below).filter(|file| file.is_file())
}

/// With each `..` taken out.
fn joined(folder: &Path, name: &str) -> PathBuf {
    let mut path = PathBuf::new();
    for part in folder.join(name).components() {
        match part {
            Component::ParentDir => drop(path.pop()),
            part => path.push(part),
        }
    }
    path
}
