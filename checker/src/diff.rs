//! `diff`: judging an output that already exists.

use std::io::Read;

use scramble_solver::text;

use crate::fault::Fault;
use crate::files::data::{self, Data};
use crate::judge::Judge;
use crate::problem::Test;
use crate::report::Judgement;
use crate::warnings::Warnings;

pub fn diff(judge: &Judge, test: &Test, output: Data) -> Result<Judgement, Fault> {
    let output = undo_redirect(output, &judge.pool.warnings)?;
    let prepared = judge.prepare(test).map_err(Fault::of_users_input)?;
    let mut judgement = prepared.judge_output(output.as_input())?;
    if let Some(answers) = prepared.answers.as_ref().filter(|_| judgement.is_accepted()) {
        judgement.message = answers.holds();
    }
    Ok(judgement)
}

/// An output as the program printed it: PowerShell's `>` stores it as UTF-16, through no fault of the program.
fn undo_redirect(output: Data, warnings: &Warnings) -> Result<Data, Fault> {
    let unusable = |error| Fault::unusable(&output, error);
    let mut mark = Vec::new();
    data::open(output.as_input())
        .and_then(|file| file.take(2).read_to_end(&mut mark))
        .map_err(unusable)?;
    if encoding_rs::Encoding::for_bom(&mark).is_none() {
        return Ok(output);
    }
    let Ok(decoded) =
        text::decode(&output.read().map_err(unusable)?).map(|decoded| decoded.text.into_owned())
    else {
        return Ok(output);
    };
    warnings.warn(format!("{output}: {}; it is read as text", text::Damage::Utf16));
    Ok(Data::memory(output.to_string(), decoded.into_bytes()))
}
