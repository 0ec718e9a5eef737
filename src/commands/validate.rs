//! `scramble validate`

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use clap::Args;
use scramble_checker::fault::Fault;
use scramble_checker::files::data::Data;
use scramble_checker::formats;
use scramble_checker::judge::Judge;
use scramble_checker::problem::Flags;
use scramble_checker::validate::{Validation, Validity};
use scramble_checker::view::terminal::harmless;
use scramble_checker::view::terminal::style::{BAD, CAUTION, GOOD, PLAIN, paint};

use crate::console;
use crate::exit::Exit;
use crate::options::{self, FormatOptions, JudgingOptions, ProblemOptions, RunOptions};

const EXAMPLES: &str = "\
Examples:
  scramble validate knights tests/*.in
  scramble validate kostka pasted.in --fix
  scramble validate --input-format input.format tests/*.in";

/// Say whether inputs are exactly legal judge data, and where not
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Validate {
    /// A built-in, a puzzle definition (.toml, .tws), or a folder or zip; not needed with --input-format
    #[arg(required_unless_present = "input_format")]
    problem: Option<PathBuf>,
    /// Input files; - is standard input [default: what is piped in, or else a folder's own tests]
    #[arg(value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// Rewrite each file whose only fault is its layout or encoding; standard input is printed
    #[arg(long)]
    fix: bool,
    #[command(flatten)]
    input_format: FormatOptions,
    #[command(flatten)]
    opening: ProblemOptions,
    #[command(flatten)]
    judging: JudgingOptions,
    #[command(flatten)]
    running: RunOptions,
}

impl Validate {
    pub fn run(mut self) -> Result<Exit, Fault> {
        let pool = self.running.pool()?;
        let first_input =
            self.problem.take_if(|name| self.input_format.is_given() && !formats::is_problem(name));
        self.inputs.splice(..0, first_input);
        let flags = Flags { input_format: self.input_format.read()?, ..self.judging.flags() };
        let problem = self.opening.open_if_named(self.problem.as_deref(), flags, &pool)?;
        let judge = Judge::new(&problem, &pool);
        let validation = Validation::new(&judge, self.fix)?;
        let mut inputs: Vec<_> =
            self.inputs.iter().map(|path| options::file_or_stdin(path)).collect();
        if inputs.is_empty() {
            let has_tests = problem.folder.is_some();
            let piped = (!has_tests || !std::io::stdin().is_terminal())
                .then(|| options::file_or_stdin(Path::new("-")))
                .transpose()?;
            inputs = match piped.filter(|piped| !has_tests || piped.size() > 0) {
                Some(piped) => vec![Ok(piped)],
                None => problem
                    .tests_or(Vec::new(), &pool.warnings)?
                    .into_iter()
                    .map(|test| Ok(test.input))
                    .collect(),
            };
        }
        let mut exit = Exit::Success;
        for input in inputs {
            exit = exit.max(
                match input.and_then(|input| validate(&validation, &problem.show(&input), input)) {
                    Err(Fault::Unusable(reason)) => {
                        console::error(&reason);
                        Exit::Unusable
                    }
                    result => result?,
                },
            );
        }
        Ok(exit)
    }
}

fn validate(validation: &Validation, name: &str, input: Data) -> Result<Exit, Fault> {
    let name = paint(PLAIN, name);
    let (label, remark, exit) = match validation.of(input)? {
        Validity::Printed(exact) => return console::emit(exact).map(|()| Exit::Success),
        Validity::Illegal(cause) => (paint(BAD, "illegal"), Some(cause), Exit::Rejected),
        Validity::Rewritten(fault) => (paint(CAUTION, "fixed  "), Some(fault), Exit::Success),
        Validity::Legal(holds) => (paint(GOOD, "legal  "), holds, Exit::Success),
    };
    let remark = remark.map(|remark| format!(": {}", harmless(&remark))).unwrap_or_default();
    console::show(&format!("{label} {name}{remark}\n")).map(|()| exit)
}
