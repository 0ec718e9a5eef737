//! What is handed in, and how it is built for this problem.

use std::path::Path;

use scramble_runner::{BuildFailure, BuildOptions, Job, Program, Run, Source, folder_of};

use super::Judge;
use crate::fault::Fault;
use crate::problem::JurySolution;
use crate::report::{BuildStatus, SubmissionReport};
use crate::wording::{shell_command, spelled};

#[derive(Clone, Debug)]
pub struct Submission {
    /// As the user wrote it.
    pub name: String,
    pub source: Source,
}

impl Submission {
    pub fn new(source: Source) -> Self {
        let name = match &source {
            Source::Path(path) => spelled(path),
            Source::Command(words) => shell_command(words),
        };
        Self { name, source }
    }
}

impl Judge<'_> {
    /// Its report so far, and the program unless the report says why there is none.
    pub fn build(
        &self,
        submission: &Submission,
        options: BuildOptions,
    ) -> Result<(SubmissionReport, Option<Program>), Fault> {
        let options = self.build_options(&submission.source, options)?;
        let status = match self.pool.build(&submission.source, &options)? {
            Ok(program) => {
                let mut report = SubmissionReport::new(&submission.name, BuildStatus::Ran);
                report.language.clone_from(&program.language);
                report.notes.clone_from(&program.notes);
                return Ok((report, Some(program)));
            }
            Err(BuildFailure::CompileError { message }) => BuildStatus::CompileError(message),
            Err(BuildFailure::Unusable { reason, .. }) => BuildStatus::Unusable(reason),
            Err(missing @ BuildFailure::MissingToolchain { .. }) => {
                BuildStatus::MissingToolchain(missing.to_string())
            }
            Err(BuildFailure::Harness(error)) => return Err(error.into()),
        };
        Ok((SubmissionReport::new(&submission.name, status), None))
    }

    /// Adds what the problem brings to the build of a program that solves it.
    pub(super) fn build_options(
        &self,
        source: &Source,
        mut options: BuildOptions,
    ) -> Result<BuildOptions, Fault> {
        let (Source::Path(path), building) = (source, &self.problem.building) else {
            return Ok(options);
        };
        options.brings_data |= building.brings_data;
        options.limits = Some(building.compiler_limits());
        if let Some(solution) = self.solution_at(path) {
            options.is_trusted = true;
            options.language = options.language.or(solution.language.clone());
            options.entry_point.clone_from(&solution.entry_point);
            // Its own files again, with the constants filled in.
            options.include.extend(building.filled_in(path));
        }
        if !building.includes.is_empty() {
            let language = options.language.as_deref().or(self.pool.builder()?.language_of(path));
            // The ICPC format has no name of its own for PyPy.
            let language = language.map(|key| if key == "pypy3" { "python3" } else { key });
            let named = |name| building.includes.iter().find(|folder| folder.ends_with(name));
            options.include.extend(language.and_then(named).or(named("default")).cloned());
        }
        Ok(options)
    }

    fn solution_at(&self, source: &Path) -> Option<&JurySolution> {
        let folder = |path: &Path| folder_of(path).canonicalize().ok();
        let is_it =
            |path: &Path| path.file_name() == source.file_name() && folder(path) == folder(source);
        self.problem.solutions.iter().find(|solution| solution.source.path().is_some_and(is_it))
    }

    /// Runs a program that solves the problem. What it wrote to its output file counts as printed.
    pub(super) fn run_with_files(&self, mut job: Job) -> Result<Run, Fault> {
        let files = self.problem.file_io.as_ref();
        files.inspect(|files| files.offer(&mut job));
        let mut run = self.pool.run(&job)?;
        files.inspect(|files| files.take_output(&mut run));
        Ok(run)
    }
}
