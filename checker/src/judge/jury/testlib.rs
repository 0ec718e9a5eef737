//! The testlib protocol: `INPUT OUTPUT ANSWER`, with the verdict in the exit status.

use super::kattis;
use super::ruling::{PYTHON_TRACE, Points, Ruling, with_words};

/// Whether a runtime or a shell says that the program died, with a status that would pass for a
/// verdict. A checker of expressions may well speak of syntax errors itself, so the form counts.
fn has_crashed(stderr: &str) -> bool {
    let is_of_a_shell = |line: &str| {
        // As in `check.sh: line 3: syntax error` and `run: 3: Syntax error`.
        let mut parts = line.split(": ").skip(1);
        let is_numbered = parts
            .next()
            .is_some_and(|part| part.trim_start_matches("line ").parse::<u32>().is_ok());
        let signs = ["yntax error", "unbound variable", "parameter not set", "not found"];
        is_numbered && parts.any(|part| signs.iter().any(|sign| part.contains(sign)))
    };
    let is_a_trace = |line: &str| {
        [PYTHON_TRACE, "  File \"", "Exception in thread \"", "Node.js v", "Runtime error "]
            .iter()
            .any(|start| line.starts_with(start))
            || line.starts_with("goroutine ") && line.ends_with("]:")
            || line.starts_with("    at ") && line.contains("node:")
    };
    stderr.lines().any(|line| is_a_trace(line) || is_of_a_shell(line))
}

fn first_word(said: &str) -> String {
    let word = said.split_whitespace().next().unwrap_or_default();
    word.trim_end_matches(|letter: char| letter.is_ascii_punctuation()).to_lowercase()
}

pub(super) fn says_ok(said: &str) -> bool {
    matches!(&*first_word(said), "" | "ok")
}

pub(super) fn says_wrong(said: &str) -> bool {
    matches!(&*first_word(said), "wa" | "wrong" | "wrong_answer" | "incorrect" | "rejected")
}

/// A verdict in some protocols, but perhaps only a line for debugging.
pub(super) fn may_say_wrong(said: &str) -> bool {
    let word = first_word(said);
    matches!(&*word, "no" | "false" | "pe" | "fail" | "failed") || word.parse() == Ok(0.0)
}

/// The error is the jury's.
pub(super) fn ruling(status: i32, stderr: &str, stdout: &str) -> Result<Ruling, String> {
    let said = if stderr.trim().is_empty() { stdout } else { stderr };
    let ruled = |is_accepted, said: &str, points: Option<f64>| Ruling {
        is_accepted,
        said: said.trim().to_owned(),
        points: points.map(Points::Absolute),
        next_pass: None,
    };
    // Debugging lines may come first.
    let after = |prefix: &str| stderr.lines().find_map(|line| line.strip_prefix(prefix));
    // Here the status is the number of points, whatever else that status means.
    if after(&format!("partially correct ({status})")).is_some() {
        return Ok(ruled(false, said, None));
    }
    let is_ruled = after("wrong answer").or(after("wrong output format")).is_some();
    match status {
        0 => Ok(ruled(true, said.strip_prefix("ok ").unwrap_or(said), None)),
        1 | 2 if !is_ruled && has_crashed(stderr) => Err(with_words("it crashed".to_owned(), said)),
        1 | 2 | 8 => Ok(ruled(false, said.strip_prefix("wrong answer ").unwrap_or(said), None)),
        4 | 5 if is_ruled => Ok(ruled(false, said, None)),
        3 => Err(with_words("it reported a failure of its own".to_owned(), said)),
        7 => match after("points points_info=").or(after("points ")).and_then(leading_number) {
            Some(points) => Ok(ruled(points > 0.0, said, Some(points))),
            // `quitpi` accepts, with any word for the judge to show.
            None if after("points points_info=").is_some() => Ok(ruled(true, said, None)),
            None => Err(with_words("it exited with code 7 but gave no points".to_owned(), said)),
        },
        kattis::ACCEPTED | kattis::REJECTED => Err(format!(
            "it exited with code {status}, as ICPC validators do; give --protocol kattis"
        )),
        _ => Err(with_words(format!("it exited with code {status}, which is no verdict"), said)),
    }
}

/// Hydro goes by how standard error begins, whatever the status. Its points are a fraction of the
/// test's, or a percentage if they are above 1.
pub(super) fn ruling_in_shares(status: i32, stderr: &str, stdout: &str) -> Result<Ruling, String> {
    let partial = stderr
        .strip_prefix("partially correct (")
        .and_then(|rest| leading_number(rest.split(')').next()?));
    let Some(points) = partial.or(stderr.strip_prefix("points ").and_then(leading_number)) else {
        let said = [("ok ", 0), ("wrong answer ", 1), ("wrong output format ", 2)]
            .into_iter()
            .find(|(start, _)| stderr.starts_with(start));
        return ruling(said.map_or(status, |(_, status)| status), stderr, stdout);
    };
    let share = (if points > 1.0 { points / 100.0 } else { points }).clamp(0.0, 1.0);
    Ok(Ruling {
        is_accepted: share == 1.0 && partial.is_none(),
        said: stderr.trim().to_owned(),
        points: Some(Points::PartialCredit(share)),
        next_pass: None,
    })
}

fn leading_number(text: &str) -> Option<f64> {
    let number: f64 = text.split_whitespace().next()?.parse().ok()?;
    number.is_finite().then_some(number)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn status_and_words_decide_together() {
        let (accepted, rejected, fault) = (Some(true), Some(false), None);
        for (status, stderr, expected) in [
            (0, "ok 3 numbers", accepted),
            (0, "", accepted),
            (1, "", rejected),
            (1, "wrong answer found \"SyntaxError\"", rejected),
            (2, "wrong output format Unexpected end of file", rejected),
            (5, "wrong answer 1st numbers differ", rejected),
            (0, "partially correct (0) too long", rejected),
            (3, "partially correct (3)", rejected),
            (7, "points 0.5 nearly", accepted),
            (7, "points 0", rejected),
            (7, "points points_info=12.5 fine", accepted),
            (7, "points points_info=0", rejected),
            (1, "syntax error in the expression", rejected),
            (1, "SyntaxError: unmatched ')'", rejected),
            (2, "./check: 3: Syntax error: word unexpected", fault),
            (1, "check.sh: line 3: x: unbound variable", fault),
            (7, "points nan", fault),
            (3, "FAIL the answer is worse", fault),
            (5, "", fault),
            (42, "", fault),
            (1, "Traceback (most recent call last):\nValueError", fault),
            (1, "Exception in thread \"main\" java.lang.Error", fault),
            (2, "panic: oh\n\ngoroutine 1 [running]:", fault),
        ] {
            let ruling = ruling(status, stderr, "").ok();
            assert_eq!(ruling.map(|ruling| ruling.is_accepted), expected, "{status} {stderr}");
        }
    }
}
