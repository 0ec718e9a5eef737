//! Keys that are misspelt or misplaced. Other unknown keys are some other tool's, and are left alone.

use std::collections::BTreeMap;

use scramble_solver::text::quote;
use serde_json::Value;

use crate::formats::yaml;

#[rustfmt::skip]
const PROBLEM: &[&str] = &[
    "problem_format_version", "type", "validation", "validator_flags", "grading", "scoring",
    "limits", "constants",
    "languages", "allow_file_writing",
];
#[rustfmt::skip]
const LIMITS: &[&str] = &[
    "time_limit", "time_resolution", "time_multiplier", "time_safety_margin", "time_multipliers",
    "memory", "output", "code", "validation_time", "validation_memory", "validation_output",
    "validation_passes", "compilation_time", "compilation_memory",
];
const MULTIPLIERS: &[&str] = &["ac_to_time_limit", "time_limit_to_tle"];
#[rustfmt::skip]
const GROUP: &[&str] = &[
    "input_validator_args", "input_validator_flags", "output_validator_args",
    "output_validator_flags", "args", "on_reject", "grading", "grader_flags", "accept_score",
    "reject_score", "range", "max_score", "score", "score_aggregation", "aggregation",
    "require_pass", "scoring",
];
/// The format's own, which look like the others and change no verdict.
#[rustfmt::skip]
const HARMLESS: &[&str] = &[
    "source", "version", "libraries", "input_visualizer_args", "output_visualizer_args",
    "static_validator_args", "static_validation_score", "input_validator", "output_validator",
    "answer_validator_args",
];
/// Words that are values, where a key would seem natural.
#[rustfmt::skip]
const VALIDATOR_FLAGS: &[&str] = &[
    "float_tolerance", "float_absolute_tolerance", "float_relative_tolerance", "case_sensitive",
    "space_change_sensitive",
];
/// Where each set of keys belongs.
const PLACES: [(&[&str], &str); 6] = [
    (VALIDATOR_FLAGS, "among the words after `validator_flags:`"),
    (&["interactive"], "among the words after `validation:` or `type:`"),
    (PROBLEM, "at the top of problem.yaml"),
    (LIMITS, "indented under `limits:` in problem.yaml"),
    (MULTIPLIERS, "indented under `time_multipliers:` in problem.yaml"),
    (GROUP, "in a test group's configuration"),
];

pub(super) fn check_problem(text: &str) -> Result<(), String> {
    let top: BTreeMap<String, Value> = yaml::parse(text)?;
    check(top.keys(), PROBLEM, false, text)?;
    let limits = top.get("limits").and_then(Value::as_object);
    check(limits.into_iter().flat_map(|limits| limits.keys()), LIMITS, true, text)?;
    let multipliers = limits.and_then(|limits| limits.get("time_multipliers")?.as_object());
    check(
        multipliers.into_iter().flat_map(|multipliers| multipliers.keys()),
        MULTIPLIERS,
        true,
        text,
    )
}

pub(super) fn check_group(text: &str) -> Result<(), String> {
    check(yaml::parse::<BTreeMap<String, Value>>(text)?.keys(), GROUP, false, text)
}

/// Where `all_count`, no key is some other tool's.
fn check<'a>(
    keys: impl Iterator<Item = &'a String>,
    known: &[&str],
    all_count: bool,
    text: &str,
) -> Result<(), String> {
    for key in
        keys.filter(|key| !known.contains(&key.as_str()) && !HARMLESS.contains(&key.as_str()))
    {
        let typed = key.to_lowercase().replace(['-', ' '], "_");
        let candidates =
            PLACES.iter().flat_map(|&(keys, place)| keys.iter().map(move |&meant| (meant, place)));
        let near = candidates.filter(|(meant, _)| is_near(&typed, meant));
        let nearest = near
            .min_by_key(|(meant, _)| (!known.contains(meant), strsim::osa_distance(&typed, meant)));
        let remedy = match nearest {
            Some((meant, place)) if meant == key => format!("it belongs {place}"),
            Some((meant, _)) if known.contains(&meant) => format!("did you mean `{meant}`?"),
            Some((meant, place)) => format!("did you mean `{meant}`, {place}?"),
            None if all_count => format!("the keys there are {}", known.join(", ")),
            None => continue,
        };
        let line = text.lines().position(|line| line.trim_start().starts_with(key.as_str()));
        let line = line.map(|index| format!("line {}: ", index + 1)).unwrap_or_default();
        return Err(format!("{line}{} would be ignored; {remedy}", quote(key)));
    }
    Ok(())
}

/// A slip of a letter or two, or a word too many or too few.
fn is_near(typed: &str, meant: &str) -> bool {
    let bare = |key: &str| {
        let words =
            key.split('_').filter(|word| !["limit", "output"].contains(word) || key == *word);
        words.collect::<String>().replace("args", "flags")
    };
    strsim::osa_distance(typed, meant) <= (meant.len() / 5).min(2) || bare(typed) == bare(meant)
}
