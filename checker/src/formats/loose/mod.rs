//! A folder of tests that is in no judge's format.

mod file_names;
mod matching;
pub(super) mod pairing;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub use pairing::{answer_beside, tests_at};
use scramble_runner::Input;

use super::icpc;
use crate::fault::Fault;
use crate::files::tree::{self, Kind, Listed};
use crate::files::{Folder, data};
use crate::problem::{Format, Group, Place, Problem, Tests, Unread};
use crate::warnings::Warnings;

/// How other judges state a problem's limits and checker. The first few may lie above the tests.
#[rustfmt::skip]
const CONFIGS: [&str; 11] = [
    "problem.xml", "init.yml", "task.yaml", "problem.conf", "problem.yml", "config.yaml",
    "config.yml", "config.json", "data.yml", "subtasks.json", ".timelimit",
];
const CONFIGS_ABOVE: usize = 5;
/// What judges call the programs that decide a verdict.
#[rustfmt::skip]
const JURY_NAMES: [&str; 12] = [
    "check", "checker", "chk", "spj", "scorer", "interactor", "manager", "grader", "graders",
    "output_validator", "output_validators", "verifier",
];

pub(super) struct Loose;

impl Format for Loose {
    fn name(&self) -> &'static str {
        "loose"
    }

    fn read(&self, place: &Place, warnings: &Warnings) -> Result<Option<Problem>, Fault> {
        let (folder, warnings) = (place.folder()?.clone(), warnings.clone());
        let files = tree::list(&folder.path, &folder.fences())?;
        let problem =
            Problem { unread: unread_near(&folder, &files), ..Problem::in_folder(&folder) };
        let tests = Tests::later(move || {
            // Whether there are tests behind it cannot be told without following it.
            if let Some(link) =
                files.iter().find(|file| file.kind == Kind::Escaping { is_folder: true })
            {
                return Err(folder.unusable(&link.path, tree::ESCAPES));
            }
            refuse_package_among(&folder, &files)?;
            pairing::pair_up(&folder.path, &folder.shown, &files, &warnings).map(Group::of)
        });
        Ok(Some(Problem { tests, ..problem }))
    }
}

/// Looks in the folders that hold the tests and lead to them, and at the package around them.
fn unread_near(folder: &Folder, files: &[Listed]) -> Option<Unread> {
    let tests = files.iter().filter(|file| pairing::is_named_like_a_test(&file.path));
    let folders: BTreeSet<_> = tests.flat_map(|file| file.path.ancestors().skip(1)).collect();
    let folders = || folders.iter().map(|within| folder.path.join(within));
    let config_in = |folder: PathBuf, names: &[&str]| {
        names.iter().map(|name| folder.join(name)).find(|path| path.is_file())
    };
    let above = folder.fence.parent().filter(|_| folder.shown.is_dir());
    let names_the_folder = |config: &PathBuf| {
        String::from_utf8_lossy(&data::read(Input::File(config)).unwrap_or_default())
            .contains(&folder.name())
    };
    let config = folders().find_map(|folder| config_in(folder, &CONFIGS));
    let config = config.or_else(|| {
        config_in(above?.to_owned(), &CONFIGS[..CONFIGS_ABOVE]).filter(names_the_folder)
    });
    let package = folder.fence.ancestors().skip_while(|folder| !folder.ends_with("data")).nth(1);
    let is_jurys = |path: &PathBuf| {
        let stem = path.file_stem().unwrap_or_default();
        JURY_NAMES.iter().any(|name| stem.eq_ignore_ascii_case(name))
            && !pairing::is_named_like_a_test(Path::new(path.file_name().unwrap_or_default()))
    };
    let program = folders().flat_map(|folder| scramble_runner::children(&folder)).find(is_jurys);
    let (file, cause, has_limits) = match (
        package.filter(|folder| icpc::is_in(folder)),
        &config,
        &program,
    ) {
        (Some(package), ..) => (
            package,
            "these tests are part of this package; name it instead, with --only for a group, or",
            true,
        ),
        (_, Some(config), _) => {
            (&**config, "it says how these tests are judged, and is not read;", true)
        }
        (.., program) => {
            (program.as_deref()?, "it lies with the tests and may be meant to judge them;", false)
        }
    };
    Some(Unread { has_limits, ..Unread::new(folder.show(file), cause) })
}

/// Read as loose ones, its tests would lose their limits and validators.
fn refuse_package_among(folder: &Folder, files: &[Listed]) -> Result<(), Fault> {
    let configs =
        files.iter().filter(|file| icpc::MARKS.iter().any(|name| file.path.ends_with(name)));
    let Some(package) = configs
        .filter_map(|config| config.path.parent())
        .find(|within| icpc::is_in(&folder.path.join(within)))
    else {
        return Ok(());
    };
    let remedy = if folder.shown.is_dir() { "name" } else { "unpack the zip, and name" };
    Err(folder.unusable(package, format_args!("it is a package; {remedy} that folder")))
}
