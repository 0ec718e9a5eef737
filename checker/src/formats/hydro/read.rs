//! A Hydro problem into the model, by the rules of Hydro's judge.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use scramble_runner::{ByteSize, children, parse_duration};
use scramble_solver::text::quote;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::fault::Fault;
use crate::files::Folder;
use crate::files::data::Data;
use crate::formats::loose::pairing;
use crate::formats::subtasks::{self, FULL_MARKS, Subtask, share_out};
use crate::formats::yaml::{self, Number, Words};
use crate::formats::{icpc, programs};
use crate::problem::{
    Aggregation, Comparing, Comparison, FileIo, GivenLimits, Grader, Judging, JuryProgram, Layout,
    Outcome, Problem, Protocol, Reference, Test, Unread, Validator,
};
use crate::warnings::Warnings;
use crate::wording::did_you_mean;

#[rustfmt::skip]
const KEYS: [&str; 15] = [
    "type", "time", "memory", "cases", "subtasks", "checker_type", "checker", "interactor", "validator", "filename",
    "judge_extra_files", "user_extra_files", "score", "detail", "key",
];
/// These change verdicts in ways that are not supported.
#[rustfmt::skip]
const REFUSED_KEYS: [&str; 10] = [
    "multi_pass", "time_limit_rate", "memory_limit_rate", "langs", "manager", "num_processes",
    "redirect", "answers", "subType", "target",
];

