//! Slightly broken inputs, which a strict validator refuses.

use std::collections::HashSet;
use std::ops::Range;

use super::Auditor;
use crate::fault::Fault;
use crate::problem::{Test, Validator};
use crate::report::{Finding, Section, Severity};
use crate::wording::counted;
use scramble_runner::Input;

const INPUTS_TRIED: usize = 3;
const LARGEST_TRIED: u64 = 16 << 20;

/// What the input then has, and how it comes to; `None` where it has nothing to break in this way.
type Corruption = (&'static str, fn(&[u8]) -> Option<Vec<u8>>);

const CORRUPTIONS: [Corruption; 15] = [
    ("random bytes after its end", |text| Some([text, b"\x01\xfe#\0\n"].concat())),
    ("its last line repeated", |text| Some([text, &text[last_line(text)?..]].concat())),
    ("its last line missing", |text| Some(text[..last_line(text)?].to_vec())),
    ("nothing in it", |text| (!text.is_empty()).then(Vec::new)),
    ("a blank line at the end", |text| Some([text, b"\n"].concat())),
    ("no final newline", |text| text.strip_suffix(b"\n").map(<[u8]>::to_vec)),
    ("a space at the end of a line", |text| replace_first(text, b'\n', b" \n")),
    ("two spaces for one", |text| replace_first(text, b' ', b"  ")),
    ("a line that ends in CRLF", |text| replace_first(text, b'\n', b"\r\n")),
    ("a word added to its first line", |text| replace_first(text, b'\n', b" #\n")),
    ("a leading zero", |text| insert(text, numbers(text).next()?.start, b"0")),
    ("a letter after a number", |text| insert(text, numbers(text).last()?.end, b"x")),
    ("its first number huge", |text| replace(text, numbers(text).next()?, HUGE)),
    ("its last number huge", |text| replace(text, numbers(text).last()?, HUGE)),
    ("its last number hugely negative", |text| {
        replace(text, numbers(text).last()?, &[b"-", HUGE].concat())
    }),
];

/// Past 64 bits, yet it wraps round to 1.
const HUGE: &[u8] = b"18446744073709551617";

impl Auditor<'_> {
    pub(super) fn strictness(&self, legal: &[&Test]) -> Result<Option<Section>, Fault> {
        let originals = smallest(legal);
        if originals.is_empty()
            || !self
                .judge
                .problem
                .validators
                .iter()
                .any(|validator| matches!(validator, Validator::Program(_)))
        {
            return Ok(None);
        }
        let mut corruptions = CORRUPTIONS.to_vec();
        corruptions
            .retain(|(_, corrupt)| originals.iter().any(|(_, text)| corrupt(text).is_some()));
        let found = self.each("corrupting inputs", &corruptions, |&corruption| {
            self.laxity(corruption, &originals)
        })?;
        let kinds = counted(corruptions.len(), "kind", "kinds");
        let section = Section::new("Validator strictness", found.into_iter().flatten().collect());
        Ok(Some(section.or_fine(format!("{kinds} of corrupted input are refused"))))
    }

    /// A corruption may be legal in one input by chance, so it counts only if it passes in all.
    fn laxity(
        &self,
        (what, corrupt): Corruption,
        originals: &[(&Test, Vec<u8>)],
    ) -> Result<Option<Finding>, Fault> {
        let mut first = None;
        for (test, text) in originals {
            let Some(broken) = corrupt(text) else {
                continue;
            };
            match self.judge.objection(Input::Bytes(&broken), &test.setup) {
                Ok(None) => first = first.or(Some(&test.name)),
                Ok(Some(_)) => return Ok(None),
                Err(Fault::Jury(fault)) => {
                    return Ok(Some(
                        Severity::Warning.finding(format!("on {} with {what}: {fault}", test.name)),
                    ));
                }
                Err(fault) => return Err(fault),
            }
        }
        Ok(first.map(|test| {
            Severity::Warning
                .finding(format!("the validator may be lax: it accepts {test} with {what}"))
        }))
    }
}

/// A few small inputs that differ, empty ones last.
fn smallest<'a>(tests: &[&'a Test]) -> Vec<(&'a Test, Vec<u8>)> {
    let size = |test: &Test| Some(test.input.path()?.metadata().ok()?.len());
    let mut sized: Vec<_> = tests.iter().filter_map(|&test| Some((size(test)?, test))).collect();
    sized.retain(|&(size, _)| size <= LARGEST_TRIED);
    sized.sort_by_key(|&(size, _)| (size == 0, size));
    let mut seen = HashSet::new();
    let read = sized
        .into_iter()
        .filter_map(|(_, test)| Some((test, test.input.read().ok()?.into_owned())));
    read.filter(|(_, text)| seen.insert(text.clone())).take(INPUTS_TRIED).collect()
}

/// Where the last line starts.
fn last_line(text: &[u8]) -> Option<usize> {
    let (_, before_newline) = text.split_last()?;
    Some(memchr::memrchr(b'\n', before_newline).map_or(0, |newline| newline + 1))
}

fn replace_first(text: &[u8], old: u8, new: &[u8]) -> Option<Vec<u8>> {
    let place = memchr::memchr(old, text)?;
    replace(text, place..place + 1, new)
}

fn insert(text: &[u8], place: usize, new: &[u8]) -> Option<Vec<u8>> {
    replace(text, place..place, new)
}

fn replace(text: &[u8], place: Range<usize>, new: &[u8]) -> Option<Vec<u8>> {
    Some([text.get(..place.start)?, new, text.get(place.end..)?].concat())
}

/// The tokens that are all digits.
fn numbers(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let places = text.split(u8::is_ascii_whitespace).scan(0, |start, token| {
        let place = *start..*start + token.len();
        *start = place.end + 1;
        Some(place)
    });
    places.filter(|place| !place.is_empty() && text[place.clone()].iter().all(u8::is_ascii_digit))
}
