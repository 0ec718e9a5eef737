//! BAPCtools' `generators/generators.yaml`, which says how each test is made.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use scramble_solver::text::quote;
use serde_json::{Map, Value};
use sha2::{Digest, Sha512};

use super::names;
use crate::fault::Fault;
use crate::files::Folder;
use crate::files::data::Data;
use crate::formats::yaml;
use crate::problem::{GeneratorCall, JuryProgram, Problem, Recipe};
use crate::warnings::Warnings;
use crate::wording::did_you_mean;

const FILE: &str = "generators/generators.yaml";
const MOST_TESTS: usize = 10_000;
/// Those of a test's files that bear on judging.
const ENDS: [&str; 4] = ["in", "ans", "out", "yaml"];
#[rustfmt::skip]
const TEST_KEYS: [&str; 22] = [
    "generate", "copy", "count", "solution", "random_salt", "retries", "in", "ans", "out", "yaml", "match", "interaction",
    "in.statement", "ans.statement", "in.download", "ans.download", "hint", "desc", "visualizer", "type", "input", "description",
];

/// A test as it is written, with the keys that it inherits.
#[derive(Clone)]
struct Rule {
    /// Within `data/`, without an extension.
    path: PathBuf,
    keys: Map<String, Value>,
    count: i64,
}

#[derive(Default)]
struct Listing {
    rules: Vec<Rule>,
    /// Each included test's path, and that of the rule that it repeats.
    includes: BTreeMap<PathBuf, PathBuf>,
    configs: Vec<(PathBuf, Value)>,
    /// The tests that each key stands for; `None` if it is used twice.
    by_key: BTreeMap<String, Option<Vec<PathBuf>>>,
    numbered: usize,
    digits: usize,
}

/// A folder with the whole of `data/`, if the package lacks some of it. Tests that it has are taken as they are.
pub(super) fn complete_data(
    folder: &Folder,
    problem: &mut Problem,
    warnings: &Warnings,
) -> Result<Option<Arc<Folder>>, Fault> {
    let root: Value = yaml::parse(&yaml::read_text(folder, FILE)?)
        .map_err(|cause| folder.unusable(FILE, cause))?;
    let listing = match Listing::of(&root) {
        Err(cause) if !folder.list("data/secret")?.is_empty() => {
            warnings.warn(format!(
                "{}; the tests in data/ are taken as they are",
                folder.unusable(FILE, cause)
            ));
            return Ok(None);
        }
        listing => listing.map_err(|cause| folder.unusable(FILE, cause))?,
    };
    let is_there = |test: &Path| {
        folder.path.join(file_of(test, "in")).is_file()
            && (!needs_answer(test) || folder.path.join(file_of(test, "ans")).is_file())
    };
    if listing
        .rules
        .iter()
        .map(|rule| &rule.path)
        .chain(listing.includes.keys())
        .all(|test| is_there(test))
    {
        return Ok(None);
    }
    folder.list("generators")?;
    let overlay = folder.overlay()?;
    for file in folder.list("data")? {
        let within = Path::new("data").join(file.path);
        if let Some(flaw) = file.kind.flaw() {
            return Err(folder.unusable(within, flaw));
        }
        overlay.put(
            &within,
            Data::File(folder.path.join(&within))
                .read()
                .map_err(|error| folder.unusable(&within, error))?,
        )?;
    }
    for (path, config) in &listing.configs {
        overlay.put(Path::new("data").join(path), config.to_string())?;
    }
    for rule in listing.rules.iter().filter(|rule| !is_there(&rule.path)) {
        let recipe =
            TestWriter { folder, overlay: &overlay, generators: &root["generators"], rule }
                .recipe(problem)?;
        problem.recipes.push(recipe);
    }
    for (path, original) in listing.includes.iter().filter(|(path, _)| !is_there(path)) {
        for end in ENDS.into_iter().filter(|end| overlay.path.join(file_of(original, end)).exists())
        {
            let link = overlay.put(file_of(path, end), "")?;
            std::fs::remove_file(&link)
                .and_then(|()| std::fs::hard_link(overlay.path.join(file_of(original, end)), &link))
                .map_err(Fault::writing(&link))?;
        }
    }
    Ok(Some(overlay))
}

