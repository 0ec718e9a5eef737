//! The zip that Hydro imports.

use std::time::Duration;

use scramble_runner::{ByteSize, Limits, Seconds};
use serde_json::{Value, json};

use crate::fault::Fault;
use crate::files::inside;
use crate::formats::programs::{self, Judge};
use crate::formats::statement::{SampleStyle, Statement};
use crate::formats::subtasks::{self, FULL_MARKS, Subtask};
use crate::formats::yaml;
use crate::problem::{Aggregation, Bundle, FileIo, Problem, plain_name};
use crate::warnings::Warnings;

/// Past any of these defaults, its judge refuses every submission.
const MOST_TESTS: usize = 100;
const LONGEST_TOTAL_TIME: Duration = Duration::from_secs(60);
const MOST_MEMORY: ByteSize = ByteSize::from_mib(512);

pub(super) fn write(judge: &str, problem: &Problem, warnings: &Warnings) -> Result<Bundle, Fault> {
    let mut bundle = Bundle { folder_in_zip: Some(problem.short_name()), ..Bundle::default() };
    let statement = Statement::of(problem, warnings)?;
    bundle.put("problem.yaml", yaml::print(&json!({"title": statement.title})));
    let pictures = statement.pictures.clone();
    let (extension, statement) = statement.with_samples(problem, SampleStyle::Hydro, warnings)?;
    bundle.inside.extend(inside("additional_file", &pictures));
    if extension == "pdf" {
        bundle.put("additional_file/problem.pdf", statement.clone());
    }
    bundle.put(format!("problem.{extension}"), statement);

    let (limits, subtasks) =
        (problem.limits.over(Limits::default()), subtasks::of(problem, judge)?);
    // A score of 0 would count as unset.
    if subtasks.iter().any(|subtask| subtask.most() <= 0.0)
        && subtasks.iter().map(Subtask::most).sum::<f64>() < FULL_MARKS - 1e-6
    {
        return Err(problem.cannot_express(judge, "a subtask without points where the others have fewer than 100; --pass-fail shares 100 evenly"));
    }
    let mut config = json!({"type": "default", "checker_type": "default"});
    set_limits(&mut config, limits);
    config["subtasks"] = subtasks
        .iter()
        .map(|subtask| put_subtask(subtask, problem, &mut bundle))
        .collect::<Result<_, _>>()?;
    if let Some((extension, source)) = programs::checker(problem, Judge::Hydro)? {
        let (role, key, value) = if problem.judging.is_interactive() {
            ("interactor", "type", "interactive")
        } else {
            ("checker", "checker_type", "testlib")
        };
        // Hydro takes a file's extension for the name of its language.
        let name = format!("{role}.{}", if extension == "py" { "py3" } else { "cc" });
        bundle.put(format!("testdata/{name}"), source);
        (config[role], config[key]) = (name.into(), value.into());
    }
    match &problem.file_io {
        None => {}
        Some(FileIo::Only { input, output }) => {
            if input.extension() != Some("in".as_ref()) || input.with_extension("out") != *output {
                return Err(problem.cannot_express(
                    judge,
                    "input and output files other than NAME.in and NAME.out",
                ));
            }
            config["filename"] = input.with_extension("").to_string_lossy().into()
        }
        Some(_) => {
            return Err(problem
                .cannot_express(judge, "a choice between named files and the standard streams"));
        }
    }
    bundle.put("testdata/config.yaml", yaml::print(&config));

    for (path, source) in programs::solutions(problem)? {
        // On import each file gets a first line that begins with `//`, and its language is what follows its first dot.
        let (stem, extension) = path
            .rsplit_once('.')
            .filter(|(stem, _)| stem.matches('/').count() == 1)
            .unwrap_or_default();
        match if extension != "c" && programs::is_c_or_cpp(&path) { "cc" } else { extension } {
            language @ ("c" | "cc" | "rs" | "go" | "java" | "kt" | "js" | "pas" | "cs")
                if !stem.contains('.') =>
            {
                bundle.put(format!("submissions/{stem}.{language}"), source)
            }
            _ => drop(bundle.beside.insert(format!("submissions/{path}"), source)),
        }
    }
    bundle.beside.extend(inside("input_validators", &programs::validators(problem)?));
    bundle.steps.push("Import it as a zip in Hydro's own format.".to_owned());
    warn_past_caps(problem.tests.tree()?.tests().len(), limits, warnings);
    Ok(bundle)
}

fn set_limits(config: &mut Value, limits: Limits) {
    config["time"] = format!("{}ms", limits.time.as_millis()).into();
    config["memory"] = format!("{}m", limits.memory.kib() as f64 / 1024.0).into();
}

fn number(points: f64) -> Value {
    let whole = points.round();
    if (points - whole).abs() < 1e-9 { json!(whole as i64) } else { json!(points) }
}

fn put_subtask(subtask: &Subtask, problem: &Problem, bundle: &mut Bundle) -> Result<Value, Fault> {
    let mut cases = Vec::new();
    for (test, points) in &subtask.tests {
        let mut stem = plain_name(&test.name.replace('/', "-"));
        while bundle.inside.contains_key(&format!("testdata/{stem}.in")) {
            stem += "_";
        }
        bundle.put_test(&format!("testdata/{stem}"), "out", test)?;
        let mut case = json!({"input": format!("{stem}.in"), "output": format!("{stem}.out")});
        if problem.is_scored() && *points > 0.0 {
            case["score"] = number(*points);
        }
        if test.setup.limits != Default::default() {
            set_limits(&mut case, test.setup.limits.over(problem.limits.over(Limits::default())));
        }
        cases.push(case);
    }
    let rule = match subtask.points {
        Aggregation::Min => "min",
        Aggregation::Max => "max",
        _ => "sum",
    };
    let mut written = json!({"id": subtask.id + 1, "type": rule, "score": number(subtask.most()), "cases": cases});
    if !subtask.requires.is_empty() {
        written["if"] = subtask.requires.iter().map(|id| id + 1).collect();
    }
    Ok(written)
}

fn warn_past_caps(tests: usize, limits: Limits, warnings: &Warnings) {
    if tests > MOST_TESTS {
        warnings.warn(format!(
            "by default Hydro judges at most {MOST_TESTS} tests, and there are {tests}; raise its `testcases_max`"
        ));
    }
    let total = limits.time * tests as u32;
    if total > LONGEST_TOTAL_TIME {
        warnings.warn(format!(
            "by default Hydro judges nothing if the time limits add up to more than {}, and {tests} tests \
             of {} make {}; raise its `total_time_limit`, or give --time-limit {}ms",
            Seconds(LONGEST_TOTAL_TIME),
            Seconds(limits.time),
            Seconds(total),
            LONGEST_TOTAL_TIME.as_millis() / tests as u128,
        ));
    }
    if limits.memory > MOST_MEMORY {
        warnings.warn(format!(
            "by default Hydro allows {MOST_MEMORY} of memory, and the limit is {}; raise its `memoryMax`",
            limits.memory
        ));
    }
}
