//! A cursor over an input that knows its line and column.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::{InputError, Located, Place, is_blank, quote};
use crate::Info;

/// The most cases, or items of one case, that any input may announce.
pub const MAX_CASES: usize = 10_000_000;

const MAX_BREACHES: usize = 10;

#[derive(Clone, Copy, Debug)]
pub struct Word<'a> {
    pub text: &'a str,
    pub place: Place,
}

/// Each `what` completes "expected …": "the number of boards".
#[derive(Clone, Debug)]
pub struct Reader<'a> {
    rest: &'a str,
    place: Place,
    /// Where the current case's first token stands, once there is one.
    case_start: Option<usize>,
    last_token: Place,
    breaches: Vec<InputError>,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            rest: text,
            place: Place::START,
            case_start: None,
            last_token: Place::START,
            breaches: Vec::new(),
        }
    }

    /// Where the token last read begins.
    pub fn last_place(&self) -> Place {
        self.last_token
    }

    /// The text not yet read.
    pub fn rest(&self) -> &'a str {
        self.rest
    }

    /// Whether only whitespace is left.
    pub fn at_end(&self) -> bool {
        self.rest.bytes().all(is_blank)
    }

    /// The next run of characters that are not whitespace.
    pub fn word(&mut self, what: impl Display) -> Result<Word<'a>, InputError> {
        self.skip_to(what)?;
        let length = self.rest.bytes().position(is_blank);
        Ok(self.take(length.unwrap_or(self.rest.len())))
    }

    /// The next character that is not whitespace.
    pub fn symbol(&mut self, what: impl Display) -> Result<Word<'a>, InputError> {
        self.skip_to(what)?;
        Ok(self.take(self.rest.ceil_char_boundary(1)))
    }

    /// The rest of the current line, spaces and all, for formats in which a space is data.
    pub fn line(&mut self, what: impl Display) -> Result<Word<'a>, InputError> {
        if self.rest.is_empty() {
            return Err(self.ended(what));
        }
        let line = self.take(self.rest.find('\n').unwrap_or(self.rest.len()));
        self.advance(self.rest.len().min(1));
        Ok(line)
    }

    /// Moves past the rest of this line and any further lines, as long as they are blank.
    pub fn skip_blank_lines(&mut self) {
        let blanks = &self.rest[..self.blanks_ahead()];
        self.advance(blanks.rfind('\n').map_or(0, |newline| newline + 1));
    }

    /// A number that means nothing outside `possible`.
    pub fn number(
        &mut self,
        what: impl Display,
        possible: RangeInclusive<u64>,
    ) -> Result<u64, InputError> {
        let word = self.word(&what)?;
        let number = word.text.parse().ok().filter(|number| possible.contains(number));
        number.ok_or_else(|| {
            let (least, most) = possible.into_inner();
            let found = quote(word.text);
            word.place.error(format!("expected {what} ({least} to {most}), found {found}"))
        })
    }

    /// A number that can be used within `possible`, and is legal within `stated`.
    pub fn limited_number(
        &mut self,
        what: impl Display,
        possible: RangeInclusive<u64>,
        stated: RangeInclusive<u64>,
    ) -> Result<u64, InputError> {
        let number = self.number(&what, possible)?;
        if !stated.contains(&number) {
            let (least, most) = stated.into_inner();
            let cause = format!("{what} is {number}; the statement allows {least} to {most}");
            self.breach(self.last_token.error(cause));
        }
        Ok(number)
    }

    /// How many of something follow; the statement allows 1 to `most`.
    pub fn count(&mut self, what: impl Display, most: usize) -> Result<usize, InputError> {
        let count = self.limited_number(what, 0..=MAX_CASES as u64, 1..=most as u64)?;
        Ok(count as usize)
    }

    /// Notes that the input goes past the statement's limits, which only strict reading minds.
    pub fn breach(&mut self, breach: InputError) {
        if self.breaches.len() < MAX_BREACHES {
            self.breaches.push(breach);
        }
    }

    /// Reads one case with `read`, and notes its lines.
    pub fn case<Case>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<Case, InputError>,
    ) -> Result<Located<Case>, InputError> {
        self.case_start = None;
        let case = read(self)?;
        let last = self.last_token.line;
        Ok(Located { case, lines: self.case_start.unwrap_or(last)..=last })
    }

    /// Reads the usual form: the number of cases, then each case with `read`.
    pub fn counted_cases<Case>(
        &mut self,
        info: &Info,
        mut read: impl FnMut(&mut Self) -> Result<Case, InputError>,
    ) -> Result<Vec<Located<Case>>, InputError> {
        let Info { noun, plural, .. } = info;
        let count = self.count(format_args!("the number of {plural}"), info.max_cases)?;
        let count_place = self.last_token;
        let mut cases = Vec::new();
        for number in 1..=count {
            self.expect_more((count, count_place), format_args!("{noun} {number}"), plural)?;
            let case = self.case(&mut read);
            cases.push(
                case.map_err(|error| {
                    error.place.error(format!("{noun} {number}: {}", error.cause))
                })?,
            );
        }
        Ok(cases)
    }

    /// Blames a count, at its place, if the file ends before the `next` of what it counts.
    pub(crate) fn expect_more(
        &self,
        (count, place): (impl Display, Place),
        next: impl Display,
        plural: &str,
    ) -> Result<(), InputError> {
        if !self.at_end() {
            return Ok(());
        }
        Err(place.error(format!(
            "the count says {count}, but the file ends before {next}; \
             correct the count or add the missing {plural}"
        )))
    }

    /// Checks that nothing follows the cases, and gives the breaches noted.
    pub(crate) fn finish(
        mut self,
        cases: usize,
        info: &Info,
    ) -> Result<Vec<InputError>, InputError> {
        let Ok(extra) = self.word("") else {
            return Ok(self.breaches);
        };
        let read = match cases {
            1 => format!("the one {}", info.noun),
            _ => format!("the {cases} {}", info.plural),
        };
        Err(extra.place.error(format!(
            "{} follows {read} that the input announces; correct the count or remove the rest",
            quote(extra.text)
        )))
    }

    fn blanks_ahead(&self) -> usize {
        self.rest.bytes().take_while(|&byte| is_blank(byte)).count()
    }

    fn skip_to(&mut self, what: impl Display) -> Result<(), InputError> {
        self.advance(self.blanks_ahead());
        if self.rest.is_empty() { Err(self.ended(what)) } else { Ok(()) }
    }

    fn ended(&self, what: impl Display) -> InputError {
        self.place.error(format!("the file ends where {what} was expected"))
    }

    fn take(&mut self, length: usize) -> Word<'a> {
        let word = Word { text: &self.rest[..length], place: self.place };
        self.last_token = self.place;
        self.case_start.get_or_insert(self.place.line);
        self.advance(length);
        word
    }

    fn advance(&mut self, length: usize) {
        let (passed, rest) = self.rest.split_at(length);
        for character in passed.chars() {
            if character == '\n' {
                self.place = Place { line: self.place.line + 1, column: 1 };
            } else {
                self.place.column += 1;
            }
        }
        self.rest = rest;
    }
}