fn file_of(test: &Path, end: &str) -> PathBuf {
    format!("data/{}.{end}", test.display()).into()
}

fn name_clash(test: &Path) -> String {
    format!("two different tests would be data/{}; rename one", test.display())
}

fn needs_answer(test: &Path) -> bool {
    !test.starts_with("invalid_input") && !test.starts_with("invalid_inputs")
}

impl Listing {
    fn of(root: &Value) -> Result<Self, String> {
        // All numbers have the width of the last, which takes a first reading to learn.
        let read = |digits| {
            let mut listing = Self { digits, ..Self::default() };
            listing.group(Path::new(""), root, &Map::new()).map(|_| listing)
        };
        let listing = read(read(0)?.numbered.to_string().len())?;
        let mut paths = listing.rules.iter().map(|rule| &rule.path).chain(listing.includes.keys());
        let mut seen = BTreeSet::new();
        if let Some(path) = paths.find(|&path| !seen.insert(path)) {
            return Err(name_clash(path));
        }
        Ok(listing)
    }

    /// Gives the tests in it.
    fn group(
        &mut self,
        path: &Path,
        written: &Value,
        above: &Map<String, Value>,
    ) -> Result<Vec<PathBuf>, String> {
        let mut inherited = above.clone();
        inherited.extend(
            ["solution", "random_salt", "retries"]
                .into_iter()
                .filter_map(|key| Some((key.to_owned(), written.get(key)?.clone()))),
        );
        for name in ["test_group.yaml", "testdata.yaml"] {
            self.configs.extend(
                written
                    .get(name)
                    .filter(|config| config.is_object())
                    .map(|config| (path.join(name), config.clone())),
            );
        }
        let mut tests = Vec::new();
        for key in yaml::Words::try_from(written["include"].clone())?.0 {
            let included = self.by_key.get(&key).cloned().flatten();
            for original in included.ok_or_else(|| {
                format!(
                    "`include` names {}, which is not the key of exactly one earlier test or group",
                    quote(&key)
                )
            })? {
                let link = path.join(original.file_name().unwrap_or_default());
                let original = self.includes.get(&original).cloned().unwrap_or(original);
                match self.includes.insert(link.clone(), original.clone()) {
                    None => tests.push(link),
                    Some(other) if other != original => return Err(name_clash(&link)),
                    Some(_) => {}
                }
            }
        }
        let is_numbered = written["data"].is_array();
        let maps = written["data"]
            .as_array()
            .map_or(std::slice::from_ref(&written["data"]), Vec::as_slice);
        if maps.iter().any(|map| !map.is_object() && !map.is_null()) {
            return Err(format!(
                "the `data` of data/{} is neither a map of names nor a list of such maps",
                path.display()
            ));
        }
        let mut entries: Vec<_> = maps.iter().filter_map(Value::as_object).flatten().collect();
        entries.sort_by_key(|(key, _)| {
            path.as_os_str().is_empty() && !matches!(key.as_str(), "sample" | "secret")
        });
        let (group_digits, mut groups) =
            (entries.iter().filter(|(_, entry)| is_group(entry)).count().to_string().len(), 0);
        for (key, entry) in entries {
            let numbered = |number: usize, digits: usize| match is_numbered {
                true => format!("{number:0digits$}-{key}").trim_end_matches('-').to_owned(),
                false => key.clone(),
            };
            if !names::is_allowed(key.as_ref())
                || key.contains('/')
                || key.starts_with('.')
                || key.is_empty() && !is_numbered
            {
                return Err(format!(
                    "{} is no name for a test or group, since {}",
                    quote(key),
                    names::RULE
                ));
            }
            let own = if is_group(entry) || path.as_os_str().is_empty() {
                groups += 1;
                self.group(&path.join(numbered(groups, group_digits)), entry, &inherited)?
            } else {
                self.tests(entry, &inherited, is_numbered, |number, digits| {
                    path.join(numbered(number, digits))
                })
                .map_err(|cause| format!("{}: {cause}", path.join(key).display()))?
            };
            self.by_key
                .entry(key.clone())
                .and_modify(|known| *known = None)
                .or_insert(Some(own.clone()));
            tests.extend(own);
            if self.rules.len() + self.includes.len() > MOST_TESTS {
                return Err(format!("it lists more than {MOST_TESTS} tests"));
            }
        }
        Ok(tests)
    }

