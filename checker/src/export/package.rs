//! Everything that a problem needs to stand alone, in no judge's layout yet.

use std::time::Duration;

use scramble_generator::{JurySources, suite};
use scramble_solver::Info;
use serde::Serialize;

use super::{Files, Statement, yaml};
use crate::fault::{Fault, JuryPart};
use crate::problem::PuzzleProblem;
use scramble_runner::Limits;

/// Where a package departs from the problem's own.
#[derive(Default)]
pub struct Recipe {
    pub time_limit: Option<Duration>,
    /// For a fresh suite.
    pub seed: Option<u64>,
    pub statement: Option<Statement>,
}

pub struct Package {
    /// Lower-case letters and digits, as the strictest judge wants.
    pub(super) short_name: String,
    pub(super) title: String,
    pub(super) limits: Limits,
    pub(super) statement: Statement,
    /// Samples first.
    pub(super) tests: Vec<PackedTest>,
    /// `problem.yaml` in the ICPC's legacy format.
    pub(super) icpc_settings: Vec<u8>,
    pub(super) input_validators: Files,
    /// The text of `judge.h`, where there are several right answers.
    pub(super) judge: Option<String>,
    /// By paths such as `accepted/search.cpp`.
    pub(super) submissions: Files,
}

pub(super) struct PackedTest {
    /// `secret/07-depth-15`.
    pub name: String,
    pub input: Vec<u8>,
    pub answer: Vec<u8>,
}

impl PackedTest {
    pub fn is_sample(&self) -> bool {
        self.name.starts_with("sample/")
    }
}

impl Package {
    pub fn assemble(problem: &PuzzleProblem, recipe: Recipe) -> Result<Self, Fault> {
        let info = problem.puzzle.info();
        let mut package = match problem.puzzle.jury_sources() {
            Some(sources) => Self::of_definition(problem, sources),
            None => Self::of_built_in(problem)?,
        };
        if package.tests.is_empty() || recipe.seed.is_some() {
            let suite = suite::build(&*problem.puzzle, recipe.seed.unwrap_or(0))
                .map_err(|error| Fault::of_generator(&info.name, error))?;
            let packed = suite.tests.into_iter().map(|test| PackedTest {
                name: test.name,
                input: test.input.into_bytes(),
                answer: test.answer.into_bytes(),
            });
            package.tests = packed.collect();
        }
        package.tests.sort_by(|left, right| left.name.cmp(&right.name));
        package.limits.time = recipe.time_limit.unwrap_or(package.limits.time);
        package.statement = recipe.statement.unwrap_or(package.statement);
        Ok(package)
    }

    pub fn test_count(&self) -> usize {
        self.tests.len()
    }

    pub fn limits(&self) -> Limits {
        self.limits
    }

    pub fn has_accepted_solution(&self) -> bool {
        self.submissions.keys().any(|path| path.starts_with("accepted/"))
    }

    pub(super) fn samples(&self) -> impl Iterator<Item = &PackedTest> {
        self.tests.iter().filter(|test| test.is_sample())
    }

    fn of_built_in(problem: &PuzzleProblem) -> Result<Self, Fault> {
        let info = problem.puzzle.info();
        let Some(short_name) = info.package.clone().filter(|_| !info.borrows_inputs) else {
            let cause = "this variant shares another problem's inputs, and has no statement or \
                         solutions of its own to export; `scramble suite` writes its tests";
            return Err(Fault::unusable(&info.name, cause));
        };
        let file = |path: &str| {
            let found = problem.package.iter().find(|(shipped, _)| shipped == path);
            let missing = || JuryPart::Program.fault(path, "this build of scramble lacks the file");
            found.map(|(_, bytes)| bytes.to_vec()).ok_or_else(missing)
        };
        let text = |path| file(path).map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        let folder = |folder: &str| -> Files {
            let shipped = problem.package.iter();
            let within =
                shipped.filter_map(|(path, bytes)| Some((path.strip_prefix(folder)?, bytes)));
            within.map(|(path, bytes)| (path.to_owned(), bytes.to_vec())).collect()
        };
        let tests = folder("data/").into_iter().filter_map(|(path, input)| {
            let name = path.strip_suffix(".in")?.to_owned();
            Some(file(&format!("data/{name}.ans")).map(|answer| PackedTest { name, input, answer }))
        });
        let judge = info.many_answers.then(|| text("output_validators/checker/judge.h"));
        Ok(Self {
            short_name,
            title: info.title.clone(),
            limits: PuzzleProblem::stated_limits(&*problem.puzzle),
            statement: Statement::Latex(text("problem_statement/problem.en.tex")?),
            tests: tests.collect::<Result<_, _>>()?,
            icpc_settings: file("problem.yaml")?,
            input_validators: folder("input_validators/"),
            judge: judge.transpose()?,
            submissions: folder("submissions/"),
        })
    }

    fn of_definition(problem: &PuzzleProblem, sources: JurySources) -> Self {
        let info = problem.puzzle.info();
        Self {
            short_name: short_name(&info.name),
            title: info.title.clone(),
            limits: PuzzleProblem::stated_limits(&*problem.puzzle),
            statement: Statement::Latex(sources.statement),
            tests: Vec::new(),
            icpc_settings: icpc_settings(info, sources.judge.is_some()),
            input_validators: Files::from([(
                "validate.cpp".to_owned(),
                sources.validator.into_bytes(),
            )]),
            judge: sources.judge,
            submissions: Files::new(),
        }
    }
}

/// What is left of a name in lower-case letters and digits.
pub(super) fn short_name(name: &str) -> String {
    let mut short = name.to_ascii_lowercase();
    short.retain(|character| character.is_ascii_alphanumeric());
    if short.is_empty() { "puzzle".to_owned() } else { short }
}

#[derive(Serialize)]
struct IcpcSettings<'a> {
    name: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    source: &'a str,
    uuid: String,
    validation: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    validator_flags: Option<&'static str>,
    limits: IcpcLimits,
}

#[derive(Serialize)]
struct IcpcLimits {
    memory: u64,
}

fn icpc_settings(info: &Info, has_checker: bool) -> Vec<u8> {
    yaml(&IcpcSettings {
        name: &info.title,
        source: &info.source,
        uuid: uuid(info),
        validation: if has_checker { "custom" } else { "default" },
        validator_flags: (!has_checker).then_some("case_sensitive"),
        limits: IcpcLimits { memory: info.memory_limit_mib },
    })
}

/// Drawn from the names alone, so that a judge takes new data for the same problem.
fn uuid(info: &Info) -> String {
    let hash = blake3::hash([&*info.name, &info.title, &info.source].join("\n").as_bytes());
    let bytes = std::array::from_fn(|index| hash.as_bytes()[index]);
    uuid::Builder::from_custom_bytes(bytes).into_uuid().to_string()
}
