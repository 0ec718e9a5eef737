//! Commands that repeat a failure, with the flags that the user gave.

use std::ffi::OsString;
use std::path::Path;

use clap::parser::ValueSource;
use clap::{ArgMatches, Command};
use scramble_checker::wording::shell_command;
use scramble_runner::Source;

/// The flags of one call, each as its words.
#[derive(Default)]
pub struct TypedFlags(Vec<Vec<OsString>>);

impl TypedFlags {
    pub fn given(command: &Command, matches: &ArgMatches) -> Self {
        let mut flags = Vec::new();
        for argument in command.get_arguments() {
            let id = argument.get_id().as_str();
            let Some(long) = argument.get_long() else {
                continue;
            };
            if !matches.try_contains_id(id).unwrap_or(false)
                || matches.value_source(id) != Some(ValueSource::CommandLine)
            {
                continue;
            }
            let flag = OsString::from(format!("--{long}"));
            if !argument.get_action().takes_values() {
                flags.push(vec![flag]);
                continue;
            }
            for value in matches.get_raw(id).into_iter().flatten() {
                flags.push(vec![flag.clone(), value.to_owned()]);
            }
        }
        Self(flags)
    }

    pub fn without(&self, dropped: &[&str]) -> Self {
        Self(
            self.0
                .iter()
                .filter(|words| dropped.iter().all(|flag| words[0] != *flag))
                .cloned()
                .collect(),
        )
    }

    pub fn with(mut self, flag: &str, value: impl ToString) -> Self {
        self.0.push(vec![flag.into(), value.to_string().into()]);
        self
    }

    /// `scramble COMMAND [PROBLEM] SUBMISSION` with these flags, quoted for a shell.
    pub fn command(&self, command: &str, problem: Option<&Path>, source: &Source) -> String {
        let mut words = vec![OsString::from("scramble"), command.into()];
        words.extend(problem.map(as_argument));
        if let Source::Path(path) = source {
            words.push(as_argument(path));
        }
        for flag in &self.0 {
            match &flag[..] {
                [name, value] if value.as_encoded_bytes().starts_with(b"-") => {
                    words.push([&**name, value].join("=".as_ref()))
                }
                _ => words.extend(flag.iter().cloned()),
            }
        }
        if let Source::Command(command) = source {
            words.push("--".into());
            words.extend(command.iter().cloned());
        }
        shell_command(words)
    }
}

fn as_argument(path: &Path) -> OsString {
    let is_like_a_flag = path.as_os_str().as_encoded_bytes().starts_with(b"-");
    Path::new(if is_like_a_flag { "." } else { "" }).join(path).into()
}
