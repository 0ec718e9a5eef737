//! `scramble validate`

use std::path::{Path, PathBuf};

use clap::Args;
use scramble_checker::fault::Fault;
use scramble_checker::judge::Judge;
use scramble_checker::validate::{Validation, Validity};
use scramble_checker::view::terminal::harmless;
use scramble_checker::view::terminal::style::{BAD, CAUTION, GOOD, PLAIN, paint};

use crate::console;
use crate::exit::Exit;
use crate::options::{self, JudgingOptions, ProblemOptions, RunOptions};

const EXAMPLES: &str = "\
Examples:
  scramble validate knights tests/*.in
  scramble validate kostka pasted.in --fix";

/// Say whether inputs are exactly legal judge data, and where not
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Validate {
    /// A built-in, a puzzle definition (.toml), or a folder or zip
    problem: PathBuf,
    /// Input files; - is standard input
    #[arg(value_name = "INPUT", default_value = "-")]
    inputs: Vec<PathBuf>,
    /// Rewrite each file whose only fault is its layout or encoding; standard input is printed
    #[arg(long)]
    fix: bool,
    #[command(flatten)]
    opening: ProblemOptions,
    #[command(flatten)]
    judging: JudgingOptions,
    #[command(flatten)]
    running: RunOptions,
}

impl Validate {
    pub fn run(self) -> Result<Exit, Fault> {
        let pool = self.running.pool()?;
        let problem = self.opening.open(&self.problem, self.judging.flags(), &pool.warnings)?;
        let judge = Judge::new(&problem, &pool);
        let validation = Validation::new(&judge, self.fix)?;
        let mut exit = Exit::Success;
        for path in &self.inputs {
            exit = exit.max(match validate(&validation, path) {
                Err(Fault::Unusable(reason)) => {
                    console::error(&reason);
                    Exit::Unusable
                }
                result => result?,
            });
        }
        Ok(exit)
    }
}

fn validate(validation: &Validation, path: &Path) -> Result<Exit, Fault> {
    let input = options::file_or_stdin(path)?;
    let name = paint(PLAIN, input.to_string());
    let (label, remark, exit) = match validation.of(input)? {
        Validity::Printed(exact) => return console::emit(exact).map(|()| Exit::Success),
        Validity::Illegal(cause) => (paint(BAD, "illegal"), Some(cause), Exit::Rejected),
        Validity::Rewritten(fault) => (paint(CAUTION, "fixed  "), Some(fault), Exit::Success),
        Validity::Legal(holds) => (paint(GOOD, "legal  "), holds, Exit::Success),
    };
    let remark = remark.map(|remark| format!(": {}", harmless(&remark))).unwrap_or_default();
    console::show(&format!("{label} {name}{remark}\n")).map(|()| exit)
}
