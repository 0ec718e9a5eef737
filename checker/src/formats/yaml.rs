//! Reading a package's configuration files, however they were saved.

use std::io::Read;
use std::path::Path;

use scramble_solver::text;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_saphyr::granit_parser::{Event, Parser, ScalarStyle};

use crate::fault::Fault;
use crate::files::Folder;
use crate::problem::ValidatorArguments;
use scramble_runner::ByteSize;

const LARGEST_CONFIG: ByteSize = ByteSize::from_mib(1);

/// A configuration file as plain text; empty if there is none.
pub(super) fn read_text(folder: &Folder, within: impl AsRef<Path>) -> Result<String, Fault> {
    let within = within.as_ref();
    let Some(path) = folder.find(within)? else {
        return Ok(String::new());
    };
    if !path.is_file() {
        return Err(folder.unusable(within, "it is no regular file"));
    }
    let mut bytes = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take(LARGEST_CONFIG.bytes() + 1).read_to_end(&mut bytes))
        .map_err(|error| folder.unusable(within, error))?;
    if bytes.len() as u64 > LARGEST_CONFIG.bytes() {
        let cause = format!("it is larger than the limit of {LARGEST_CONFIG} for a configuration");
        return Err(folder.unusable(within, cause));
    }
    // An author's name in an older encoding harms nothing that is read here.
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    let decoded = text::decode(text.as_bytes()).map_err(|error| folder.unusable(within, error))?;
    Ok(decoded.text.into_owned())
}

/// An empty file gives the defaults. The parser bounds nesting and the expansion of aliases.
pub(super) fn parse<Config: DeserializeOwned + Default>(text: &str) -> Result<Config, String> {
    let options = serde_saphyr::options! { with_snippet: false, strict_booleans: true };
    let parsed: Result<Option<Config>, _> =
        serde_saphyr::from_str_with_options(&with_numbers_quoted(text), options);
    parsed
        .map(Option::unwrap_or_default)
        .map_err(|error| error.render_with_formatter(&serde_saphyr::UserMessageFormatter))
}

/// Arguments and constants go to programs as text, so `1.10` and `1e9` must keep their spelling.
fn with_numbers_quoted(text: &str) -> String {
    let is_number = |word: &str| {
        word.trim_start_matches(['+', '-', '.']).starts_with(|first: char| first.is_ascii_digit())
            && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+-._".contains(&byte))
    };
    let (mut quoted, mut copied) = (String::new(), 0);
    for (event, span) in Parser::new_from_str(text).map_while(Result::ok) {
        if let Event::Scalar { value: word, style: ScalarStyle::Plain { .. }, .. } = event
            && let Some(place) = span.byte_range().filter(|place| place.start >= copied)
            && is_number(&word)
            && text.get(place.clone()) == Some(&word)
        {
            quoted.extend([&text[copied..place.start], "'", &word, "'"]);
            copied = place.end;
        }
    }
    quoted + &text[copied..]
}

pub(super) fn print(value: &impl serde::Serialize) -> String {
    serde_saphyr::to_string(value).expect("settings are strings, numbers and lists")
}

pub(super) fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}

/// A list of words, or one string of them.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "Value")]
pub(super) struct Words(pub Vec<String>);

impl TryFrom<Value> for Words {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let words = match &value {
            Value::Null => Some(Vec::new()),
            Value::Array(items) => items.iter().map(scalar).collect(),
            // The legacy `{name, flags}`.
            Value::Object(map) if map.contains_key("flags") => {
                return Self::try_from(map["flags"].clone());
            }
            _ => scalar(&value).map(|text| text.split_whitespace().map(str::to_owned).collect()),
        };
        words.map(Self).ok_or_else(|| "expected a string or a list of strings".to_owned())
    }
}

impl Words {
    pub fn has(&self, word: &str) -> bool {
        self.0.iter().any(|own| own == word)
    }
}

/// Arguments for all input validators, or for each by name.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "Value")]
pub(super) struct ValidatorWords(pub ValidatorArguments);

impl TryFrom<Value> for ValidatorWords {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let mut arguments = ValidatorArguments::default();
        let words = |value: &Value| Words::try_from(value.clone()).map(|words| words.0);
        match (value.as_object(), value.get("flags").and(value.get("name")).and_then(scalar)) {
            (None, _) => arguments.for_all = words(&value)?,
            (_, Some(name)) => arguments.by_name = [(name, words(&value)?)].into(),
            (Some(named), None) => {
                for (name, value) in named {
                    arguments.by_name.insert(name.clone(), words(value)?);
                }
            }
        }
        Ok(Self(arguments))
    }
}

/// A finite number, also if it is in quotes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "Value")]
pub(super) struct Number(pub f64);

impl TryFrom<Value> for Number {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let written = scalar(&value).unwrap_or_else(|| value.to_string());
        match written.trim().replace('_', "").parse::<f64>() {
            Ok(number) if number.is_finite() => Ok(Self(number)),
            _ => Err(format!("expected a number, not {}", text::quote(written))),
        }
    }
}
