//! The flags that name the user's own input format, generator and reference.

use std::ffi::OsString;

use clap::Args;
use scramble_checker::fault::Fault;
use scramble_checker::problem::{CommandLine, GivenFormat};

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

#[derive(Args)]
pub struct FormatOptions {
    /// What inputs look like, such as 'n: 1..2e5; a[n]: 1..1e9', or a file that says it [default: the problem's input.format]
    #[arg(long, value_name = "FORMAT")]
    input_format: Option<OsString>,
}

impl FormatOptions {
    pub fn is_given(&self) -> bool {
        self.input_format.is_some()
    }

    pub fn read(&self) -> Result<Option<GivenFormat>, Fault> {
        self.input_format.as_deref().map(GivenFormat::of_flag).transpose()
    }
}

#[derive(Args)]
pub struct MutantOptions {
    /// Also try an accepted solution with one small change each; --mutants=N tries N [default: 60]
    #[arg(long, value_name = "N", num_args = 0..=1, require_equals = true, default_missing_value = "60")]
    #[arg(value_parser = clap::builder::RangedU64ValueParser::<usize>::new().range(1..=2000))]
    pub mutants: Option<usize>,
}
