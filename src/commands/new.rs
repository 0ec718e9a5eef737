//! `scramble new`

use std::path::PathBuf;

use clap::Args;
use scramble_checker::fault::Fault;
use scramble_checker::view::terminal::{harmless, padded, widest};
use scramble_checker::wording::shell_command;

use crate::console;
use crate::exit::Exit;

/// Write a small package that works as it stands, to edit into your own problem
#[derive(Args)]
#[command(after_help = "Example:\n  scramble new best-run")]
pub struct New {
    /// A new or empty folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl New {
    pub fn run(self) -> Result<Exit, Fault> {
        let files = scramble_checker::new::write(&self.folder)?;
        let width = widest(files.iter().map(|(path, _)| *path));
        let lines: String = files
            .iter()
            .map(|(path, purpose)| format!("  {}  {purpose}\n", padded(path, width)))
            .collect();
        let next = shell_command([
            "scramble".into(),
            "suite".into(),
            self.folder.clone(),
            self.folder.join("data"),
        ]);
        console::show(&format!(
            "{}\n",
            harmless(&format!(
                "{}:\n{lines}Edit these, and then make the tests with `{next}`.",
                self.folder.display()
            ))
        ))?;
        Ok(Exit::Success)
    }
}
