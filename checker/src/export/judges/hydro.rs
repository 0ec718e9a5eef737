//! Hydro's own import format: a statement in Markdown, and a flat folder of tests with their settings.

use std::time::Duration;

use serde::Serialize;

use super::{Bundle, scored};
use crate::export::statement::SampleStyle;
use crate::export::{Package, checker, yaml};
use crate::warnings::Warnings;
use scramble_runner::{ByteSize, Seconds};

/// Past any of these defaults, its judge refuses every submission.
const MOST_TESTS: usize = 100;
const LONGEST_TOTAL_TIME: Duration = Duration::from_secs(60);
const MOST_MEMORY: ByteSize = ByteSize::from_mib(512);

/// Hydro takes a file's extension for the name of its language, and calls C++ `cc`.
const CHECKER: &str = "checker.cc";

#[derive(Serialize)]
struct Listing<'a> {
    title: &'a str,
}

#[derive(Serialize)]
struct Settings {
    r#type: &'static str,
    time: String,
    memory: String,
    checker_type: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    checker: Option<&'static str>,
    subtasks: Vec<Subtask>,
}

#[derive(Serialize)]
struct Subtask {
    id: usize,
    r#type: &'static str,
    score: usize,
    cases: Vec<Case>,
}

#[derive(Serialize)]
struct Case {
    input: String,
    output: String,
}

pub(super) fn lay_out(package: &Package, bundle: &mut Bundle, warnings: &Warnings) {
    bundle.put("problem.yaml", yaml(&Listing { title: &package.title }));
    let (extension, statement) =
        package.statement.with_samples(package, SampleStyle::Hydro, warnings);
    if extension == "pdf" {
        bundle.put("additional_file/problem.pdf", statement.clone());
    }
    bundle.put(format!("problem.{extension}"), statement);

    let settings = Settings {
        r#type: "default",
        time: format!("{}ms", package.limits.time.as_millis()),
        memory: format!("{}m", package.limits.memory.mib()),
        checker_type: if package.judge.is_some() { "testlib" } else { "default" },
        checker: package.judge.as_ref().map(|_| CHECKER),
        subtasks: put_tests(package, bundle),
    };
    bundle.put("testdata/config.yaml", yaml(&settings));
    if let Some(judge) = &package.judge {
        bundle.put(format!("testdata/{CHECKER}"), checker::source(checker::HYDRO, judge));
    }
    for (path, source) in &package.submissions {
        let renamed = path.strip_suffix(".cpp").map(|stem| format!("{stem}.cc"));
        bundle.put(format!("submissions/{}", renamed.as_ref().unwrap_or(path)), source.clone());
    }
    bundle.put_validators_beside(package);
    bundle.folder_in_zip = Some(package.short_name.clone());
    bundle.steps.push("Import it as a zip in Hydro's own format.".to_owned());
    warn_past_caps(package, warnings);
}

fn put_tests(package: &Package, bundle: &mut Bundle) -> Vec<Subtask> {
    let mut subtasks = Vec::new();
    for scored in scored(package) {
        if scored.subtask == subtasks.len() {
            subtasks.push(Subtask {
                id: scored.subtask + 1,
                r#type: "sum",
                score: 0,
                cases: Vec::new(),
            });
        }
        let stem = scored.test.name.replace('/', "-");
        let (input, output) = (format!("{stem}.in"), format!("{stem}.out"));
        bundle.put(format!("testdata/{input}"), scored.test.input.clone());
        bundle.put(format!("testdata/{output}"), scored.test.answer.clone());
        let subtask = &mut subtasks[scored.subtask];
        subtask.score += scored.points;
        subtask.cases.push(Case { input, output });
    }
    subtasks
}

fn warn_past_caps(package: &Package, warnings: &Warnings) {
    let (tests, limits) = (package.tests.len(), package.limits);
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
