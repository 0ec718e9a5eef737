//! `generators/calls.txt`: a line `NAME: PROGRAM ARGUMENTS` for each test that a generator makes.

use super::yaml;
use crate::fault::Fault;
use crate::files::Folder;
use crate::problem::{GeneratorCall, JuryProgram, plain_name};

const FILE: &str = "generators/calls.txt";

pub(super) fn read(folder: &Folder) -> Result<Vec<(String, GeneratorCall)>, Fault> {
    let mut calls: Vec<(String, GeneratorCall)> = Vec::new();
    for (number, line) in (1..).zip(yaml::read_text(folder, FILE)?.lines()) {
        let refuse = |cause: String| folder.unusable(FILE, format_args!("line {number}: {cause}"));
        let words = shlex::split(line)
            .ok_or_else(|| refuse("a quotation mark is not closed".to_owned()))?;
        let (name, program, arguments) = match &words[..] {
            [] => continue,
            [name, program, arguments @ ..] if name.ends_with(':') => {
                (name.trim_end_matches(':'), program, arguments)
            }
            _ => {
                return Err(refuse(
                    "write a name, a colon and a call, as in `long-path: gen.py 1000 path`"
                        .to_owned(),
                ));
            }
        };
        if name.split('/').any(|part| plain_name(part) != part)
            || calls.iter().any(|(other, _)| other == name)
        {
            return Err(refuse(format!(
                "`{name}` is taken, or has other characters than letters, digits, `.`, `_` and `-`; rename it"
            )));
        }
        folder.list("generators")?;
        let path = folder.find(format!("generators/{program}"))?;
        let path = path.ok_or_else(|| {
            refuse(format!("there is no generators/{program}; name the generator's source file"))
        })?;
        let shown = format!("{}, line {number}", folder.shown.join(FILE).display());
        calls.push((
            name.to_owned(),
            GeneratorCall::new(
                shown,
                JuryProgram::new(folder.show(&path), path, None),
                arguments.to_vec(),
            ),
        ));
    }
    Ok(calls)
}
