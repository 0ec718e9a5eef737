//! Recognising a known mistake by a submission's answers.
//!
//! A mistake is named only if its model gives every answer that the submission gave, right and
//! wrong, over at least ten cases, and no other model does.

use std::cell::OnceCell;

use scramble_generator::erased::{AnyCase, AnyPuzzle, AnySolution};
use scramble_generator::mistake::Mistake;

use crate::compare::Sheet;
use crate::fault::Fault;
use crate::problem::{Problem, Test};
use crate::report::{KnownMistake, SubmissionReport};
use crate::workshop::{Station, check_interrupt};
use scramble_runner::Verdict;

const LEAST_ANSWERS: usize = 10;

type AnyMistake = Mistake<AnyCase, AnySolution>;

/// What a submission printed for one input.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Seen {
    Right,
    /// With the fingerprint of its answers.
    Wrong(u64),
}

impl Seen {
    /// A run that did not finish says nothing about its answers.
    pub(crate) fn of(verdict: Verdict, fingerprint: Option<u64>) -> Option<Self> {
        match verdict {
            Verdict::Accepted => Some(Self::Right),
            Verdict::WrongAnswer => fingerprint.map(Self::Wrong),
            _ => None,
        }
    }
}

/// What each mistake would print for one input, worked out when first asked for.
pub(crate) struct Predictions<'a> {
    sheet: &'a Sheet<'a>,
    mistakes: &'a [AnyMistake],
    fingerprints: Vec<OnceCell<Option<u64>>>,
}

impl<'a> Predictions<'a> {
    pub(crate) fn new(sheet: &'a Sheet<'a>, mistakes: &'a [AnyMistake]) -> Self {
        Self { sheet, mistakes, fingerprints: vec![OnceCell::new(); mistakes.len()] }
    }

    fn of(&self, mistake: usize) -> Option<u64> {
        *self.fingerprints[mistake].get_or_init(|| {
            let replies = self.mistakes[mistake].replies(&self.sheet.cases, &self.sheet.solutions);
            Some(self.sheet.fingerprint(self.sheet.output_of(&replies)?.as_bytes()))
        })
    }
}

/// The mistakes that fit all that was seen of one submission so far.
#[derive(Clone, Debug)]
pub(crate) struct Suspects {
    remaining: Vec<usize>,
    answers: usize,
}

impl Suspects {
    pub(crate) fn all_of(mistakes: &[AnyMistake]) -> Self {
        Self { remaining: (0..mistakes.len()).collect(), answers: 0 }
    }

    pub(crate) fn are_cleared(&self) -> bool {
        self.remaining.is_empty()
    }

    pub(crate) fn confront(&mut self, predictions: &Predictions, seen: Seen) {
        let sheet = predictions.sheet;
        let printed = match seen {
            Seen::Right => sheet.fingerprint(sheet.answer_file().as_bytes()),
            Seen::Wrong(fingerprint) => fingerprint,
        };
        // Wrong letters of the right length have the right answers' fingerprint, and fit no model for that.
        let is_telling = matches!(seen, Seen::Right)
            || printed != sheet.fingerprint(sheet.answer_file().as_bytes());
        self.remaining.retain(|&mistake| {
            predictions.of(mistake) == Some(printed) && (is_telling || predictions.fails(mistake))
        });
        self.answers += sheet.cases.len();
    }

    /// The caller has confronted them with at least one wrong output.
    pub(crate) fn culprit(&self, mistakes: &[AnyMistake]) -> Option<KnownMistake> {
        let &[only] = &self.remaining[..] else {
            return None;
        };
        (self.answers >= LEAST_ANSWERS).then(|| KnownMistake {
            name: mistakes[only].name.clone(),
            explanation: mistakes[only].explanation.clone(),
            answers_compared: self.answers,
        })
    }
}

impl Predictions<'_> {
    fn fails(&self, mistake: usize) -> bool {
        let Sheet { puzzle, cases, solutions, .. } = self.sheet;
        scramble_generator::witness::exposes(*puzzle, &self.mistakes[mistake], cases, solutions)
    }
}

/// For each submission, its known mistake if the evidence is strong.
pub(crate) fn diagnose(
    problem: &dyn Problem,
    tests: &[Test],
    submissions: &[SubmissionReport],
    station: &mut Station,
) -> Result<Vec<Option<KnownMistake>>, Fault> {
    let seen = |submission: &SubmissionReport, test: usize| {
        let result = submission.tests.get(test)?;
        Seen::of(result.verdict(), result.detail().and_then(|detail| detail.fingerprint))
    };
    let is_wrong = |submission, test| matches!(seen(submission, test), Some(Seen::Wrong(_)));
    // Wrong outputs clear most suspects, after which the other tests need not be solved again.
    let (failed, others): (Vec<_>, Vec<_>) = (0..tests.len())
        .partition(|&test| submissions.iter().any(|submission| is_wrong(submission, test)));
    let puzzle = problem.puzzle().filter(|_| !failed.is_empty());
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
        let trial = problem.load(&tests[test], station)?;
        let Some(sheet) = trial.sheet() else { continue };
        let predictions = Predictions::new(sheet, &mistakes);
        for (left, seen) in telling {
            left.confront(&predictions, seen);
        }
    }
    Ok(suspects.iter().map(|left| left.as_ref()?.culprit(&mistakes)).collect())
}
