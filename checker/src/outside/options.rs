//! What the user says about how an outside problem is judged. It wins over a package's own word.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::allowances::Allowances;
use super::jury::{JuryProgram, JuryTerms, Protocol};
use crate::compare::{Comparison, Layout};
use crate::fault::Fault;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct OutsideOptions {
    pub comparing: Comparing,
    pub checker: Option<PathBuf>,
    pub validators: Vec<PathBuf>,
    pub interactor: Option<PathBuf>,
    pub protocol: Option<Protocol>,
    /// `testlib.h`, or the folder that holds it.
    pub testlib: Option<PathBuf>,
    pub jury_time: Option<Duration>,
    /// Never try an input again as plain text.
    pub raw_input: bool,
}

/// Changes to the problem's own comparison.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Comparing {
    pub layout: Option<Layout>,
    pub ignore_case: bool,
    pub absolute_tolerance: Option<f64>,
    pub relative_tolerance: Option<f64>,
}

impl Comparing {
    pub(super) fn is_given(self) -> bool {
        self != Self::default()
    }

    pub(super) fn over(self, mut own: Comparison) -> Comparison {
        if self.absolute_tolerance.or(self.relative_tolerance).is_some() {
            own.absolute_tolerance = self.absolute_tolerance;
            own.relative_tolerance = self.relative_tolerance;
        }
        own.like_kattis &= self.layout != Some(Layout::Exact);
        own.layout = self.layout.unwrap_or(own.layout);
        own.case_sensitive =
            !self.ignore_case && (own.case_sensitive || self.layout == Some(Layout::Exact));
        own
    }
}

impl OutsideOptions {
    /// How the jury's programs are built and limited. `stated` is a package's word on it.
    pub(crate) fn jury_terms(&self, stated: Option<Allowances>) -> Result<JuryTerms, Fault> {
        let header = self.testlib.as_ref().map(|path| {
            let header = if path.is_dir() { path.join("testlib.h") } else { path.clone() };
            if header.is_file() {
                Ok(header)
            } else {
                Err(Fault::unusable(header.display(), "--testlib names no such file"))
            }
        });
        let mut allowances = stated.unwrap_or_default();
        allowances.jury_time = self.jury_time.or(allowances.jury_time);
        Ok(JuryTerms { allowances, headers: header.transpose()?.into_iter().collect() })
    }

    pub(super) fn program(
        &self,
        flag: &str,
        path: &Path,
        terms: &JuryTerms,
    ) -> Result<JuryProgram, Fault> {
        if !path.exists() {
            return Err(Fault::unusable(
                path.display(),
                format_args!("{flag} names no file or folder"),
            ));
        }
        Ok(terms.program(path.display().to_string(), path.to_owned(), self.protocol))
    }
}
