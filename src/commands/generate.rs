//! `scramble gen`

use std::path::PathBuf;

use clap::Args;
use scramble_checker::fault::Fault;
use scramble_checker::generate::generate;
use scramble_checker::judge::Judge;
use scramble_checker::problem::Flags;
use scramble_generator::{Depths, Request};

use crate::console;
use crate::exit::Exit;
use crate::options::{
    self, FormatOptions, GeneratorOptions, JudgingOptions, ProblemOptions, ReferenceOptions,
    RunOptions,
};

const EXAMPLES: &str = "\
Examples:
  scramble gen knights --depth 15 --count 10 --seed 1
  scramble gen kostka --depth max --answer deep.ans
  scramble gen dice --size 500 --shape six-hidden
  scramble gen vet --shape unsolvable --count 5
  scramble gen --input-format 'n: 2..2e5; tree n' --size max --shape caterpillar";

/// Print one legal input; for a puzzle, one whose optimal answers are known exactly
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Generate {
    /// A built-in, a puzzle definition (.toml, .tws), or a folder or zip
    #[arg(required_unless_present_any = ["input_format", "generator"])]
    problem: Option<PathBuf>,
    /// The optimal answer of each case: D, A..B (B included) or max
    #[arg(long, value_name = "D")]
    depth: Option<Depths>,
    /// How large a case is, where it has no depth: N, or max for an input format
    #[arg(long, value_name = "N", value_parser = size)]
    size: Option<usize>,
    /// A kind of case; `scramble list` names them
    #[arg(long, value_name = "NAME")]
    shape: Option<String>,
    /// How many cases the input holds
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: usize,
    /// The same seed gives the same bytes; for a puzzle, in every release [default: a fresh one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Also write the answers to this file
    #[arg(long, value_name = "FILE")]
    answer: Option<PathBuf>,
    #[command(flatten)]
    input_format: FormatOptions,
    #[command(flatten)]
    opening: ProblemOptions,
    #[command(flatten)]
    generating: GeneratorOptions,
    #[command(flatten)]
    answering: ReferenceOptions,
    #[command(flatten)]
    judging: JudgingOptions,
    #[command(flatten)]
    running: RunOptions,
}

impl Generate {
    pub fn run(self) -> Result<Exit, Fault> {
        let pool = self.running.pool()?;
        let flags = Flags {
            generator: self.generating.generator,
            reference: self.answering.reference,
            input_format: self.input_format.read()?,
            ..self.judging.flags()
        };
        let problem = self.opening.open_if_named(self.problem.as_deref(), flags, &pool)?;
        let request = Request {
            depths: self.depth,
            size: self.size,
            shape: self.shape,
            count: self.count,
            seed: options::seed_or_fresh(self.seed),
        };
        console::emit(generate(&Judge::new(&problem, &pool), &request, self.answer.as_deref())?)?;
        Ok(Exit::Success)
    }
}

fn size(text: &str) -> Result<usize, &'static str> {
    if text == "max" {
        Ok(usize::MAX)
    } else {
        text.replace('_', "")
            .parse::<f64>()
            .ok()
            .filter(|size| size.fract() == 0.0 && *size >= 0.0)
            .map(|size| size as usize)
            .ok_or("write a whole number, or max")
    }
}
