//! A generator or a reference: a jury program that is right if it ends well.

use std::ffi::OsString;
use std::path::{Component, Path};

use super::command::{CommandLine, Draw};
use crate::fault::{Fault, JuryFault, JuryPart};
use crate::outside::OutsideOptions;
use crate::problem::{Entry, FileIo, Problem};
use crate::report::Block;
use crate::workshop::Station;
use scramble_runner::BuildFailure;
use scramble_runner::Limits;
use scramble_runner::Verdict;
use scramble_runner::{Input, Job, Program, Run};

pub(super) struct OwnProgram {
    role: &'static str,
    pub command: CommandLine,
    program: Program,
    pub limits: Limits,
    /// The arguments that name files.
    files: Vec<String>,
    file_io: Option<FileIo>,
}

impl OwnProgram {
    /// A program that `solves` a problem gets what that adds to a submission.
    pub fn build(
        role: &'static str,
        command: &CommandLine,
        jury: &OutsideOptions,
        solves: Option<&dyn Problem>,
        station: &mut Station,
    ) -> Result<Self, Fault> {
        let terms = jury.jury_terms(None)?;
        let mut options = terms.build_options();
        if let Some(problem) = solves {
            problem.adjust_build(&command.source(), &mut options, station.workshop)?;
        }
        let fault = |cause: String| Fault::from(JuryPart::Program.fault(command, cause));
        let program =
            station.build(&command.source(), &options)?.map_err(|failure| match failure {
                BuildFailure::Unusable { .. } => {
                    Fault::unusable(format_args!("the {role}"), failure)
                }
                BuildFailure::CompileError { message } => {
                    fault(format!("the {role} does not compile:\n{message}"))
                }
                other => fault(other.to_string()),
            })?;
        let files = command.arguments(Draw::default()).filter(|word| Path::new(word).is_file());
        Ok(Self {
            role,
            command: command.clone(),
            program,
            limits: terms.limits(),
            files: files.collect(),
            file_io: None,
        })
    }

    /// A reference is often a copy of the submission, and then opens the same files.
    pub fn with_files(self, files: Option<&FileIo>) -> Self {
        Self { file_io: files.cloned(), ..self }
    }

    pub fn generate(&self, draw: Draw, station: &mut Station) -> Result<Run, Fault> {
        self.run(draw, b"", |job| Ok(station.worker()?.run(job)?))
    }

    pub fn answer(
        &self,
        input: &[u8],
        problem: &dyn Problem,
        station: &mut Station,
    ) -> Result<Run, Fault> {
        self.run(Draw::default(), input, |job| problem.run_for_answer(job, station))
    }

    /// A run that ended well; any other is the jury's fault.
    fn run(
        &self,
        draw: Draw,
        stdin: &[u8],
        start: impl FnOnce(&Job) -> Result<Run, Fault>,
    ) -> Result<Run, Fault> {
        let entry =
            Entry { program: &self.program, limits: self.limits, file_io: self.file_io.as_ref() };
        let mut job = entry.job(Input::Bytes(stdin));
        for word in self.command.arguments(draw) {
            let argument = match self.files.iter().find(|file| **file == word) {
                Some(file) => lend(file.as_ref(), &mut job)?,
                None => word.into(),
            };
            job.arguments.push(argument);
        }
        let mut run = start(&job)?;
        entry.take_output_file(&mut run);
        let Some((verdict, reason)) = run.failure() else {
            return Ok(run);
        };
        let remedy = match verdict {
            Verdict::TimeLimitExceeded => {
                "; give it smaller inputs, or longer with --jury-time-limit"
            }
            _ => "",
        };
        let cause = format!("the {} failed: {reason}{remedy}", self.role);
        let fault = JuryPart::Program.fault(self.command.filled(draw), cause);
        Err(showing(fault, Block::ends("standard error", &run.stderr)).into())
    }
}

/// Lets a job open a file, and gives the name to open. One below the working folder is copied and
/// keeps its name, since the argument may be meant as a plain word.
fn lend<'a>(file: &'a Path, job: &mut Job<'a>) -> Result<OsString, Fault> {
    let name = file.strip_prefix(".").unwrap_or(file);
    if name.components().all(|part| matches!(part, Component::Normal(_))) {
        job.files.push((name.into(), Input::File(file)));
        return Ok(file.into());
    }
    let absolute = file.canonicalize().map_err(|error| Fault::unusable(file.display(), error))?;
    job.readable.push(absolute.clone());
    Ok(absolute.into())
}

/// The fault with some lines of evidence below it.
pub(super) fn showing(mut fault: JuryFault, block: Option<Block>) -> JuryFault {
    if let Some(Block { title, lines }) = block {
        fault.cause += &format!("\n    {title}:\n      {}", lines.join("\n      "));
    }
    fault
}
