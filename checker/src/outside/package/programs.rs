//! Where a package keeps its programs, and what it adds to a submission's build.

use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::settings::PROBLEM_YAML;
use super::{Example, Package, Settings, Version};
use crate::fault::Fault;
use crate::outside::OutsideOptions;
use crate::outside::home::Home;
use crate::outside::jury::{JuryProgram, JuryTerms, Protocol};
use scramble_runner::folder_of;
use scramble_runner::{BuildOptions, Builder};

const INPUT_VALIDATORS: [&str; 2] = ["input_validators", "input_format_validators"];
const FOLDERS: [&str; 6] = [
    INPUT_VALIDATORS[0],
    INPUT_VALIDATORS[1],
    "output_validator",
    "output_validators",
    "submissions",
    "include",
];

/// Checks that no program leads outside the package, and stages them if there are constants.
pub(super) fn ready(home: &Home, settings: &Settings) -> Result<Option<TempDir>, Fault> {
    if home.find("static_validator")?.is_some() {
        return Err(home.unusable("static_validator", "static validators are not supported"));
    }
    for folder in FOLDERS {
        home.list(folder)?;
    }
    settings.constants.stage(home, &FOLDERS)
}

impl Package {
    fn programs(&self) -> &Path {
        self.stage.as_ref().map_or(&self.home.folder, TempDir::path)
    }

    /// One of its own programs with the constants filled in; any other path as it is.
    pub fn staged(&self, path: &Path) -> PathBuf {
        let staged = || {
            let stage = self.stage.as_ref()?;
            let home = self.home.folder.canonicalize().ok()?;
            let within = path.canonicalize().ok()?.strip_prefix(home).ok()?.to_owned();
            Some(stage.path().join(within)).filter(|staged| staged.exists())
        };
        staged().unwrap_or_else(|| path.to_owned())
    }

    fn jury_program(&self, path: PathBuf, terms: &JuryTerms) -> JuryProgram {
        let within = path.strip_prefix(self.programs()).unwrap_or(&path);
        let name = self.home.shown.join(within).display().to_string();
        terms.program(name, path, Some(Protocol::Kattis))
    }

    /// Those that can be run, and the names of those that need an interpreter of their own.
    pub fn input_validators(&self, terms: &JuryTerms) -> (Vec<JuryProgram>, Vec<String>) {
        let paths =
            INPUT_VALIDATORS.iter().flat_map(|folder| programs_in(&self.programs().join(folder)));
        let (foreign, own): (Vec<_>, Vec<_>) = paths
            .map(|path| self.jury_program(path, terms))
            .partition(|program| has_extension(&program.path, &["ctd", "viva"]));
        (own, foreign.into_iter().map(|program| program.name).collect())
    }

    /// Empty where the default validator applies.
    pub fn output_validators(
        &self,
        terms: &JuryTerms,
        options: &OutsideOptions,
    ) -> Result<Vec<JuryProgram>, Fault> {
        let single = self.programs().join("output_validator");
        let paths = match &scramble_runner::children(&single)[..] {
            [] => programs_in(&self.programs().join("output_validators")),
            [only] if !only.ends_with("build") => vec![only.clone()],
            _ => vec![single],
        };
        let settings = &self.settings;
        let is_announced = settings.has_custom_validator || settings.is_interactive;
        if paths.is_empty() && is_announced {
            let cause =
                "it is interactive or has a custom validator, but holds no output validator";
            return Err(Fault::unusable(self.home.shown.display(), cause));
        }
        if paths.len() > 1 && settings.is_interactive {
            return Err(self
                .home
                .unusable("output_validators", "an interactive problem has exactly one"));
        }
        if !paths.is_empty() && !is_announced && settings.version == Version::Legacy {
            let cause = "it lacks `validation: custom`, although there is an output validator; \
                         add that line, or give --compare tokens to do without the validator";
            return options
                .comparing
                .is_given()
                .then(Vec::new)
                .ok_or_else(|| self.home.unusable(PROBLEM_YAML, cause));
        }
        Ok(paths.into_iter().map(|path| self.jury_program(path, terms)).collect())
    }

    pub fn adjust_build(&self, source: &Path, options: &mut BuildOptions, builder: &Builder) {
        options.brings_data = true;
        options.limits = Some(self.settings.allowances.for_builds());
        if let Some(example) = self.example_at(source) {
            options.is_trusted = true;
            options.language = options.language.take().or(example.language.clone());
            options.entry_point = options.entry_point.take().or(example.entry_point.clone());
            if self.stage.is_some() {
                // Its own files again, with the constants filled in.
                options.include.push(self.programs().join("submissions").join(&example.name));
            }
        }
        let folders = scramble_runner::children(&self.programs().join("include"));
        if !folders.is_empty() {
            let language = options.language.as_deref().or(builder.language_of(source));
            // The format has no name of its own for PyPy.
            let language = language.map(|key| if key == "pypy3" { "python3" } else { key });
            let named = |name| folders.iter().find(|folder| folder.ends_with(name));
            options.include.extend(language.and_then(named).or(named("default")).cloned());
        }
    }

    fn example_at(&self, source: &Path) -> Option<&Example> {
        let folder = |path| folder_of(path).canonicalize().ok();
        let mut namesakes =
            self.examples.iter().filter(|example| example.path.file_name() == source.file_name());
        namesakes.find(|example| folder(&example.path) == folder(source))
    }
}

/// Headers and notes may lie beside the programs.
fn programs_in(folder: &Path) -> Vec<PathBuf> {
    let mut paths = scramble_runner::children(folder);
    paths.retain(|path| !has_extension(path, &["h", "hpp", "hh", "md", "txt"]));
    paths
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let own = path.extension().unwrap_or_default();
    extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension))
}
