//! TOML values that know where they stand, so that every complaint has a line.

use std::fmt::Display;
use std::ops::RangeInclusive;

use toml::de::{DeTable, DeValue};

use crate::InputError;
use crate::text::{Place, quote, visible};

pub(super) type Result<Value> = std::result::Result<Value, InputError>;

/// "did you mean `…`?" if one of `known` is close to `word`, and otherwise a list of them.
pub(super) fn suggestion(word: &str, known: &[impl AsRef<str>], plural: &str) -> String {
    const MOST_LISTED: usize = 20;
    let known = known.iter().map(AsRef::as_ref);
    if let Some(question) = crate::text::did_you_mean(word, known.clone()) {
        return question;
    }
    let more = if known.len() > MOST_LISTED { " …" } else { "" };
    let listed: Vec<_> = known.take(MOST_LISTED).collect();
    format!("the {plural} are {}{more}", listed.join(" "))
}

#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    pub key: &'a str,
    source: &'a str,
    key_start: usize,
    span: (usize, usize),
    value: &'a DeValue<'a>,
}

impl<'a> Field<'a> {
    /// An error at the value.
    pub fn error(&self, cause: impl Display) -> InputError {
        self.error_from(self.span.0, cause)
    }

    pub fn key_error(&self, cause: impl Display) -> InputError {
        Place::of(self.source, self.key_start).error(cause.to_string())
    }

    /// An error at the last place in the value that spells `word`, preferably as a whole word.
    pub fn error_at(&self, word: &str, cause: impl Display) -> InputError {
        let written = self.source.get(self.span.0..self.span.1).unwrap_or_default();
        let is_whole = |&start: &usize| {
            !written[..start].ends_with(char::is_alphanumeric)
                && !written[start + word.len()..].starts_with(char::is_alphanumeric)
        };
        let starts = written.rmatch_indices(word).map(|(start, _)| start);
        let start = starts.clone().find(is_whole).or(starts.last());
        self.error_from(self.span.0 + start.unwrap_or(0), cause)
    }

    fn error_from(&self, offset: usize, cause: impl Display) -> InputError {
        Place::of(self.source, offset).error(format!("{}: {cause}", quote(self.key)))
    }

    pub fn expected(&self, what: impl Display) -> InputError {
        let written = self.source.get(self.span.0..self.span.1).unwrap_or_default();
        self.error(format_args!("expected {what}, found {}", quote(written)))
    }

    pub fn is_table(&self) -> bool {
        self.value.is_table()
    }

    pub fn is_list(&self) -> bool {
        self.value.is_array()
    }

    /// Text that is only ever taken apart into words.
    pub fn raw_text(&self) -> Result<&'a str> {
        self.value.as_str().ok_or_else(|| self.expected("text in quotes"))
    }

    /// Text that may be printed as it is.
    pub fn text(&self) -> Result<&'a str> {
        const LONGEST: usize = 10_000;
        let text = self.raw_text()?;
        if text.len() > LONGEST {
            return Err(self.error(format_args!("the text is longer than {LONGEST} bytes")));
        }
        let is_hidden = |character: &&str| *character != "\n" && visible(character) != *character;
        match text.split_inclusive(|_| true).find(is_hidden) {
            Some(hidden) => Err(self.error_at(
                hidden,
                format_args!(
                    "{} cannot be shown; use plain characters and spaces",
                    visible(hidden)
                ),
            )),
            None => Ok(text),
        }
    }

    pub fn line(&self) -> Result<&'a str> {
        let text = self.text()?.trim();
        if text.is_empty() || text.contains('\n') {
            return Err(self.expected("one line of text"));
        }
        Ok(text)
    }

    pub fn flag(&self) -> Result<bool> {
        self.value.as_bool().ok_or_else(|| self.expected("true or false"))
    }

    pub fn integer(&self, range: RangeInclusive<i64>) -> Result<i64> {
        let written = self.value.as_integer();
        let number =
            written.and_then(|number| i64::from_str_radix(number.as_str(), number.radix()).ok());
        number.filter(|number| range.contains(number)).ok_or_else(|| {
            self.expected(format_args!("a whole number from {} to {}", range.start(), range.end()))
        })
    }

    pub fn count(&self, range: RangeInclusive<usize>) -> Result<usize> {
        Ok(self.integer(*range.start() as i64..=*range.end() as i64)? as usize)
    }

    /// A number with or without a fraction.
    pub fn real(&self) -> Option<f64> {
        match self.value.as_float() {
            Some(number) => number.as_str().parse().ok(),
            None => self.integer(0..=i64::MAX).ok().map(|number| number as f64),
        }
    }

    pub fn choice<Choice: Copy>(&self, choices: &[(&str, Choice)]) -> Result<Choice> {
        let word = self.raw_text()?;
        let found = choices.iter().find(|(name, _)| *name == word);
        found.map(|&(_, choice)| choice).ok_or_else(|| {
            let names: Vec<_> = choices.iter().map(|&(name, _)| name).collect();
            let hint = suggestion(word, &names, "choices");
            self.error(format_args!("{} is not known; {hint}", quote(word)))
        })
    }

    /// The items of a list; any other value is its own only item.
    pub fn items(&self) -> Vec<Field<'a>> {
        let Some(items) = self.value.as_array() else {
            return vec![*self];
        };
        let item = |item: &'a toml::Spanned<DeValue<'a>>| Field {
            span: (item.span().start, item.span().end),
            value: item.get_ref(),
            ..*self
        };
        items.iter().map(item).collect()
    }

    pub fn table(&self) -> Result<Table<'a>> {
        let entries = self.value.as_table().ok_or_else(|| self.expected("a table"))?;
        Ok(Table::new(self.source, entries, self.key_start))
    }
}

#[derive(Default)]
pub(super) struct Table<'a> {
    /// In the order written.
    pub fields: Vec<Field<'a>>,
    source: &'a str,
    start: usize,
}

impl<'a> Table<'a> {
    pub fn new(source: &'a str, entries: &'a DeTable<'a>, start: usize) -> Self {
        let fields = entries.iter().map(|(key, value)| Field {
            key: key.get_ref(),
            source,
            key_start: key.span().start,
            span: (value.span().start, value.span().end),
            value: value.get_ref(),
        });
        let mut fields: Vec<_> = fields.collect();
        fields.sort_by_key(|field| field.key_start);
        Self { fields, source, start }
    }

    pub fn get(&self, key: &str) -> Option<Field<'a>> {
        self.fields.iter().find(|field| field.key == key).copied()
    }

    /// The value of an optional key, as `read` takes it.
    pub fn optional<Value>(
        &self,
        key: &str,
        read: impl FnOnce(&Field<'a>) -> Result<Value>,
    ) -> Result<Option<Value>> {
        self.get(key).as_ref().map(read).transpose()
    }

    /// `remedy` says what to add.
    pub fn required(&self, key: &str, remedy: &str) -> Result<Field<'a>> {
        self.get(key).ok_or_else(|| self.error(format_args!("`{key}` is missing; {remedy}")))
    }

    pub fn error(&self, cause: impl Display) -> InputError {
        Place::of(self.source, self.start).error(cause.to_string())
    }
}
