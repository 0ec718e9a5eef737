//! Programs that need no compiler: binaries, scripts and commands.

use std::ffi::{OsStr, OsString};
use std::path::{Component, Path, PathBuf};

use super::binary::{self, START_LENGTH};
use super::files::{Files, read_file, read_start};
use super::languages::Language;
use super::recipe::fill_in;
use super::scope::{LibraryScope, is_program, withheld};
use super::text::without_carriage_returns;
use super::tools::{Tool, search_path};
use super::{Build, BuildFailure};
use crate::limits::ByteSize;
use crate::run::{Argument, Program, sys};

/// Shells whose scripts are taken for wrappers.
const SHELLS: [&str; 4] = ["sh", "bash", "dash", "zsh"];

impl Build<'_> {
    /// Any runtime may be behind it, so each is told the limits by its variable.
    fn prebuilt(&self, kind: &str, file: &Path) -> Program {
        let variables =
            self.languages().all().iter().flat_map(|language| &language.script_environment);
        Program {
            language: kind.to_owned(),
            environment: variables.map(|(name, value)| (name.into(), value.into())).collect(),
            wants_temporary_folders: wants_temporary_folders(file),
            ..Program::default()
        }
    }

    pub(super) fn native_executable(
        &self,
        path: &Path,
        start: &[u8],
    ) -> Result<Program, BuildFailure> {
        let unreadable = |error| BuildFailure::unreadable(path, &error);
        let length = path.metadata().map_err(unreadable)?.len();
        let size = binary::inspect_elf(start, length);
        let mut program = Program {
            static_memory: size.map_err(|reason| BuildFailure::unusable(path, reason))?,
            ..self.prebuilt("executable", path)
        };
        let mut runnable = path.canonicalize().map_err(unreadable)?;
        if !sys::is_executable(path) {
            runnable = self.keep_copy(read_file(path).map_err(unreadable)?, &mut program)?;
            program.notes.push("the file has no run bit (chmod +x), so a copy was run".to_owned());
        }
        program.own_files.push(runnable.clone());
        program.command.push(Argument::Fixed(runnable.into()));
        Ok(program)
    }

    /// Runs a script through its interpreter, so it needs no run bit and meets no shim.
    pub(super) fn script(
        &self,
        path: &Path,
        start: &[u8],
        scope: &LibraryScope,
    ) -> Result<Program, BuildFailure> {
        let unreadable = |error| BuildFailure::unreadable(path, &error);
        let mut program = self.prebuilt("script", path);
        let mut runnable = path.canonicalize().map_err(unreadable)?;
        let text = String::from_utf8_lossy(start);
        if self.add_interpreter(path, &text, &mut program)? {
            let folder = crate::paths::folder_of(&runnable);
            self.grant_named_programs(&text, folder, scope, &mut program)?;
        }
        if text.lines().next().is_some_and(|line| text[line.len()..].starts_with('\r')) {
            let content = without_carriage_returns(&read_file(path).map_err(unreadable)?);
            runnable = self.keep_copy(content, &mut program)?;
            program.notes.push(
                "the script has Windows line ends, so a copy without them was run".to_owned(),
            );
        }
        program.own_files.push(runnable.clone());
        program.command.push(Argument::Fixed(runnable.into()));
        Ok(program)
    }

    /// Begins the command with what a script's first line names. Says whether that is a shell.
    fn add_interpreter(
        &self,
        path: &Path,
        script: &str,
        program: &mut Program,
    ) -> Result<bool, BuildFailure> {
        let line = script.lines().next().and_then(|line| line.strip_prefix("#!"));
        let mut words = line.unwrap_or_default().split_whitespace().peekable();
        if words.next_if(|word| word.ends_with("/env")).is_some() {
            words.next_if_eq(&"-S");
        }
        let name = Path::new(words.next().unwrap_or("sh"));
        // The author's interpreter may be installed elsewhere on this machine.
        let short_name = name.file_name().unwrap_or_default();
        let tool = self.find_installed(name).or_else(|| Tool::find(short_name, self.cache()));
        let tool = tool.ok_or_else(|| BuildFailure::MissingToolchain {
            language: "the script".to_owned(),
            tool: name.display().to_string(),
            install: "it, or change the script's first line".to_owned(),
        })?;
        if self.is_barred(&tool) {
            let reason =
                format!("its first line names {}, which a hand-in may not start", name.display());
            return Err(BuildFailure::unusable(path, reason));
        }
        self.grant_tool(&tool, program);
        program.command.push(Argument::Fixed(tool.path.into()));
        program.command.extend(words.map(|word| Argument::Fixed(word.into())));
        Ok(SHELLS.iter().any(|shell| short_name == *shell))
    }

    /// Lets a wrapper start what it names: tools, binaries, and programs in or below `folder`.
    ///
    /// The text may be a stranger's, so naming any other file gains nothing.
    fn grant_named_programs(
        &self,
        text: &str,
        folder: &Path,
        scope: &LibraryScope,
        program: &mut Program,
    ) -> Result<(), BuildFailure> {
        let in_name = |letter: char| letter.is_alphanumeric() || "_-+./".contains(letter);
        let mut words: Vec<&str> = text.split(|letter| !in_name(letter)).collect();
        words.sort_unstable();
        words.dedup();
        for word in words.into_iter().filter(|word| !word.is_empty()) {
            match self.find_installed(Path::new(word)) {
                Some(tool) if self.is_barred(&tool) => {
                    program.withheld.push(withheld(
                        word,
                        &tool.path,
                        "a hand-in may not start that",
                    ));
                }
                Some(tool) => self.grant_tool(&tool, program),
                None => program.readable.extend(self.binary_at(Path::new(word))),
            }
            let Some((name, path)) = self.program_below(folder, word) else { continue };
            if let Some(withheld) = scope.withholds(&name.to_string_lossy(), &path) {
                program.withheld.push(withheld);
                continue;
            }
            if !path.starts_with(&scope.own) {
                self.note_what_it_uses(&path, program)?;
            }
            program.readable.push(path.clone());
            program.links.push((name, path));
        }
        Ok(())
    }

    /// A runtime gets the allowance that it has under a source.
    fn grant_tool(&self, tool: &Tool, program: &mut Program) {
        let language = self.languages().run_by(&tool.path);
        program.own_files.extend(self.is_hidden(&tool.path).then(|| tool.path.clone()));
        tool.grant_to(program, language.map_or(&[], |language| &language.installation));
        if let Some(language) = language {
            self.grant_library_folders(language, program);
            let memory = ByteSize::from_mib(language.runtime_memory_mib);
            program.runtime_memory = program.runtime_memory.max(memory);
            program.memory_errors.extend_from_slice(&language.memory_errors);
            program.environment.extend(
                language.environment.iter().map(|(name, value)| (name.into(), value.into())),
            );
        }
    }

    /// A source that is run where it lies finds its modules only if its whole folder can be read.
    fn note_what_it_uses(&self, source: &Path, program: &mut Program) -> Result<(), BuildFailure> {
        program.wants_temporary_folders |= wants_temporary_folders(source);
        let (Some(language), Ok(content)) = (self.languages().for_file(source), read_file(source))
        else {
            return Ok(());
        };
        let scope = LibraryScope::of(self, source)?;
        let library = self.library_of(content, language, &scope)?;
        program.withheld.extend(library.withheld);
        for file in library.files.keys().filter(|_| !self.worker.runner().allows(&scope.folder)) {
            let module = file.strip_prefix(&scope.folder).unwrap_or(file).with_extension("");
            let name = module.iter().next().unwrap_or_default().to_string_lossy();
            let remedy = "a command or script does not see it; name the source as the submission, or its folder with --allow-read";
            program.withheld.push(withheld(&name, file, remedy));
        }
        Ok(())
    }

    /// What is hidden from a class is still there for the jury's scripts and the user's command.
    fn is_barred(&self, tool: &Tool) -> bool {
        self.options.class.is_some() && self.is_hidden(&tool.path)
    }

    fn is_hidden(&self, path: &Path) -> bool {
        let is_hidden =
            |real: PathBuf| real.ancestors().any(|place| self.worker.runner().hides(place));
        path.canonicalize().is_ok_and(is_hidden)
    }

    /// Finds a tool by its name, or by an absolute path into some `bin` folder. In a class that
    /// must be on the user's `PATH`.
    fn find_installed(&self, name: &Path) -> Option<Tool> {
        let in_bin = |folder: &Path| {
            folder.is_absolute()
                && (folder.ends_with("bin") || folder.ends_with("shims"))
                && (self.options.class.is_none() || search_path().any(|known| known == folder))
        };
        let folder = name.parent()?;
        if folder != Path::new("") && !in_bin(folder) {
            return None;
        }
        // A link called `bin/x` could lead to any file whose run bit happens to be set.
        Tool::find(name, self.cache()).filter(|tool| is_program(&tool.path))
    }

    /// The path, if it is absolute and leads to a binary, and the script is judged alone.
    fn binary_at(&self, path: &Path) -> Option<PathBuf> {
        let is_wanted =
            self.options.class.is_none() && path.is_absolute() && sys::is_executable(path);
        let is_binary = is_wanted && binary::is_elf(&read_start(path, 4).ok()?);
        (is_binary && !self.is_hidden(path)).then(|| path.to_owned())
    }

    /// The relative name and the real path of the program that `word` names, as it stands or
    /// after a variable, as in `$(dirname "$0")/solution`.
    fn program_below(&self, folder: &Path, word: &str) -> Option<(PathBuf, PathBuf)> {
        let word = Path::new(word);
        let after_variable: PathBuf = word.components().skip(1).collect();
        let names = [word.strip_prefix(folder).unwrap_or(word), &after_variable];
        names.into_iter().find_map(|name| {
            let is_plain = |part| matches!(part, Component::Normal(_) | Component::CurDir);
            let path = folder.join(name).canonicalize().ok()?;
            let can_run = path.is_file() && (self.languages().is_code(&path) || is_program(&path));
            (can_run && name.components().all(is_plain)).then(|| (name.to_owned(), path))
        })
    }

    pub(super) fn command(&self, words: &[OsString]) -> Result<Program, BuildFailure> {
        let Some((name, arguments)) = words.split_first() else {
            return Err(BuildFailure::unusable(Path::new("--"), "a command must follow"));
        };
        let mut program = self.first_word(Path::new(name))?;
        if self.find_installed(Path::new(name)).is_some() {
            self.refuse_missing_script(arguments)?;
        }
        if let Some(language) = self.languages().run_by(Path::new(name)) {
            program.command.extend(runtime_flags(language, arguments));
        }
        let here = LibraryScope::of_working_folder(self);
        for argument in arguments {
            let absolute = self.absolute_argument(argument, &mut program)?;
            // It may be a line for a shell.
            if let Some(line) =
                argument.to_str().filter(|text| absolute.is_none() && text.contains([' ', '/']))
            {
                self.grant_named_programs(line, &here.folder, &here, &mut program)?;
                program.wants_temporary_folders |=
                    Files::single("", line.into()).want_temporary_folders();
            }
            program.command.push(Argument::Fixed(absolute.unwrap_or_else(|| argument.clone())));
        }
        Ok(program)
    }

    /// An interpreter that finds no script fails like a program that crashed, on every test.
    fn refuse_missing_script(&self, arguments: &[OsString]) -> Result<(), BuildFailure> {
        let is_option = |word: &&OsString| word.as_encoded_bytes().starts_with(b"-");
        let Some(script) = arguments.iter().find(|word| !is_option(word)).map(Path::new) else {
            return Ok(());
        };
        let is_script = self.languages().is_code(script)
            || script.extension().is_some_and(|end| end == "sh" || end == "jar");
        // With a space it may be a line for a shell.
        let is_one_name = !script.as_os_str().as_encoded_bytes().contains(&b' ');
        match script.metadata() {
            Err(error) if is_script && is_one_name => Err(BuildFailure::unreadable(script, &error)),
            _ => Ok(()),
        }
    }

    fn first_word(&self, name: &Path) -> Result<Program, BuildFailure> {
        let installed = self
            .find_installed(name)
            .or_else(|| self.find_installed(&std::path::absolute(name).ok()?));
        let Some(tool) = installed else {
            if name.components().count() == 1 && !name.exists() {
                return Err(BuildFailure::unusable(
                    name,
                    "no such command on PATH, and no such file",
                ));
            }
            return self.path(name);
        };
        let mut program = self.prebuilt("command", Path::new(""));
        let start = read_start(&tool.path, START_LENGTH).unwrap_or_default();
        if start.starts_with(b"#!") {
            program = self.script(&tool.path, &start, &LibraryScope::of(self, &tool.path)?)?;
        } else {
            program.command.push(Argument::Fixed(tool.path.clone().into()));
        }
        program.language = "command".to_owned();
        self.grant_tool(&tool, &mut program);
        Ok(program)
    }

    /// If an argument, or its part after `=`, names a file: makes it readable and absolute.
    fn absolute_argument(
        &self,
        argument: &OsStr,
        program: &mut Program,
    ) -> Result<Option<OsString>, BuildFailure> {
        let option = argument
            .to_str()
            .filter(|text| text.starts_with('-'))
            .and_then(|text| text.split_once('='));
        let name = option.map_or(Path::new(argument), |(_, value)| Path::new(value));
        let Some(path) = std::path::absolute(name).ok().filter(|path| path.exists()) else {
            return Ok(None);
        };
        if path.extension() == Some("sh".as_ref()) {
            let (text, scope) = (
                read_start(&path, START_LENGTH).unwrap_or_default(),
                LibraryScope::of(self, &path)?,
            );
            self.grant_named_programs(
                &String::from_utf8_lossy(&text),
                &scope.folder,
                &scope,
                program,
            )?;
        }
        // It may be one of the other submissions as well.
        if self.languages().is_code(&path) || is_program(&path) {
            self.note_what_it_uses(&path, program)?;
            program.own_files.push(path.clone());
        } else if path.is_dir()
            && path.canonicalize().is_ok_and(|real| self.worker.runner().hides(&real))
        {
            program.own_files.push(path.clone());
        }
        let mut absolute =
            OsString::from(option.map_or(String::new(), |(flag, _)| format!("{flag}=")));
        absolute.push(&path);
        program.readable.push(path);
        Ok(Some(absolute))
    }

    fn keep_copy(&self, content: Vec<u8>, program: &mut Program) -> Result<PathBuf, BuildFailure> {
        let files = Files::single("program", content);
        let built = self
            .cache()
            .get_or_build::<BuildFailure>(&files.digest("copy"), || Ok(files.into()))?;
        program.temporary = built.temporary;
        Ok(built.folder.join("program"))
    }
}

fn wants_temporary_folders(file: &Path) -> bool {
    read_file(file).is_ok_and(|content| Files::single("", content).want_temporary_folders())
}

/// The flags that the runtime gets under a source. The user's own come after them, and so win.
fn runtime_flags(language: &Language, given: &[OsString]) -> Vec<Argument> {
    // The JVM refuses two collectors, and a young generation that is larger than the heap.
    let is_tuned = given.iter().any(|word| word.as_encoded_bytes().starts_with(b"-X"));
    let pairs = language.run[1..].windows(2).take_while(|pair| pair[0].starts_with('-'));
    let flags = pairs.filter(|pair| !pair[1].starts_with("{folder}") || pair[0].contains('{'));
    let flags = flags.map(|pair| fill_in(&pair[0], &[]));
    let is_sized = |flag: &Argument| matches!(flag, Argument::Sized(_));
    let keeps_all = !is_tuned && flags.clone().any(|flag| is_sized(&flag));
    flags.filter(|flag| keeps_all || is_sized(flag)).collect()
}
