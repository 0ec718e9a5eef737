//! When an output counts as the same as the answer, and how packages, flags and sentences say so.

use std::fmt;
use std::str::FromStr;

use scramble_solver::text::quote;

use super::number;

/// When an output counts as the same as the answer. The default is tokens, case-sensitive.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Comparison {
    pub layout: Layout,
    /// Otherwise ASCII letters match in either case.
    pub case_sensitive: bool,
    /// With either tolerance, a number in the answer is matched by any number that is within one.
    pub absolute_tolerance: Option<f64>,
    /// As a part of the answer's value.
    pub relative_tolerance: Option<f64>,
    /// Read tokens with the habits of C, as the legacy Kattis validator does: a NUL byte hides the
    /// rest of its token, `0x10` and `1e` are numbers, and rounding counts against a tolerance.
    pub like_kattis: bool,
}

/// How much the whitespace between tokens matters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    /// Not at all.
    #[default]
    Tokens,
    /// Each token must be on its line. Blanks, and empty lines at the end, are free.
    Lines,
    /// The same, where all empty lines are free.
    NonEmptyLines,
    /// All of it counts but for blanks at the end of a line, and empty lines at the end.
    TrimmedLines,
    /// Every byte of it must be the same.
    Exact,
}

impl Default for Comparison {
    fn default() -> Self {
        Self {
            layout: Layout::Tokens,
            case_sensitive: true,
            absolute_tolerance: None,
            relative_tolerance: None,
            like_kattis: false,
        }
    }
}

/// A problem's own comparison, and the user's changes to it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Comparing {
    pub own: Comparison,
    /// Whether each test's checker arguments say the rest, as they do to the Kattis default validator.
    pub takes_arguments: bool,
    pub flags: ComparisonFlags,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ComparisonFlags {
    pub layout: Option<Layout>,
    pub ignore_case: bool,
    pub absolute_tolerance: Option<f64>,
    pub relative_tolerance: Option<f64>,
}

impl Comparing {
    /// For a test with these checker arguments.
    pub(crate) fn with(&self, arguments: &[String]) -> Result<Comparison, String> {
        let (mut own, flags) = (self.own, self.flags);
        if self.takes_arguments {
            own = Comparison {
                like_kattis: own.like_kattis,
                ..Comparison::of_kattis_flags(arguments)?
            };
        }
        if flags.absolute_tolerance.or(flags.relative_tolerance).is_some() {
            own.absolute_tolerance = flags.absolute_tolerance;
            own.relative_tolerance = flags.relative_tolerance;
        }
        own.like_kattis &= flags.layout != Some(Layout::Exact);
        own.layout = flags.layout.unwrap_or(own.layout);
        own.case_sensitive =
            !flags.ignore_case && (own.case_sensitive || flags.layout == Some(Layout::Exact));
        match own.relative_tolerance {
            Some(1.0..) => Err(TOO_WIDE.to_owned()),
            _ => Ok(own),
        }
    }
}

const KATTIS_FLAGS: &str = "case_sensitive, space_change_sensitive, float_tolerance, \
    float_absolute_tolerance and float_relative_tolerance";

const TOO_WIDE: &str =
    "a relative tolerance of 1 or more accepts nearly any number; is a minus missing, as in 1e-6?";

impl Comparison {
    /// What the Kattis default validator does with these arguments. With none, it ignores case.
    pub fn of_kattis_flags(flags: &[impl AsRef<str>]) -> Result<Self, String> {
        let mut comparison = Self { case_sensitive: false, like_kattis: true, ..Self::default() };
        let mut flags = flags.iter().map(AsRef::as_ref);
        while let Some(flag) = flags.next() {
            let mut tolerance = || kattis_tolerance(flag, flags.next());
            match flag {
                "case_sensitive" => comparison.case_sensitive = true,
                "space_change_sensitive" => comparison.layout = Layout::Exact,
                "float_absolute_tolerance" => comparison.absolute_tolerance = tolerance()?,
                "float_relative_tolerance" => comparison.relative_tolerance = tolerance()?,
                "float_tolerance" => {
                    comparison.absolute_tolerance = tolerance()?;
                    comparison.relative_tolerance = comparison.absolute_tolerance;
                }
                _ => {
                    return Err(format!(
                        "{} is no flag of the default validator, which knows {KATTIS_FLAGS}",
                        quote(flag)
                    ));
                }
            }
        }
        Ok(comparison)
    }
}

