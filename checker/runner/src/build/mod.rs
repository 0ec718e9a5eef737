//! Turns what people hand in into programs that can be run.

mod binary;
mod cache;
mod class;
mod compile;
mod entry_point;
mod files;
mod gather;
mod imports;
mod java;
mod languages;
mod library;
mod main_class;
mod prebuilt;
mod precompiled;
mod recipe;
mod refusals;
mod request;
mod sandbox;
mod scope;
mod scripted;
mod sources;
mod tables;
mod text;
mod tools;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use crate::run::{Doing, HarnessError, Program, Worker};
use cache::Cache;
pub use class::Class;
pub use encoding_rs::Encoding;
use files::Files;
use gather::Gathered;
pub use java::java_file_stem;
use languages::LanguageTableError;
pub use languages::is_header;
use languages::{Language, Languages};
pub use request::{BuildFailure, BuildOptions, CompilerFlags, Source};
pub use sandbox::USUAL_BUILD_LIMITS;
use scope::LibraryScope;
pub use tables::TableCache;
pub use text::{parse_encoding, without_carriage_returns};

/// Builds programs. One can be shared by all threads.
#[derive(Debug)]
pub struct Builder {
    languages: Languages,
    cache: Cache,
    encoding: Option<&'static Encoding>,
    headers: precompiled::Headers,
}

impl Builder {
    /// Uses the built-in languages, changed by `languages` or else by the user's own table.
    pub fn new(languages: Option<&Path>) -> Result<Self, LanguageTableError> {
        Ok(Self {
            languages: Languages::load(languages)?,
            cache: Cache::of_user(),
            encoding: None,
            headers: Default::default(),
        })
    }

    /// Keeps builds in `folder` instead of the user's cache.
    pub fn with_cache(self, folder: impl Into<PathBuf>) -> Self {
        Self { cache: Cache::at(Some(folder.into())), ..self }
    }

    /// Reads sources that have no byte order mark in this encoding, instead of as UTF-8.
    pub fn with_encoding(self, encoding: Option<&'static Encoding>) -> Self {
        Self { encoding, ..self }
    }

    /// The key (`cpp`, `python3`, ...) of the language that a file or folder is written in.
    pub fn language_of(&self, path: &Path) -> Option<&str> {
        let language = if path.is_dir() {
            let files = Files::read_project(path, |file| self.languages.is_code(file)).ok()?;
            gather::language_of_files(&self.languages, &files).ok()
        } else {
            self.language_of_file(
                path,
                &files::read_start(path, binary::START_LENGTH).unwrap_or_default(),
            )
        };
        language.map(|language| language.key.as_str())
    }

    /// The key of the language that has this key, name or extension.
    pub fn language_named(&self, name: &str) -> Option<&str> {
        self.languages.named(name).map(|language| language.key.as_str())
    }

    /// The files that `make` gives. They are kept in the cache, so `key` must say all that they depend on.
    pub fn remember<Error: From<HarnessError>>(
        &self,
        key: &str,
        make: impl FnOnce() -> Result<BTreeMap<PathBuf, Vec<u8>>, Error>,
    ) -> Result<BTreeMap<PathBuf, Vec<u8>>, Error> {
        let (key, mut fresh) = (of_this_harness(key), None);
        let kept = self
            .cache
            .get_or_build::<Error>(&key, || Ok(Files(fresh.insert(make()?).clone()).into()))?;
        fresh.map_or_else(
            || Ok(Files::read_within(&kept.folder).doing("read from the cache")?.0),
            Ok,
        )
    }

    /// What [`Self::keep`] was last given under this key, if it is still there.
    pub fn recall(&self, key: &str) -> Option<Vec<u8>> {
        self.cache.recall(&of_this_harness(key))
    }

    pub fn keep(&self, key: &str, content: &[u8]) {
        self.cache.keep(&of_this_harness(key), content);
    }

    /// Whether the file's name marks it as a source or a header.
    pub fn is_code(&self, path: &Path) -> bool {
        self.languages.is_code(path)
    }

