//! Values as C++ source text.

use std::fmt::Display;

pub fn joined(items: impl IntoIterator<Item: Display>, separator: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    items.join(separator)
}

pub fn list(items: impl IntoIterator<Item: Display>) -> String {
    format!("{{{}}}", joined(items, ", "))
}

/// A string literal in which nothing can end the string or form a trigraph.
pub fn literal(text: &str) -> String {
    let escape = |byte: u8| match byte {
        b'\n' => "\\n".to_owned(),
        b'"' | b'\\' | b'?' => format!("\\{}", char::from(byte)),
        b' '..=b'~' => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    format!("\"{}\"", text.bytes().map(escape).collect::<String>())
}
