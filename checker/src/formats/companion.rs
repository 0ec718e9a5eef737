//! A problem as the Competitive Companion browser extension sends it. The editor cph keeps the same in a `.prob` file.

use std::path::{Path, PathBuf};

use scramble_runner::parse_duration;
use serde::Deserialize;

use super::loose::pairing;
use super::yaml;
use crate::fault::Fault;
use crate::files::Files;
use crate::files::data::Data;
use crate::problem::{FileIo, Format, Group, Place, Problem, Test, Tests, Unread, file_name};
use crate::warnings::Warnings;

/// In a folder that `listen` wrote, beside `tests/`.
pub(super) const FILE: &str = "companion.json";
const MOST_TESTS: usize = 1000;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Sent {
    name: String,
    #[serde(default)]
    interactive: bool,
    /// In milliseconds.
    time_limit: Option<f64>,
    /// In MiB.
    memory_limit: Option<f64>,
    #[serde(default)]
    tests: Vec<SentTest>,
    input: Option<Stream>,
    output: Option<Stream>,
}

#[derive(Deserialize)]
struct SentTest {
    input: String,
    output: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    r#type: String,
    file_name: Option<String>,
}

pub(super) struct Companion;

impl Format for Companion {
    fn name(&self) -> &'static str {
        "Competitive Companion"
    }

    fn read(&self, place: &Place, warnings: &Warnings) -> Result<Option<Problem>, Fault> {
        if place.path.extension() == Some("prob".as_ref()) && place.path.is_file() {
            return read_prob(&place.path).map(Some);
        }
        let (folder, warnings) = (place.folder()?.clone(), warnings.clone());
        if folder.find(FILE)?.is_none() {
            return Ok(None);
        }
        let sent = serde_json::from_str(&yaml::read_text(&folder, FILE)?)
            .map_err(|error| folder.unusable(FILE, error))?;
        let problem = with_rules(&sent, Problem::in_folder(&folder), &folder.shown.join(FILE))?;
        let tests = move || {
            pairing::pair_up(
                &folder.path.join("tests"),
                &folder.shown.join("tests"),
                &folder.list("tests")?,
                &warnings,
            )
            .map(Group::of)
        };
        Ok(Some(Problem { tests: Tests::later(tests), ..problem }))
    }
}

fn read_prob(path: &Path) -> Result<Problem, Fault> {
    let bytes = Data::File(path.to_owned())
        .read()
        .map_err(|error| Fault::unusable(path.display(), error))?
        .into_owned();
    let sent: Sent = serde_json::from_str(&encoding_rs::UTF_8.decode(&bytes).0)
        .map_err(|error| Fault::unusable(path.display(), error))?;
    let tests = (1..).zip(&sent.tests).map(|(number, test): (usize, _)| {
        let data = |text: &str| {
            Data::memory(format!("{}, test {number}", path.display()), as_a_file(text))
        };
        // That editor has no other way to leave an answer out.
        Test::new(
            number.to_string(),
            data(&test.input),
            (!test.output.trim().is_empty()).then(|| data(&test.output)),
        )
    });
    with_rules(
        &sent,
        Problem { name: sent.name.clone(), tests: Group::of(tests).into(), ..Problem::default() },
        path,
    )
}

fn as_a_file(text: &str) -> Vec<u8> {
    let text = text.replace("\r\n", "\n");
    if text.is_empty() || text.ends_with('\n') { text } else { text + "\n" }.into_bytes()
}

fn with_rules(sent: &Sent, mut problem: Problem, file: &Path) -> Result<Problem, Fault> {
    let unusable = |cause: &dyn std::fmt::Display| Fault::unusable(file.display(), cause);
    // A site that states none gives 0.
    problem.limits.time = sent
        .time_limit
        .filter(|&time| time > 0.0)
        .map(|time| parse_duration(&format!("{time}ms")))
        .transpose()
        .map_err(|error| unusable(&error))?;
    problem.limits.memory = sent
        .memory_limit
        .filter(|&size| size > 0.0)
        .map(|size| size.to_string().parse())
        .transpose()
        .map_err(|error| unusable(&error))?;
    let named = |stream: &Option<Stream>| match stream
        .as_ref()
        .map(|stream| (&*stream.r#type, stream.file_name.as_deref().and_then(file_name)))
    {
        None | Some(("stdin" | "stdout", _)) => Some(PathBuf::new()),
        Some(("file", name)) => name,
        Some(_) => None,
    };
    let unread = |cause| Some(Unread::new(file.display().to_string(), cause));
    match named(&sent.input).zip(named(&sent.output)) {
        _ if sent.interactive => {
            problem.unread = unread("the problem is interactive, so its samples are no tests;")
        }
        Some((input, output)) => problem.file_io = FileIo::only(input, output),
        None => {
            problem.unread = unread(
                "its input or output is a file without a plain name; name it with --file-io, and",
            )
        }
    }
    Ok(problem)
}

/// The name of a problem that was sent, and the files of its folder.
pub fn files_of_sent(json: &[u8]) -> Result<(String, Files), String> {
    let mut rules: serde_json::Map<_, _> =
        serde_json::from_slice(json).map_err(|error| error.to_string())?;
    let sent = Sent::deserialize(&rules).map_err(|error| error.to_string())?;
    with_rules(&sent, Problem::default(), Path::new("its limits"))
        .map_err(|fault| fault.to_string())?;
    if sent.tests.len() > MOST_TESTS {
        return Err(format!("it has more than {MOST_TESTS} tests"));
    }
    // The batch differs each time that a problem is sent.
    rules.retain(|key, _| !["tests", "batch"].contains(&key.as_str()));
    let tests = (1..).zip(&sent.tests).flat_map(|(number, test): (usize, _)| {
        [("in", &test.input), ("ans", &test.output)]
            .map(|(end, text)| (format!("tests/sample-{number}.{end}"), as_a_file(text)))
    });
    Ok((
        sent.name.clone(),
        tests
            .chain([(
                FILE.to_owned(),
                format!("{:#}\n", serde_json::Value::Object(rules)).into_bytes(),
            )])
            .collect(),
    ))
}
