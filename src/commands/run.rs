//! `scramble run`

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use scramble_checker::fault::Fault;
use scramble_checker::judge::{Judge, Submission};
use scramble_checker::pool::Pool;
use scramble_checker::problem::{Flags, GivenLimits, Problem};
use scramble_checker::run;
use scramble_checker::view::terminal;
use scramble_runner::{ByteSize, Source};

use crate::console;
use crate::exit::Exit;
use crate::options::{self, LimitOptions, RunOptions, SubmissionOptions};
use crate::watch::watch;

const EXAMPLES: &str = "\
Examples:
  scramble run sol.cpp
  scramble run sol.cpp 1.in --watch --flags '-DLOCAL -I ac-library'";

/// There is no problem to take limits from, and an experiment may need more than a solution.
const WIDE_LIMITS: GivenLimits = GivenLimits {
    time: Some(Duration::from_secs(30)),
    memory: Some(ByteSize::from_mib(2048)),
    output: None,
};

/// Build a program and run it once, with its time and memory
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Run {
    /// A source file, an executable, or a folder that is one program
    source: PathBuf,
    /// The input file [default: the terminal, or what is piped in]
    input: Option<PathBuf>,
    /// Run again on each save
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    submitting: SubmissionOptions,
    #[command(flatten)]
    limits: LimitOptions,
    #[command(flatten)]
    running: RunOptions,
}

impl Run {
    pub fn run(self) -> Result<Exit, Fault> {
        let pool = self.running.pool()?;
        if !self.watch {
            return self.once(&pool);
        }
        let paths: Vec<_> =
            [&self.source].into_iter().chain(&self.input).map(PathBuf::as_path).collect();
        watch(&paths, None, &pool, || self.once(&pool))
    }

    fn once(&self, pool: &Pool) -> Result<Exit, Fault> {
        let submission = Submission::new(Source::Path(self.source.clone()));
        let flags = self.submitting.over(Flags { limits: self.limits.given(), ..Flags::default() });
        let mut problem =
            options::complete_with_settings(Problem::unnamed(), None, &submission, flags, pool)?;
        problem.assume(WIDE_LIMITS);
        // A file must hold the whole input before the program starts.
        let input = self
            .input
            .as_deref()
            .or(problem.file_io.as_ref().map(|_| "-".as_ref()))
            .map(options::file_or_stdin)
            .transpose()?;
        let judge = Judge::new(&problem, pool);
        let (built, program) = judge.build(&submission, self.submitting.build())?;
        let Some(program) = program else {
            console::show_aside(&terminal::unbuilt(&built));
            return Ok(Exit::of_submission(&built));
        };
        built.notes.iter().for_each(|note| console::inform("note", note));
        let (written, result) =
            run::run(&judge, &program, input.as_ref(), judge.limits()?, self.submitting.sanitize)?;
        console::emit(written)?;
        console::show_aside(&terminal::run_outcome(&result));
        Ok(Exit::of_verdict(result.verdict()))
    }
}
