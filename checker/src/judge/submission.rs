//! What is handed in, and how it is built for this problem.

use std::path::Path;

use scramble_runner::{BuildFailure, BuildOptions, Input, Job, Program, Run, Source};

use super::Judge;
use crate::fault::Fault;
use crate::files::{data, tree};
use crate::problem::Grader;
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

    pub fn path(&self) -> Option<&Path> {
        if let Source::Path(path) = &self.source { Some(path) } else { None }
    }
}

impl Judge<'_> {
    /// Its report so far, and the program unless the report says why there is none.
    pub fn build(
        &self,
        submission: &Submission,
        options: BuildOptions,
    ) -> Result<(SubmissionReport, Option<Program>), Fault> {
        if let Some(refusal) = self.refusal(&submission.source, &options)? {
            return Ok((SubmissionReport::new(&submission.name, refusal), None));
        }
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

    /// What the problem has against a source's language or size.
    fn refusal(
        &self,
        source: &Source,
        options: &BuildOptions,
    ) -> Result<Option<BuildStatus>, Fault> {
        let (Source::Path(path), building, builder) =
            (source, &self.problem.building, self.pool.builder()?)
        else {
            return Ok(None);
        };
        let Some(language) = self.language(path, options)? else { return Ok(None) };
        if !building.languages.is_empty()
            && !building
                .languages
                .iter()
                .any(|allowed| builder.language_named(allowed) == Some(language))
        {
            return Ok(Some(BuildStatus::Unusable(format!(
                "{}: this problem takes only {}, and not {language}",
                path.display(),
                building.languages.join(", ")
            ))));
        }
        let Some(most) = building.largest_source else { return Ok(None) };
        let files = if path.is_dir() {
            tree::list(path, &[])?.into_iter().map(|file| path.join(file.path)).collect()
        } else {
            vec![path.clone()]
        };
        let size: u64 = files.iter().map(|file| data::size(Input::File(file))).sum();
        Ok((size > most.bytes()).then(|| {
            BuildStatus::CompileError(format!(
                "error: its source has {size} bytes, and the problem allows {most}"
            ))
        }))
    }

    /// No judge's format has a name of its own for PyPy.
    fn language(&self, path: &Path, options: &BuildOptions) -> Result<Option<&str>, Fault> {
        let builder = self.pool.builder()?;
        let stated =
            options.language.as_ref().or_else(|| self.problem.solution_at(path)?.language.as_ref());
        let key =
            stated.map_or_else(|| builder.language_of(path), |name| builder.language_named(name));
        Ok(key.map(|key| if key == "pypy3" { "python3" } else { key }))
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
        if let Some(solution) = self.problem.solution_at(path) {
            options.is_trusted = true;
            options.language = options.language.or(solution.language.clone());
            options.entry_point.clone_from(&solution.entry_point);
            // Its own files again, with the constants filled in.
            options.include.extend(building.filled_in(path));
        } else {
            options.flags.clone_from(&building.flags);
        }
        if building.graders.is_empty() {
            return Ok(options);
        }
        let (builder, language) = (self.pool.builder()?, self.language(path, &options)?);
        let suits = |grader: &&Grader| {
            grader
                .language
                .as_ref()
                .is_none_or(|own| language.is_some() && builder.language_named(own) == language)
        };
        if let Some(grader) = building.graders.iter().find(suits) {
            options.include.extend_from_slice(&grader.paths);
            options.entry_point = grader.entry_point.clone().or(options.entry_point);
            if !grader.prelude.is_empty()
                && let Some(text) = options
                    .text
                    .take()
                    .or_else(|| Some(data::read(Input::File(path)).ok()?.into_owned()))
            {
                options.text = Some(
                    [
                        grader.prelude.as_bytes(),
                        text.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&text),
                    ]
                    .concat(),
                );
            }
        }
        Ok(options)
    }

    /// Runs a program that solves the problem. What it wrote to its output file counts as printed.
    pub(crate) fn run_with_files(&self, mut job: Job) -> Result<Run, Fault> {
        let files = self.problem.file_io.as_ref();
        files.inspect(|files| files.offer(&mut job));
        let mut run = self.pool.run(&job)?;
        files.inspect(|files| files.take_output(&mut run));
        Ok(run)
    }
}
