//! What a file's name says about its part in a test.

/// Stands for a marker word in a key; no file name can hold it.
const MARK: &str = "\0";

pub(super) const KEYS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Input,
    /// `01` or `3.txt`: an input if some answer has no other.
    Unmarked,
    Answer,
    /// `.out` and the like: the answer, unless a file calls itself one.
    Output,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Reading {
    pub role: Role,
    /// The path less the word that gave the role, then less all such words; then both in lower
    /// case. Files pair by the first key that they share.
    pub keys: [String; KEYS],
    /// What the test is called, if this is its input.
    pub name: String,
}

pub(super) fn role_of_word(word: &str) -> Option<Role> {
    match word.to_ascii_lowercase().as_str() {
        "in" | "inp" | "input" | "inputs" => Some(Role::Input),
        "ans" | "answer" | "answers" | "expected" => Some(Role::Answer),
        "out" | "output" | "outputs" => Some(Role::Output),
        _ => None,
    }
}

/// Some words mean something only as an extension, and `a` only as the last.
fn role_of_extension(word: &str, is_last: bool) -> Option<Role> {
    match word.to_ascii_lowercase().as_str() {
        "dat" => Some(Role::Input),
        "a" if is_last => Some(Role::Answer),
        "sol" | "ok" | "exp" => Some(Role::Answer),
        "ou" => Some(Role::Output),
        _ => role_of_word(word),
    }
}

/// `path` is relative, with `/` between its parts. `None` if it is no file of a test.
pub(super) fn read(path: &str) -> Option<Reading> {
    if path.ends_with(".format") {
        return None;
    }
    let (folder, file) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
    let file = without_txt(file);
    let is_marker = |part: &&str| role_of_word(part).is_some();
    let plain_folder: String = folder
        .split_terminator('/')
        .filter(|part| !is_marker(part))
        .flat_map(|part| [part, "/"])
        .collect();
    let reading = |role, key: String, name: &str| {
        let loose = format!("{plain_folder}{}", without_markers(name));
        let [lower, loose_lower] = [key.to_lowercase(), loose.to_lowercase()];
        Reading {
            role,
            keys: [key, loose, lower, loose_lower],
            name: format!("{plain_folder}{name}"),
        }
    };

    if let Some((role, name)) = by_extension(file).or_else(|| by_letter(file)) {
        return Some(reading(role, format!("{folder}{name}"), &name));
    }
    if !is_plain(file) {
        return None;
    }
    if let Some((role, marked)) = by_folder(folder) {
        return Some(reading(role, format!("{marked}{file}"), file));
    }
    if let Some((role, marked)) = by_stem(file) {
        return Some(reading(role, format!("{folder}{marked}"), file));
    }
    let is_numbered = file.contains(|letter: char| letter.is_ascii_digit());
    is_numbered.then(|| reading(Role::Unmarked, format!("{folder}{file}"), file))
}

pub(super) fn is_named_answer(path: &std::path::Path) -> bool {
    let file = path.file_name().unwrap_or_default().to_string_lossy();
    read(&file).is_some_and(|reading| reading.role == Role::Answer)
}

fn without_txt(file: &str) -> &str {
    match file.rsplit_once('.') {
        Some((stem, end)) if end.eq_ignore_ascii_case("txt") => stem,
        _ => file,
    }
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|letter: char| letter.is_ascii_digit())
}

/// Without an extension that would make it something else, as in `input.cpp` or `1.in.bak`.
fn is_plain(file: &str) -> bool {
    file.rsplit_once('.').is_none_or(|(_, end)| starts_with_digit(end))
}

/// `5.i` and `5.o`; but `main.o` is a compiler's.
fn by_letter(file: &str) -> Option<(Role, String)> {
    let (stem, end) = file.rsplit_once('.').filter(|_| starts_with_digit(file))?;
    let role = match end {
        "i" | "I" => Role::Input,
        "o" | "O" => Role::Output,
        _ => return None,
    };
    Some((role, stem.to_owned()))
}

/// `1.in`, `a.in3` and `task.in.1a`, with the name that is left: `1`, `a.3` and `task.1a`.
fn by_extension(file: &str) -> Option<(Role, String)> {
    let mut parts: Vec<&str> = file.split('.').collect();
    let index = parts.iter().rposition(|part| !starts_with_digit(part));
    let index = index.filter(|&index| index > 0)?;
    let word = parts[index].trim_end_matches(|letter: char| letter.is_ascii_digit());
    let number = &parts[index][word.len()..];
    let role = role_of_extension(word, index + 1 == parts.len() && number.is_empty())?;
    parts.splice(index..=index, (!number.is_empty()).then_some(number));
    Some((role, parts.join(".")))
}

/// `in/` and `tests/output/big/`.
fn by_folder(folder: &str) -> Option<(Role, String)> {
    mark_last(folder.split('/').collect(), "/")
}

/// `input3`, `2_out` and `I.1`.
fn by_stem(file: &str) -> Option<(Role, String)> {
    match file.split_once('.') {
        Some(("I" | "i", number)) => Some((Role::Input, format!("{MARK}.{number}"))),
        Some(("O" | "o", number)) => Some((Role::Output, format!("{MARK}.{number}"))),
        _ => mark_last(runs(file, char::is_alphabetic).collect(), ""),
    }
}

fn mark_last(mut parts: Vec<&str>, separator: &str) -> Option<(Role, String)> {
    let index = parts.iter().rposition(|part| role_of_word(part).is_some())?;
    let role = role_of_word(std::mem::replace(&mut parts[index], MARK))?;
    Some((role, parts.join(separator)))
}

fn without_markers(name: &str) -> String {
    runs(name, char::is_alphabetic).filter(|word| role_of_word(word).is_none()).collect()
}

/// The text cut wherever `class` changes.
pub(super) fn runs<Class: PartialEq>(
    mut text: &str,
    class: impl Fn(char) -> Class,
) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let first = class(text.chars().next()?);
        let end = text.find(|letter| class(letter) != first);
        let run;
        (run, text) = text.split_at(end.unwrap_or(text.len()));
        Some(run)
    })
}
