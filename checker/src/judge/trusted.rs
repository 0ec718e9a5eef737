//! A generator or a reference: a program that is taken to be right if it ends well.

use std::ffi::OsString;
use std::path::{Component, Path};

use scramble_runner::{
    BuildFailure, BuildOptions, Input, Job, Limits, Program, Run, Source, Verdict,
};

use crate::fault::{Fault, JuryFault, JuryPart};
use crate::pool::Pool;
use crate::problem::{CommandLine, GeneratorArguments};
use crate::report::Block;

pub(crate) struct TrustedProgram {
    role: &'static str,
    pub command: CommandLine,
    pub(super) program: Program,
    pub limits: Limits,
    /// The arguments that name files.
    files: Vec<String>,
}

impl TrustedProgram {
    pub(super) fn new(
        role: &'static str,
        command: CommandLine,
        program: Program,
        limits: Limits,
    ) -> Self {
        let files = command
            .arguments(GeneratorArguments::default())
            .filter(|word| Path::new(word).is_file())
            .collect();
        Self { role, command, program, limits, files }
    }

    pub fn build(
        role: &'static str,
        command: &CommandLine,
        options: &BuildOptions,
        limits: Limits,
        pool: &Pool,
    ) -> Result<Self, Fault> {
        Self::build_source(role, command, &command.source(), options, limits, pool)
    }

    pub(super) fn build_source(
        role: &'static str,
        command: &CommandLine,
        source: &Source,
        options: &BuildOptions,
        limits: Limits,
        pool: &Pool,
    ) -> Result<Self, Fault> {
        let fault = |cause: String| Fault::from(JuryPart::Program.fault(command, cause));
        let program = pool.build(source, options)?.map_err(|failure| match failure {
            BuildFailure::Unusable { .. } => Fault::unusable(format_args!("the {role}"), failure),
            BuildFailure::CompileError { message } => {
                fault(format!("the {role} does not compile:\n{message}"))
            }
            other => fault(other.to_string()),
        })?;
        Ok(Self::new(role, command.clone(), program, limits))
    }

    pub fn generate(&self, draw: GeneratorArguments, pool: &Pool) -> Result<Vec<u8>, Fault> {
        Ok(self.unless_failed(pool.run(&self.job(draw, Input::Bytes(b""))?)?, draw)?.stdout)
    }

    pub(super) fn job<'a>(
        &'a self,
        draw: GeneratorArguments,
        stdin: Input<'a>,
    ) -> Result<Job<'a>, Fault> {
        let mut job = Job::new(&self.program, stdin, self.limits);
        for word in self.command.arguments(draw) {
            let argument = match self.files.iter().find(|file| **file == word) {
                Some(file) => pass_file(file.as_ref(), &mut job)?,
                None => word.into(),
            };
            job.arguments.push(argument);
        }
        Ok(job)
    }

    /// A run that did not end well is the jury's fault.
    pub(super) fn unless_failed(&self, run: Run, draw: GeneratorArguments) -> Result<Run, Fault> {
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
        Err(with_excerpt(fault, Block::ends("standard error", &run.stderr)).into())
    }
}

/// Lets a job open a file, and gives the name to open. One below the working folder is copied and
/// keeps its name, since the argument may be meant as a plain word.
fn pass_file<'a>(file: &'a Path, job: &mut Job<'a>) -> Result<OsString, Fault> {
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
pub(crate) fn with_excerpt(mut fault: JuryFault, block: Option<Block>) -> JuryFault {
    if let Some(Block { title, lines }) = block {
        fault.cause += &format!("\n    {title}:\n      {}", lines.join("\n      "));
    }
    fault
}
