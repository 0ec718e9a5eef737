//! The baselines that no peer provides: what a good programmer would write without tuning.

mod fifteen;
mod knights;
mod lights;
mod vet;

use std::fs;

use crate::Result;

pub const ROLE: &str = "plain";

pub fn serve(arguments: &[String]) -> Result<()> {
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let output = match arguments[..] {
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
