//! A DMOJ problem into the model, by the rules of DMOJ's judge.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use scramble_runner::{ByteSize, Limits, parse_duration};
use scramble_solver::text::quote;
use serde_json::{Value, json};

use super::{CONFIG, LIMITS, cases};
use crate::fault::Fault;
use crate::files::damage::with_unix_line_ends;
use crate::files::data::Data;
use crate::files::{Folder, tree};
use crate::formats::subtasks::{self, Subtask};
use crate::formats::yaml::{self, Number, Words};
use crate::problem::{
    Aggregation, CheckerPoints, Comparing, Comparison, GeneratorCall, Grader, Judging, JuryProgram,
    Layout, Outcome, Problem, Protocol, Recipe, Test, Unread,
};
use crate::warnings::Warnings;

/// These run Python within the judge, or change what a solution or checker is given.
#[rustfmt::skip]
const REFUSED_KEYS: [&str; 7] = ["custom_judge", "symlinks", "args_format_string", "file_io", "output_only", "communication", "flags"];
const USUAL_OUTPUT_LIMIT: ByteSize = ByteSize::from_mib(24);

/// A case's keys, then its batch's, then the top ones. The first that has a key decides.
#[derive(Clone, Copy)]
struct Keys<'a>([&'a Value; 3]);

impl<'a> Keys<'a> {
    fn get(self, key: &str) -> &'a Value {
        self.0
            .into_iter()
            .find_map(|level| level.get(key).filter(|value| !value.is_null()))
            .unwrap_or(&Value::Null)
    }
}

struct Reader<'a> {
    folder: &'a Folder,
    archive: Option<Arc<Folder>>,
    overlay: Arc<Folder>,
    problem: Problem,
    /// That of each case.
    checkers: Vec<Value>,
}

pub(super) fn read(
    folder: &Arc<Folder>,
    text: &str,
    warnings: &Warnings,
) -> Result<Problem, Fault> {
    let top: Value = yaml::parse(text).map_err(|cause| folder.unusable(CONFIG, cause))?;
    let mut reader = Reader {
        folder,
        archive: None,
        overlay: folder.overlay()?,
        problem: Problem::in_folder(folder),
        checkers: Vec::new(),
    };
    if let Some(key) = refused_key(&top) {
        return Err(reader.unusable(format_args!("`{key}` is not supported")));
    }
    if top.get("unbuffered") == Some(&json!(true)) && top.get("interactive").is_some() {
        warnings.warn("`unbuffered` is not imitated, so a solution must flush its output");
    }
    reader.archive = yaml::scalar(&top["archive"])
        .map(|name| folder.unzipped(&reader.file(&name)?))
        .transpose()?;
    let subtasks = reader.subtasks(&top)?;
    subtasks::read(subtasks, &mut reader.problem);
    let mut tree = reader.problem.tests.tree()?.clone();
    tree.change_tests(&mut |test| test.setup_mut().checker_points = CheckerPoints::Free);
    reader.problem.tests = tree.into();
    reader.judging(&top)?;
    reader.signature_grader(&top["signature_grader"])?;
    let stated = |key| yaml::scalar(&top[LIMITS][key]);
    let time = stated("time")
        .map(|time| parse_duration(&time))
        .transpose()
        .map_err(|error| reader.unusable(error))?;
    let memory = stated("memory")
        .map(|size| size.parse())
        .transpose()
        .map_err(|error| reader.unusable(error))?;
    let output = reader
        .number(&top["output_limit_length"])?
        .map_or(USUAL_OUTPUT_LIMIT, |bytes| ByteSize::from_bytes(bytes as u64));
    if time.is_none() || memory.is_none() {
        warnings.warn(format!("DMOJ keeps the limits on its site, so {} apply unless --time-limit and --memory-limit are given", Limits::default()));
    }
    reader.problem.limits = crate::problem::GivenLimits { time, memory, output: Some(output) };
    Ok(reader.problem)
}

fn refused_key(value: &Value) -> Option<&str> {
    let is_refused = |key: &str, value: &Value| {
        (key.ends_with('+') || REFUSED_KEYS.contains(&key))
            && ![Value::Null, json!([]), json!({}), json!(false)].contains(value)
    };
    match value {
        Value::Array(items) => items.iter().find_map(refused_key),
        Value::Object(map) => map.iter().find_map(|(key, value)| {
            if is_refused(key, value) { Some(key.as_str()) } else { refused_key(value) }
        }),
        _ => None,
    }
}

