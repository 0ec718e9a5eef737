//! Problems of the user's own: a folder or zip of loose tests, an ICPC package, or only some
//! jury programs.

mod allowances;
mod archive;
mod audit;
mod conditions;
mod damage;
mod examples;
mod home;
pub(crate) mod jury;
mod loose;
mod options;
mod package;
mod problem;
mod reference;
mod timing;
mod trial;

use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock};

pub use jury::Protocol;
pub use options::{Comparing, OutsideOptions};

use crate::data::Data;
use crate::fault::Fault;
use crate::problem::Reference;
use crate::warnings::Warnings;
use home::Home;
use jury::JuryProgram;
use package::Package;

pub struct OutsideProblem {
    name: String,
    home: Option<Arc<Home>>,
    package: Option<Package>,
    unread: OnceLock<loose::Unread>,
    comparing: Comparing,
    raw_input: bool,
    validators: Vec<JuryProgram>,
    /// The names of those in a language of their own, such as Checktestdata.
    foreign_validators: Vec<String>,
    /// All must accept. With none, outputs are compared with the answer.
    checkers: Vec<JuryProgram>,
    interactor: Option<JuryProgram>,
    /// The outer option is whether it was looked for.
    reference: Mutex<Option<Option<Reference>>>,
    warnings: Warnings,
}

impl OutsideProblem {
    /// A problem with no tests of its own. Nothing is built until it is needed.
    pub fn bare(options: &OutsideOptions, warnings: &Warnings) -> Result<Self, Fault> {
        Self::assemble(None, None, options, warnings)
    }

    /// A folder or a zip.
    pub fn open(path: &Path, options: &OutsideOptions, warnings: &Warnings) -> Result<Self, Fault> {
        let home = Arc::new(Home::open(path)?);
        let package = Package::is_in(&home.folder).then(|| Package::read(home.clone(), warnings));
        Self::assemble(Some(home), package.transpose()?, options, warnings)
    }

    fn assemble(
        home: Option<Arc<Home>>,
        package: Option<Package>,
        options: &OutsideOptions,
        warnings: &Warnings,
    ) -> Result<Self, Fault> {
        let terms =
            options.jury_terms(package.as_ref().map(|package| package.settings.allowances))?;
        let given = |flag, paths: &[std::path::PathBuf]| {
            let programs = paths.iter().map(|path| {
                let mut program = options.program(flag, path, &terms)?;
                if let Some(package) = &package {
                    program.path = package.staged(path);
                }
                Ok(program)
            });
            programs.collect::<Result<Vec<_>, Fault>>()
        };
        let mut validators = given("--validator", &options.validators)?;
        let mut checkers = given("--checker", options.checker.as_slice())?;
        let mut interactor = given("--interactor", options.interactor.as_slice())?.pop();
        let mut foreign_validators = Vec::new();
        if let Some(package) = &package {
            if validators.is_empty() {
                (validators, foreign_validators) = package.input_validators(&terms);
            }
            if interactor.is_none() && package.settings.is_interactive {
                interactor = package.output_validators(&terms, options)?.pop();
            } else if interactor.is_none() && checkers.is_empty() {
                checkers = package.output_validators(&terms, options)?;
            }
        }
        let problem = Self {
            name: home.as_ref().map_or("own problem".to_owned(), |home| home.name()),
            home,
            package,
            unread: OnceLock::new(),
            comparing: options.comparing,
            raw_input: options.raw_input,
            validators,
            foreign_validators,
            checkers,
            interactor,
            reference: Mutex::default(),
            warnings: warnings.clone(),
        };
        problem.refuse_idle_flags()?;
        Ok(problem)
    }

    /// A flag that changes nothing would let the user trust a verdict that ignored it.
    fn refuse_idle_flags(&self) -> Result<(), Fault> {
        let decider = self.interactor.as_ref().filter(|interactor| interactor.speaks_kattis());
        match (decider, self.checkers.first()) {
            (Some(interactor), Some(_)) => Err(Fault::unusable(
                &interactor.name,
                "an ICPC interactor gives the verdict itself, so --checker has no use",
            )),
            (Some(program), _) | (_, Some(program)) if self.comparing.is_given() => {
                Err(Fault::unusable(
                    &program.name,
                    "it decides what is right, so --compare, --ignore-case and tolerances have no use",
                ))
            }
            _ => Ok(()),
        }
    }

    /// What messages call a file.
    fn show(&self, file: &Data) -> String {
        self.home.as_ref().map_or_else(|| file.to_string(), |home| home.show_data(file))
    }
}
