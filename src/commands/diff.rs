//! `scramble diff`

use std::path::{Path, PathBuf};

use clap::Args;
use scramble_checker::fault::Fault;
use scramble_checker::judge::Judge;
use scramble_checker::view::terminal;
use scramble_checker::{diff, formats};

use crate::console;
use crate::exit::Exit;
use crate::options::{self, JudgingOptions, ProblemOptions, RunOptions};

const EXAMPLES: &str = "\
Examples:
  scramble diff knights boards.in mine.out
  ./sol < boards.in | scramble diff knights boards.in -
  scramble diff tests/ tests/3.in mine.out --answer tests/3.ans";

/// Judge an output that already exists
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Diff {
    /// A built-in, a puzzle definition (.toml, .tws), or a folder or zip
    problem: PathBuf,
    /// The input file; - is standard input
    input: PathBuf,
    /// What the program printed; - is standard input
    output: PathBuf,
    /// The expected output; for a puzzle it is verified, and not needed [default: the one beside INPUT]
    #[arg(long, value_name = "FILE")]
    answer: Option<PathBuf>,
    #[command(flatten)]
    opening: ProblemOptions,
    #[command(flatten)]
    judging: JudgingOptions,
    #[command(flatten)]
    running: RunOptions,
}

impl Diff {
    pub fn run(self) -> Result<Exit, Fault> {
        let paths = [Some(&self.input), Some(&self.output), self.answer.as_ref()];
        if paths.into_iter().flatten().filter(|path| *path == Path::new("-")).count() > 1 {
            return Err(Fault::Unusable(
                "only one of the files can be - (standard input)".to_owned(),
            ));
        }
        let pool = self.running.pool()?;
        let problem = self.opening.open(&self.problem, self.judging.flags(), &pool)?;
        self.judging.warn_of_unused_validator(&pool.warnings);
        let input = options::file_or_stdin(&self.input)?;
        let answer = match &self.answer {
            Some(path) => Some(options::file_or_stdin(path)?),
            None => formats::answer_beside(&problem, &input, &self.output)?,
        };
        let test = problem.test_of(input, answer, &pool.warnings);
        let judgement =
            diff::diff(&Judge::new(&problem, &pool), &test, options::file_or_stdin(&self.output)?)?;
        console::show(&terminal::judged_output(&test.name, &judgement))?;
        Ok(Exit::of_verdict(judgement.verdict))
    }
}
