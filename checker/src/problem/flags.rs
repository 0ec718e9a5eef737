//! What the user says about a problem. It overrides the problem's own files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use scramble_runner::{CompilerFlags, children, folder_of, is_header};

use super::{
    CommandLine, Comparing, ComparisonFlags, FileIo, Generator, GivenFormat, GivenLimits, Grader,
    Judging, JuryProgram, Outcome, Problem, Protocol, Reference, Sizes, Validator,
};
use crate::fault::Fault;
use crate::files::data::Data;

#[derive(Clone, Debug, Default)]
pub struct Flags {
    pub comparison: ComparisonFlags,
    pub checker: Option<PathBuf>,
    pub validators: Vec<PathBuf>,
    pub interactor: Option<PathBuf>,
    pub grader: Vec<PathBuf>,
    pub protocol: Option<Protocol>,
    /// `testlib.h`, or the folder that holds it.
    pub testlib: Option<PathBuf>,
    pub jury_time: Option<Duration>,
    pub input_format: Option<GivenFormat>,
    pub generator: Option<CommandLine>,
    pub sizes: Option<Sizes>,
    pub reference: Option<CommandLine>,
    pub statement: Option<PathBuf>,
    pub limits: GivenLimits,
    pub file_io: Option<FileIo>,
    pub raw_input: bool,
    pub compiler: Vec<CompilerFlags>,
}

impl Flags {
    /// The first flag given that has no meaning for a puzzle.
    fn about_judging(&self) -> Option<&'static str> {
        let ComparisonFlags { layout, ignore_case, absolute_tolerance, relative_tolerance } =
            self.comparison;
        let flags = [
            ("--compare", layout.is_some()),
            ("--ignore-case", ignore_case),
            ("tolerance", absolute_tolerance.or(relative_tolerance).is_some()),
            ("--checker", self.checker.is_some()),
            ("--validator", !self.validators.is_empty()),
            ("--interactor", self.interactor.is_some()),
            ("--input-format", self.input_format.is_some()),
            ("--protocol", self.protocol.is_some()),
        ];
        flags.into_iter().find_map(|(flag, is_given)| is_given.then_some(flag))
    }
}

impl Problem {
    /// A flag that would change nothing is refused, or the user would trust a verdict that ignored it.
    pub fn with(mut self, flags: Flags) -> Result<Self, Fault> {
        if let Some(flag) = flags.about_judging().filter(|_| self.judging.puzzle().is_some()) {
            let cause = format!(
                "it is judged by its exact solver, so it takes no {flag}; that is for a folder or zip"
            );
            return Err(Fault::unusable(&self.name, cause));
        }
        if let Some(path) = &flags.testlib {
            let header = if path.is_dir() { path.join("testlib.h") } else { path.clone() };
            if !header.is_file() {
                return Err(Fault::unusable(header.display(), "--testlib names no such file"));
            }
            self.building.headers.push(header);
        }
        if !flags.validators.is_empty() {
            let programs =
                flags.validators.iter().map(|path| self.named_program("--validator", path, &flags));
            self.validators = programs
                .map(|program| program.map(Validator::Program))
                .collect::<Result<_, _>>()?;
        }
        self.take_graders(&flags.grader)?;
        self.change_judging(&flags)?;
        if let Some(reference) = flags.reference {
            self.reference = Some(self.named_reference(reference)?);
        }
        self.generator = flags
            .generator
            .map(|command| Generator::Program(command.seeded(), flags.sizes))
            .or(self.generator);
        self.input_format = flags.input_format.or(self.input_format);
        self.statement = flags.statement.map(Data::File).or(self.statement);
        self.building.allowed.jury_time = flags.jury_time.or(self.building.allowed.jury_time);
        self.building.forbids_writing_files &= flags.file_io.is_none();
        self.building.flags = flags.compiler;
        self.file_io = flags.file_io.or(self.file_io);
        (self.given_limits, self.raw_input) = (flags.limits, flags.raw_input);
        self.apply_subtasks();
        Ok(self)
    }

    /// One grader for each extension, with the headers that are named or that it includes from beside itself.
    fn take_graders(&mut self, paths: &[PathBuf]) -> Result<(), Fault> {
        let mut by_extension: BTreeMap<Option<String>, Vec<PathBuf>> = BTreeMap::new();
        for path in paths {
            let text = Data::File(path.clone())
                .read()
                .map_err(|error| {
                    Fault::unusable(path.display(), format_args!("--grader names no file: {error}"))
                })?
                .into_owned();
            let is_included = |header: &PathBuf| {
                is_header(header)
                    && header.file_name().is_some_and(|name| {
                        memchr::memmem::find(&text, name.as_encoded_bytes()).is_some()
                    })
            };
            let extension = (!is_header(path))
                .then(|| path.extension().unwrap_or_default().to_string_lossy().into_owned());
            by_extension.entry(extension).or_default().extend(
                [path.clone()]
                    .into_iter()
                    .chain(children(folder_of(path)).into_iter().filter(is_included)),
            );
        }
        let headers = by_extension.remove(&None).unwrap_or_default();
        if !paths.is_empty() {
            self.building.languages = by_extension.keys().flatten().cloned().collect();
            self.building.graders = by_extension
                .into_iter()
                .map(|(language, own)| Grader::of_files(language, [own, headers.clone()].concat()))
                .collect();
            self.building.graders.push(Grader::of_files(None, headers));
        }
        Ok(())
    }

