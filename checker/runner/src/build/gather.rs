//! Collects the files that make up a program, and settles its language.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::files::{Files, read_file};
use super::languages::{Language, Languages, Main, with_usual_extension};
use super::scope::LibraryScope;
use super::{Build, BuildFailure, imports};
use crate::run::Withheld;

/// A program's files, as they are to lie in the folder where it is built.
#[derive(Default)]
pub(super) struct Gathered {
    pub files: Files,
    /// Where its own files lie: further down, if it takes a file from a folder above.
    pub source_folder: PathBuf,
    /// Those of `files` that are compiled only where a source names them.
    pub library: BTreeSet<PathBuf>,
    /// Files that the compiler reads where they are.
    pub in_place: BTreeSet<PathBuf>,
    pub withheld: Vec<Withheld>,
    /// The name under which a lone source is built, and its real one.
    pub renamed: Option<(String, String)>,
}

impl<'a> Build<'a> {
    /// A source file with its library.
    pub(super) fn gather_file(
        &self,
        path: &Path,
        language: &Language,
    ) -> Result<Gathered, BuildFailure> {
        let content = self
            .options
            .text
            .clone()
            .map_or_else(|| read_file(path), Ok)
            .map_err(|error| BuildFailure::unreadable(path, &error))?;
        let scope = LibraryScope::of(self, path)?;
        let library = self.library_of(content.clone(), language, &scope)?;
        let holds_all = |top: &&Path| library.files.keys().all(|file| file.starts_with(top));
        let top = scope.folder.ancestors().find(holds_all).unwrap_or(&scope.folder);
        let within = |path: &Path| path.strip_prefix(top).unwrap_or(path).to_owned();
        let source_folder = within(&scope.folder);

        // A name that begins with a dot would be taken for clutter.
        let real_name = path.file_name().unwrap_or_default().to_string_lossy();
        let mut name = with_usual_extension(Path::new(real_name.trim_start_matches('.')), language);
        let mut renamed = None;
        // Included files and entry points know a source by its name.
        if let Some(stem) = &language.lone_name
            && self.options.include.is_empty()
            && self.options.entry_point.is_none()
        {
            name = Path::new(stem).with_extension(name.extension().unwrap_or_default());
            renamed = Some((name.display().to_string(), real_name.to_string()));
        }
        if let Some(stem) = self.stem_that_a_grader_imports(&name, language)? {
            name = Path::new(&stem).with_extension(name.extension().unwrap_or_default());
            renamed = Some((name.display().to_string(), real_name.to_string()));
        }
        let mut files = Files(
            library.files.iter().map(|(file, content)| (within(file), content.clone())).collect(),
        );
        files.0.remove(&source_folder.join(&name));
        let names = files.0.keys().cloned().collect();
        files.0.insert(source_folder.join(name), content);
        let (in_place, withheld) = (library.in_place, library.withheld);
        Ok(Gathered { files, source_folder, library: names, in_place, withheld, renamed })
    }

    /// An included main may take the solution in by a name that its file does not have.
    fn stem_that_a_grader_imports(
        &self,
        name: &Path,
        language: &Language,
    ) -> Result<Option<String>, BuildFailure> {
        let mut included = Files::default();
        for path in &self.options.include {
            included.0.extend(read_file_or_folder(path)?.0);
        }
        let has_modules = language.main == Main::File
            && language.compile.iter().chain(&language.run).any(|word| word.contains("{main}"));
        let mut missing = BTreeSet::new();
        for (_, source) in included.0.iter().filter(|(file, _)| language.owns(file)) {
            let source = String::from_utf8_lossy(source);
            let files = imports::files(&source).filter_map(|file| {
                let is_source =
                    language.owns(file.as_ref()) || has_modules && file.starts_with("./");
                Path::new(file).file_stem()?.to_str().filter(|_| is_source)
            });
            let modules = source
                .lines()
                .filter(|_| has_modules)
                .flat_map(|line| imports::modules(line.split(" as ").next().unwrap_or(line)));
            for stem in files.chain(
                modules.filter_map(|module| module.trim_start_matches('.').split('.').next()),
            ) {
                let is_there =
                    included.0.keys().any(|file| file.with_extension("").starts_with(stem));
                if !stem.is_empty() && !is_there && !self.is_standard_module(stem, language)? {
                    missing.insert(stem.to_owned());
                }
            }
        }
        let is_named_so = missing.iter().any(|stem| name.file_stem() == Some(stem.as_ref()));
        Ok(missing.pop_first().filter(|_| missing.is_empty() && !is_named_so))
    }

