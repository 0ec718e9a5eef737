//! Naming the known mistake that a submission has made.

use scramble_generator::erased::AnyPuzzle;

use crate::fault::{Fault, check_interrupt};
use crate::judge::{Judge, Predictions, Seen, Suspects};
use crate::problem::Test;
use crate::report::{KnownMistake, SubmissionReport};

/// For each submission, its known mistake if the evidence is strong.
pub(super) fn diagnose(
    judge: &Judge,
    tests: &[Test],
    submissions: &[SubmissionReport],
) -> Result<Vec<Option<KnownMistake>>, Fault> {
    let seen = |submission: &SubmissionReport, test: usize| {
        let result = submission.tests.get(test)?;
        Seen::of(result.verdict(), result.detail().and_then(|detail| detail.fingerprint))
    };
    let is_wrong = |submission, test| matches!(seen(submission, test), Some(Seen::Wrong(_)));
    // Wrong outputs clear most suspects, after which the other tests need not be solved again.
    let (failed, others): (Vec<_>, Vec<_>) = (0..tests.len())
        .partition(|&test| submissions.iter().any(|submission| is_wrong(submission, test)));
    let puzzle = judge.problem.judging.puzzle().filter(|_| !failed.is_empty());
    let mistakes = puzzle.map(AnyPuzzle::mistakes).unwrap_or_default();
    let suspects_of = |submission| {
        failed.iter().any(|&test| is_wrong(submission, test)).then(|| Suspects::all_of(&mistakes))
    };
    let mut suspects: Vec<_> = submissions.iter().map(suspects_of).collect();
    for &test in failed.iter().chain(&others) {
        let telling: Vec<_> = (suspects.iter_mut().zip(submissions))
            .filter_map(|(left, submission)| {
                left.as_mut().filter(|left| !left.are_cleared()).zip(seen(submission, test))
            })
            .collect();
        if telling.is_empty() {
            continue;
        }
        check_interrupt()?;
        let prepared = judge.prepare(&tests[test])?;
        let Some(answers) = &prepared.answers else { continue };
        let predictions = Predictions::new(answers, &mistakes);
        for (left, seen) in telling {
            left.confront(&predictions, seen);
        }
    }
    Ok(suspects.iter().map(|left| left.as_ref()?.culprit(&mistakes)).collect())
}
