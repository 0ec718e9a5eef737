//! Luogu: a flat zip of tests, their settings and a checker. The rest is entered on its site.

use std::collections::BTreeMap;
use std::time::Duration;

use scramble_runner::{ByteSize, Limits, parse_duration};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::loose::pairing;
use super::programs::{self, Judge};
use super::statement::{SampleStyle, Statement};
use super::subtasks::{self, FULL_MARKS, Subtask};
use super::yaml::{self, Number};
use crate::fault::Fault;
use crate::files::{Folder, inside};
use crate::problem::{
    Aggregation, Bundle, Format, GivenLimits, Grader, Judging, JuryProgram, Outcome, Place,
    Problem, Protocol,
};
use crate::warnings::Warnings;

const CONFIG: &str = "config.yml";
const CHECKER: &str = "checker.cpp";
/// A grader. Beside it, even if it is empty, the checker is an interactor.
const LIBRARY: &str = "interactive_lib.cpp";
const KEYS: [&str; 5] = ["timeLimit", "memoryLimit", "score", "subtaskId", "isPretest"];

/// What the site gives a test that states none.
const USUAL_TIME: Duration = Duration::from_secs(1);
const USUAL_MEMORY: ByteSize = ByteSize::from_mib(128);
const LARGEST_ZIP: ByteSize = ByteSize::from_mib(50);
const LARGEST_UNPACKED: ByteSize = ByteSize::from_mib(100);

pub(super) struct Luogu;

#[derive(Clone, Copy, Default, Deserialize, Serialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct TestConfig<N> {
    /// In milliseconds.
    time_limit: Option<N>,
    /// In KiB.
    memory_limit: Option<N>,
    score: Option<N>,
    subtask_id: Option<N>,
    #[serde(rename = "isPretest", skip_serializing)]
    _is_pretest: Option<bool>,
}

impl Format for Luogu {
    fn name(&self) -> &'static str {
        "Luogu"
    }

    fn read(&self, place: &Place, warnings: &Warnings) -> Result<Option<Problem>, Fault> {
        let folder = place.folder()?;
        let text = yaml::read_text(folder, CONFIG)?;
        // Other judges have a file of this name too.
        let is_luogus = match yaml::parse::<BTreeMap<String, Value>>(&text) {
            Ok(tests) => tests.values().any(|test| KEYS.iter().any(|key| test.get(key).is_some())),
            Err(_) => KEYS.iter().any(|key| text.contains(key)),
        };
        if !is_luogus {
            return Ok(None);
        }
        let configs = yaml::parse(&text).map_err(|cause| folder.unusable(CONFIG, cause))?;
        let (mut problem, subtasks) =
            (Problem::in_folder(folder), read_subtasks(folder, configs, warnings)?);
        if subtasks.len() > 1 {
            warnings.warn(
                "how a subtask scores is set on Luogu's site; here each is the sum of its tests",
            );
        }
        subtasks::read(subtasks, &mut problem);
        let checker = folder
            .find(CHECKER)?
            .map(|path| JuryProgram::in_folder(folder, path, Protocol::TestlibShares));
        if !yaml::read_text(folder, LIBRARY)?.trim().is_empty() {
            let headers = scramble_runner::children(&folder.path)
                .into_iter()
                .filter(|path| scramble_runner::is_header(path));
            let headers: Vec<_> = headers
                .map(|path| folder.find(path.file_name().unwrap_or_default()))
                .collect::<Result<_, _>>()?;
            problem.building.graders = vec![Grader::of_files(
                None,
                folder.find(LIBRARY)?.into_iter().chain(headers.into_iter().flatten()).collect(),
            )];
            problem.building.languages = vec!["cpp".to_owned()];
        }
        match (checker, folder.find(LIBRARY)?) {
            (Some(interactor), Some(_)) => {
                problem.judging = Judging::Interactor(interactor, Outcome::Ignored)
            }
            (Some(checker), None) => problem.judging = Judging::Checkers(vec![checker]),
            (None, _) => {}
        }
        Ok(Some(problem))
    }

    fn write(&self, problem: &Problem, warnings: &Warnings) -> Result<Bundle, Fault> {
        if problem.file_io.is_some() {
            return Err(problem.cannot_express(self.name(), "named input and output files"));
        }
        let mut bundle = Bundle { largest_zip: Some(LARGEST_ZIP), ..Bundle::default() };
        let statement = Statement::of(problem, warnings)?;
        bundle.beside.extend(statement.pictures.clone());
        bundle.steps.extend((!statement.pictures.is_empty()).then(|| {
            "Upload the statement's pictures on the site, and put their addresses into it."
                .to_owned()
        }));
        let (extension, statement) =
            statement.with_samples(problem, SampleStyle::Headed, warnings)?;
        bundle.beside.insert(format!("statement.{extension}"), statement);
        bundle.steps.push(format!("Create the problem on the site from statement.{extension}, then upload the zip as its data."));
        if let Some((_, checker)) = programs::checker(problem, Judge::Luogu)? {
            bundle.put(CHECKER, checker);
            bundle.steps.push(
                "Give it the tag \"Special Judge\", or right answers will be rejected.".to_owned(),
            );
        }
        if problem.judging.is_interactive() {
            bundle.put(LIBRARY, "");
            bundle.steps.push("Give it the tag for interactive problems too.".to_owned());
        }
        self.put_tests(problem, &mut bundle)?;
        bundle.beside.extend(inside("input_validators", &programs::validators(problem)?));
        bundle.beside.extend(inside("submissions", &programs::solutions(problem)?));
        let size =
            ByteSize::from_bytes(bundle.inside.values().map(|bytes| bytes.len() as u64).sum());
        if size > LARGEST_UNPACKED {
            warnings.warn(format!(
                "the tests take {size} unpacked, and Luogu takes at most {LARGEST_UNPACKED}"
            ));
        }
        Ok(bundle)
    }
}

