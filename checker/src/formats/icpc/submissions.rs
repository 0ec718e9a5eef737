//! The jury's submissions, and the verdicts that their folders and `submissions.yaml` expect of each.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use scramble_solver::text::quote;
use serde::Deserialize;
use serde_json::Value;

use super::names::children;
use super::settings::{Version, language_key};
use crate::fault::Fault;
use crate::files::Folder;
use crate::files::data::Data;
use crate::files::tree;
use crate::formats::yaml::{self, Number};
use crate::problem::{Expectation, JurySolution, Pattern};
use crate::report::{Finding, Severity};
use crate::wording::did_you_mean;
use scramble_runner::Verdict::{self, Accepted, RunTimeError, TimeLimitExceeded, WrongAnswer};

const FILE: &str = "submissions/submissions.yaml";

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
struct Rule {
    key: String,
    pattern: Pattern,
    written: Written,
    scoped: Vec<Expectation>,
}

pub(super) fn read(
    folder: &Folder,
    version: Version,
    flaws: &mut Vec<Finding>,
) -> Result<Vec<JurySolution>, Fault> {
    let rules =
        parse(&yaml::read_text(folder, FILE)?).map_err(|cause| folder.unusable(FILE, cause))?;
    let root = folder.path.join("submissions");
    let is_binary = |path: &PathBuf| {
        let mut start = [0; 4];
        path.is_file()
            && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && (start == *b"\x7fELF" || start.starts_with(b"MZ") && start.contains(&0))
    };
    let (binaries, paths): (Vec<_>, Vec<_>) =
        children(&root).into_iter().flat_map(|folder| children(&folder)).partition(is_binary);
    flaws.extend(binaries.iter().map(|path| {
        Severity::Warning.finding(format!(
            "{}: it is left out, since a judge takes only sources; remove it",
            folder.show(path)
        ))
    }));
    let solutions = paths.into_iter().map(|path| {
        let name = tree::slashed(path.strip_prefix(&root).unwrap_or(&path));
        solution(name, path, &rules, version).map_err(|cause| folder.unusable(FILE, cause))
    });
    solutions.collect()
}

fn parse(text: &str) -> Result<Vec<Rule>, String> {
    let written: BTreeMap<String, Option<Written>> = yaml::parse(text)?;
    let rules = written.into_iter().map(|(key, written)| {
        let written = written.unwrap_or_default();
        let scoped = written.scopes.iter().map(|(scope, value)| {
            scoped_expectation(scope, value)
                .map_err(|cause| format!("{}, under {}: {cause}", quote(scope), quote(&key)))
        });
        let scoped = scoped.collect::<Result<_, String>>()?;
        Ok(Rule { pattern: Pattern::parse(&key)?, key, written, scoped })
    });
    rules.collect()
}

fn scoped_expectation(scope: &str, written: &Value) -> Result<Expectation, String> {
    if !written.is_object() {
        let keys = ["permitted", "required", "score", "message", "language", "entrypoint"];
        return Err(format!("it is no known key{}", did_you_mean(scope, keys)));
    }
    let written = Written::deserialize(written).map_err(|error| error.to_string())?;
    Ok(Expectation {
        scope: Some((scope.to_owned(), Pattern::parse(scope)?)),
        ..written.expectation()?
    })
}

fn solution(
    name: String,
    path: PathBuf,
    rules: &[Rule],
    version: Version,
) -> Result<JurySolution, String> {
    let mut solution = JurySolution::new(name, Data::File(path));
    let mut usual = Some(usual_verdicts(solution.folder(), version));
    for rule in rules {
        if !rule.pattern.covers(&solution.name) {
            continue;
        }
        let mut written = rule.written.clone();
        solution.language = written.language.as_deref().map(language_key).or(solution.language);
        solution.entry_point = written.entrypoint.take().or(solution.entry_point);
        solution.is_model |= written.model_solution;
        // The folder's bare name changes its usual verdicts, where any other pattern adds to them.
        if let Some(usual) = usual.take_if(|_| rule.key == solution.folder()) {
            written.permitted = written.permitted.or(usual.permitted);
            written.required = written.required.or(usual.required);
        }
        solution.expected.push(written.expectation()?);
        solution.expected.extend(rule.scoped.iter().cloned());
    }
    if let Some(usual) = usual {
        let expected = usual.expectation()?;
        let must_be_fast = match version {
            Version::Legacy => solution.folder() == "accepted",
            _ => expected.must_be_fast,
        };
        solution.expected.insert(
            0,
            Expectation {
                is_about_the_whole: version != Version::Current,
                must_be_fast,
                ..expected
            },
        );
        let should_pass = matches!(solution.folder(), "accepted" | "partially_accepted");
        let is_bound = should_pass || asks_anything(&solution.expected[0]);
        solution.is_accepted_overall =
            (version == Version::Legacy && is_bound).then_some(should_pass);
    }
    if !["accepted", "wrong_answer", "time_limit_exceeded", "run_time_error"]
        .contains(&solution.folder())
    {
        solution.expected.extend(expected_results(&solution.source));
    }
    solution.expected.retain(asks_anything);
    Ok(solution)
}

