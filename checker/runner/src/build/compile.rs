//! Builds sources by their language's entry in the table.

use std::path::Path;

use super::binary::{self, START_LENGTH};
use super::cache::{Built, Made};
use super::files::{Files, read_file, read_start};
use super::gather::Gathered;
use super::languages::{Language, Main};
use super::recipe::Recipe;
use super::sandbox::BuildSandbox;
use super::sources::Sources;
use super::{Build, BuildFailure, main_class, refusals};
use crate::limits::ByteSize;
use crate::run::{Argument, Doing, Program};

/// The sanitizers' shadow memory and guard zones are not the program's.
const SANITIZER_MEMORY: ByteSize = ByteSize::from_mib(512);
/// A leak is no fault in a contest, and looking for leaks needs a system call that is denied.
const SANITIZER_OPTIONS: [(&str, &str); 2] = [
    (
        "ASAN_OPTIONS",
        "detect_leaks=0:handle_abort=1:handle_sigill=1:quarantine_size_mb=64:print_legend=0",
    ),
    ("UBSAN_OPTIONS", "print_stacktrace=1"),
];

/// Where a build keeps them.
const WARNINGS: &str = "warnings.txt";
const MOST_WARNINGS: usize = 5;
/// How the names of those warnings end that seldom come without a bug.
#[rustfmt::skip]
const LIKELY_BUG_WARNINGS: [&str; 11] = [
    "return-type]", "uninitialized]", "format=]", "format]", "parentheses]", "sequence-point]", "array-bounds]", "array-bounds=]",
    "loop-optimizations]", "overflow]", "div-by-zero]",
];
const LINKING_FAILED: [&str; 3] = ["ld returned", "linker command failed", "-static"];

impl Build<'_> {
    pub(super) fn compile(
        &self,
        path: &Path,
        gathered: Gathered,
        language: &Language,
    ) -> Result<Program, BuildFailure> {
        let unusable = |reason| BuildFailure::unusable(path, reason);
        let mut sources = Sources::arrange(gathered, language, self)?;
        let Some(first) = sources.names.first() else {
            return Err(unusable(format!("it holds no {} source", language.name)));
        };
        let uses_main =
            language.compile.iter().chain(&language.run).any(|word| word.contains("{main}"));
        match language.main {
            Main::File if uses_main => sources.choose_main_file(self.options).map_err(unusable)?,
            // Until there are classes to look into.
            _ => sources.main = first.file_stem().map(Into::into),
        }
        let mut recipe = self.recipe(language, sources)?;
        let built = self.cache().get_or_build(&recipe.key(self), || recipe.build(self));
        let built = built.map_err(|failure| recipe.explain(path, failure))?;
        if language.main == Main::Class && uses_main && !language.compile.is_empty() {
            let files = Files::read_within(&built.folder).doing("read the built program")?;
            let classes = main_class::main_classes(&files).map_err(unusable)?;
            if classes.is_empty() {
                return Err(BuildFailure::compile_error("no class has a `main` method"));
            }
            recipe.sources.choose_main_class(classes, self.options).map_err(unusable)?;
        }
        let data = self.data_among(recipe.sources.files().0.keys(), &built.folder);
        Ok(Program { data, ..recipe.program(built) })
    }

    /// A standard module wins over a file of its name, as it does on a judge.
    pub(super) fn is_standard_module(
        &self,
        name: &str,
        language: &Language,
    ) -> Result<bool, BuildFailure> {
        let Some((first, arguments)) = language.standard_modules.split_first() else {
            return Ok(false);
        };
        let tool = self.tool(first, language)?;
        let key = Files::default().digest(&format!("{} {arguments:?}", tool.identity()));
        let built = self.cache().get_or_build::<BuildFailure>(&key, || {
            let mut command = Program::default();
            tool.grant_to(&mut command, &language.installation);
            command.command.push(Argument::Fixed(tool.path.clone().into()));
            command.command.extend(arguments.iter().map(|word| Argument::Fixed(word.into())));
            let names = BuildSandbox::open(self, &Files::default())?.ask(&command)?;
            Ok(Files::single("names", names).into())
        })?;
        let names = read_file(&built.folder.join("names")).doing("list the standard modules")?;
        Ok(names.split(u8::is_ascii_whitespace).any(|standard| standard == name.as_bytes()))
    }
}

