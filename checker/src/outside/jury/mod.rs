//! The jury's own programs: validators, checkers and interactors. They are contained and limited
//! like submissions, and their failures are never a submission's.

mod call;
mod interaction;
mod kattis;
mod testlib;

use std::path::PathBuf;
use std::str::FromStr;
use std::sync::{Arc, Mutex, OnceLock};

pub(super) use call::{Call, Points, Ruling};

use super::allowances::Allowances;
use crate::fault::{Fault, JuryFault, JuryPart};
use crate::workshop::Station;
use scramble_runner::Limits;
use scramble_runner::lock;
use scramble_runner::{BuildFailure, BuildOptions, Source};
use scramble_runner::{Ending, Program, Run};

/// How a jury program is called, and what its exit status means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Testlib,
    Kattis,
}

impl FromStr for Protocol {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.to_ascii_lowercase().as_str() {
            "testlib" => Ok(Self::Testlib),
            "kattis" | "icpc" => Ok(Self::Kattis),
            _ => Err("write testlib or kattis".to_owned()),
        }
    }
}

/// Built when it is first needed.
pub(crate) struct JuryProgram {
    /// What messages call it.
    pub name: String,
    pub path: PathBuf,
    /// `None` where the user named the program and no protocol; testlib's is then assumed.
    pub protocol: Option<Protocol>,
    options: BuildOptions,
    limits: Limits,
    built: Mutex<Option<Result<Arc<Program>, JuryFault>>>,
    /// Whether it accepts nonsense, or `None` if it fails on that. Tried only when in doubt.
    accepts_nonsense: OnceLock<Option<bool>>,
}

/// What all of a problem's jury programs share.
#[derive(Clone)]
pub(crate) struct JuryTerms {
    pub(super) allowances: Allowances,
    pub headers: Vec<PathBuf>,
}

impl JuryTerms {
    pub fn build_options(&self) -> BuildOptions {
        BuildOptions {
            headers: self.headers.clone(),
            is_jurys: true,
            is_trusted: true,
            brings_data: true,
            limits: Some(self.allowances.for_builds()),
            ..BuildOptions::default()
        }
    }

    pub fn limits(&self) -> Limits {
        self.allowances.for_jury()
    }

    pub fn program(&self, name: String, path: PathBuf, protocol: Option<Protocol>) -> JuryProgram {
        let (options, limits) = (self.build_options(), self.limits());
        JuryProgram {
            name,
            path,
            protocol,
            options,
            limits,
            built: Mutex::default(),
            accepts_nonsense: OnceLock::new(),
        }
    }
}

impl JuryProgram {
    pub fn built(&self, station: &mut Station) -> Result<Arc<Program>, Fault> {
        let mut kept = lock(&self.built);
        if let Some(built) = &*kept {
            return Ok(built.clone()?);
        }
        let built = station.build(&Source::Path(self.path.clone()), &self.options)?;
        let built = built.map_err(|failure| self.fault(explain(failure)));
        Ok(kept.insert(built.map(Arc::new)).clone()?)
    }

    pub fn fault(&self, cause: impl std::fmt::Display) -> JuryFault {
        JuryPart::Program.fault(&self.name, cause)
    }

    pub(super) fn speaks_kattis(&self) -> bool {
        self.protocol == Some(Protocol::Kattis)
    }

    /// Its exit status; or, if it did not end by itself, the fault.
    fn status(&self, run: &Run) -> Result<i32, JuryFault> {
        run.exit_code().ok_or_else(|| {
            let reason = run.failure().map(|(_, reason)| reason).unwrap_or_default();
            let remedy = match run.ending {
                Ending::CpuLimit | Ending::WallLimit => "; --jury-time-limit gives it longer",
                _ => "",
            };
            self.fault(with_words(format!("it failed: {reason}{remedy}"), &run.stderr))
        })
    }
}

fn explain(failure: BuildFailure) -> String {
    match failure {
        BuildFailure::CompileError { message } => {
            let error = crate::wording::first_error(&message);
            let remedy = if error.contains("testlib.h: No such") || error.contains("'testlib.h'") {
                "; put testlib.h beside it, or give --testlib PATH"
            } else {
                ""
            };
            format!("it does not compile: {}{remedy}", one_line(error))
        }
        BuildFailure::Unusable { reason, .. } => reason,
        other => other.to_string(),
    }
}

/// A program's words as one short line. A Python trace has its point at the end.
pub(super) fn one_line(said: &str) -> String {
    const LONGEST: usize = 300;
    let lines: Vec<_> = said.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    let frame = lines.iter().rposition(|line| line.starts_with("File \""));
    let line = match (frame.filter(|_| said.contains(PYTHON_TRACE)), &lines[..]) {
        (Some(frame), [.., exception]) => {
            let place = lines[frame].split(", in ").next().unwrap_or_default().replace(['"'], "");
            let code = lines[frame + 1..lines.len().max(frame + 2) - 1].first();
            let code = code.map(|code| format!(": {code}")).unwrap_or_default();
            format!("{exception} ({}{code})", place.trim_start_matches("File "))
        }
        _ => lines.first().copied().unwrap_or_default().to_owned(),
    };
    crate::wording::clipped(&line, LONGEST)
}

const PYTHON_TRACE: &str = "Traceback (most recent call last)";

fn with_words(cause: String, said: &str) -> String {
    match one_line(said) {
        words if words.is_empty() => cause,
        words => format!("{cause}; it said: {words}"),
    }
}
