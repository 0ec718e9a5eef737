//! Where a package keeps its programs, and what it adds to a submission's build.

use std::path::{Path, PathBuf};

use super::names::children;
use super::settings::{PROBLEM_YAML, Settings, Version};
use crate::fault::Fault;
use crate::files::Folder;
use crate::files::tree::has_extension;
use crate::problem::{
    Building, Comparing, Comparison, Grader, Judging, JuryProgram, Outcome, Problem, Protocol,
    Unread, Validator,
};

const INPUT_VALIDATORS: [&str; 2] = ["input_validators", "input_format_validators"];
const FOLDERS: [&str; 8] = [
    INPUT_VALIDATORS[0],
    INPUT_VALIDATORS[1],
    "output_validator",
    "output_validators",
    "submissions",
    "include",
    "answer_validators",
    "generators",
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
        graders: graders(&root.join("include")),
        languages: settings.languages.clone(),
        largest_source: settings.largest_source,
        forbids_writing_files: settings.forbids_writing_files,
        brings_data: true,
        filled_in: copy.map(|copy| (folder.path.clone(), copy)),
        allowed: settings.allowed,
        ..Building::default()
    };
    let program = |path: PathBuf| {
        let name =
            folder.shown.join(path.strip_prefix(&root).unwrap_or(&path)).display().to_string();
        JuryProgram::new(name, path, Some(Protocol::Kattis))
    };
    let validators = |tops: &[&str]| {
        let validator = |path: PathBuf| match path.extension().and_then(|end| end.to_str()) {
            Some("ctd") => Validator::Checktestdata(program(path)),
            Some("viva") => Validator::Unsupported(program(path)),
            _ => Validator::Program(program(path)),
        };
        tops.iter().flat_map(|top| programs_in(&root.join(top))).map(validator).collect()
    };
    (problem.validators, problem.answer_validators) =
        (validators(&INPUT_VALIDATORS), validators(&["answer_validators"]));

    let single = root.join("output_validator");
    let paths = match &children(&single)[..] {
        [] => programs_in(&root.join("output_validators")),
        [only] if !only.ends_with("build") && !only.ends_with("run") => vec![only.clone()],
        _ => vec![single],
    };
    let mut checkers: Vec<_> = paths.into_iter().map(program).collect();
    let own =
        Comparison { like_kattis: settings.version != Version::Current, ..Comparison::default() };
    problem.judging =
        Judging::Compare(Comparing { own, takes_arguments: true, ..Comparing::default() });
    let is_announced =
        settings.has_custom_validator || settings.is_interactive || settings.most_passes.is_some();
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

/// A folder for each language, and last the one for all others.
fn graders(include: &Path) -> Vec<Grader> {
    let grader = |folder: PathBuf| {
        let language = folder
            .file_name()
            .filter(|name| *name != "default")
            .map(|name| name.to_string_lossy().into_owned());
        Grader { language, paths: vec![folder], ..Grader::default() }
    };
    let mut graders: Vec<_> = children(include).into_iter().map(grader).collect();
    graders.sort_by_key(|grader| grader.language.is_none());
    graders
}

/// Headers and notes may lie beside the programs.
fn programs_in(folder: &Path) -> Vec<PathBuf> {
    let mut paths = children(folder);
    paths.retain(|path| {
        !scramble_runner::is_header(path)
            && !has_extension(path, "md")
            && !has_extension(path, "txt")
    });
    paths
}
