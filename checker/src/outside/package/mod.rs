//! An ICPC package, legacy or 2025-09, read leniently.

mod conditions;
mod config;
mod constants;
mod grading;
mod groups;
mod keys;
mod pattern;
mod programs;
mod promises;
mod scoring;
mod settings;
mod yaml;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use tempfile::TempDir;

pub(super) use promises::{Example, Promise};
pub(super) use scoring::Grade;
pub(super) use settings::{Margins, Settings, Version};

use super::home::Home;
use crate::data::Data;
use crate::fault::Fault;
use crate::problem::Test;
use crate::warnings::Warnings;
use conditions::Known;
use groups::{DataReader, Group, Member};
use settings::{DOMJUDGE_INI, PROBLEM_YAML};

pub(super) struct Package {
    pub settings: Settings,
    pub examples: Vec<Example>,
    home: Arc<Home>,
    /// `sample` and `secret`.
    data: Group,
    /// The rest of `data/`.
    aside: Vec<Member>,
    /// By the path of each input.
    known: HashMap<PathBuf, Known>,
    /// What applies to an input from elsewhere.
    stand_in: OnceLock<Known>,
    /// Its programs with the constants filled in.
    stage: Option<TempDir>,
    warnings: Warnings,
}

/// A file that a validator must refuse or accept.
pub(super) struct SelfTest<'a> {
    pub kind: SelfTestKind,
    pub test: &'a Test,
    pub output: Option<&'a Data>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SelfTestKind {
    InvalidInput,
    InvalidOutput,
    ValidOutput,
}

impl Package {
    /// Hydro has a `problem.yaml` of its own, beside loose tests in `testdata/`.
    pub fn is_in(folder: &Path) -> bool {
        let has = |name| folder.join(name).exists();
        (has(PROBLEM_YAML) || has(DOMJUDGE_INI)) && (has("data") || !has("testdata"))
    }

    pub fn is_marked_by(file: &Path) -> bool {
        file.ends_with(PROBLEM_YAML) || file.ends_with(DOMJUDGE_INI)
    }

    pub fn read(home: Arc<Home>, warnings: &Warnings) -> Result<Self, Fault> {
        let settings = Settings::read(&home)?;
        let stage = programs::ready(&home, &settings)?;
        let reader = DataReader { home: &home, constants: &settings.constants };
        let mut data = reader.read()?;
        let is_aside = |member: &mut Member| !matches!(member.name(), "sample" | "secret");
        let aside: Vec<_> = data.members.extract_if(.., is_aside).collect();
        for member in &aside {
            if self_test_kind(member.name()).is_none() && !member.cases().is_empty() {
                let path = home.shown.join("data").join(member.name());
                let text = format!(
                    "{}: it is in neither data/sample nor data/secret, so it is not run",
                    path.display()
                );
                // Passing the samples alone would prove nothing.
                if data.subgroup("secret").is_none_or(|secret| secret.cases().is_empty()) {
                    return Err(Fault::Unusable(format!(
                        "{text}, and no secret test is; move it into data/secret"
                    )));
                }
                warnings.warn_of("tests outside sample and secret", text);
            }
        }
        let examples = promises::read(&home, settings.version)?;
        let mut package = Self {
            settings,
            examples,
            home,
            data,
            aside,
            known: HashMap::new(),
            stand_in: OnceLock::new(),
            stage,
            warnings: warnings.clone(),
        };
        package.known = package.index()?;
        Ok(package)
    }

    pub fn tests(&self) -> Vec<Test> {
        let cases = self.data.cases().into_iter();
        cases.map(|case| case.test.clone()).collect()
    }

    /// Whether some submission is promised to make the checker say something.
    pub fn expects_messages(&self) -> bool {
        self.examples
            .iter()
            .flat_map(|example| &example.promises)
            .any(|promise| promise.message.is_some())
    }

    pub fn self_tests(&self) -> Vec<SelfTest<'_>> {
        let folders =
            self.aside.iter().filter_map(|member| Some((self_test_kind(member.name())?, member)));
        let tests = folders.flat_map(|(kind, member)| {
            let cases = member.cases().into_iter();
            cases.map(move |case| SelfTest { kind, test: &case.test, output: case.output.as_ref() })
        });
        tests.collect()
    }
}

fn self_test_kind(folder: &str) -> Option<SelfTestKind> {
    match folder {
        "invalid_input" | "invalid_inputs" => Some(SelfTestKind::InvalidInput),
        "invalid_output" | "invalid_outputs" => Some(SelfTestKind::InvalidOutput),
        "valid_output" | "valid_outputs" => Some(SelfTestKind::ValidOutput),
        _ => None,
    }
}