    /// A folder's files. A link to code that is out of its scope is refused, and any other is left out.
    pub(super) fn gather_folder(&self, folder: &Path) -> Result<Files, BuildFailure> {
        let scope = LibraryScope::of(self, folder)?;
        let refusal = OnceLock::new();
        let is_wanted = |file: &Path| {
            let is_code = self.languages().is_code(file);
            let Some(withheld) = scope.withholds("", file) else {
                return true;
            };
            let is_inside = file.starts_with(&scope.own);
            if is_code && !is_inside {
                refusal.get_or_init(|| withheld.refusal);
            }
            is_code && is_inside
        };
        let files = Files::read_project(folder, is_wanted);
        let files = files.map_err(|error| BuildFailure::unreadable(folder, &error))?;
        refusal
            .into_inner()
            .map_or(Ok(files), |refusal| Err(BuildFailure::unusable(folder, refusal)))
    }

    pub(super) fn add_included_files(&self, gathered: &mut Gathered) -> Result<(), BuildFailure> {
        let Gathered { files, source_folder, library, .. } = gathered;
        for path in &self.options.include {
            for (name, content) in read_file_or_folder(path)?.0 {
                library.remove(&source_folder.join(&name));
                files.0.insert(source_folder.join(name), content);
            }
        }
        for path in &self.options.headers {
            for (name, content) in read_file_or_folder(path)?.0 {
                files.0.entry(source_folder.join(name)).or_insert(content);
            }
        }
        Ok(())
    }

    /// The files of a built program that each run finds in its working folder.
    pub(super) fn data_among<'name>(
        &self,
        names: impl Iterator<Item = &'name PathBuf>,
        folder: &Path,
    ) -> Vec<(PathBuf, PathBuf)> {
        let data = names.filter(|name| self.options.brings_data && !self.languages().is_code(name));
        let placed = data.map(|name| (name.clone(), folder.join(name)));
        placed.filter(|(_, path)| path.is_file()).collect()
    }

    pub(super) fn forced_language(
        &self,
        path: &Path,
    ) -> Result<Option<&'a Language>, BuildFailure> {
        let Some(name) = &self.options.language else {
            return Ok(None);
        };
        let unknown = || {
            let known = self.languages().keys();
            BuildFailure::unusable(
                path,
                format!("there is no language {name:?}; there are {known}"),
            )
        };
        self.languages().named(name).ok_or_else(unknown).map(Some)
    }
}

/// The one language that a program's files are written in.
pub(super) fn language_of_files<'a>(
    languages: &'a Languages,
    files: &Files,
) -> Result<&'a Language, String> {
    let mut found: Vec<&Language> =
        files.0.keys().filter_map(|name| languages.for_file(name)).collect();
    found.sort_by_key(|language| &language.key);
    found.dedup_by_key(|language| language.key.clone());
    match found[..] {
        [language] => {
            let mut sources = files.0.iter().filter(|(name, _)| language.owns(name));
            Ok(sources.find_map(|(_, content)| languages.for_shebang(content)).unwrap_or(language))
        }
        [] => Err(format!("it holds no source file in a known language ({})", languages.keys())),
        _ => {
            let names: Vec<&str> = found.iter().map(|language| language.name.as_str()).collect();
            Err(format!(
                "a folder is one program in one language, and this holds {}; \
                 if each file is a hand-in, name them, as in folder/*",
                names.join(" and ")
            ))
        }
    }
}

fn read_file_or_folder(path: &Path) -> Result<Files, BuildFailure> {
    let files = if path.is_dir() {
        Files::read_folder(path, |_| true)
    } else {
        read_file(path).map(|content| Files::single(path.file_name().unwrap_or_default(), content))
    };
    files.map_err(|error| BuildFailure::unreadable(path, &error))
}
