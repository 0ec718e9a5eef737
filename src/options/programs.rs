//! The flags that name the user's own generator and reference.

use clap::Args;
use scramble_checker::problem::CommandLine;

#[derive(Args)]
#[command(next_help_heading = "Your own programs")]
pub struct GeneratorOptions {
    /// A program that prints an input, with its arguments, such as 'gen.py {seed} {size}'
    #[arg(long = "gen", value_name = "COMMAND")]
    pub generator: Option<CommandLine>,
}

#[derive(Args)]
#[command(next_help_heading = "Your own programs")]
pub struct ReferenceOptions {
    /// A program that gives the right answers, however slowly [default: a package's accepted one]
    #[arg(long, value_name = "COMMAND")]
    pub reference: Option<CommandLine>,
}
