//! The commands, and which file serves each.

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use scramble_checker::fault::Fault;

use crate::commands::{
    audit, census, check, completions, diff, export, format, generate, list, new, solve, stress,
    suite, validate,
};
use crate::exit::Exit;
use crate::repeat::TypedFlags;

const CLOSING: &str = "\
Examples:
  scramble stress sol.cpp --reference brute.cpp --input-format 'n: 1..2e5; a[n]: -1e9..1e9'
  scramble check knights sol.cpp
  scramble stress vet sol.py
  scramble check tests/ handins/*

Exit status:
  0  all is well
  1  a submission, output or data set was rejected
  2  the call or an input file is unusable
  3  the jury's data or programs, or the harness, failed";

/// Tests contest programs against exact answers, and explains what they get wrong
#[derive(Parser)]
#[command(name = "scramble", version, after_help = CLOSING, max_term_width = 110)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    List(list::List),
    #[command(name = "gen")]
    Generate(generate::Generate),
    Format(format::Format),
    Solve(solve::Solve),
    Validate(validate::Validate),
    Diff(diff::Diff),
    Check(check::Check),
    Stress(stress::Stress),
    New(new::New),
    Suite(suite::Suite),
    Audit(audit::Audit),
    Export(export::Export),
    Census(census::Census),
    Completions(completions::Completions),
}

pub fn run() -> Result<Exit, Fault> {
    let mut definition = Cli::command();
    let matches = definition.get_matches_mut();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let flags = || {
        let called = matches
            .subcommand()
            .and_then(|(name, given)| Some((definition.find_subcommand(name)?, given)));
        called.map(|(command, given)| TypedFlags::given(command, given)).unwrap_or_default()
    };
    match cli.command {
        Command::List(command) => command.run(),
        Command::Generate(command) => command.run(),
        Command::Format(command) => command.run(),
        Command::Solve(command) => command.run(),
        Command::Validate(command) => command.run(),
        Command::Diff(command) => command.run(),
        Command::Check(command) => command.run(&flags()),
        Command::Stress(command) => command.run(&flags()),
        Command::New(command) => command.run(),
        Command::Suite(command) => command.run(),
        Command::Audit(command) => command.run(),
        Command::Export(command) => command.run(),
        Command::Census(command) => command.run(),
        Command::Completions(command) => command.run(Cli::command()),
    }
}