fn read_subtasks(
    folder: &Folder,
    mut configs: BTreeMap<String, TestConfig<Number>>,
    warnings: &Warnings,
) -> Result<Vec<Subtask>, Fault> {
    let mut tests = Vec::new();
    for mut test in pairing::pair_up(&folder.path, &folder.shown, &folder.list("")?, warnings)? {
        let names = test.files().filter_map(|file| file.path()?.file_name()?.to_str());
        let config = names.filter_map(|name| configs.remove(name)).last().unwrap_or_default();
        let unusable =
            |cause: String| folder.unusable(CONFIG, format_args!("{}: {cause}", test.name));
        let time = config
            .time_limit
            .map(|Number(time)| parse_duration(&format!("{time}ms")))
            .transpose()
            .map_err(|error| unusable(error.to_string()))?;
        let memory = config
            .memory_limit
            .map(|Number(size)| format!("{size}K").parse::<ByteSize>())
            .transpose()
            .map_err(|error| unusable(error.to_string()))?;
        test.setup_mut().limits = GivenLimits {
            time: time.or(Some(USUAL_TIME)),
            memory: memory.or(Some(USUAL_MEMORY)),
            output: None,
        };
        tests.push((test, config));
    }
    if let Some(name) = configs.keys().next() {
        return Err(folder.unusable(CONFIG, format_args!("it names {name}, which is no test's input or answer; add that file, or remove the name")));
    }
    let stated: Vec<_> =
        tests.iter().map(|(_, config)| config.score.map(|score| score.0)).collect();
    let mut subtasks: BTreeMap<usize, Subtask> = BTreeMap::new();
    for ((test, config), points) in tests.into_iter().zip(subtasks::share_out(FULL_MARKS, &stated))
    {
        let id = config.subtask_id.map_or(0, |id| id.0 as usize);
        subtasks
            .entry(id)
            .or_insert_with(|| Subtask { id, ..Subtask::default() })
            .tests
            .push((test, points));
    }
    Ok(subtasks.into_values().collect())
}

impl Luogu {
    fn put_tests(&self, problem: &Problem, bundle: &mut Bundle) -> Result<(), Fault> {
        let (mut configs, mut index) = (BTreeMap::new(), String::new());
        let digits = problem.tests.tree()?.tests().len().to_string().len().max(2);
        for subtask in subtasks::of(problem, self.name())? {
            if !subtask.requires.is_empty()
                || subtask.tests.iter().any(|(_, points)| points.fract() != 0.0 || *points < 0.0)
            {
                let what = "a subtask that depends on another, or points that are not whole; --pass-fail leaves the points out";
                return Err(problem.cannot_express(self.name(), what));
            }
            if subtask.points != Aggregation::Sum {
                let rule = if subtask.points == Aggregation::Min { "minimum" } else { "maximum" };
                bundle.steps.push(format!(
                    "On the site, let subtask {} score the {rule} of its tests.",
                    subtask.id
                ));
            }
            for (test, points) in &subtask.tests {
                // A name may hold only one run of digits, so what each test is for goes in an index.
                let number = format!("{:0digits$}", configs.len() + 1);
                bundle.put_test(&number, "out", test)?;
                index += &format!("{number}.in  {}\n", test.name);
                let limits = test.setup.limits.over(problem.limits.over(Limits::default()));
                let [time_limit, memory_limit, score, subtask_id] = [
                    limits.time.as_millis() as u64,
                    limits.memory.kib(),
                    *points as u64,
                    subtask.id as u64,
                ]
                .map(Some);
                configs.insert(
                    format!("{number}.in"),
                    TestConfig { time_limit, memory_limit, score, subtask_id, _is_pretest: None },
                );
            }
        }
        bundle.put(CONFIG, yaml::print(&configs));
        bundle.beside.insert("tests.txt".to_owned(), index.into());
        Ok(())
    }
}
