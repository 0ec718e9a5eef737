//! The folder that a DMOJ judge reads. The statement and the limits are entered on the site.

use std::collections::BTreeSet;

use scramble_runner::Limits;
use serde_json::{Value, json};

use super::{CONFIG, LIMITS};
use crate::fault::Fault;
use crate::files::inside;
use crate::formats::programs::{self, Judge};
use crate::formats::statement::{SampleStyle, Statement};
use crate::formats::subtasks::{self, Subtask};
use crate::formats::yaml;
use crate::problem::{Aggregation, Bundle, Problem};
use crate::warnings::Warnings;

/// Cases that earn their points only together.
struct Batch {
    subtask: usize,
    points: f64,
    cases: Vec<Value>,
}

pub(super) fn write(judge: &str, problem: &Problem, warnings: &Warnings) -> Result<Bundle, Fault> {
    if problem.file_io.is_some()
        || problem.tests.tree()?.tests().iter().any(|test| test.setup.limits != Default::default())
    {
        return Err(
            problem.cannot_express(judge, "named input and output files, or limits for one test")
        );
    }
    let (mut bundle, limits) = (Bundle::default(), problem.limits.over(Limits::default()));
    let mut config = json!({
        "test_cases": test_cases(judge, problem, &mut bundle)?,
        LIMITS: {"time": format!("{}ms", limits.time.as_millis()), "memory": format!("{}K", limits.memory.kib())},
        "output_limit_length": limits.output.bytes(),
    });
    if let Some((extension, source)) = programs::checker(problem, Judge::Dmoj)? {
        let name = format!(
            "{}.{extension}",
            if problem.judging.is_interactive() { "interactor" } else { "checker" }
        );
        let settings = json!({"files": [name], "lang": if extension == "py" { "PY3" } else { "CPP17" }, "type": "testlib"});
        match problem.judging.is_interactive() {
            true => config["interactive"] = settings,
            false => config["checker"] = json!({"name": "bridged", "args": settings}),
        }
        bundle.put(name, source);
    }
    bundle.put(CONFIG, yaml::print(&config));
    let statement = Statement::of(problem, warnings)?;
    let (extension, text) = statement.with_samples(problem, SampleStyle::Headed, warnings)?;
    bundle
        .beside
        .extend(statement.pictures.into_iter().chain([(format!("statement.{extension}"), text)]));
    bundle.beside.extend(inside("input_validators", &programs::validators(problem)?));
    bundle.beside.extend(inside("submissions", &programs::solutions(problem)?));
    bundle.steps.push(format!("Put the folder among the judge's problems. On the site, create the problem from statement.{extension}, with the limits {limits}."));
    Ok(bundle)
}

fn test_cases(judge: &str, problem: &Problem, bundle: &mut Bundle) -> Result<Vec<Value>, Fault> {
    let (subtasks, mut batches, mut count) = (subtasks::of(problem, judge)?, Vec::new(), 0);
    for subtask in &subtasks {
        if subtask.points == Aggregation::Max || subtask.requires.iter().any(|&id| id >= subtask.id)
        {
            return Err(problem.cannot_express(judge, "a subtask that scores its best test, or depends on a later one; --pass-fail leaves the points out"));
        }
        for tests in
            subtask.tests.chunks(if subtask.points == Aggregation::Min { usize::MAX } else { 1 })
        {
            let mut cases = Vec::new();
            for (test, _) in tests {
                count += 1;
                bundle.put_test(&count.to_string(), "out", test)?;
                cases.push(json!({"in": format!("{count}.in"), "out": format!("{count}.out")}));
            }
            batches.push(Batch {
                subtask: subtask.id,
                points: tests.iter().map(|&(_, points)| points).fold(f64::INFINITY, f64::min),
                cases,
            });
        }
    }
    // A failure without points ends the judging, so where points matter such batches come last,
    // and a batch that needs one repeats its cases.
    batches.sort_by_key(|batch| problem.is_scored() && batch.points == 0.0);
    let has_dependencies = subtasks.iter().any(|subtask| !subtask.requires.is_empty());
    let entries = batches.iter().map(|batch| {
        let required = required(&subtasks, batch.subtask);
        let others = (1..)
            .zip(&batches)
            .filter(|(_, other)| batch.points != 0.0 && required.contains(&other.subtask));
        let (repeated, earlier): (Vec<(usize, _)>, Vec<_>) =
            others.partition(|(_, other)| other.points == 0.0);
        let cases: Vec<_> =
            repeated.iter().flat_map(|(_, other)| &other.cases).chain(&batch.cases).collect();
        let mut entry = match cases[..] {
            [only] if !has_dependencies => only.clone(),
            _ => json!({"batched": cases}),
        };
        entry["points"] = if batch.points.fract() == 0.0 {
            json!(batch.points as i64)
        } else {
            json!(batch.points)
        };
        if !earlier.is_empty() {
            entry["dependencies"] = earlier.iter().map(|&(number, _)| number).collect();
        }
        entry
    });
    Ok(entries.collect())
}

/// Directly or not. Each requires only earlier ones.
fn required(subtasks: &[Subtask], id: usize) -> BTreeSet<usize> {
    let mut found: BTreeSet<_> = subtasks[id].requires.iter().copied().collect();
    for earlier in subtasks[..id].iter().rev() {
        if found.contains(&earlier.id) {
            found.extend(&earlier.requires);
        }
    }
    found
}
