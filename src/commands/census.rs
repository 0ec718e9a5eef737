//! `scramble census`

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::Args;
use scramble_checker::fault::Fault;
use scramble_checker::problem::Place;
use scramble_checker::solve;
use scramble_checker::view::terminal;
use scramble_checker::warnings::Warnings;
use scramble_checker::wording::grouped;

use crate::console;
use crate::exit::Exit;
use crate::options::ProblemOptions;

/// Count the states at each depth; when piped, as lines of `depth count`
#[derive(Args)]
#[command(after_help = "Example:\n  scramble census kostka")]
pub struct Census {
    /// A built-in (see `scramble list`) or a puzzle definition (.toml, .tws)
    problem: PathBuf,
    #[command(flatten)]
    opening: ProblemOptions,
}

impl Census {
    pub fn run(self) -> Result<Exit, Fault> {
        let counts = solve::census(
            &self.opening.read(&Place::new(&self.problem, &[]), &Warnings::new(console::warn))?,
        )?;
        let by_depth = counts.iter().enumerate().map(|(depth, &count)| (depth.to_string(), count));
        if io::stdout().is_terminal() {
            let total = grouped(counts.iter().sum::<u64>());
            console::show(&format!(
                "{}{total} states in all\n",
                terminal::histogram("states", by_depth)
            ))?;
        } else {
            console::emit(
                by_depth.map(|(depth, count)| format!("{depth} {count}\n")).collect::<String>(),
            )?;
        }
        Ok(Exit::Success)
    }
}
