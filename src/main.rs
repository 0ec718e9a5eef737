//! The `scramble` command: arguments and printing.

mod cli;
mod commands;
mod console;
mod definition;
mod exit;
mod live;
mod options;
mod outside;
mod own_programs;
mod problem;
mod repeat;
mod reports;
mod shipped;

use std::process::ExitCode;

fn main() -> ExitCode {
    scramble_runner::serve_as_helper_if_asked();
    let exit = cli::run().unwrap_or_else(|fault| {
        console::error(&fault.to_string());
        exit::Exit::of_fault(&fault)
    });
    exit.into()
}
