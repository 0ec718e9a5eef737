//! A comparison as it is written in a package, on the command line and in a sentence.

use std::fmt;
use std::str::FromStr;

use scramble_solver::text::quote;

use super::{Comparison, Layout, number};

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
    /// Refuses a tolerance that must be a slip.
    pub fn unless_too_wide(self) -> Result<Self, String> {
        match self.relative_tolerance {
            Some(1.0..) => Err(TOO_WIDE.to_owned()),
            _ => Ok(self),
        }
    }

    /// "1e-6 absolute or relative".
    pub(super) fn tolerance_in_words(&self) -> Option<String> {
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
