//! Recognising a known mistake by a submission's answers.
//!
//! A mistake is named only if its model gives every answer that the submission gave, right and
//! wrong, over at least ten cases, and no other model does.

use std::cell::OnceCell;

use scramble_generator::erased::{AnyCase, AnySolution};
use scramble_generator::mistake::Mistake;
use scramble_runner::Verdict;

use super::Answers;
use crate::report::KnownMistake;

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
    answers: &'a Answers<'a>,
    mistakes: &'a [AnyMistake],
    fingerprints: Vec<OnceCell<Option<u64>>>,
}

impl<'a> Predictions<'a> {
    pub(crate) fn new(answers: &'a Answers<'a>, mistakes: &'a [AnyMistake]) -> Self {
        Self { answers, mistakes, fingerprints: vec![OnceCell::new(); mistakes.len()] }
    }

    fn of(&self, mistake: usize) -> Option<u64> {
        *self.fingerprints[mistake].get_or_init(|| {
            let replies =
                self.mistakes[mistake].replies(&self.answers.cases, &self.answers.solutions);
            Some(self.answers.fingerprint(self.answers.output_of(&replies)?.as_bytes()))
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
        let answers = predictions.answers;
        let printed = match seen {
            Seen::Right => answers.fingerprint(answers.answer_file().as_bytes()),
            Seen::Wrong(fingerprint) => fingerprint,
        };
        // Wrong letters of the right length have the right answers' fingerprint, and fit no model for that.
        let is_telling = matches!(seen, Seen::Right)
            || printed != answers.fingerprint(answers.answer_file().as_bytes());
        self.remaining.retain(|&mistake| {
            predictions.of(mistake) == Some(printed) && (is_telling || predictions.fails(mistake))
        });
        self.answers += answers.cases.len();
    }

    /// The one mistake that still fits. At least one of the outputs seen must have been wrong.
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
        let Answers { puzzle, cases, solutions, .. } = self.answers;
        scramble_generator::witness::exposes(*puzzle, &self.mistakes[mistake], cases, solutions)
    }
}
