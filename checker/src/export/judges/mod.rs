//! Each judge's layout of a package.

mod hydro;
mod icpc;
mod luogu;

use std::fmt;

use super::package::PackedTest;
use super::{Files, Package, inside};
use crate::fault::Fault;
use crate::report::group_of;
use crate::warnings::Warnings;
use scramble_runner::ByteSize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Kattis,
    Domjudge,
    Luogu,
    Hydro,
}

pub struct Bundle {
    pub(super) format: Format,
    pub(super) inside: Files,
    /// What the judge allows no room for.
    pub(super) beside: Files,
    /// The one folder that a zip's files stand in, where the judge wants one.
    pub(super) folder_in_zip: Option<String>,
    pub(super) largest_zip: Option<ByteSize>,
    /// What the setter must still do or know, in sentences.
    pub steps: Vec<String>,
}

impl Format {
    /// Warns where the package goes past the judge's own caps.
    pub fn lay_out(self, package: &Package, warnings: &Warnings) -> Result<Bundle, Fault> {
        let mut bundle = Bundle {
            format: self,
            inside: Files::new(),
            beside: Files::new(),
            folder_in_zip: None,
            largest_zip: None,
            steps: Vec::new(),
        };
        match self {
            Self::Kattis => icpc::for_kattis(package, &mut bundle, warnings)?,
            Self::Domjudge => icpc::for_domjudge(package, &mut bundle, warnings),
            Self::Luogu => luogu::lay_out(package, &mut bundle, warnings),
            Self::Hydro => hydro::lay_out(package, &mut bundle, warnings),
        }
        Ok(bundle)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Kattis => "Kattis",
            Self::Domjudge => "DOMjudge",
            Self::Luogu => "Luogu",
            Self::Hydro => "Hydro",
        })
    }
}

impl Bundle {
    fn put(&mut self, path: impl Into<String>, content: impl Into<Vec<u8>>) {
        self.inside.insert(path.into(), content.into());
    }

    fn put_beside(&mut self, path: impl Into<String>, content: impl Into<Vec<u8>>) {
        self.beside.insert(path.into(), content.into());
    }

    fn put_validators_beside(&mut self, package: &Package) {
        self.beside.extend(inside("input_validators", &package.input_validators));
    }
}

/// A test on a judge that numbers tests and scores out of 100.
struct ScoredTest<'a> {
    test: &'a PackedTest,
    /// From 1, with leading zeros.
    number: String,
    /// Its group, from 0.
    subtask: usize,
    points: usize,
}

/// Samples earn nothing. The other tests share the points evenly, and the last take what is over.
fn scored(package: &Package) -> Vec<ScoredTest<'_>> {
    const FULL_MARKS: usize = 100;
    let digits = package.tests.len().to_string().len().max(2);
    let mut secrets_left = package.tests.len() - package.samples().count();
    let mut points_left = FULL_MARKS;
    let mut groups = Vec::new();
    let mut scored = Vec::new();
    for (number, test) in (1..).zip(&package.tests) {
        let mut points = 0;
        if !test.is_sample() {
            points = points_left / secrets_left;
            points_left -= points;
            secrets_left -= 1;
        }
        let group = group_of(&test.name);
        let subtask = groups.iter().position(|known| *known == group).unwrap_or(groups.len());
        if subtask == groups.len() {
            groups.push(group);
        }
        let number = format!("{number:0digits$}");
        scored.push(ScoredTest { test, number, subtask, points });
    }
    scored
}
