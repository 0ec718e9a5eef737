//! Fills in the commands of a language's entry in the table.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use super::languages::Language;
use super::request::FOLDER_FLAGS;
use super::sources::Sources;
use super::tools::Tool;
use super::{Build, BuildFailure, CompilerFlags};
use crate::run::{Argument, Program, SIZE_PLACEHOLDERS};

/// Sources with the language and the tools that build and run them.
pub(super) struct Recipe<'a> {
    pub language: &'a Language,
    pub sources: Sources,
    pub flags: Vec<String>,
    pub is_sanitized: bool,
    pub tools: Vec<(&'a str, Tool)>,
    /// What both commands get of the user's own libraries.
    pub base: Program,
}

impl Build<'_> {
    pub(super) fn recipe<'a>(
        &self,
        language: &'a Language,
        sources: Sources,
    ) -> Result<Recipe<'a>, BuildFailure> {
        let applies = |flags: &&CompilerFlags| match &flags.language {
            Some(name) => {
                self.languages().named(name).is_some_and(|named| named.key == language.key)
            }
            None if self.options.class.is_some() => matches!(&*language.key, "c" | "cpp"),
            None => language.compile.iter().any(|word| word == "{flags}"),
        };
        let own: Vec<_> = self
            .options
            .flags
            .iter()
            .filter(applies)
            .flat_map(|flags| flags.words.clone())
            .collect();
        let is_sanitized = !language.sanitize.is_empty()
            && (self.options.sanitize || own.iter().any(|flag| flag.starts_with("-fsanitize=")));
        let mut flags = language.flags.clone();
        for (extension, more) in &language.extension_flags {
            if sources.names.iter().any(|name| name.extension() == Some(extension.as_ref())) {
                flags.extend_from_slice(more);
            }
        }
        flags
            .extend(language.sanitize.iter().filter(|_| self.options.sanitize).cloned().chain(own));
        let mut base = Program::default();
        base.readable.extend(sources.gathered.in_place.iter().cloned());
        self.grant_library_folders(language, &mut base);
        let first_words =
            [&language.compile, &language.run].into_iter().flat_map(|command| command.first());
        let names = first_words.filter(|word| !word.contains('{')).chain(&language.needs);
        let tools = names.map(|name| Ok((name.as_str(), self.tool(name, language)?)));
        let tools = tools.collect::<Result<_, BuildFailure>>()?;
        Ok(Recipe { language, sources, flags, is_sanitized, tools, base })
    }

    pub(super) fn tool(&self, name: &str, language: &Language) -> Result<Tool, BuildFailure> {
        Tool::find(name, self.cache()).ok_or_else(|| BuildFailure::MissingToolchain {
            language: language.name.clone(),
            tool: name.to_owned(),
            install: language.install.clone().unwrap_or_else(|| name.to_owned()),
        })
    }

    /// Passes on variables like `CPATH`. In a class, their folders are read only by `--allow-read`.
    pub(super) fn grant_library_folders(&self, language: &Language, program: &mut Program) {
        let home = std::env::home_dir().unwrap_or_default();
        let is_granted = |folder: &Path| self.options.class.is_none() && !home.starts_with(folder);
        for (name, mut folders) in language.library_variables() {
            folders.retain(|folder| is_granted(folder) || self.worker.runner().allows(folder));
            let value = std::env::join_paths(&folders).ok().filter(|value| !value.is_empty());
            program.environment.extend(value.map(|value| (name.into(), value)));
            program.readable.extend(folders);
        }
    }
}

impl Recipe<'_> {
    /// One of the table's commands, for sources that lie in `folder`.
    pub fn command(
        &self,
        template: &[String],
        folder: &Path,
        standard: &str,
        flags: &[String],
    ) -> Program {
        let Self { language, sources, .. } = self;
        let mut program = self.base.clone();
        let folders = flags
            .iter()
            .filter_map(|flag| FOLDER_FLAGS.iter().find_map(|start| flag.strip_prefix(start)));
        program.readable.extend(
            folders
                .filter(|folder| folder.starts_with('/') && template != language.run)
                .map(Into::into),
        );
        let lone = language.lone_environment.iter().filter(|_| sources.files().0.len() == 1);
        let environment = language.environment.iter().chain(lone);
        program.environment.extend(environment.map(|(name, value)| (name.into(), value.into())));
        for (_, tool) in &self.tools {
            tool.grant_to(&mut program, &language.installation);
        }
        program.shown_as.push((format!("{}/", folder.display()), String::new()));
        program.shown_as.extend(sources.gathered.renamed.clone());
        let main = sources.main.as_deref().map(not_an_option).unwrap_or_default();
        let source_folder: std::path::PathBuf =
            Path::new(".").join(&sources.gathered.source_folder).iter().collect();
        let values = [
            ("{folder}", folder.as_os_str()),
            ("{source_folder}", source_folder.as_os_str()),
            ("{main}", &main),
            ("{standard}", standard.as_ref()),
        ];
        for (index, word) in template.iter().enumerate() {
            let tool = self.tools.iter().find(|(name, _)| index == 0 && name == word);
            let words = match (tool, word.as_str()) {
                (Some((_, tool)), _) => vec![Argument::Fixed(tool.path.clone().into())],
                (_, "{flags}") => flags.iter().map(|flag| fill_in(flag, &values)).collect(),
                (_, "{sources}") => {
                    let names = sources.names.iter();
                    names.map(|name| Argument::Fixed(not_an_option(name.as_os_str()))).collect()
                }
                _ => vec![fill_in(word, &values)],
            };
            program.command.extend(words);
        }
        program
    }
}

pub(super) fn fill_in(word: &str, values: &[(&str, &OsStr)]) -> Argument {
    if SIZE_PLACEHOLDERS.iter().any(|name| word.contains(name)) {
        return Argument::Sized(word.to_owned());
    }
    let mut filled = OsString::new();
    for piece in word.split_inclusive('}') {
        let known =
            values.iter().find_map(|&(name, value)| Some((piece.strip_suffix(name)?, value)));
        let (text, value) = known.unwrap_or((piece, OsStr::new("")));
        filled.extend([text.as_ref(), value]);
    }
    Argument::Fixed(filled)
}

/// Compilers take a name that begins with `-` for an option, and with `@` for a file of options.
fn not_an_option(name: &OsStr) -> OsString {
    match name.as_encoded_bytes().first() {
        Some(b'-' | b'@') => Path::new(".").join(name).into(),
        _ => name.to_owned(),
    }
}
