//! `{{name}}` and `{{name.variant}}` in a package's programs and group files.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use memchr::memmem;
use scramble_solver::text::quote;
use serde_json::Value;
use tempfile::TempDir;

use crate::fault::Fault;
use crate::files::data;
use crate::files::data::Data;
use crate::files::tree::Kind;
use crate::files::{Folder, temporary_folder};
use crate::formats::yaml;
use scramble_runner::Input;

const LONGEST_NAME: usize = 200;
const LARGEST_COPY: usize = 256 << 20;

#[derive(Clone, Debug, Default)]
pub(super) struct Constants(HashMap<Vec<u8>, String>);

impl Constants {
    pub(super) fn of(written: impl IntoIterator<Item = (String, Value)>) -> Result<Self, String> {
        let mut values = HashMap::new();
        for (name, value) in written {
            let variants = match value {
                Value::Object(variants) => variants.into_iter().collect(),
                value => vec![("value".to_owned(), value)],
            };
            for (variant, value) in variants {
                let text =
                    yaml::scalar(&value).filter(|_| name.len() + variant.len() < LONGEST_NAME);
                let text = text.ok_or_else(|| {
                    format!(
                        "the constant {} needs a short name, and a number or a string as its value",
                        quote(&name)
                    )
                })?;
                if variant == "value" {
                    values.insert(name.clone().into_bytes(), text.clone());
                }
                values.insert(format!("{name}.{variant}").into_bytes(), text);
            }
        }
        Ok(Self(values))
    }

    /// Unknown names stay as they are. `None` if the result would be over `most` bytes.
    pub(super) fn substitute(&self, mut text: &[u8], most: usize) -> Option<Vec<u8>> {
        let mut done = Vec::new();
        while let Some(start) = memmem::find(text, b"{{") {
            let after = &text[start + 2..];
            let end = memmem::find(&after[..after.len().min(LONGEST_NAME + 2)], b"}}");
            let known = end.and_then(|end| Some((end, self.0.get(&after[..end])?)));
            let (kept, value, rest) = match known {
                Some((end, value)) => (start, value.as_str(), &after[end + 2..]),
                // Only one brace is passed, so that `{{{n}}}` keeps its outer pair.
                None => (start + 1, "", &text[start + 1..]),
            };
            done.extend(&text[..kept]);
            done.extend(value.as_bytes());
            text = rest;
            if done.len() > most {
                return None;
            }
        }
        done.extend(text);
        (done.len() <= most).then_some(done)
    }

    /// Only Markdown has them in this form.
    pub(super) fn in_statement(&self, file: Data) -> Data {
        let is_affected = !self.0.is_empty() && file.to_string().ends_with(".md");
        let filled =
            is_affected.then(|| self.substitute(&file.read().ok()?, LARGEST_COPY)).flatten();
        filled.map_or(file.clone(), |filled| Data::memory(file.to_string(), filled))
    }

    /// A copy of these folders of the package with the constants filled in, if there are any.
    pub(super) fn fill_in(
        &self,
        folder: &Folder,
        folders: &[&str],
    ) -> Result<Option<TempDir>, Fault> {
        if self.0.is_empty() {
            return Ok(None);
        }
        let copy = temporary_folder()?;
        let mut room = LARGEST_COPY;
        for top in folders {
            for file in folder.list(top)?.iter().filter(|file| file.kind == Kind::File) {
                let within = Path::new(top).join(&file.path);
                let (from, to) = (folder.path.join(&within), copy.path().join(&within));
                let content = data::read(Input::File(&from))
                    .map_err(|error| folder.unusable(&within, error))?;
                let filled = self.substitute(&content, room);
                let filled = filled.ok_or_else(|| {
                    folder.unusable(&within, "the package's programs are too large")
                })?;
                room -= filled.len();
                fs::create_dir_all(to.parent().unwrap_or(&to))
                    .and_then(|()| fs::write(&to, filled))
                    .map_err(Fault::writing(&to))?;
            }
        }
        Ok(Some(copy))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::testing::{mutations, seeded};

    const TEXT: &[u8] = b"a[] = {{{n}}}; {{n.tex}} {{n.value}} {{m}} {{1, 2}} {{n";

    fn constants() -> Constants {
        Constants::of([("n".to_owned(), json!({"value": 5, "tex": "five"}))]).unwrap()
    }

    #[test]
    fn only_known_names_are_replaced() {
        let done = constants().substitute(TEXT, 100).unwrap();
        assert_eq!(done, b"a[] = {5}; five 5 {{m}} {{1, 2}} {{n");
        assert_eq!(constants().substitute(TEXT, 10), None);
    }

    #[test]
    fn it_agrees_with_plain_replacement() {
        seeded(mutations(TEXT), |bytes| {
            let text = String::from_utf8_lossy(&bytes);
            let plain =
                text.replace("{{n.tex}}", "five").replace("{{n.value}}", "5").replace("{{n}}", "5");
            assert_eq!(constants().substitute(text.as_bytes(), 1000).unwrap(), plain.as_bytes());
        });
    }
}
