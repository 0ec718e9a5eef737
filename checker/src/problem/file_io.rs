//! Programs that read and write named files instead of the standard streams.

use std::path::{Component, Path, PathBuf};
use std::str::FromStr;

use scramble_runner::{Input, Job, Run};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FileIo {
    /// Whichever files the program opens.
    Auto,
    Named {
        input: PathBuf,
        output: PathBuf,
    },
    /// The same, where the standard streams may not be used instead. An empty name means the stream.
    Only {
        input: PathBuf,
        output: PathBuf,
    },
}

impl FileIo {
    /// For a problem that names its files. An empty name is the standard stream.
    pub(crate) fn only(input: PathBuf, output: PathBuf) -> Option<Self> {
        let has_a_file = [&input, &output].iter().any(|name| !name.as_os_str().is_empty());
        has_a_file.then_some(Self::Only { input, output })
    }

    pub(crate) fn offer(&self, job: &mut Job) {
        match self {
            Self::Auto => job.serves_input = true,
            Self::Named { input, output } | Self::Only { input, output } => {
                if !input.as_os_str().is_empty() {
                    job.files.push((input.clone(), job.stdin));
                    if matches!(self, Self::Only { .. }) {
                        job.stdin = Input::Bytes(b"");
                    }
                }
                job.collect.extend((!output.as_os_str().is_empty()).then(|| output.clone()));
            }
        }
    }

    /// A program that wrote no output file is judged on its standard output, so that one command
    /// serves a class of which only some use files.
    pub(crate) fn take_output(&self, run: &mut Run) {
        let name = match self {
            Self::Auto => output_file(run).cloned(),
            Self::Named { output, .. } => Some(output.clone()),
            Self::Only { output, .. } if output.as_os_str().is_empty() => None,
            Self::Only { output, .. } => {
                run.stdout.clear();
                Some(output.clone())
            }
        };
        if let Some(written) = name.and_then(|name| run.files.remove(&name)) {
            run.stdout = written;
        }
    }
}

/// Of the files that a program made, the one that holds its answer and not its log.
pub(crate) fn output_file(run: &Run) -> Option<&PathBuf> {
    let has_printed = !run.stdout.trim_ascii().is_empty();
    let rank = |name: &PathBuf, content: &[u8]| {
        let name = name.to_string_lossy().to_lowercase();
        let has = |words: &[&str]| {
            name.split(|letter: char| !letter.is_alphabetic()).any(|word| words.contains(&word))
        };
        let is_log = name.starts_with(".tmp-")
            || has(&["log", "err", "error", "errors", "stderr", "debug", "dbg", "tmp", "temp"]);
        let is_output = has(&["out", "output", "ou", "ans", "answer"]);
        let counts = if has_printed { run.opened_input && !is_log } else { is_output || !is_log };
        counts.then_some((!is_log, is_output, !content.is_empty()))
    };
    let ranked = run.files.iter().filter_map(|(name, content)| Some((rank(name, content)?, name)));
    ranked.rev().max_by_key(|&(rank, _)| rank).map(|(_, name)| name)
}

/// The name, if it is that of a file in the working folder itself.
pub(crate) fn file_name(name: &str) -> Option<PathBuf> {
    let mut parts = Path::new(name).components().filter(|part| *part != Component::CurDir);
    match (parts.next(), parts.next()) {
        (Some(Component::Normal(name)), None) => Some(name.into()),
        _ => None,
    }
}

impl FromStr for FileIo {
    type Err = String;

    /// `auto`, a stem for `STEM.in` and `STEM.out`, or two names with a comma between.
    fn from_str(text: &str) -> Result<Self, String> {
        let (input, output) = match text.split_once(',') {
            None if text == "auto" => return Ok(Self::Auto),
            None => (format!("{text}.in"), format!("{text}.out")),
            Some((input, output)) => (input.to_owned(), output.to_owned()),
        };
        match (file_name(&input), file_name(&output)) {
            (Some(input), Some(output)) if input != output => Ok(Self::Named { input, output }),
            _ => Err("write auto, a stem such as knight, or two different names without folders, such as input.txt,output.txt".to_owned()),
        }
    }
}
