//! A contained, limited place in which one program is built.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::files::{Files, LARGEST_PROGRAM};
use super::{Build, BuildFailure};
use crate::limits::{ByteSize, Limits};
use crate::run::{Container, Doing, Ending, HarnessError, Input, Job, Program, Run, Runner};

pub const USUAL_BUILD_LIMITS: Limits = Limits {
    time: Duration::from_secs(60),
    memory: ByteSize::from_mib(2048),
    output: LARGEST_PROGRAM,
};
const LONGEST_MESSAGE: usize = 32 * 1024;

/// What is here changes only with the compiler.
const SYSTEM_HEADERS: [&str; 2] = ["/usr/include", "/usr/lib"];

pub(super) struct BuildSandbox<'a> {
    container: Container,
    runner: &'a Runner,
    limits: Limits,
    /// What the last compiler said, if it ended well.
    pub warnings: String,
}

impl<'a> BuildSandbox<'a> {
    pub fn open(build: &Build<'a>, files: &Files) -> Result<Self, HarnessError> {
        let container = build.worker.building_container()?;
        files.write_to(container.folder()).doing("copy the sources")?;
        Ok(Self {
            container,
            runner: build.worker.runner(),
            limits: build.options.limits.unwrap_or(USUAL_BUILD_LIMITS),
            warnings: String::new(),
        })
    }

    pub fn folder(&self) -> &Path {
        self.container.folder()
    }

    /// Runs a compiler. If it rejects the sources, gives its message; it may be tried again.
    pub fn run(&mut self, compiler: &Program) -> Result<Result<(), String>, BuildFailure> {
        let job = Job::new(compiler, Input::Bytes(b""), self.limits);
        let run = self.container.run_in_place(&job, self.runner.shared_visibility())?;
        let Some((_, reason)) = run.failure() else {
            self.warnings = run.stderr;
            return Ok(Ok(()));
        };
        let message = message_of(&run);
        if matches!(run.ending, Ending::Exited(_)) && !message.is_empty() {
            return Ok(Err(message));
        }
        let message = format!("{message}\nthe build ended: {reason}");
        Err(BuildFailure::compile_error(message.trim_start()))
    }

    /// What a command prints.
    pub fn ask(&mut self, command: &Program) -> Result<Vec<u8>, HarnessError> {
        let job = Job::new(command, Input::Bytes(b""), self.limits);
        Ok(self.container.run_in_place(&job, self.runner.shared_visibility())?.stdout)
    }

    /// The files elsewhere that the compiler says it read, if it has left a list in Make's form.
    pub fn inputs(&self, results: &mut Files, sources: &Files) -> Option<Vec<PathBuf>> {
        let is_list = |name: &PathBuf, _: &mut _| {
            name.extension() == Some("d".as_ref()) && sources.get(name).is_none()
        };
        let lists: Vec<_> = results.0.extract_if(.., is_list).map(|(_, list)| list).collect();
        let text = String::from_utf8_lossy(&lists.join(&b'\n')).replace("\\ ", "\0");
        let names = text.split_whitespace().filter(|name| !name.ends_with(':'));
        let names =
            names.map(|name| name.replace('\0', " ").replace("\\#", "#").replace("$$", "$"));
        let is_elsewhere = |path: &PathBuf| {
            path.is_absolute()
                && !path.starts_with(self.folder())
                && !SYSTEM_HEADERS.iter().any(|folder| path.starts_with(folder))
        };
        let mut inputs: Vec<_> = names.map(PathBuf::from).filter(is_elsewhere).collect();
        inputs.sort();
        inputs.dedup();
        (!lists.is_empty()).then_some(inputs)
    }

    pub fn results(&self) -> Result<Files, BuildFailure> {
        Files::read_within(self.folder()).map_err(|error| {
            BuildFailure::compile_error(format!("the build's result is unusable: {error}"))
        })
    }
}

fn message_of(run: &Run) -> String {
    let printed = String::from_utf8_lossy(&run.stdout[..run.stdout.len().min(LONGEST_MESSAGE)]);
    let both = format!("{}\n{}", printed.trim_end(), run.stderr);
    both.trim_start_matches('\n').trim_end().to_owned()
}
