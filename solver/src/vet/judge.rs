//! Ruling on an answer by replaying it. The package's `judge.h` makes the same rulings.

use super::Question;
use super::step::{read_steps, replay};
use crate::judging::{Ruling, Words};
use crate::text::quote;

pub(super) fn rule(question: &Question, shortest: Option<u32>, words: &mut Words) -> Ruling {
    let claimed = match verified_length(question, words) {
        Ok(claimed) => claimed,
        Err(ruling) => return ruling,
    };
    match (claimed, shortest.map(|length| length as usize)) {
        (claimed, shortest) if claimed == shortest => Ruling::Right,
        (None, _) => Ruling::Wrong("the goal can be reached".to_owned()),
        (Some(claimed), None) => Ruling::BeatsReference(format!(
            "a valid {claimed}-step sequence, where the reference says NO SOLUTION"
        )),
        (Some(claimed), Some(shortest)) if claimed < shortest => Ruling::BeatsReference(format!(
            "a valid {claimed}-step sequence, where the reference needs {shortest}"
        )),
        (Some(claimed), Some(shortest)) => Ruling::Wrong(format!(
            "the sequence is valid but longer than needed: {claimed} steps, not {shortest}"
        )),
    }
}

/// Takes one answer, and gives the length of its valid sequence, or `None` for NO SOLUTION.
fn verified_length(question: &Question, words: &mut Words) -> Result<Option<usize>, Ruling> {
    let number = question.label().number;
    let echoed = words.next().ok_or(Ruling::Differs)?;
    if echoed != number.to_string().as_bytes() {
        return Err(Ruling::Wrong(format!(
            "the answer starts with {}, not with the question's number, {number}",
            quote(echoed)
        )));
    }
    let word = words.next().ok_or(Ruling::Differs)?;
    if word == b"NO" {
        let is_whole = words.take_text("SOLUTION");
        return is_whole.then_some(None).ok_or(Ruling::Differs);
    }
    let length = plain_number(word).ok_or_else(|| {
        let found = quote(word);
        Ruling::Wrong(format!("expected a length or NO SOLUTION, found {found}"))
    })?;
    let letters = if length == 0 { None } else { words.next() };
    verify(question, length, letters.unwrap_or_default()).map_err(Ruling::Wrong)?;
    Ok(Some(length))
}

fn verify(question: &Question, length: usize, letters: &[u8]) -> Result<(), String> {
    let steps = read_steps(letters).map_err(|error| error.to_string())?;
    if steps.len() != length {
        let following = match steps.len() {
            0 => "no letters follow".to_owned(),
            1 => "1 letter follows".to_owned(),
            count => format!("{count} letters follow"),
        };
        return Err(format!("the length says {length}, but {following}"));
    }
    replay(question.machines(), question.start(), question.goal(), &steps)
        .map_err(|error| error.to_string())
}

/// A number as `printf("%d")` writes it: no sign and no leading zero.
fn plain_number(word: &[u8]) -> Option<usize> {
    let text = std::str::from_utf8(word).ok()?;
    let number: u32 = text.parse().ok()?;
    (number.to_string() == text).then_some(number as usize)
}

/// An answer without its letters.
pub(super) fn gist(answer: &str) -> String {
    let mut words: Vec<&str> = answer.split_ascii_whitespace().collect();
    if words.len() == 3 && plain_number(words[1].as_bytes()).is_some() {
        words.pop();
    }
    words.join(" ")
}