#[derive(Default, Deserialize)]
#[serde(default)]
struct Config {
    r#type: Option<String>,
    time: Option<String>,
    memory: Option<String>,
    cases: Vec<Case>,
    subtasks: Vec<WrittenSubtask>,
    checker_type: Option<String>,
    checker: Option<Value>,
    interactor: Option<Value>,
    validator: Option<Value>,
    filename: Option<String>,
    judge_extra_files: Words,
    user_extra_files: Words,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct WrittenSubtask {
    id: Option<Number>,
    r#type: Option<Rule>,
    score: Option<Number>,
    r#if: Vec<Number>,
    time: Option<String>,
    memory: Option<String>,
    cases: Vec<Case>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Rule {
    Min,
    Max,
    Sum,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Case {
    #[serde(rename = "id")]
    _id: Option<Value>,
    input: Option<String>,
    output: Option<String>,
    score: Option<Number>,
    time: Option<String>,
    memory: Option<String>,
}

struct Reader<'a> {
    folder: &'a Folder,
    /// The folder of tests and its configuration, within the problem.
    data: &'a Path,
    config_file: PathBuf,
}

pub(super) fn read(folder: &Arc<Folder>, warnings: &Warnings) -> Result<Option<Problem>, Fault> {
    let is_whole =
        folder.path.join("problem.yaml").is_file() && folder.path.join("testdata").is_dir();
    let data = Path::new(if is_whole { "testdata" } else { "" });
    let files = ["config.yaml", "config.yml", "config.ini"].map(|name| data.join(name));
    let config_file =
        files.iter().find(|file| folder.path.join(file).is_file()).unwrap_or(&files[0]).clone();
    let mut text = yaml::read_text(folder, &config_file)?;
    if config_file.ends_with("config.ini") {
        text = ini_as_yaml(&text).unwrap_or(text);
    }
    // Other judges have files of these names too.
    let keys: BTreeMap<String, Value> = yaml::parse(&text).unwrap_or_default();
    let foreign = keys
        .keys()
        .find(|key| !KEYS.contains(&key.as_str()) && !REFUSED_KEYS.contains(&key.as_str()));
    if !is_whole && (keys.is_empty() || foreign.is_some()) {
        return Ok(None);
    }
    let reader = Reader { folder, data, config_file };
    if let Some(key) = foreign {
        return Err(reader.unusable(format_args!(
            "{} is no key that Hydro knows{}",
            quote(key),
            did_you_mean(key, KEYS)
        )));
    }
    let is_set = |value: &Value| ![Value::Null, json!([]), json!({})].contains(value);
    if let Some(key) = REFUSED_KEYS.iter().find(|key| keys.get(**key).is_some_and(is_set)) {
        return Err(
            reader.unusable(format_args!("`{key}` is not supported; remove it to judge without"))
        );
    }
    let mut config: Config = yaml::parse(&text).map_err(|cause| reader.unusable(cause))?;
    let mut problem = Problem::in_folder(folder);
    subtasks::read(reader.subtasks(&mut config, warnings)?, &mut problem);
    reader.judging(&config, &mut problem)?;
    if is_whole {
        let listing: Value =
            yaml::parse(&yaml::read_text(folder, "problem.yaml")?).unwrap_or_default();
        problem.about.title = yaml::scalar(&listing["title"]);
        let names = children(&folder.path)
            .into_iter()
            .filter_map(|path| Some(path.file_name()?.to_str()?.to_owned()));
        let statement = names
            .filter(|name| {
                name.starts_with("problem") && matches!(programs::extension(name), "md" | "pdf")
            })
            .min();
        problem.statement =
            statement.map(|name| folder.find(name)).transpose()?.flatten().map(Data::File);
        let (solutions, margins) = icpc::legacy_solutions(folder)?;
        if !solutions.is_empty() {
            (problem.solutions, problem.margins, problem.reference) =
                (solutions, Some(margins), Some(Reference::BestSolution));
        }
    }
    Ok(Some(problem))
}

/// A count, and then as many lines of `in|out|seconds|score|KB`.
fn ini_as_yaml(ini: &str) -> Option<String> {
    let (count, lines) = ini.split_once('\n')?;
    let (count, mut lines) = (count.trim().parse().ok()?, lines.lines());
    let subtasks = (0..count).map(|_: usize| {
        let [input, output, seconds, score, memory @ ..] = &lines.next()?.split('|').map(str::trim).collect::<Vec<_>>()[..] else { return None };
        let memory = memory.first().and_then(|size| size.parse::<u64>().ok()).map_or(256, |size| size / 1024);
        Some(json!({"cases": [{"input": input, "output": output}], "score": score, "time": format!("{seconds}s"), "memory": format!("{memory}m")}))
    });
    Some(json!({"subtasks": subtasks.collect::<Option<Vec<_>>>()?}).to_string())
}

/// 0 counts as unset.
fn points(score: Option<Number>) -> Option<f64> {
    score.map(|score| score.0).filter(|&score| score != 0.0)
}

impl Reader<'_> {
    fn unusable(&self, cause: impl std::fmt::Display) -> Fault {
        self.folder.unusable(&self.config_file, cause)
    }

    fn file(&self, name: &str) -> Result<PathBuf, Fault> {
        let found = self.folder.find(self.data.join(name))?.filter(|path| path.is_file());
        found.ok_or_else(|| {
            self.unusable(format_args!(
                "it names {}, and there is no such file beside it",
                quote(name)
            ))
        })
    }

    fn subtasks(&self, config: &mut Config, warnings: &Warnings) -> Result<Vec<Subtask>, Fault> {
        let mut written = std::mem::take(&mut config.subtasks);
        if !config.cases.is_empty() {
            written = vec![WrittenSubtask {
                r#type: Some(Rule::Sum),
                cases: std::mem::take(&mut config.cases),
                ..WrittenSubtask::default()
            }];
        } else if written.iter().all(|subtask| subtask.cases.is_empty()) {
            self.pair_by_name(&mut written, warnings)?;
        }
        (1..)
            .zip(&mut written)
            .for_each(|(id, subtask)| subtask.id = subtask.id.or(Some(Number(id.into()))));
        written.sort_by_key(|subtask| subtask.id.unwrap_or_default().0 as usize);
        let ids: HashSet<_> =
            written.iter().map(|subtask| subtask.id.unwrap_or_default().0 as usize).collect();
        if ids.len() < written.len()
            || written.iter().any(|subtask| {
                subtask.cases.is_empty()
                    || subtask.r#if.iter().any(|id| !ids.contains(&(id.0 as usize)))
            })
        {
            return Err(self.unusable(
                "each subtask needs cases and an `id` of its own, and an `if` must name such ids",
            ));
        }
        let scores = share_out(
            FULL_MARKS,
            &written.iter().map(|subtask| points(subtask.score)).collect::<Vec<_>>(),
        );
        written
            .iter()
            .zip(scores)
            .map(|(subtask, score)| self.subtask(subtask, score, config))
            .collect()
    }

    /// `a2-3.in` is in subtask 2, which scores its minimum. All others are in subtask 1, which scores its sum.
    fn pair_by_name(
        &self,
        subtasks: &mut Vec<WrittenSubtask>,
        warnings: &Warnings,
    ) -> Result<(), Fault> {
        let (path, shown) = (self.folder.path.join(self.data), self.folder.shown.join(self.data));
        for test in pairing::pair_up(&path, &shown, &self.folder.list(self.data)?, warnings)? {
            let before = test
                .name
                .rsplit_once(['-', '_'])
                .filter(|(_, number)| number.parse::<u64>().is_ok());
            let stated = before.and_then(|(before, _)| {
                before.rsplit(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok()
            });
            let id = Some(Number(stated.unwrap_or(1.0)));
            let index =
                subtasks.iter().position(|subtask| subtask.id == id).unwrap_or(subtasks.len());
            if index == subtasks.len() {
                subtasks.push(WrittenSubtask {
                    id,
                    r#type: stated.is_none().then_some(Rule::Sum),
                    ..WrittenSubtask::default()
                });
            }
            let name = |file: &Data| {
                Some(file.path()?.strip_prefix(&path).ok()?.to_string_lossy().into_owned())
            };
            if let Some(answer) = &test.answer {
                subtasks[index].cases.push(Case {
                    input: name(&test.input),
                    output: name(answer),
                    ..Case::default()
                });
            } else {
                return Err(Fault::unusable(
                    self.folder.show_data(&test.input),
                    "it has no answer; put one beside it, named like 1.out for 1.in",
                ));
            }
        }
        Ok(())
    }

    fn subtask(
        &self,
        written: &WrittenSubtask,
        score: f64,
        config: &Config,
    ) -> Result<Subtask, Fault> {
        let stated: Vec<_> = written.cases.iter().map(|case| points(case.score)).collect();
        let (points, each) = match written.r#type.unwrap_or(Rule::Min) {
            Rule::Sum => (Aggregation::Sum, share_out(score, &stated)),
            Rule::Min => (
                Aggregation::Min,
                stated.iter().map(|own| own.unwrap_or(score).min(score)).collect(),
            ),
            Rule::Max => {
                (Aggregation::Max, stated.iter().map(|own| own.unwrap_or(score)).collect())
            }
        };
        let (mut tests, mut names) = (Vec::new(), HashSet::new());
        for ((number, case), points) in (1..).zip(&written.cases).zip(each) {
            let data = |name: &Option<String>| match name.as_deref() {
                None | Some("" | "/dev/null") => Ok(Data::memory("an empty file", &b""[..])),
                Some(name) => self.file(name).map(Data::File),
            };
            let stem = case
                .input
                .as_deref()
                .and_then(|name| Path::new(name).file_stem()?.to_str())
                .unwrap_or("case");
            let name =
                if names.insert(stem) { stem.to_owned() } else { format!("{stem}#{number}") };
            let mut test = Test::new(name, data(&case.input)?, Some(data(&case.output)?));
            let time = case.time.as_ref().or(written.time.as_ref()).or(config.time.as_ref());
            let memory =
                case.memory.as_ref().or(written.memory.as_ref()).or(config.memory.as_ref());
            test.setup_mut().limits =
                limits(time.map_or("1s", |time| time), memory.map_or("256m", |memory| memory))
                    .map_err(|cause| self.unusable(cause))?;
            tests.push((test, points));
        }
        let requires = written.r#if.iter().map(|id| id.0 as usize).collect();
        Ok(Subtask { id: written.id.unwrap_or_default().0 as usize, points, requires, tests })
    }

    fn judging(&self, config: &Config, problem: &mut Problem) -> Result<(), Fault> {
        let name_of = |program: &Option<Value>| {
            program
                .as_ref()
                .and_then(|program| yaml::scalar(program.get("file").unwrap_or(program)))
                .unwrap_or_default()
        };
        let program = |written: &Option<Value>, protocol| {
            self.file(&name_of(written))
                .map(|path| JuryProgram::in_folder(self.folder, path, protocol))
        };
        for (key, names) in [
            ("judge_extra_files", &config.judge_extra_files),
            ("user_extra_files", &config.user_extra_files),
        ] {
            if let Some(name) =
                names.0.iter().find(|name| !scramble_runner::is_header(name.as_ref()))
            {
                return Err(self.unusable(format_args!(
                    "`{key}` is supported only for headers, and names {}",
                    quote(name)
                )));
            }
        }
        let headers: Vec<_> = config
            .user_extra_files
            .0
            .iter()
            .map(|name| self.file(name))
            .collect::<Result<_, _>>()?;
        problem
            .building
            .graders
            .extend((!headers.is_empty()).then(|| Grader::of_files(None, headers)));
        if config.validator.is_some() {
            problem
                .validators
                .push(Validator::Program(program(&config.validator, Protocol::Testlib)?));
        }
        if let Some(stem) = config.filename.as_ref().filter(|stem| !stem.is_empty()) {
            let Ok(FileIo::Named { input, output }) = format!("{stem}.in,{stem}.out").parse()
            else {
                return Err(self.unusable("`filename` must be a plain name"));
            };
            problem.file_io = Some(FileIo::Only { input, output });
        }
        let (checker, kind) =
            (name_of(&config.checker), config.checker_type.as_deref().unwrap_or("default"));
        match (config.r#type.as_deref().unwrap_or("default"), kind, stock_checker(&checker)) {
            ("interactive", ..) => {
                problem.judging = Judging::Interactor(
                    program(&config.interactor, Protocol::TestlibShares)?,
                    Outcome::Ignored,
                )
            }
            ("default", "default", _) => {}
            ("default", "testlib", Some(own)) => {
                problem.judging = Judging::Compare(Comparing { own, ..Comparing::default() })
            }
            ("default", "testlib", _) if checker.contains('.') => {
                problem.judging =
                    Judging::Checkers(vec![program(&config.checker, Protocol::TestlibShares)?])
            }
            ("default", "kattis", _) => {
                problem.judging =
                    Judging::Checkers(vec![program(&config.checker, Protocol::Kattis)?])
            }
            ("default", ..) => {
                let what = if kind == "testlib" {
                    format!("the checker {}", quote(checker))
                } else {
                    format!("the `checker_type` {}", quote(kind))
                };
                problem.unread = Some(Unread::new(
                    self.folder.shown.join(&self.config_file).display().to_string(),
                    format!("{what} is not supported;"),
                ));
            }
            (other, ..) => {
                return Err(self.unusable(format_args!(
                    "the `type` {} is not supported; default and interactive are",
                    quote(other)
                )));
            }
        }
        Ok(())
    }
}

/// A bare time is in milliseconds, and a bare size in MiB.
fn limits(time: &str, memory: &str) -> Result<GivenLimits, String> {
    let time = time.to_lowercase();
    let microseconds = time.strip_suffix("us").and_then(|number| number.parse::<f64>().ok());
    let milliseconds = time.parse().ok().or(microseconds.map(|number| number / 1000.0));
    let time = parse_duration(&milliseconds.map_or(time, |number| format!("{number}ms")))
        .map_err(|error| format!("time: {error}"))?;
    let memory = memory.parse::<ByteSize>().map_err(|error| format!("memory: {error}"))?;
    Ok(GivenLimits { time: Some(time), memory: Some(memory), output: None })
}

/// Those of testlib's own checkers that are a comparison.
fn stock_checker(name: &str) -> Option<Comparison> {
    let (layout, tolerance) = match name {
        "wcmp" | "ncmp" | "hcmp" => (Layout::Tokens, None),
        "lcmp" => (Layout::Lines, None),
        "rcmp4" => (Layout::Tokens, Some(1e-4)),
        "rcmp6" => (Layout::Tokens, Some(1e-6)),
        "rcmp9" => (Layout::Tokens, Some(1e-9)),
        _ => return None,
    };
    Some(Comparison {
        layout,
        absolute_tolerance: tolerance,
        relative_tolerance: tolerance,
        ..Comparison::default()
    })
}
