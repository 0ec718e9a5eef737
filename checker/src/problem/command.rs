//! A program with its arguments, written as one word of the command line: `gen.py {seed} {size}`.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use crate::wording::shell_command;
use scramble_runner::Source;

const SEED: &str = "{seed}";
const SIZE: &str = "{size}";
const SHELL_WORDS: [&str; 7] = ["|", "<", ">", ">>", "&&", ";", "$RANDOM"];

/// What fixes one input of a generator.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct GeneratorArguments {
    pub seed: u64,
    pub size: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CommandLine {
    /// A path, or an installed command with its fixed arguments. It is never empty.
    program: Vec<String>,
    /// These may hold placeholders.
    arguments: Vec<String>,
}

impl FromStr for CommandLine {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut program = match Path::new(text).exists() {
            true => vec![text.to_owned()],
            false => shlex::split(text).ok_or("a quotation mark is not closed")?,
        };
        if let Some(word) = program.iter().find(|word| SHELL_WORDS.contains(&word.as_str())) {
            return Err(format!("no shell runs it, so `{word}` means nothing; put it in a script"));
        }
        if let Some(word) = program.iter().find(|word| is_unknown_placeholder(word)) {
            return Err(format!("`{word}` is neither {SEED} nor {SIZE}"));
        }
        let fixed = program.iter().take_while(|word| !word.contains(SEED) && !word.contains(SIZE));
        let arguments = match fixed.count() {
            0 => return Err("it must begin with a program".to_owned()),
            _ if Path::new(&program[0]).exists() => program.split_off(1),
            fixed => program.split_off(fixed),
        };
        Ok(Self { program, arguments })
    }
}

fn is_unknown_placeholder(word: &str) -> bool {
    let value = word.rsplit('=').next().unwrap_or(word);
    let name = value.strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
    let is_name = name.is_some_and(|name| name.chars().all(char::is_alphabetic));
    is_name && ![SEED, SIZE].contains(&value)
}

impl CommandLine {
    /// A program without arguments, by its path or by what messages call it.
    pub fn named(name: String) -> Self {
        Self { program: vec![name], arguments: Vec::new() }
    }

    /// Generators most often take the seed as their last argument.
    pub(crate) fn seeded(&self) -> Self {
        let mut seeded = self.clone();
        seeded.arguments.extend((!self.takes(SEED)).then(|| SEED.to_owned()));
        seeded
    }

    pub(crate) fn takes_size(&self) -> bool {
        self.takes(SIZE)
    }

    pub(crate) fn has_placeholder(&self) -> bool {
        self.takes(SEED) || self.takes(SIZE)
    }

    fn takes(&self, placeholder: &str) -> bool {
        self.arguments.iter().any(|word| word.contains(placeholder))
    }

    pub(crate) fn source(&self) -> Source {
        match &self.program[..] {
            [path] if Path::new(path).exists() => Source::Path(path.into()),
            words => Source::Command(words.iter().map(Into::into).collect()),
        }
    }

    pub(crate) fn arguments(&self, draw: GeneratorArguments) -> impl Iterator<Item = String> {
        let (seed, size) = (draw.seed.to_string(), draw.size.to_string());
        let filled = move |word: &String| word.replace(SEED, &seed).replace(SIZE, &size);
        self.arguments.iter().map(filled)
    }

    /// All of it, as it would be typed.
    pub(crate) fn filled(&self, draw: GeneratorArguments) -> String {
        shell_command(self.program.iter().cloned().chain(self.arguments(draw)))
    }
}

/// The program alone.
impl fmt::Display for CommandLine {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&shell_command(&self.program))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn placeholders_are_filled_and_a_missing_seed_goes_last() {
        let filled = |text: &str| {
            text.parse::<CommandLine>()
                .unwrap()
                .seeded()
                .filled(GeneratorArguments { seed: 7, size: 3 })
        };
        assert_eq!(filled("python3 'my gen.py' --n={size} {seed}"), "python3 'my gen.py' --n=3 7");
        assert_eq!(filled("gen {size} tree"), "gen 3 tree 7");
    }

    #[test]
    fn what_would_be_misread_is_refused() {
        for text in
            ["", "{seed}", "gen {n}", "gen --n={N}", "gen > in.txt", "gen $RANDOM", "gen 'a"]
        {
            assert!(text.parse::<CommandLine>().is_err(), "{text}");
        }
    }
}
