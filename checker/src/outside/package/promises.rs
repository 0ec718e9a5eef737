//! The jury's submissions, and what their folders and `submissions.yaml` promise of each.

use std::collections::BTreeMap;
use std::path::PathBuf;

use scramble_solver::text::quote;
use serde::Deserialize;
use serde_json::Value;

use super::pattern::Pattern;
use super::settings::Version;
use super::yaml::{self, Number};
use crate::fault::Fault;
use crate::outside::home::Home;
use crate::tree;
use crate::wording::did_you_mean;
use scramble_runner::Verdict::{self, Accepted, RunTimeError, TimeLimitExceeded, WrongAnswer};

const FILE: &str = "submissions/submissions.yaml";

#[derive(Clone, Debug, Default)]
pub(in crate::outside) struct Example {
    /// Within `submissions/`: `accepted/greedy.cpp`.
    pub name: String,
    pub path: PathBuf,
    pub language: Option<String>,
    pub entry_point: Option<String>,
    pub is_model: bool,
    pub promises: Vec<Promise>,
}

#[derive(Clone, Debug, Default)]
pub(in crate::outside) struct Promise {
    /// The tests that it is about, as written and as a pattern; all if `None`.
    scope: Option<(String, Pattern)>,
    /// Every test gets one of these.
    pub permitted: Option<Vec<Verdict>>,
    /// Some test gets one of these.
    pub required: Option<Vec<Verdict>>,
    pub score: Option<(f64, f64)>,
    pub message: Option<String>,
    /// Whether it follows from the folder's name alone.
    pub is_usual: bool,
    /// Whether these runs bound the time limit from below, and from above.
    pub must_be_fast: bool,
    pub must_be_slow: bool,
}

impl Example {
    pub fn folder(&self) -> &str {
        self.name.split('/').next().unwrap_or_default()
    }

    /// The most that it is promised to score in all; infinite if nothing is said.
    pub fn highest_score(&self) -> f64 {
        let overall = self.promises.iter().filter(|promise| promise.scope.is_none());
        overall.filter_map(|promise| Some(promise.score?.1)).fold(f64::INFINITY, f64::min)
    }
}

impl Promise {
    pub fn covers(&self, test: &str) -> bool {
        self.scope.as_ref().is_none_or(|(_, pattern)| pattern.covers(test))
    }

    pub fn scope(&self) -> Option<&str> {
        self.scope.as_ref().map(|(written, _)| written.as_str())
    }

    fn asks_anything(&self) -> bool {
        self.permitted.is_some()
            || self.required.is_some()
            || self.score.is_some()
            || self.message.is_some()
    }
}

#[derive(Clone, Default, Deserialize)]
struct Written {
    language: Option<String>,
    entrypoint: Option<String>,
    #[serde(default)]
    model_solution: bool,
    #[serde(rename = "authors")]
    _authors: Option<Value>,
    permitted: Option<Vec<Verdict>>,
    required: Option<Vec<Verdict>>,
    score: Option<Value>,
    message: Option<String>,
    use_for_time_limit: Option<Value>,
    /// Any other key names some tests.
    #[serde(flatten)]
    scopes: BTreeMap<String, Value>,
}

/// One top-level key of the file.
struct Entry {
    key: String,
    pattern: Pattern,
    written: Written,
    scoped: Vec<Promise>,
}

pub(super) fn read(home: &Home, version: Version) -> Result<Vec<Example>, Fault> {
    let entries =
        parse(&yaml::read_text(home, FILE)?).map_err(|cause| home.unusable(FILE, cause))?;
    let root = home.folder.join("submissions");
    let paths = scramble_runner::children(&root)
        .into_iter()
        .flat_map(|folder| scramble_runner::children(&folder));
    let examples = paths.map(|path| {
        let name = tree::slashed(path.strip_prefix(&root).unwrap_or(&path));
        example(name, path, &entries, version).map_err(|cause| home.unusable(FILE, cause))
    });
    examples.collect()
}

fn parse(text: &str) -> Result<Vec<Entry>, String> {
    let written: BTreeMap<String, Option<Written>> = yaml::parse(text)?;
    let entries = written.into_iter().map(|(key, written)| {
        let written = written.unwrap_or_default();
        let scoped = written.scopes.iter().map(|(scope, value)| {
            scoped_promise(scope, value)
                .map_err(|cause| format!("{}, under {}: {cause}", quote(scope), quote(&key)))
        });
        let scoped = scoped.collect::<Result<_, String>>()?;
        Ok(Entry { pattern: Pattern::parse(&key)?, key, written, scoped })
    });
    entries.collect()
}

fn scoped_promise(scope: &str, terms: &Value) -> Result<Promise, String> {
    if !terms.is_object() {
        let keys = ["permitted", "required", "score", "message", "language", "entrypoint"];
        return Err(format!("it is no known key{}", did_you_mean(scope, keys)));
    }
    let written = Written::deserialize(terms).map_err(|error| error.to_string())?;
    Ok(Promise { scope: Some((scope.to_owned(), Pattern::parse(scope)?)), ..written.promise()? })
}

