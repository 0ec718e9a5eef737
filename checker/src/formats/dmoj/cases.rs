//! The cases of an archive whose `init.yml` lists none: its names are matched by patterns.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::formats::yaml;

/// A name such as `task.2-3.in`: a case's number, perhaps after that of its batch.
const NUMBERS: &str = r".*?(?:(?:^|\W)(?P<batch>\d+)[^\d\s]+)?(?P<case>\d+)[^\d\s]*$";

/// Words come before numbers.
type Position = (Option<u64>, String);

/// The list that `test_cases` would be.
pub(super) fn matched(settings: &Value, names: &[String]) -> Result<Vec<Value>, String> {
    let mut found: BTreeMap<Position, (bool, BTreeMap<Position, Value>)> = BTreeMap::new();
    for (side, key) in [("in", "input_format"), ("out", "output_format")] {
        let pattern = yaml::scalar(&settings[key])
            .unwrap_or_else(|| format!(r"(?=.*?\.{side}|{side}){NUMBERS}"));
        let unusable = |error: fancy_regex::Error| format!("`{key}`: {error}");
        let pattern = fancy_regex::Regex::new(&format!("(?i)^(?:{pattern})")).map_err(unusable)?;
        for name in names {
            let Some(parts) = pattern.captures(name.as_str()).map_err(unusable)? else { continue };
            let position = |group| {
                parts.name(group).map(|part| {
                    part.as_str().parse().map_or((None, part.as_str().to_owned()), |number| {
                        (Some(number), String::new())
                    })
                })
            };
            let case =
                position("case").ok_or_else(|| format!("`{key}` finds no `case` in {name}"))?;
            let (is_a_batch, cases) =
                found.entry(position("batch").unwrap_or(case.clone())).or_default();
            *is_a_batch |= position("batch").is_some();
            cases.entry(case).or_default()[side] = name.as_str().into();
        }
    }
    let entries = found.into_values().enumerate().map(|(index, (is_a_batch, cases))| {
        let mut cases: Vec<_> = cases.into_values().collect();
        let mut entry = if is_a_batch { json!({"batched": cases}) } else { cases.remove(0) };
        if let Some(points) = settings["case_points"].as_array() {
            entry["points"] =
                points.get(index).ok_or("`case_points` is shorter than the cases")?.clone();
        }
        Ok(entry)
    });
    entries.collect()
}