/// DOMjudge's comment, which lists the verdicts that the whole may get.
fn expected_results(source: &Data) -> Option<Expectation> {
    let files = match source.path().filter(|path| path.is_dir()) {
        Some(folder) => children(folder).into_iter().map(Data::File).collect(),
        None => vec![source.clone()],
    };
    let listed =
        files.iter().filter(|file| file.path().is_none_or(Path::is_file)).find_map(|file| {
            let text = String::from_utf8_lossy(&file.read().ok()?)
                .to_uppercase()
                .replace("EXPECTED_SCORE", "EXPECTED_RESULTS");
            Some(text.split_once("@EXPECTED_RESULTS@:")?.1.lines().next()?.replace('_', "-"))
        })?;
    let verdict = |word: &str| match word {
        "CORRECT" | "ACCEPTED" => Some(Accepted),
        "WRONG-ANSWER" | "NO-OUTPUT" => Some(WrongAnswer),
        "TIMELIMIT" | "TIME-LIMIT-EXCEEDED" => Some(TimeLimitExceeded),
        "RUN-ERROR" | "RUN-TIME-ERROR" => Some(RunTimeError),
        "OUTPUT-LIMIT" => Some(Verdict::OutputLimitExceeded),
        "COMPILER-ERROR" => Some(Verdict::CompileError),
        _ => None,
    };
    let verdicts: Vec<_> = listed.split([',', ' ', '\t']).filter_map(verdict).collect();
    let may_pass = verdicts.contains(&Accepted);
    (!verdicts.is_empty()).then(|| Expectation {
        permitted: Some(verdicts.iter().copied().chain((!may_pass).then_some(Accepted)).collect()),
        required: (!may_pass).then_some(verdicts),
        is_about_the_whole: true,
        ..Expectation::default()
    })
}

fn asks_anything(expected: &Expectation) -> bool {
    expected.permitted.is_some()
        || expected.required.is_some()
        || expected.score.is_some()
        || expected.message.is_some()
}

fn usual_verdicts(folder: &str, version: Version) -> Written {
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
    fn expectation(self) -> Result<Expectation, String> {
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
        Ok(Expectation {
            must_be_fast: is_used
                && permitted.as_ref().is_some_and(|all| !all.contains(&TimeLimitExceeded)),
            must_be_slow: is_used && required.as_deref() == Some(&[TimeLimitExceeded]),
            permitted,
            required,
            score: self.score.map(score_range).transpose()?,
            message: self.message,
            ..Expectation::default()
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

    fn solution_by(text: &str) -> Result<JurySolution, String> {
        solution(
            "time_limit_exceeded/a.py".to_owned(),
            PathBuf::new(),
            &parse(text)?,
            Version::Current,
        )
    }

    #[test]
    fn a_folder_name_replaces_verdicts_and_a_pattern_adds_them() {
        let solution = solution_by(WRITTEN).unwrap();
        assert_eq!(solution.language.as_deref(), Some("python3"));
        let [folder, score, small] = &solution.expected[..] else { panic!("{solution:?}") };
        assert_eq!(folder.permitted, Some(vec![Accepted, WrongAnswer, TimeLimitExceeded]));
        assert!(folder.must_be_slow && !small.must_be_fast);
        assert_eq!(score.score, Some((10.0, 20.5)));
        assert!(small.covers("secret/small1/3") && !small.covers("secret/big/3"));
    }

    #[test]
    fn no_damage_loses_what_the_folder_expects() {
        seeded(mutations(WRITTEN.as_bytes()), |bytes| {
            if let Ok(solution) = solution_by(&String::from_utf8_lossy(&bytes)) {
                assert!(solution.expected.iter().any(|expected| expected.required.is_some()));
            }
        });
    }
}