    fn tests(
        &mut self,
        entry: &Value,
        inherited: &Map<String, Value>,
        is_numbered: bool,
        path_of: impl Fn(usize, usize) -> PathBuf,
    ) -> Result<Vec<PathBuf>, String> {
        let mut keys = inherited.clone();
        match entry {
            Value::Object(own) => keys.extend(own.clone()),
            Value::String(copy) if copy.ends_with(".in") => {
                drop(keys.insert("copy".into(), copy.trim_end_matches(".in").into()))
            }
            command => drop(keys.insert("generate".into(), command.clone())),
        }
        if let Some(key) = keys.keys().find(|key| !TEST_KEYS.contains(&key.as_str())) {
            return Err(format!(
                "{} is no key of a test{}",
                quote(key),
                did_you_mean(key, TEST_KEYS)
            ));
        }
        let counts = keys.get("count").map(counts).transpose()?;
        let all = counts.clone().unwrap_or(vec![1]);
        let is_a_range = all
            .iter()
            .max()
            .zip(all.iter().min())
            .is_some_and(|(most, least)| most.abs_diff(*least) == all.len() as u64 - 1);
        let width = all
            .iter()
            .map(|count| count.to_string().len())
            .max()
            .filter(|_| is_a_range)
            .unwrap_or(0);
        let rules = all.into_iter().map(|count| {
            self.numbered += usize::from(is_numbered);
            let mut path = path_of(self.numbered, self.digits).into_os_string();
            path.extend(
                counts.as_ref().map(|_| std::ffi::OsString::from(format!("-{count:0width$}"))),
            );
            self.rules.push(Rule { path: path.clone().into(), keys: keys.clone(), count });
            path.into()
        });
        Ok(rules.collect())
    }
}

fn is_group(entry: &Value) -> bool {
    entry.is_object()
        && !["generate", "copy", "in", "input", "count"].iter().any(|key| entry.get(key).is_some())
        && entry.get("ans").is_none()
}

/// `3`, `[7, -3]` or `10..=12`.
fn counts(written: &Value) -> Result<Vec<i64>, String> {
    let words = yaml::Words::try_from(written.clone())?.0;
    let counts = match &words[..] {
        [range] if !written.is_array() => {
            let (first, last) = range.split_once("..=").unwrap_or(("1", range));
            first
                .parse()
                .ok()
                .zip(last.parse().ok())
                .map(|(first, last): (i64, i64)| (first..=last).take(MOST_TESTS + 1).collect())
        }
        _ => words.iter().map(|word| word.parse().ok()).collect(),
    };
    counts
        .filter(|counts: &Vec<_>| !counts.is_empty())
        .ok_or_else(|| "a `count` is like 3, [7, 9] or 10..=12".to_owned())
}

struct TestWriter<'a> {
    folder: &'a Folder,
    overlay: &'a Folder,
    /// The files of those generators that have several.
    generators: &'a Value,
    rule: &'a Rule,
}

