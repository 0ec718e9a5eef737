//! The table of languages: the built-in one, changed by the user's.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::user_folder;
use crate::run::SIZE_PLACEHOLDERS;

const BUILT_IN: &str = include_str!("languages.toml");
const PLACEHOLDERS: [&str; 3] = ["{folder}", "{source_folder}", "{main}"];
/// These become several words, so they cannot be part of one.
const LIST_PLACEHOLDERS: [&str; 2] = ["{flags}", "{sources}"];
const HEADER_EXTENSIONS: [&str; 10] =
    ["h", "hh", "hpp", "hxx", "h++", "inc", "inl", "ipp", "tcc", "tpp"];

/// A language table that cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("{}: {reason}", path.display())]
pub struct LanguageTableError {
    path: PathBuf,
    reason: String,
}

/// One entry of the table; `docs/languages.md` explains each field.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Language {
    #[serde(skip)]
    pub key: String,
    pub name: String,
    pub extensions: Vec<String>,
    pub automatic: Option<bool>,
    pub shebang: Option<String>,
    pub install: Option<String>,
    pub compile: Vec<String>,
    pub flags: Vec<String>,
    pub extension_flags: BTreeMap<String, Vec<String>>,
    pub static_flags: Vec<String>,
    pub precompiled_header: Option<String>,
    pub standards: Vec<String>,
    pub sanitize: Vec<String>,
    pub run: Vec<String>,
    pub main: Main,
    pub lone_name: Option<String>,
    pub standard_modules: Vec<String>,
    pub library_paths: Vec<String>,
    pub utf8: bool,
    pub needs: Vec<String>,
    pub installation: Vec<String>,
    pub environment: BTreeMap<String, String>,
    pub lone_environment: BTreeMap<String, String>,
    pub script_environment: BTreeMap<String, String>,
    pub runtime_memory_mib: u64,
    pub memory_errors: Vec<String>,
}

/// What `{main}` stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Main {
    #[default]
    File,
    Class,
}

impl Language {
    /// Whether the file has exactly one of this language's extensions.
    pub fn owns(&self, path: &Path) -> bool {
        let extension = path.extension().unwrap_or_default();
        self.extensions.iter().any(|own| extension == own.as_str())
    }

    /// The user's variables that name library folders, with those folders.
    pub fn library_variables(&self) -> impl Iterator<Item = (&str, Vec<PathBuf>)> {
        self.library_paths.iter().filter_map(|name| {
            let value = std::env::var_os(name)?;
            let folders = std::env::split_paths(&value).flat_map(fs::canonicalize);
            Some((name.as_str(), folders.collect()))
        })
    }

    pub fn library_folders(&self) -> impl Iterator<Item = PathBuf> {
        self.library_variables().flat_map(|(_, folders)| folders)
    }

    fn read(key: &str, entry: toml::Value) -> Result<Self, String> {
        let mut language: Self =
            entry.try_into().map_err(|error| error.to_string().replace('\n', " "))?;
        language.key = key.to_owned();
        if language.name.is_empty() {
            language.name = key.to_owned();
        }
        if language.run.is_empty() {
            return Err("`run` must give the command that runs a program".to_owned());
        }
        let standard = (!language.standards.is_empty()).then_some("{standard}");
        check_placeholders(&language.compile, standard.as_slice())?;
        check_placeholders(&language.run, &SIZE_PLACEHOLDERS)?;
        Ok(language)
    }
}

fn check_placeholders(command: &[String], also_known: &[&str]) -> Result<(), String> {
    let known = [&PLACEHOLDERS, also_known].concat();
    let arguments =
        command.iter().skip(1).filter(|word| !LIST_PLACEHOLDERS.contains(&word.as_str()));
    for word in command.iter().take(1).chain(arguments) {
        let rest = known.iter().fold(word.clone(), |rest, name| rest.replace(name, ""));
        if rest.contains('{') {
            let (known, lists) = (known.join(", "), LIST_PLACEHOLDERS.join(" and "));
            return Err(format!(
                "{word:?} has an unknown placeholder; there are {known}, \
                 and as whole arguments {lists}"
            ));
        }
    }
    Ok(())
}

