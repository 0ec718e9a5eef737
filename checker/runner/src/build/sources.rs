//! Puts a program's sources in the shape that their compiler expects.

use std::borrow::Cow;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::files::Files;
use super::gather::Gathered;
use super::languages::{Language, Main, is_header, with_usual_extension};
use super::{Build, BuildFailure, imports, java, text};

pub(super) struct Sources {
    pub gathered: Gathered,
    /// The files to compile.
    pub names: Vec<PathBuf>,
    /// Those of them that were handed in, and not included by the problem.
    pub own: Vec<PathBuf>,
    /// The main file or class, once it is known.
    pub main: Option<OsString>,
    pub notes: Vec<String>,
}

impl Sources {
    pub fn arrange(
        mut gathered: Gathered,
        language: &Language,
        build: &Build,
    ) -> Result<Self, BuildFailure> {
        let handed_in: Vec<_> = gathered.files.0.keys().cloned().collect();
        build.add_included_files(&mut gathered)?;
        for (name, content) in build.allowed_library(&gathered.files, language)?.0 {
            let name = gathered.source_folder.join(name);
            if !gathered.files.0.contains_key(&name) {
                gathered.library.insert(name.clone());
                gathered.files.0.insert(name, content);
            }
        }
        let (names, own, notes) = Default::default();
        let mut sources = Self { gathered, names, own, main: None, notes };
        for name in sources.files().0.keys().cloned().collect::<Vec<_>>() {
            let usual = build.languages().for_file(&name);
            let is_source =
                language.owns(&name) || usual.is_some_and(|usual| usual.key == language.key);
            if is_source || is_header(&name) {
                sources.normalise(&name, is_source && language.utf8, build);
            }
            if is_source && !sources.gathered.library.contains(&name) {
                let proper = sources.proper_name(&name, language);
                let proper = sources.gathered.files.rename(&name, proper);
                sources.own.extend(handed_in.contains(&name).then(|| proper.clone()));
                sources.names.push(proper);
            }
        }
        sources.leave_out_included();
        Ok(sources)
    }

    pub fn files(&self) -> &Files {
        &self.gathered.files
    }

    pub fn text(&self, name: &Path) -> Cow<'_, str> {
        String::from_utf8_lossy(self.files().get(name).unwrap_or_default())
    }

    /// A source that another includes would be compiled twice.
    fn leave_out_included(&mut self) {
        let mut included = Vec::new();
        for name in
            self.files().0.keys().filter(|name| self.names.contains(name) || is_header(name))
        {
            let text = self.text(name);
            let directives = text.lines().filter(|line| line.trim_start().starts_with('#'));
            let others = directives.flat_map(imports::files);
            let others = others.map(|other| name.with_file_name(other.trim_start_matches("./")));
            included.extend(others.filter(|other| other != name));
        }
        if !self.names.iter().all(|name| included.contains(name)) {
            self.names.retain(|name| !included.contains(name));
        }
    }

    fn normalise(&mut self, name: &Path, needs_utf8: bool, build: &Build) {
        let (content, stated) = (self.gathered.files.0.get_mut(name), build.builder.encoding);
        if let Some(line) = content.and_then(|content| text::normalise(content, needs_utf8, stated))
        {
            let name = match &self.gathered.renamed {
                Some((built_as, real)) if name.ends_with(built_as) => real.clone(),
                _ => name.display().to_string(),
            };
            self.notes.push(format!(
                "{name}, line {line}: bytes that are not {} were replaced; \
                 unless they are in comments, name the file's encoding with --encoding NAME",
                stated.map_or("UTF-8", |encoding| encoding.name())
            ));
        }
    }

    fn proper_name(&self, name: &Path, language: &Language) -> PathBuf {
        // Kotlin names its classes after the file, and not the other way round.
        let is_java = language.main == Main::Class && !language.owns(Path::new("a.kt"));
        let text = self.text(name);
        match is_java.then(|| java::public_type(&text)).flatten() {
            Some(class) => with_usual_extension(&name.with_file_name(class), language),
            None => with_usual_extension(name, language),
        }
    }
}