impl TestWriter<'_> {
    fn text(&self, key: &str) -> Option<String> {
        self.rule.keys.get(key).and_then(yaml::scalar).filter(|text| !text.is_empty())
    }

    fn unusable(&self, cause: impl std::fmt::Display) -> Fault {
        self.folder.unusable(FILE, format_args!("{}: {cause}", self.rule.path.display()))
    }

    fn file(&self, within: &str) -> Result<PathBuf, Fault> {
        self.folder.find(within)?.ok_or_else(|| self.unusable(format_args!("there is no {within}")))
    }

    /// Writes the files that are given, and an empty one for each that a program is to make.
    fn recipe(&self, problem: &Problem) -> Result<Recipe, Fault> {
        let (path, calls) = (&self.rule.path, self.calls(problem)?);
        for end in ENDS {
            let copied = self
                .text("copy")
                .map(|stem| self.folder.find(format!("generators/{stem}.{end}")))
                .transpose()?
                .flatten();
            let content = match (self.rule.keys.get(end), copied) {
                (Some(config), _) if end == "yaml" && config.is_object() => {
                    config.to_string().into_bytes()
                }
                (Some(Value::Object(_)), _) => {
                    return Err(
                        self.unusable(format_args!("a `link` for `{end}` is not supported"))
                    );
                }
                (Some(Value::String(text)), _) if text.is_empty() || text.ends_with('\n') => {
                    text.clone().into_bytes()
                }
                (Some(Value::String(text)), _) => format!("{text}\n").into_bytes(),
                (_, Some(copied)) => {
                    Data::File(copied).read().map_err(|error| self.unusable(error))?.into_owned()
                }
                _ => continue,
            };
            self.overlay.put(file_of(path, end), content)?;
        }
        let input = match self.overlay.find(file_of(path, "in"))? {
            Some(input) => input,
            None if calls.is_empty() => return Err(self.unusable("nothing gives its input; it needs `generate`, `in`, or a `copy` that has an .in file")),
            None => self.overlay.put(file_of(path, "in"), "")?,
        };
        let lacks_answer = needs_answer(path) && self.overlay.find(file_of(path, "ans"))?.is_none();
        let accepted = || {
            problem
                .solutions
                .iter()
                .find(|solution| solution.is_accepted())
                .and_then(|solution| Some(solution.source.path()?.to_owned()))
        };
        let solution = match self.text("solution") {
            _ if !lacks_answer || problem.is_interactive_or_multi_pass() => None,
            Some(named) => Some(self.file(named.trim_start_matches('/'))?),
            None => Some(
                accepted()
                    .ok_or_else(|| self.unusable("nothing gives its answer; name a `solution`"))?,
            ),
        };
        let answer =
            lacks_answer.then(|| self.overlay.put(file_of(path, "ans"), "")).transpose()?;
        Ok(Recipe {
            input,
            answer,
            calls,
            input_names: vec!["testcase.in".into()],
            answer_name: Some("testcase.ans".into()),
            solution,
        })
    }

    /// One for each try.
    fn calls(&self, problem: &Problem) -> Result<Vec<GeneratorCall>, Fault> {
        let Some(mut command) = self.text("generate").or(self.text("input")) else {
            return Ok(Vec::new());
        };
        if self.rule.keys.contains_key("count") {
            command = command.replace("{count}", &self.rule.count.to_string());
        }
        let repeat = if self.rule.count == 1 {
            String::new()
        } else {
            format!(":{}", self.rule.count.wrapping_sub(1))
        };
        let hash =
            Sha512::digest(self.text("random_salt").unwrap_or_default() + &repeat + command.trim());
        let seed = hash[60..].iter().fold(0, |seed, &byte| seed << 8 | u64::from(byte));
        let words = shlex::split(&command)
            .ok_or_else(|| self.unusable("a quotation mark is not closed"))?;
        let name = words.first().map_or("", String::as_str);
        let files = self
            .generators
            .get(name)
            .map_or(Ok(vec![name.to_owned()]), |files| {
                yaml::Words::try_from(files.clone()).map(|files| files.0)
            })
            .map_err(|cause| self.unusable(cause))?;
        let mut files = files.iter().map(|file| {
            self.file(&file.strip_prefix('/').map_or(format!("generators/{file}"), str::to_owned))
        });
        let path =
            files.next().unwrap_or_else(|| Err(self.unusable("its generator has no files")))?;
        let program = JuryProgram {
            with: files.collect::<Result<_, _>>()?,
            ..JuryProgram::new(
                self.folder.show(&path),
                problem.building.filled_in(&path).unwrap_or(path),
                None,
            )
        };
        let tries = self
            .text("retries")
            .and_then(|tries| tries.parse().ok())
            .unwrap_or(1_u64)
            .clamp(1, 100);
        let call = |retry: u64| {
            let filled = |word: &String| {
                let word = word.replace("{name}", "testcase");
                let seeded = word.split_once("{seed").and_then(|(before, rest)| {
                    Some(format!(
                        "{before}{}{}",
                        (seed + retry) % (1 << 31),
                        rest.split_once('}')?.1
                    ))
                });
                seeded.unwrap_or(word)
            };
            let shown =
                format!("{}, {}", self.folder.shown.join(FILE).display(), self.rule.path.display());
            GeneratorCall::new(shown, program.clone(), words.iter().skip(1).map(filled).collect())
        };
        Ok((0..tries).map(call).collect())
    }
}