fn example(
    name: String,
    path: PathBuf,
    entries: &[Entry],
    version: Version,
) -> Result<Example, String> {
    let mut example = Example { name, path, ..Example::default() };
    let mut usual = Some(usual_terms(example.folder(), version));
    for entry in entries {
        if !entry.pattern.covers(&example.name) {
            continue;
        }
        let mut written = entry.written.clone();
        example.language = written.language.take().or(example.language);
        example.entry_point = written.entrypoint.take().or(example.entry_point);
        example.is_model |= written.model_solution;
        // The folder's bare name changes its usual terms, where any other pattern adds to them.
        if let Some(usual) = usual.take_if(|_| entry.key == example.folder()) {
            written.permitted = written.permitted.or(usual.permitted);
            written.required = written.required.or(usual.required);
        }
        example.promises.push(written.promise()?);
        example.promises.extend(entry.scoped.iter().cloned());
    }
    if let Some(usual) = usual {
        let promise = usual.promise()?;
        let must_be_fast = match version {
            Version::Legacy => example.folder() == "accepted",
            _ => promise.must_be_fast,
        };
        example.promises.insert(0, Promise { is_usual: true, must_be_fast, ..promise });
    }
    example.promises.retain(Promise::asks_anything);
    Ok(example)
}

fn usual_terms(folder: &str, version: Version) -> Written {
    let (ac, wa, tle, rte) = (Accepted, WrongAnswer, TimeLimitExceeded, RunTimeError);
    let (permitted, required): (&[Verdict], &[Verdict]) = match (folder, version) {
        ("accepted", _) => (&[ac], &[]),
        ("wrong_answer", _) => (&[ac, wa], &[wa]),
        ("time_limit_exceeded", Version::Legacy) => (&[ac, wa, tle], &[tle]),
        ("time_limit_exceeded", _) => (&[ac, tle], &[tle]),
        ("run_time_error", Version::Legacy) => (&[], &[rte]),
        ("run_time_error", _) => (&[ac, rte], &[rte]),
        ("rejected", _) => (&[], &[wa, tle, rte]),
        ("brute_force", _) => (&[ac, tle, rte], &[tle, rte]),
        _ => (&[], &[]),
    };
    let unless_empty = |verdicts: &[Verdict]| (!verdicts.is_empty()).then(|| verdicts.to_vec());
    Written {
        permitted: unless_empty(permitted),
        required: unless_empty(required),
        ..Written::default()
    }
}

impl Written {
    fn promise(self) -> Result<Promise, String> {
        let (mut permitted, mut required) = (self.permitted, self.required);
        let mut is_used = true;
        match self.use_for_time_limit {
            None => {}
            Some(Value::Bool(choice)) => is_used = choice,
            Some(bound) if bound == "lower" => {
                let permitted = permitted.get_or_insert(vec![Accepted, WrongAnswer, RunTimeError]);
                permitted.retain(|&verdict| verdict != TimeLimitExceeded);
            }
            Some(bound) if bound == "upper" => required = Some(vec![TimeLimitExceeded]),
            Some(_) => return Err("use_for_time_limit is true, false, lower or upper".to_owned()),
        }
        Ok(Promise {
            must_be_fast: is_used
                && permitted.as_ref().is_some_and(|all| !all.contains(&TimeLimitExceeded)),
            must_be_slow: is_used && required.as_deref() == Some(&[TimeLimitExceeded]),
            permitted,
            required,
            score: self.score.map(score_range).transpose()?,
            message: self.message,
            ..Promise::default()
        })
    }
}

fn score_range(score: Value) -> Result<(f64, f64), String> {
    let ends = match score {
        Value::Array(ends) => {
            <[Value; 2]>::try_from(ends).map_err(|_| "a score is a number or [low, high]")?
        }
        exact => [exact.clone(), exact],
    };
    let [low, high] = ends.map(Number::try_from);
    Ok((low?.0, high?.0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{mutations, seeded};

    const WRITTEN: &str = "\
time_limit_exceeded:
  permitted: [AC, WA, TLE]
time_limit_exceeded/{a,b}.*:
  authors: [Ann, Bo]
  language: python3
  score: [10, 20.5]
  secret/small*: {permitted: [AC], use_for_time_limit: false}
";

    fn example_by(text: &str) -> Result<Example, String> {
        example(
            "time_limit_exceeded/a.py".to_owned(),
            PathBuf::new(),
            &parse(text)?,
            Version::Current,
        )
    }

    #[test]
    fn a_folder_name_replaces_terms_and_a_pattern_adds_them() {
        let example = example_by(WRITTEN).unwrap();
        assert_eq!(example.language.as_deref(), Some("python3"));
        let [folder, score, small] = &example.promises[..] else { panic!("{example:?}") };
        assert_eq!(folder.permitted, Some(vec![Accepted, WrongAnswer, TimeLimitExceeded]));
        assert!(folder.must_be_slow && !small.must_be_fast);
        assert_eq!(score.score, Some((10.0, 20.5)));
        assert!(small.covers("secret/small1/3") && !small.covers("secret/big/3"));
    }

    #[test]
    fn no_damage_loses_what_the_folder_promises() {
        seeded(mutations(WRITTEN.as_bytes()), |bytes| {
            if let Ok(example) = example_by(&String::from_utf8_lossy(&bytes)) {
                assert!(example.promises.iter().any(|promise| promise.required.is_some()));
            }
        });
    }
}