impl Reader<'_> {
    fn unusable(&self, cause: impl std::fmt::Display) -> Fault {
        self.folder.unusable(CONFIG, cause)
    }

    fn number(&self, value: &Value) -> Result<Option<f64>, Fault> {
        (!value.is_null())
            .then(|| {
                Number::try_from(value.clone())
                    .map(|number| number.0)
                    .map_err(|cause| self.unusable(cause))
            })
            .transpose()
    }

    fn words(&self, value: &Value) -> Result<Vec<String>, Fault> {
        Words::try_from(value.clone()).map(|words| words.0).map_err(|cause| self.unusable(cause))
    }

    /// In the folder, or else in the archive.
    fn file(&self, name: &str) -> Result<PathBuf, Fault> {
        let found = self.folder.find(name)?.or(self
            .archive
            .as_ref()
            .map(|archive| archive.find(name))
            .transpose()?
            .flatten());
        found.filter(|path| path.is_file()).ok_or_else(|| {
            self.unusable(format_args!("it names {}, and there is no such file", quote(name)))
        })
    }

    /// Of a file's name or a list of them, the first of which is the main one.
    fn program(&self, files: &Value, protocol: Protocol) -> Result<JuryProgram, Fault> {
        let mut files =
            self.words(files)?.iter().map(|name| self.file(name)).collect::<Result<Vec<_>, _>>()?;
        let main = files
            .iter()
            .position(|file| !scramble_runner::is_header(file))
            .ok_or_else(|| self.unusable("a program needs its source in `files` or `source`"))?;
        let program = JuryProgram::in_folder(self.folder, files.remove(main), protocol);
        Ok(JuryProgram { with: files, ..program })
    }

    /// One for each batch, and one for each run of single cases.
    fn subtasks(&mut self, top: &Value) -> Result<Vec<Subtask>, Fault> {
        let listed = match (&top["test_cases"], &self.archive) {
            (Value::Array(listed), _) => listed.clone(),
            (settings, Some(archive)) => {
                let names: Vec<_> =
                    archive.list("")?.iter().map(|file| tree::slashed(&file.path)).collect();
                cases::matched(settings, &names).map_err(|cause| self.unusable(cause))?
            }
            _ => return Err(self.unusable("it needs a list of `test_cases`, or an `archive`")),
        };
        let pretests =
            top["pretest_test_cases"].as_array().into_iter().flatten().map(|entry| (entry, true));
        let (mut subtasks, mut batches, mut worthless) =
            (Vec::<Subtask>::new(), Vec::new(), Vec::new());
        for (entry, is_pretest) in pretests.chain(listed.iter().map(|entry| (entry, false))) {
            let (batched, mut tests) = (entry["batched"].as_array(), Vec::new());
            for case in batched.map_or(std::slice::from_ref(entry), Vec::as_slice) {
                let keys = Keys([case, entry, top]);
                let points =
                    if is_pretest { 0.0 } else { self.number(keys.get("points"))?.unwrap_or(1.0) };
                tests.push((self.case(keys)?, points));
            }
            // When a case without points fails, all after it are skipped.
            let (mut requires, is_worthless) =
                (worthless.clone(), tests.iter().any(|(_, points)| *points == 0.0));
            for number in self.words(&entry["dependencies"])? {
                let batch = number
                    .parse::<usize>()
                    .ok()
                    .and_then(|number| batches.get(number.checked_sub(1)?));
                requires.push(*batch.ok_or_else(|| {
                    self.unusable(format_args!(
                        "the dependency {} is no earlier batch",
                        quote(&number)
                    ))
                })?);
            }
            let id = subtasks.len() + 1;
            match subtasks.last_mut() {
                Some(last)
                    if batched.is_none()
                        && last.points == Aggregation::Sum
                        && is_worthless == worthless.contains(&last.id) =>
                {
                    last.tests.extend(tests)
                }
                _ => {
                    subtasks.push(Subtask {
                        id,
                        points: if batched.is_some() { Aggregation::Min } else { Aggregation::Sum },
                        requires,
                        tests,
                    });
                    worthless.extend(is_worthless.then_some(id));
                    batches.extend(batched.filter(|_| !is_pretest).map(|_| id));
                }
            }
        }
        if subtasks.iter().any(|subtask| subtask.tests.is_empty()) || subtasks.is_empty() {
            return Err(self.unusable("it has no cases, or a batch without any"));
        }
        Ok(subtasks)
    }

    fn case(&mut self, keys: Keys) -> Result<Test, Fault> {
        if !keys.0[0].is_object() || keys.0[0].get("batched").is_some() {
            return Err(self.unusable(
                "a case is a map such as {in: 1.in, out: 1.out}, and batches do not nest",
            ));
        }
        self.checkers.push(keys.get("checker").clone());
        let number = self.checkers.len();
        let given = |side| {
            let of_name = |name: String| match keys.get("binary_data") {
                Value::Bool(true) => self.file(&name),
                _ => with_unix_line_ends(self.file(&name)?, name.as_ref(), &self.overlay),
            };
            yaml::scalar(keys.get(side)).map(of_name).transpose()
        };
        let (input, answer, generator) = (given("in")?, given("out")?, keys.get("generator"));
        let or_empty = |file: &Option<PathBuf>, side| {
            file.clone().map_or_else(|| self.overlay.put(format!("case-{number}.{side}"), ""), Ok)
        };
        let files = (or_empty(&input, "in")?, or_empty(&answer, "out")?);
        if !generator.is_null() && (input.is_none() || answer.is_none()) {
            let arguments = if keys.get("generator_args").is_null() {
                &generator["args"]
            } else {
                keys.get("generator_args")
            };
            let call = GeneratorCall {
                stdin: yaml::scalar(keys.get("generator_in"))
                    .map(|name| self.file(&name))
                    .transpose()?,
                keeps_stderr: true,
                ..GeneratorCall::new(
                    format!("{}, case {number}", self.folder.shown.join(CONFIG).display()),
                    self.program(generator.get("source").unwrap_or(generator), Protocol::Dmoj)?,
                    self.words(arguments)?,
                )
            };
            self.problem.recipes.push(Recipe {
                input: files.0.clone(),
                answer: answer.is_none().then(|| files.1.clone()),
                calls: vec![call],
                answer_name: Some("stderr".into()),
                ..Recipe::default()
            });
        }
        let stem = input
            .as_deref()
            .and_then(Path::file_stem)
            .map(|stem| format!("-{}", stem.display()))
            .unwrap_or_default();
        Ok(Test::new(format!("{number}{stem}"), Data::File(files.0), Some(Data::File(files.1))))
    }

    fn judging(&mut self, top: &Value) -> Result<(), Fault> {
        let bridged = |settings: &Value| {
            let protocol = match settings["type"].as_str().unwrap_or("default") {
                "default" => Protocol::Dmoj,
                "testlib" => Protocol::Testlib,
                other => {
                    return Err(self.unusable(format_args!(
                        "the `type` {} is not supported; default and testlib are",
                        quote(other)
                    )));
                }
            };
            self.program(&settings["files"], protocol)
        };
        let checker = &self.checkers[0];
        let (name, arguments) = (
            checker.get("name").unwrap_or(checker).as_str().unwrap_or("standard"),
            &checker["args"],
        );
        let tolerance = Some(10_f64.powf(-self.number(&arguments["precision"])?.unwrap_or(6.0)));
        let compared = |layout, absolute_tolerance, relative_tolerance| {
            Ok(Judging::Compare(Comparing {
                own: Comparison {
                    layout,
                    absolute_tolerance,
                    relative_tolerance,
                    ..Comparison::default()
                },
                ..Comparing::default()
            }))
        };
        let judging = match (name, arguments["error_mode"].as_str().unwrap_or("default")) {
            _ if top.get("interactive").is_some() => {
                Ok(Judging::Interactor(bridged(&top["interactive"])?, Outcome::Ignored))
            }
            _ if self.checkers.iter().any(|other| other != checker) => {
                Err("a `checker` that differs from case to case".to_owned())
            }
            ("standard", _) => compared(Layout::NonEmptyLines, None, None),
            ("identical", _) => compared(Layout::Exact, None, None),
            ("floatsabs", _) | ("floats", "absolute") => {
                compared(Layout::NonEmptyLines, tolerance, None)
            }
            ("floatsrel", _) | ("floats", "relative") => {
                compared(Layout::NonEmptyLines, None, tolerance)
            }
            ("floats", "default") => compared(Layout::NonEmptyLines, tolerance, tolerance),
            ("bridged", _) => Ok(Judging::Checkers(vec![bridged(arguments)?])),
            (other, _) => Err(format!("the checker {}", quote(other))),
        };
        match judging {
            Ok(judging) => self.problem.judging = judging,
            Err(what) => {
                self.problem.unread = Some(Unread::new(
                    self.folder.shown.join(CONFIG).display().to_string(),
                    format!("{what} is not supported;"),
                ))
            }
        }
        Ok(())
    }

    /// The entry is compiled in the solution's language, and the solution's own `main` is put out of the way.
    fn signature_grader(&mut self, settings: &Value) -> Result<(), Fault> {
        if settings.is_null() {
            return Ok(());
        }
        let file = |key| {
            self.file(&yaml::scalar(&settings[key]).ok_or_else(|| {
                self.unusable(format_args!("`signature_grader` needs its `{key}`"))
            })?)
        };
        let (entry, header) = (Data::File(file("entry")?), file("header")?);
        let definition = "#define SIGNATURE_GRADER 1\n";
        let entry = [
            definition.as_bytes(),
            b"#line 1\n",
            &entry.read().map_err(|error| self.unusable(error))?,
        ]
        .concat();
        let renaming =
            if settings["allow_main"] == true { "" } else { "#define main solution_main\n" };
        let prelude = format!(
            "{definition}#include \"{}\"\n{renaming}#line 1\n",
            header.file_name().unwrap_or_default().display()
        );
        for language in ["c", "cpp"].map(str::to_owned) {
            let paths = vec![
                self.overlay.put(format!("signature_grader.{language}"), &entry)?,
                header.clone(),
            ];
            self.problem.building.graders.push(Grader {
                prelude: prelude.clone(),
                ..Grader::of_files(Some(language.clone()), paths)
            });
            self.problem.building.languages.push(language);
        }
        Ok(())
    }
}
