//! What is handed in, and the terms on which it is built and run.

use crate::fault::Fault;
use crate::problem::{Entry, FileIo, Problem};
use crate::report::{Standing, SubmissionReport};
use crate::wording::{shell_command, spelled};
use crate::workshop::Station;
use scramble_runner::Limits;
use scramble_runner::Program;
use scramble_runner::{BuildFailure, BuildOptions, Source};

#[derive(Clone, Debug)]
pub struct Submission {
    /// As the user wrote it.
    pub name: String,
    pub source: Source,
}

#[derive(Clone, Debug, Default)]
pub struct Terms {
    pub limits: Limits,
    pub build: BuildOptions,
    pub file_io: Option<FileIo>,
}

/// A submission that was built.
#[derive(Clone, Debug)]
pub struct Contender {
    pub program: Program,
    pub file_io: Option<FileIo>,
}

impl Submission {
    pub fn new(source: Source) -> Self {
        let name = match &source {
            Source::Path(path) => spelled(path),
            Source::Command(words) => shell_command(words),
        };
        Self { name, source }
    }

    /// Its report so far, and the program unless the report says why there is none.
    pub fn build(
        &self,
        problem: &dyn Problem,
        terms: &Terms,
        station: &mut Station,
    ) -> Result<(SubmissionReport, Option<Contender>), Fault> {
        let mut options = terms.build.clone();
        problem.adjust_build(&self.source, &mut options, station.workshop)?;
        let standing = match station.build(&self.source, &options)? {
            Ok(program) => {
                let mut report = SubmissionReport::new(&self.name, Standing::Ran);
                report.language.clone_from(&program.language);
                report.notes.clone_from(&program.notes);
                let file_io = terms.file_io.clone();
                return Ok((report, Some(Contender { program, file_io })));
            }
            Err(BuildFailure::CompileError { message }) => Standing::CompileError(message),
            Err(BuildFailure::Unusable { reason, .. }) => Standing::Unusable(reason),
            Err(missing @ BuildFailure::MissingToolchain { .. }) => {
                Standing::MissingToolchain(missing.to_string())
            }
            Err(BuildFailure::Harness(error)) => return Err(error.into()),
        };
        Ok((SubmissionReport::new(&self.name, standing), None))
    }
}

impl Contender {
    pub fn entry(&self, limits: Limits) -> Entry<'_> {
        Entry { program: &self.program, limits, file_io: self.file_io.as_ref() }
    }
}
