//! Where a package keeps its programs, and what it adds to a submission's build.

use std::path::{Path, PathBuf};

use scramble_runner::children;

use super::settings::{PROBLEM_YAML, Settings, Version};
use crate::fault::Fault;
use crate::files::Folder;
use crate::problem::{
    Building, Comparing, Comparison, Judging, JuryProgram, Outcome, Problem, Protocol, Unread,
    Validator,
};

const INPUT_VALIDATORS: [&str; 2] = ["input_validators", "input_format_validators"];
const FOLDERS: [&str; 6] = [
    INPUT_VALIDATORS[0],
    INPUT_VALIDATORS[1],
    "output_validator",
    "output_validators",
    "submissions",
    "include",
];

/// Gives the problem its validators and its way of judging. No program may lead outside the package.
pub(super) fn read(
    folder: &Folder,
    settings: &Settings,
    problem: &mut Problem,
) -> Result<(), Fault> {
    if folder.find("static_validator")?.is_some() {
        return Err(folder.unusable("static_validator", "static validators are not supported"));
    }
    FOLDERS.into_iter().try_for_each(|top| folder.list(top).map(drop))?;
    let copy = settings.constants.fill_in(folder, &FOLDERS)?;
    let root = copy.as_ref().map_or(&*folder.path, |copy| copy.path()).to_owned();
    problem.building = Building {
        includes: children(&root.join("include")),
        brings_data: true,
        filled_in: copy.map(|copy| (folder.path.clone(), copy)),
        allowed: settings.allowed,
        ..Building::default()
    };
    let program = |path: PathBuf| JuryProgram {
        name: folder.shown.join(path.strip_prefix(&root).unwrap_or(&path)).display().to_string(),
        path,
        protocol: Some(Protocol::Kattis),
    };
    for path in INPUT_VALIDATORS.iter().flat_map(|top| programs_in(&root.join(top))) {
        let kind = if has_extension(&path, &["ctd", "viva"]) {
            Validator::Unsupported
        } else {
            Validator::Program
        };
        problem.validators.push(kind(program(path)));
    }

    let single = root.join("output_validator");
    let paths = match &children(&single)[..] {
        [] => programs_in(&root.join("output_validators")),
        [only] if !only.ends_with("build") => vec![only.clone()],
        _ => vec![single],
    };
    let mut checkers: Vec<_> = paths.into_iter().map(program).collect();
    let own =
        Comparison { like_kattis: settings.version != Version::Current, ..Comparison::default() };
    problem.judging =
        Judging::Compare(Comparing { own, takes_arguments: true, ..Comparing::default() });
    let is_announced = settings.has_custom_validator || settings.is_interactive;
    let unread = |cause| Some(Unread::new(folder.show(&folder.path.join(PROBLEM_YAML)), cause));
    match checkers.len() {
        0 if is_announced => {
            problem.unread = unread(
                "it is interactive or has a custom validator, but the package holds no output validator; add one, or",
            )
        }
        0 => {}
        1 if settings.is_interactive => {
            problem.judging = Judging::Interactor(checkers.remove(0), Outcome::Ignored)
        }
        _ if settings.is_interactive => {
            return Err(
                folder.unusable("output_validators", "an interactive problem has exactly one")
            );
        }
        _ if is_announced || settings.version != Version::Legacy => {
            problem.judging = Judging::Checkers(checkers)
        }
        _ => {
            problem.unread = unread(
                "it lacks `validation: custom`, although there is an output validator; add that line, or",
            )
        }
    }
    Ok(())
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
