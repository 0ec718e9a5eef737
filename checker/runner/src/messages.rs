//! Shortening what compilers and programs say.

/// At most this many characters of a text, with `…` where more were cut.
pub fn clipped(text: &str, longest: usize) -> String {
    match text.char_indices().nth(longest) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// The line of a compiler's message that says most.
pub fn first_error(message: &str) -> &str {
    // A linker gives the cause on a line before the one that says "error".
    let signs = ["error", "undefined reference", "multiple definition"];
    let names_cause = |line: &&str| signs.iter().any(|sign| line.to_lowercase().contains(sign));
    message.lines().find(names_cause).or(message.lines().next()).unwrap_or_default()
}
