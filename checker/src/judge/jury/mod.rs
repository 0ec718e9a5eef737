//! The jury's own programs: validators, checkers and interactors. They are contained and limited
//! like submissions, and their failures are never a submission's.

mod call;
mod interaction;
mod kattis;
mod ruling;
mod testlib;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock};

pub(super) use call::Call;
pub(crate) use call::NONSENSE;
use ruling::with_words;
pub(super) use ruling::{NextPass, Ruling, one_line};
use scramble_runner::{BuildFailure, BuildOptions, Ending, Program, Run, Source, lock};

use crate::fault::{Fault, JuryFault, JuryPart};
use crate::pool::Pool;
use crate::problem::{Building, JuryProgram};

pub(super) struct Jury<'a> {
    pool: &'a Pool,
    building: &'a Building,
    built: Mutex<HashMap<PathBuf, Result<Arc<Program>, JuryFault>>>,
    /// Whether the checker accepts nonsense, or `None` if it fails on that. Tried only when in doubt.
    accepts_nonsense: OnceLock<Option<bool>>,
}

/// A jury program that can be called.
pub(super) struct BuiltProgram<'a> {
    jury: &'a Jury<'a>,
    source: &'a JuryProgram,
    pub program: Arc<Program>,
}

impl<'a> Jury<'a> {
    pub fn new(pool: &'a Pool, building: &'a Building) -> Self {
        Self { pool, building, built: Mutex::default(), accepts_nonsense: OnceLock::new() }
    }

    pub fn built<'b>(&'b self, source: &'b JuryProgram) -> Result<BuiltProgram<'b>, Fault> {
        let mut all = lock(&self.built);
        if !all.contains_key(&source.path) {
            let options = BuildOptions {
                include: source.with.clone(),
                language: source.language.clone(),
                ..self.building.for_the_jury()
            };
            let built = self.pool.build(&Source::Path(source.path.clone()), &options)?;
            let fault = |failure| JuryPart::Program.fault(&source.name, explain(failure));
            all.insert(source.path.clone(), built.map(Arc::new).map_err(fault));
        }
        Ok(BuiltProgram { jury: self, source, program: all[&source.path].clone()? })
    }
}

impl BuiltProgram<'_> {
    fn fault(&self, cause: impl std::fmt::Display) -> JuryFault {
        JuryPart::Program.fault(&self.source.name, cause)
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