/// A negative tolerance is legal, and means none.
fn kattis_tolerance(flag: &str, value: Option<&str>) -> Result<Option<f64>, String> {
    match value.and_then(|value| number::parse_like_c(value.as_bytes())) {
        Some(tolerance) => Ok((tolerance >= 0.0).then_some(tolerance)),
        None => Err(format!(
            "{flag} must be followed by a number such as 1e-6, not by {}",
            value.map_or("nothing".to_owned(), quote)
        )),
    }
}

/// A tolerance on the command line that is relative, or may be.
pub fn parse_tolerance(text: &str) -> Result<f64, String> {
    match non_negative(text)? {
        1.0.. => Err(TOO_WIDE.to_owned()),
        tolerance => Ok(tolerance),
    }
}

pub fn parse_absolute_tolerance(text: &str) -> Result<f64, String> {
    match non_negative(text)? {
        10.0.. if text.contains(['e', 'E']) => {
            Err("is a minus missing, as in 1e-6? If so much is meant, write it out in digits"
                .to_owned())
        }
        tolerance => Ok(tolerance),
    }
}

fn non_negative(text: &str) -> Result<f64, String> {
    number::parse(text.as_bytes())
        .filter(|&tolerance| tolerance >= 0.0)
        .ok_or_else(|| "write a number that is not negative, such as 1e-6".to_owned())
}

impl FromStr for Layout {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text {
            "tokens" => Ok(Self::Tokens),
            "lines" => Ok(Self::Lines),
            "exact" => Ok(Self::Exact),
            _ => Err("write tokens, lines or exact".to_owned()),
        }
    }
}

impl Comparison {
    /// What Hydro and Luogu do without a checker.
    pub(crate) fn of_lines() -> Self {
        Self { layout: Layout::TrimmedLines, ..Self::default() }
    }

    /// The arguments with which the Kattis default validator compares like this, if it can.
    pub(crate) fn kattis_flags(&self) -> Option<Vec<String>> {
        let mut flags = Vec::new();
        flags.extend(self.case_sensitive.then(|| "case_sensitive".to_owned()));
        flags.extend((self.layout == Layout::Exact).then(|| "space_change_sensitive".to_owned()));
        for (flag, tolerance) in [
            ("float_absolute_tolerance", self.absolute_tolerance),
            ("float_relative_tolerance", self.relative_tolerance),
        ] {
            flags.extend(
                tolerance
                    .into_iter()
                    .flat_map(|tolerance| [flag.to_owned(), format!("{tolerance:e}")]),
            );
        }
        matches!(self.layout, Layout::Tokens | Layout::Exact).then_some(flags)
    }

    /// "1e-6 absolute or relative".
    pub(crate) fn tolerance_in_words(&self) -> Option<String> {
        Some(match (self.absolute_tolerance, self.relative_tolerance) {
            (None, None) => return None,
            (Some(absolute), None) => format!("{absolute:e} absolute"),
            (None, Some(relative)) => format!("{relative:e} relative"),
            (Some(absolute), Some(relative)) if absolute == relative => {
                format!("{absolute:e} absolute or relative")
            }
            (Some(absolute), Some(relative)) => {
                format!("{absolute:e} absolute or {relative:e} relative")
            }
        })
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self.layout {
            Layout::Tokens => "tokens",
            Layout::Lines => "tokens line by line",
            Layout::NonEmptyLines => "tokens line by line, less empty lines",
            Layout::TrimmedLines => "whole lines, less their trailing blanks",
            Layout::Exact => "tokens and exact whitespace",
        })?;
        if !self.case_sensitive {
            out.write_str(", ignoring case")?;
        }
        match self.tolerance_in_words() {
            Some(tolerance) => write!(out, ", within {tolerance}"),
            None => Ok(()),
        }
    }
}