/// Languages that the user's table mentions come first, so they win an extension.
#[derive(Debug)]
pub(super) struct Languages(Vec<Language>);

impl Languages {
    pub fn load(given: Option<&Path>) -> Result<Self, LanguageTableError> {
        let usual = || {
            let path = user_folder("XDG_CONFIG_HOME", ".config")?.join("languages.toml");
            path.exists().then_some(path)
        };
        let path = given.map(Path::to_owned).or_else(usual);
        let changes = path.as_ref().map_or(Ok(Vec::new()), fs::read);
        let changes = changes.map_err(|error| format!("cannot be read: {error}"));
        let languages =
            changes.and_then(|changes| Self::with_changes(&encoding_rs::UTF_8.decode(&changes).0));
        let path = path.unwrap_or_default();
        languages.map_err(|reason| LanguageTableError { path, reason })
    }

    fn with_changes(changes: &str) -> Result<Self, String> {
        let parse = |text: &str| text.parse::<toml::Table>().map_err(|error| error.to_string());
        let mut built_in = parse(BUILT_IN)?;
        let mut entries = Vec::new();
        for (key, change) in parse(changes)? {
            let entry = match (built_in.remove(&key), change) {
                (Some(toml::Value::Table(mut entry)), toml::Value::Table(change)) => {
                    entry.extend(change);
                    entry
                }
                (_, toml::Value::Table(entry)) => entry,
                _ => {
                    return Err(format!("`{key}` must stand under a language, such as [cpp]"));
                }
            };
            entries.push((key, entry.into()));
        }
        let entries = entries.into_iter().chain(built_in);
        let read = |(key, entry): (String, _)| {
            Language::read(&key, entry).map_err(|reason| format!("[{key}]: {reason}"))
        };
        entries.map(read).collect::<Result<_, _>>().map(Self)
    }

    /// Finds a language by its key, its name, or one of its extensions.
    pub fn named(&self, name: &str) -> Option<&Language> {
        let is_called = |language: &&Language| {
            language.key.eq_ignore_ascii_case(name) || language.name.eq_ignore_ascii_case(name)
        };
        let by_extension =
            || self.for_file(&Path::new("file").with_extension(name.replace(['/', '\\'], "")));
        self.0.iter().find(is_called).or_else(by_extension)
    }

    /// Goes by the extension as written, since `.C` is C++, and then in lower case.
    pub fn for_file(&self, path: &Path) -> Option<&Language> {
        let find = |path: &Path| {
            let owners = self.0.iter().filter(|language| language.owns(path));
            owners.min_by_key(|language| language.automatic == Some(false))
        };
        find(path).or_else(|| find(&path.with_extension(path.extension()?.to_ascii_lowercase())))
    }

    pub fn for_shebang(&self, source: &[u8]) -> Option<&Language> {
        let line = source.strip_prefix(b"#!")?.split(|&byte| byte == b'\n').next()?;
        let line = String::from_utf8_lossy(line);
        let is_named = |language: &&Language| {
            language.shebang.as_ref().is_some_and(|name| line.contains(name))
        };
        self.0.iter().find(is_named)
    }

    /// Whether the file's name marks it as source code or a header.
    pub fn is_code(&self, path: &Path) -> bool {
        is_header(path) || self.for_file(path).is_some()
    }

    pub fn all(&self) -> &[Language] {
        &self.0
    }

    /// The language whose programs this runtime runs.
    pub fn run_by(&self, tool: &Path) -> Option<&Language> {
        self.0.iter().find(|language| tool.file_name() == Some(language.run[0].as_ref()))
    }

    pub fn keys(&self) -> String {
        let mut keys: Vec<&str> = self.0.iter().map(|language| language.key.as_str()).collect();
        keys.sort_unstable();
        keys.join(", ")
    }
}

pub fn is_header(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    HEADER_EXTENSIONS.iter().any(|header| extension.eq_ignore_ascii_case(header))
}

/// Compilers go by extension, and know neither `.JAVA` nor `.txt`.
pub(super) fn with_usual_extension(name: &Path, language: &Language) -> PathBuf {
    match language.extensions.first() {
        Some(usual) if !language.owns(name) => name.with_extension(usual.replace(['/', '\\'], "")),
        _ => name.to_owned(),
    }
}
