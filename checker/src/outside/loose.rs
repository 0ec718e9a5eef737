//! A folder of tests that is no package.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::OutsideProblem;
use super::home::Home;
use super::package::Package;
use crate::data;
use crate::fault::Fault;
use crate::problem::{LimitOverrides, Test, pairing};
use crate::tree::{self, Kind, Listed};
use scramble_runner::Input;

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

/// Files by which loose tests are meant to be judged, and which are not read.
#[derive(Debug, Default)]
pub(super) struct Unread {
    /// With what to say of each.
    config: Option<(String, &'static str)>,
    program: Option<String>,
}

impl Unread {
    /// Looks in the folders that hold the tests and lead to them, and at the package around them.
    pub fn near(home: &Home) -> Self {
        let files = tree::list(&home.folder, Some(&home.fence)).unwrap_or_default();
        let tests = files.iter().filter(|file| pairing::is_named_like_a_test(&file.path));
        let folders: BTreeSet<_> = tests.flat_map(|file| file.path.ancestors().skip(1)).collect();
        let folders = || folders.iter().map(|folder| home.folder.join(folder));
        let config_in = |folder: PathBuf, names: &[&str]| {
            names.iter().map(|name| folder.join(name)).find(|path| path.is_file())
        };
        let above = home.fence.parent().filter(|_| home.shown.is_dir());
        let names_the_folder = |config: &PathBuf| {
            let text = data::read(Input::File(config)).unwrap_or_default();
            String::from_utf8_lossy(&text).contains(&home.name())
        };
        let config = folders().find_map(|folder| config_in(folder, &CONFIGS)).or_else(|| {
            config_in(above?.to_owned(), &CONFIGS[..CONFIGS_ABOVE]).filter(names_the_folder)
        });
        let mut around =
            home.fence.ancestors().skip_while(|folder| !folder.ends_with("data")).skip(1);
        let package = around.next().filter(|folder| Package::is_in(folder));
        let is_jurys = |path: &PathBuf| {
            let stem = path.file_stem().unwrap_or_default();
            JURY_NAMES.iter().any(|name| stem.eq_ignore_ascii_case(name))
                && !pairing::is_named_like_a_test(Path::new(path.file_name().unwrap_or_default()))
        };
        let program =
            folders().flat_map(|folder| scramble_runner::children(&folder)).find(is_jurys);
        let of_package =
            "these tests are part of this package; name it instead, with --only for a group, or";
        let of_config = "it says how these tests are judged, and is not read;";
        Self {
            config: (package.map(|folder| (home.show(folder), of_package)))
                .or(config.map(|file| (home.show(&file), of_config))),
            program: program.map(|path| home.show(&path)),
        }
    }
}

impl OutsideProblem {
    pub(super) fn loose_tests(&self, home: &Home) -> Result<Vec<Test>, Fault> {
        let files = tree::list(&home.folder, Some(&home.fence))?;
        // Whether there are tests behind it cannot be told without following it.
        let hides_tests = |file: &&Listed| file.kind == Kind::Escaping { is_folder: true };
        if let Some(link) = files.iter().find(hides_tests) {
            return Err(home.unusable(&link.path, tree::ESCAPES));
        }
        refuse_package_among(home, &files)?;
        pairing::pair_up(&home.folder, &home.shown, &files, &self.warnings)
    }

    /// The usual rules would give wrong verdicts, so the user must give the right ones as flags.
    /// `limits` are those given, if any program is to be run.
    pub(super) fn refuse_unread(&self, limits: Option<LimitOverrides>) -> Result<(), Fault> {
        const JUDGING: &str = "--checker, --interactor, a tolerance or --compare tokens";
        let is_decided =
            !self.checkers.is_empty() || self.interactor.is_some() || self.comparing.is_given();
        let has_limits = limits.is_none_or(|given| given.time.is_some() && given.memory.is_some());
        let Some(home) =
            self.home.as_ref().filter(|_| self.package.is_none() && !(is_decided && has_limits))
        else {
            return Ok(());
        };
        match self.unread.get_or_init(|| Unread::near(home)) {
            Unread { config: Some((file, cause)), .. } => {
                let limits =
                    if limits.is_some() { "--time-limit, --memory-limit, and " } else { "" };
                Err(Fault::unusable(file, format_args!("{cause} give {limits}one of {JUDGING}")))
            }
            Unread { program: Some(file), .. } if !is_decided => Err(Fault::unusable(
                file,
                format_args!(
                    "it lies with the tests and may be meant to judge them; give one of {JUDGING}"
                ),
            )),
            _ => Ok(()),
        }
    }
}

/// Read as loose ones, its tests would lose their limits and validators.
fn refuse_package_among(home: &Home, files: &[Listed]) -> Result<(), Fault> {
    let configs = files.iter().filter(|file| Package::is_marked_by(&file.path));
    let mut folders = configs.filter_map(|config| config.path.parent());
    let Some(package) = folders.find(|folder| Package::is_in(&home.folder.join(folder))) else {
        return Ok(());
    };
    let remedy = if home.shown.is_dir() { "name" } else { "unpack the zip, and name" };
    Err(home.unusable(package, format_args!("it is a package; {remedy} that folder")))
}
