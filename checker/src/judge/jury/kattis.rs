//! The ICPC protocol: `INPUT ANSWER FEEDBACK/ [ARGUMENTS] < OUTPUT`, exiting 42 or 43.

use std::ffi::OsString;
use std::path::Path;

use scramble_solver::text::quote;

use super::ruling::{ANSWER, INPUT, NextPass, Points, Ruling, with_words};
use scramble_runner::{Job, Run};

pub(super) const ACCEPTED: i32 = 42;
pub(super) const REJECTED: i32 = 43;

const FEEDBACK: &str = "feedback";
const MESSAGES: [&str; 3] = ["judgemessage.txt", "teammessage.txt", "judgeerror.txt"];
const SCORE: &str = "score.txt";
const MULTIPLIER: &str = "score_multiplier.txt";
const NEXT_PASS: &str = "nextpass.in";

pub(super) fn prepare(job: &mut Job, arguments: &[String]) {
    // Validators append file names to the folder's, so it ends in a slash.
    let own = [INPUT, ANSWER, &format!("{FEEDBACK}/")].map(OsString::from);
    job.arguments.extend(own);
    job.arguments.extend(arguments.iter().map(OsString::from));
    job.folders.push(FEEDBACK.into());
    job.collect.push(FEEDBACK.into());
}

/// The error is the jury's.
pub(super) fn ruling(status: i32, run: &Run) -> Result<Ruling, String> {
    let feedback = |name| {
        let content = run.file(Path::new(FEEDBACK).join(name));
        content.map(String::from_utf8_lossy)
    };
    let mut messages: Vec<_> = MESSAGES.into_iter().filter_map(feedback).collect();
    messages.retain(|message| !message.trim().is_empty());
    messages.dedup();
    let said = if messages.is_empty() { run.stderr.clone() } else { messages.join("\n") };
    if !matches!(status, ACCEPTED | REJECTED) {
        let cause = format!("it exited with code {status}, where only 42 and 43 are verdicts");
        let remedy = "; if it speaks testlib's protocol, name it with --checker or --interactor, and no --protocol";
        return Err(with_words(cause, &said) + if (0..=3).contains(&status) { remedy } else { "" });
    }
    let next_input = Path::new(FEEDBACK).join(NEXT_PASS);
    let next_pass = run.file(&next_input).map(|input| {
        let kept =
            run.files.iter().filter(|(name, _)| name.starts_with(FEEDBACK) && **name != next_input);
        NextPass {
            input: input.to_vec(),
            files: kept.map(|(name, content)| (name.clone(), content.clone())).collect(),
        }
    });
    if next_pass.is_some() && status == REJECTED {
        return Err(format!("it rejected an output, and yet wrote {NEXT_PASS}"));
    }
    let points = match (feedback(SCORE), feedback(MULTIPLIER)) {
        (None, None) => None,
        (Some(score), None) => Some(Points::Absolute(number(SCORE, &score)?)),
        (None, Some(share)) => Some(Points::Share(number(MULTIPLIER, &share)?)),
        (Some(_), Some(_)) => return Err(format!("it wrote both {SCORE} and {MULTIPLIER}")),
    };
    Ok(Ruling { is_accepted: status == ACCEPTED, said, points, next_pass })
}

fn number(file: &str, text: &str) -> Result<f64, String> {
    let number = text.trim().parse().ok();
    number
        .filter(|number: &f64| number.is_finite())
        .ok_or_else(|| format!("its {file} holds {}, which is no number", quote(text)))
}
