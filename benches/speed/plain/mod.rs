//! The baselines that no peer provides: what a good programmer would write without tuning.

mod fifteen;
mod knights;
mod lights;
mod vet;

use std::fs::{self, File};
use std::process::Command;

use crate::Result;

pub const ROLE: &str = "plain";

pub fn serve(arguments: &[String]) -> Result<()> {
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let output = match arguments[..] {
        ["spawn", program, folder] => return spawn_on_each_input(program, folder),
        ["solve-knights", input] => knights::solve(&fs::read_to_string(input)?),
        ["solve-fifteen", input] => fifteen::solve(&fs::read_to_string(input)?),
        ["solve-lights", input] => lights::solve(&fs::read_to_string(input)?),
        ["census-knights"] => knights::census(),
        ["solve-vet", input] => vet::solve(&fs::read_to_string(input)?),
        _ => return Err(format!("there is no baseline {arguments:?}").into()),
    };
    print!("{output}");
    Ok(())
}

/// The least that any judge must do: no limits, no containment and no comparing.
fn spawn_on_each_input(program: &str, folder: &str) -> Result<()> {
    let mut inputs = Vec::new();
    for entry in fs::read_dir(folder)? {
        inputs.extend(Some(entry?.path()).filter(|path| path.extension() == Some("in".as_ref())));
    }
    inputs.sort();
    for input in inputs {
        Command::new(program).stdin(File::open(input)?).status()?;
    }
    Ok(())
}