    /// Builds a program, contained as the worker's runs are, or takes it from the cache.
    pub fn build(
        &self,
        worker: &mut Worker,
        source: &Source,
        options: &BuildOptions,
    ) -> Result<Program, BuildFailure> {
        let build = Build { builder: self, worker, options };
        match source {
            Source::Path(path) => {
                if let Some(link) = options.class.as_ref().and_then(|class| class.link_in(path)) {
                    let reason = format!(
                        "{} is a link, which may lead to somebody else's work; if it is meant, name its target",
                        link.display()
                    );
                    return Err(BuildFailure::unusable(path, reason));
                }
                build.path(path)
            }
            Source::Command(words) => {
                // The user typed it, so it is no stranger's.
                Build { options: &BuildOptions { class: None, ..options.clone() }, ..build }
                    .command(words)
            }
        }
    }

    fn language_of_file(&self, path: &Path, start: &[u8]) -> Option<&Language> {
        let by_extension = self.languages.for_file(path)?;
        Some(self.languages.for_shebang(start).unwrap_or(by_extension))
    }
}

/// One call of [`Builder::build`].
struct Build<'a> {
    builder: &'a Builder,
    worker: &'a Worker,
    options: &'a BuildOptions,
}

impl<'a> Build<'a> {
    fn languages(&self) -> &'a Languages {
        &self.builder.languages
    }

    fn cache(&self) -> &'a Cache {
        &self.builder.cache
    }

    fn path(&self, path: &Path) -> Result<Program, BuildFailure> {
        if path.is_dir() { self.folder(path) } else { self.file(path) }
    }

    fn file(&self, path: &Path) -> Result<Program, BuildFailure> {
        let start = files::read_start(path, binary::START_LENGTH);
        let start = start.map_err(|error| BuildFailure::unreadable(path, &error))?;
        if binary::is_elf(&start) {
            return self.native_executable(path, &start);
        }
        if let Some(format) = binary::foreign_format(&start) {
            let reason = format!("it is {format}, which cannot be run here; hand in its source");
            return Err(BuildFailure::unusable(path, reason));
        }
        let forced = self.forced_language(path)?;
        if let Some(language) = forced.or_else(|| self.builder.language_of_file(path, &start)) {
            return self.compile(path, self.gather_file(path, language)?, language);
        }
        if start.starts_with(b"#!") || path.extension() == Some("sh".as_ref()) {
            return self.script(path, &start, &LibraryScope::of(self, path)?);
        }
        let reason = format!(
            "its extension names no known language ({}), \
             and it is neither an executable nor a #! script",
            self.languages().keys()
        );
        Err(BuildFailure::unusable(path, reason))
    }

    fn folder(&self, path: &Path) -> Result<Program, BuildFailure> {
        let files = self.gather_folder(path)?;
        let has_scripts = match files.get("build") {
            Some(_) => self.options.is_jurys,
            None => files.get("run").is_some(),
        };
        let language = match self.forced_language(path)? {
            Some(language) => language,
            None if has_scripts => return self.by_scripts(files),
            None => gather::language_of_files(self.languages(), &files).map_err(|mut reason| {
                if files.get("build").is_some() {
                    reason += "; only a jury program may have a `build` script";
                }
                BuildFailure::unusable(path, reason)
            })?,
        };
        self.compile(path, Gathered { files, ..Gathered::default() }, language)
    }
}

/// This product's folder in the place that `variable` names, or else in the home's `usual` one.
fn user_folder(variable: &str, usual: &str) -> Option<PathBuf> {
    let chosen = std::env::var_os(variable).map(PathBuf::from).filter(|path| path.is_absolute());
    Some(chosen.or_else(|| Some(std::env::home_dir()?.join(usual)))?.join("scramble"))
}

/// Another build of this harness may judge differently.
fn of_this_harness(key: &str) -> String {
    static STAMP: LazyLock<String> =
        LazyLock::new(|| tools::stamp(&std::env::current_exe().unwrap_or_default()));
    Files::default().digest(&format!("{} {key}", *STAMP))
}