    fn change_judging(&mut self, flags: &Flags) -> Result<(), Fault> {
        let named = |flag, path: &Option<PathBuf>| {
            path.as_ref().map(|path| self.named_program(flag, path, flags)).transpose()
        };
        let (checker, interactor) =
            (named("--checker", &flags.checker)?, named("--interactor", &flags.interactor)?);
        let compares = flags.comparison != ComparisonFlags::default();
        if let Some(unread) = &mut self.unread {
            unread.is_compared = compares
                || checker.is_some()
                || interactor.is_some()
                || unread.is_a_grader() && !flags.grader.is_empty();
        }
        let (own_interactor, own_outcome, own) = match std::mem::take(&mut self.judging) {
            Judging::Interactor(interactor, outcome) => {
                (Some(interactor), outcome, Judging::default())
            }
            Judging::Checkers(_) if interactor.is_some() => {
                (None, Outcome::Undecided, Judging::default())
            }
            own => (None, Outcome::Undecided, own),
        };
        let has_checker = checker.is_some();
        let of_outputs = match checker.map_or(own, |checker| Judging::Checkers(vec![checker])) {
            Judging::Compare(own) => Judging::Compare(Comparing { flags: flags.comparison, ..own }),
            Judging::Checkers(checkers) if compares => return Err(decides(&checkers[0])),
            other => other,
        };
        self.judging = match interactor.or(own_interactor) {
            None => of_outputs,
            Some(interactor) if interactor.speaks_kattis() && has_checker => {
                let cause = "an ICPC interactor gives the verdict itself, so --checker has no use";
                return Err(Fault::unusable(&interactor.name, cause));
            }
            Some(interactor) if interactor.speaks_kattis() && compares => {
                return Err(decides(&interactor));
            }
            Some(interactor) if has_checker || compares => {
                Judging::Interactor(interactor, Outcome::JudgedBy(of_outputs.into()))
            }
            Some(interactor) if flags.interactor.is_some() => {
                Judging::Interactor(interactor, Outcome::Undecided)
            }
            Some(interactor) => Judging::Interactor(interactor, own_outcome),
        };
        Ok(())
    }

    fn named_program(&self, flag: &str, path: &Path, flags: &Flags) -> Result<JuryProgram, Fault> {
        if !path.exists() {
            return Err(Fault::unusable(
                path.display(),
                format_args!("{flag} names no file or folder"),
            ));
        }
        let name = path.display().to_string();
        let path = self.building.filled_in(path).unwrap_or_else(|| path.to_owned());
        Ok(JuryProgram::new(name, path, flags.protocol))
    }

    fn named_reference(&self, command: CommandLine) -> Result<Reference, Fault> {
        let reason = match self.judging {
            Judging::Replay { .. } => "it has an exact solver",
            Judging::Interactor(_, Outcome::Ignored | Outcome::Undecided) => {
                "its interactor does the judging"
            }
            _ if command.has_placeholder() => {
                return Err(Fault::unusable(
                    command,
                    "only a generator is given {seed} and {size}",
                ));
            }
            _ => return Ok(Reference::Program(command)),
        };
        Err(Fault::unusable(&self.name, format_args!("{reason}, so --reference has no use")))
    }

    /// The usual rules would give wrong verdicts where a file that says otherwise is not read.
    pub(crate) fn refuse_unread(&self, needs_limits: bool) -> Result<(), Fault> {
        let Some(unread) = &self.unread else { return Ok(()) };
        let needs_limits = needs_limits && unread.has_limits;
        let has_limits = self.given_limits.time.is_some() && self.given_limits.memory.is_some();
        if unread.is_compared && (has_limits || !needs_limits) {
            return Ok(());
        }
        let limits = if needs_limits { "--time-limit, --memory-limit, and " } else { "" };
        let grader = if unread.is_a_grader() { "--grader, " } else { "" };
        let remedy = format!(
            "give {limits}one of {grader}--checker, --interactor, a tolerance or --compare tokens"
        );
        Err(Fault::unusable(&unread.file, format_args!("{} {remedy}", unread.cause)))
    }
}

fn decides(program: &JuryProgram) -> Fault {
    Fault::unusable(
        &program.name,
        "it decides what is right, so --compare, --ignore-case and tolerances have no use",
    )
}
