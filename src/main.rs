//! The `scramble` command: arguments and printing.

mod cli;
mod commands;
mod console;
mod exit;
mod live;
mod options;
mod repeat;
mod shipped;
mod watch;

use std::process::ExitCode;

fn main() -> ExitCode {
    scramble_runner::serve_as_helper_if_asked();
    let exit = cli::run().unwrap_or_else(|fault| {
        console::error(&fault.to_string());
        exit::Exit::of_fault(&fault)
    });
    exit.into()
}
