//! `scramble audit`

use std::path::PathBuf;

use clap::Args;
use scramble_checker::fault::Fault;
use scramble_checker::files::storing::ResultFile;
use scramble_checker::judge::Judge;
use scramble_checker::problem::Flags;
use scramble_checker::report::Severity;
use scramble_checker::view::{html, json, terminal};
use scramble_checker::{audit, formats};

use crate::console::{self, Progress};
use crate::exit::Exit;
use crate::options::{
    FormatOptions, JudgingOptions, LimitOptions, MutantOptions, ProblemOptions, ReferenceOptions,
    RunOptions,
};

const EXAMPLES: &str = "\
Examples:
  scramble audit knights --cases tests/
  scramble audit my-package.zip --mutants --html audit.html";

/// Say whether a problem's data is sound, and which wrong solutions pass it
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Audit {
    /// A built-in, a puzzle definition (.toml, .tws), or a folder or zip
    problem: PathBuf,
    /// A folder of tests or one input file, instead of the problem's own; may be repeated
    #[arg(long, value_name = "PATH")]
    cases: Vec<PathBuf>,
    /// Print one JSON object instead of text
    #[arg(long)]
    json: bool,
    /// Write one page with the findings, and each solution's times against the limit
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    mutating: MutantOptions,
    #[command(flatten)]
    input_format: FormatOptions,
    #[command(flatten)]
    opening: ProblemOptions,
    #[command(flatten)]
    answering: ReferenceOptions,
    #[command(flatten)]
    judging: JudgingOptions,
    #[command(flatten)]
    limits: LimitOptions,
    #[command(flatten)]
    running: RunOptions,
}

impl Audit {
    pub fn run(self) -> Result<Exit, Fault> {
        let pool = self.running.pool()?;
        let problem = self.opening.open(
            &self.problem,
            Flags {
                input_format: self.input_format.read()?,
                limits: self.limits.given(),
                reference: self.answering.reference,
                ..self.judging.flags()
            },
            &pool,
        )?;
        let page = self.html.as_deref().map(|path| ResultFile::new(path, "--html")).transpose()?;
        let progress = Progress::start(None);
        let tests =
            problem.tests_or(formats::tests_at(&self.cases, &pool.warnings)?, &pool.warnings)?;
        let audit =
            audit::audit(&Judge::new(&problem, &pool), &tests, self.mutating.mutants, &|step| {
                progress.say(|| step.to_owned())
            })?;
        drop(progress);
        if self.json {
            console::emit(json::render_audit(&audit))
        } else {
            console::show(&terminal::audit(&audit))
        }?;
        page.iter().try_for_each(|page| page.write(html::render_audit(&audit)))?;
        Ok(if audit.count(Severity::Error) > 0 {
            Exit::Rejected
        } else if audit.was_interrupted {
            Exit::Interrupted
        } else {
            Exit::Success
        })
    }
}