impl Recipe<'_> {
    /// A hash of everything that the result depends on, but for files that are read where they are.
    fn key(&self, build: &Build) -> String {
        let tools: Vec<String> = self.tools.iter().map(|(_, tool)| tool.identity()).collect();
        let Self { language, flags, sources, base, .. } = self;
        let scope = (build.worker.runner().allowed(), &base.readable, &base.environment);
        sources
            .files()
            .digest(&format!("{language:?} {flags:?} {tools:?} {scope:?} {:?}", sources.main))
    }

    fn build(&self, build: &Build) -> Result<Made, BuildFailure> {
        let sources = self.sources.files();
        if self.language.compile.is_empty() {
            return Ok(sources.clone().into());
        }
        let mut sandbox = BuildSandbox::open(build, sources)?;
        let note = self.try_standards(build, &mut sandbox)?;
        let mut files = sandbox.results()?;
        let inputs = sandbox.inputs(&mut files, sources);
        // Nearly every program has `a + b >> 1`.
        let is_likely_a_bug = |line: &&str| {
            !line.starts_with('/')
                && !line.contains("suggest parentheses around ‘+’")
                && LIKELY_BUG_WARNINGS.iter().any(|end| line.ends_with(end))
        };
        let warnings: Vec<_> =
            sandbox.warnings.lines().filter(is_likely_a_bug).take(MOST_WARNINGS).collect();
        files.0.extend(
            (!warnings.is_empty()).then(|| (WARNINGS.into(), warnings.join("\n").into_bytes())),
        );
        // Compilers for the JVM include nothing, and are too slow to run again for no reason.
        let reads_nothing_else = self.language.main == Main::Class
            || self.base.readable.is_empty() && build.worker.runner().allowed() == Some(Vec::new());
        let inputs = inputs.or(reads_nothing_else.then(Vec::new));
        Ok(Made { files, notes: note.into_iter().collect(), inputs })
    }

    fn explain(&self, path: &Path, failure: BuildFailure) -> BuildFailure {
        let BuildFailure::CompileError { message } = failure else {
            return failure;
        };
        if let Some(reason) = refusals::refusal(&message, path, &self.sources, self.language) {
            return BuildFailure::unusable(path, reason);
        }
        let notes = self.sources.notes.iter().map(|note| format!("\nnote: {note}"));
        BuildFailure::compile_error(message + &notes.collect::<String>())
    }

    /// Compiles under each standard in turn. Gives a note if the first did not do.
    fn try_standards(
        &self,
        build: &Build,
        sandbox: &mut BuildSandbox,
    ) -> Result<Option<String>, BuildFailure> {
        let standards = self.language.standards.iter().map(String::as_str);
        let mut first_refusal: Option<(&str, String)> = None;
        let mut last_message = String::new();
        for standard in standards.chain(self.language.standards.is_empty().then_some("")) {
            let Err(message) =
                self.compile_as(standard, first_refusal.is_none().then_some(build), sandbox)?
            else {
                return Ok(first_refusal.map(|(first, message)| {
                    format!(
                        "built as {}, because it does not build as {first}: {}",
                        standard.split(" -W").next().unwrap_or(standard),
                        crate::messages::first_error(&message)
                    )
                }));
            };
            self.check_for_sanitizers(&message)?;
            // A compiler that is too old for a standard complains of that, not of the source.
            let is_about_the_standard =
                ["unrecognized command", "invalid value", "must be one of"].iter().any(|words| {
                    message
                        .lines()
                        .next()
                        .is_some_and(|line| line.contains(words) && line.contains(standard))
                });
            if first_refusal.is_none() && !is_about_the_standard {
                first_refusal = Some((standard, message.clone()));
            }
            last_message = message;
            if first_refusal.is_some()
                && (build.options.keeps_to_one_standard
                    || self.flags.iter().any(|flag| flag.starts_with("-std=")))
            {
                break;
            }
        }
        let mut message = first_refusal.map_or(last_message, |(_, message)| message);
        if message.contains("relocation truncated to fit") {
            message.insert_str(
                0,
                "error: its global arrays take more than the 2 GiB that can be linked\n",
            );
        }
        Err(BuildFailure::compile_error(message))
    }

    /// A static program starts much faster, but not every program or system can be linked so.
    fn compile_as(
        &self,
        standard: &str,
        with_header: Option<&Build>,
        sandbox: &mut BuildSandbox,
    ) -> Result<Result<(), String>, BuildFailure> {
        let Language { compile, static_flags, .. } = self.language;
        let mut words = standard.split_whitespace();
        let standard = words.next().unwrap_or_default();
        let flags: Vec<_> = self.flags.iter().cloned().chain(words.map(str::to_owned)).collect();
        let header = with_header.and_then(|build| self.precompiled(build, standard, &flags));
        let mut run = |more: &[String]| {
            let found = header.iter().map(|folder| format!("-I{}", folder.display()));
            let flags: Vec<_> = flags.iter().chain(more).cloned().chain(found).collect();
            let mut compiler = self.command(compile, sandbox.folder(), standard, &flags);
            compiler.readable.extend(header.clone());
            sandbox.run(&compiler)
        };
        if !self.is_sanitized && !static_flags.is_empty() {
            let outcome = run(static_flags)?;
            let is_about_linking =
                |message: &String| LINKING_FAILED.iter().any(|words| message.contains(words));
            if !outcome.as_ref().is_err_and(is_about_linking) {
                return Ok(outcome);
            }
        }
        run(&[])
    }

    fn check_for_sanitizers(&self, message: &str) -> Result<(), BuildFailure> {
        let is_missing = |line: &str| {
            line.contains("ld: cannot find")
                && ["asan", "ubsan"].iter().any(|name| line.contains(name))
        };
        if !self.is_sanitized || !message.lines().any(is_missing) {
            return Ok(());
        }
        Err(BuildFailure::MissingToolchain {
            language: format!("{} with sanitizers", self.language.name),
            tool: "libasan".to_owned(),
            install: "your compiler's libasan and libubsan packages".to_owned(),
        })
    }

    fn program(&self, built: Built) -> Program {
        let mut program = self.command(&self.language.run, &built.folder, "", &self.flags);
        program.language = self.language.name.clone();
        program.notes = [self.sources.notes.clone(), built.notes].concat();
        program.warnings = std::fs::read_to_string(built.folder.join(WARNINGS))
            .unwrap_or_default()
            .lines()
            .map(str::to_owned)
            .collect();
        program.text = self
            .sources
            .own
            .iter()
            .map(|name| self.sources.text(name))
            .collect::<Vec<_>>()
            .join("\n");
        program.withheld = self.sources.gathered.withheld.clone();
        program.wants_temporary_folders = self.sources.files().want_temporary_folders();
        program.runtime_memory = ByteSize::from_mib(self.language.runtime_memory_mib);
        program.memory_errors = self.language.memory_errors.clone();
        if let Some(Argument::Fixed(executable)) = program.command.first() {
            program.static_memory = static_memory(Path::new(executable)).unwrap_or_default();
        }
        program.readable.push(built.folder);
        program.temporary = built.temporary;
        if self.is_sanitized {
            program.runtime_memory = program.runtime_memory + SANITIZER_MEMORY;
            program
                .environment
                .extend(SANITIZER_OPTIONS.map(|(name, value)| (name.into(), value.into())));
        }
        program
    }
}

fn static_memory(executable: &Path) -> Option<ByteSize> {
    let start = read_start(executable, START_LENGTH).ok()?;
    binary::inspect_elf(&start, u64::MAX).ok().filter(|_| binary::is_elf(&start))
}
