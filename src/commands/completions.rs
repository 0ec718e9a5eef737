//! `scramble completions`

use clap::{Args, Command};
use clap_complete::Shell;
use scramble_checker::fault::Fault;

use crate::console;
use crate::exit::Exit;

const EXAMPLES: &str = "\
Examples:
  source <(scramble completions bash)
  scramble completions fish > ~/.config/fish/completions/scramble.fish";

/// Print a script that completes commands and flags in a shell
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Completions {
    shell: Shell,
}

impl Completions {
    pub fn run(self, mut scramble: Command) -> Result<Exit, Fault> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut scramble, "scramble", &mut script);
        console::emit(script)?;
        Ok(Exit::Success)
    }
}
