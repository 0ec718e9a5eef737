//! The commands, and which file serves each.

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use scramble_checker::fault::Fault;

use crate::commands::{
    audit, census, check, completions, diff, export, format, generate, grade, list, listen, new,
    report, run, solve, stress, suite, validate,
};
use crate::exit::Exit;
use crate::repeat::TypedFlags;

const OPENING: &str = "\
Tests contest programs against exact answers, and explains what they get wrong

A contestant:
  scramble listen                          take a contest's problems from the browser
  scramble check sol.cpp --watch           judge it on its tests, at each save
  scramble stress sol.cpp                  find the smallest input that breaks it
A teacher:
  scramble grade problems/ download.zip    mark a class
  scramble check tests/ handins/*          judge many programs on one problem
  scramble report shard-*.json             merge the work of several machines
A setter:
  scramble new my-problem                  start a package
  scramble suite my-problem my-problem/data    make its tests
  scramble audit my-problem --mutants      see how strong they are";

const CLOSING: &str = "\
Exit status:
  0  all is well
  1  a submission, output or data set was rejected
  2  the call or an input file is unusable
  3  the jury's data or programs, or the harness, failed";

#[derive(Parser)]
#[command(name = "scramble", version, about = OPENING, after_help = CLOSING, max_term_width = 110)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Check(check::Check),
    Run(run::Run),
    Stress(stress::Stress),
    Listen(listen::Listen),
    Diff(diff::Diff),
    Grade(grade::Grade),
    Report(report::Report),
    New(new::New),
    Suite(suite::Suite),
    Audit(audit::Audit),
    Export(export::Export),
    Validate(validate::Validate),
    Format(format::Format),
    #[command(name = "gen")]
    Generate(generate::Generate),
    Solve(solve::Solve),
    List(list::List),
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
        Command::Run(command) => command.run(),
        Command::Listen(command) => command.run(),
        Command::Grade(command) => command.run(),
        Command::Report(command) => command.run(),
        Command::New(command) => command.run(),
        Command::Suite(command) => command.run(),
        Command::Audit(command) => command.run(),
        Command::Export(command) => command.run(),
        Command::Census(command) => command.run(),
        Command::Completions(command) => command.run(Cli::command()),
    }
}
