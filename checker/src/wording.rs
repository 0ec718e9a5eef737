//! Numbers and names as they stand in a sentence or a command.

use std::ffi::OsStr;

pub use scramble_runner::{clipped, first_error};

/// `10486` as `10,486`.
pub fn grouped(number: impl Into<u64>) -> String {
    let digits = number.into().to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// "1 board", "10,486 boards".
pub fn counted(count: usize, noun: &str, plural: &str) -> String {
    format!("{} {}", grouped(count as u64), if count == 1 { noun } else { plural })
}

/// Points to four decimal places, and never `-0`.
pub fn rounded_points(points: f64) -> f64 {
    (points * 1e4).round() / 1e4 + 0.0
}

/// To two decimal places.
pub fn rounded_mark(mark: f64) -> f64 {
    (mark * 100.0).round() / 100.0 + 0.0
}

/// A clause as a sentence: with a capital and a full stop.
pub fn sentence(clause: &str) -> String {
    let (first, rest) = clause.split_at(clause.ceil_char_boundary(1));
    let stop = if clause.ends_with(['.', '?']) { "" } else { "." };
    format!("{}{rest}{stop}", first.to_uppercase())
}

/// The line of standard error on which a runtime names an uncaught exception.
pub fn exception_in(stderr: &str) -> Option<String> {
    const LONGEST: usize = 120;
    let names_one = |line: &&str| {
        let name = line.split([':', ' ']).next().unwrap_or_default();
        let has_words = line[name.len()..].starts_with(':') || line.len() == name.len();
        has_words && (name.ends_with("Error") || name.ends_with("Exception"))
    };
    let of_java = stderr
        .lines()
        .find_map(|line| Some(line.strip_prefix("Exception in thread \"")?.split_once("\" ")?.1));
    // Python prints the exceptions that led to the last one before it.
    let line = of_java.or_else(|| stderr.lines().rfind(names_one));
    line.map(|line| clipped(line.trim_end(), LONGEST))
}

/// Ascending numbers with runs joined: "0, 3-5, 9".
pub fn in_runs(numbers: &[u32]) -> String {
    let runs = numbers.chunk_by(|earlier, later| earlier + 1 == *later);
    let written = runs.map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    written.collect::<Vec<_>>().join(", ")
}

/// "; did you mean …?" for the candidate nearest to a mistyped name, or nothing if none is near.
pub fn did_you_mean<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    let question = scramble_solver::text::did_you_mean(typed, candidates);
    question.map(|question| format!("; {question}")).unwrap_or_default()
}

/// A name with each byte that is not UTF-8 as `%E9`, so that two such names stay apart.
pub fn spelled(name: impl AsRef<OsStr>) -> String {
    let chunks = name.as_ref().as_encoded_bytes().utf8_chunks();
    let spell = |chunk: std::str::Utf8Chunk| {
        let invalid = chunk.invalid().iter().map(|byte| format!("%{byte:02X}"));
        chunk.valid().to_owned() + &invalid.collect::<String>()
    };
    chunks.map(spell).collect()
}

/// A command line that a shell splits into exactly these words.
pub fn shell_command<Word: AsRef<OsStr>>(words: impl IntoIterator<Item = Word>) -> String {
    let quoted = words.into_iter().map(|word| {
        let is_plain = |letter: char| letter.is_alphanumeric() || "_-+./:=,@%".contains(letter);
        match word.as_ref().to_str() {
            Some(word) if !word.is_empty() && word.chars().all(is_plain) => word.to_owned(),
            Some(word) => {
                shlex::Quoter::new().allow_nul(true).quote(word).unwrap_or_default().into_owned()
            }
            None => format!("$'{}'", word.as_ref().as_encoded_bytes().escape_ascii()),
        }
    });
    quoted.collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_as_people_write_them() {
        assert_eq!(
            [0_u64, 999, 1000, 67_603_900].map(grouped),
            ["0", "999", "1,000", "67,603,900"]
        );
        assert_eq!(in_runs(&[0, 3, 4, 5, 9]), "0, 3-5, 9");
    }

    #[test]
    fn an_exception_is_found_in_each_runtimes_words() {
        for (stderr, exception) in [
            ("Traceback:\n  x\nKeyError: 1\n\nTraceback:\n  y\nEOFError\n", Some("EOFError")),
            (
                "Exception in thread \"a b\" java.lang.Oops: 2\n\tat Main.x",
                Some("java.lang.Oops: 2"),
            ),
            ("a.js:1\n^\n\nTypeError: no\n    at x\n\nNode.js v20", Some("TypeError: no")),
            ("debug: Error 5\nmaxError 0.1\n", None),
        ] {
            assert_eq!(exception_in(stderr).as_deref(), exception);
        }
    }

    #[test]
    fn a_command_splits_back_into_its_words() {
        let words = ["check", "my file.cpp", "$(reboot)", "it's", "", "주사위.java", "a;b", "*"];
        let command = shell_command(words);
        assert_eq!(shlex::split(&command).unwrap(), words);
        assert!(command.contains("'$(reboot)'"), "{command}");
    }
}
