//! The solved cases of one input, against which outputs are judged.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::RangeInclusive;
use std::sync::OnceLock;

use scramble_generator::erased::{AnyCase, AnyPuzzle, AnySolution};
use scramble_solver::judging::{self, Ruling, Words};
use scramble_solver::text;

use super::align::nonblank_lines;
use crate::fault::{Fault, JuryFault, JuryPart};
use crate::files::data::Data;
use crate::report::Judgement;
use crate::wording::counted;

pub struct Answers<'a> {
    pub puzzle: &'a AnyPuzzle,
    pub cases: Vec<AnyCase>,
    pub solutions: Vec<AnySolution>,
    /// Where each case stands in its file; empty if they were not read from one.
    pub(super) lines: Vec<RangeInclusive<usize>>,
    pub(super) headings: Vec<Option<String>>,
    answer_file: OnceLock<String>,
}

/// The reference solver cannot answer one case of an input.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{noun} {number}: {cause}")]
pub struct Unanswered {
    noun: String,
    number: usize,
    cause: scramble_solver::Undecided,
}

impl<'a> Answers<'a> {
    pub fn solve(
        puzzle: &'a AnyPuzzle,
        cases: Vec<AnyCase>,
        lines: Vec<RangeInclusive<usize>>,
    ) -> Result<Self, Unanswered> {
        let numbered = (1..).zip(puzzle.solve_all(&cases));
        let solutions = numbered.map(|(number, solved)| {
            solved.map_err(|cause| Unanswered { noun: puzzle.info().noun.clone(), number, cause })
        });
        let solutions = solutions.collect::<Result<_, _>>()?;
        let headings = puzzle.headings(&cases);
        Ok(Self { puzzle, cases, solutions, lines, headings, answer_file: OnceLock::new() })
    }

    /// Reads an input leniently and solves it.
    pub fn read(puzzle: &'a AnyPuzzle, file: &Data) -> Result<Self, Fault> {
        let bytes = file.read().map_err(|error| JuryPart::Input.fault(file, error))?;
        let parsed = scramble_solver::parse(puzzle, &bytes)
            .map_err(|error| JuryPart::Input.fault(file, error))?;
        let answers = Self::solve(puzzle, parsed.cases, parsed.lines);
        Ok(answers.map_err(|error| JuryPart::Program.fault(file, error))?)
    }

    /// The solutions with their true depth past the statement's cap, where that can be had.
    pub fn solutions_past_cap(&self) -> Vec<AnySolution> {
        let deepened = self.puzzle.solve_past_cap(&self.cases).into_iter().zip(&self.solutions);
        deepened.map(|(deep, capped)| deep.unwrap_or_else(|_| capped.clone())).collect()
    }

    /// "10 boards".
    pub fn holds(&self) -> String {
        let info = self.puzzle.info();
        counted(self.cases.len(), &info.noun, &info.plural)
    }

    /// The reference's output.
    pub fn answer_file(&self) -> &str {
        self.answer_file
            .get_or_init(|| judging::answer_file(self.puzzle, &self.cases, &self.solutions))
    }

    pub(super) fn answer(&self, index: usize) -> String {
        self.puzzle.answer(index, &self.cases[index], &self.solutions[index])
    }

    /// The verdict rests on tokens alone; lines serve only to explain a failure.
    pub fn judge(&self, output: &[u8]) -> Judgement {
        if output == self.answer_file().as_bytes() {
            return Judgement::accepted();
        }
        if self.accepts(output) {
            return Judgement { note: self.layout_note(output), ..Judgement::accepted() };
        }
        self.explain(output)
    }

    fn accepts(&self, output: &[u8]) -> bool {
        let mut words = Words::new(output);
        let all_right = (0..self.cases.len()).all(|index| {
            let (case, solution) = (&self.cases[index], &self.solutions[index]);
            words.take_text(self.headings[index].as_deref().unwrap_or_default())
                && self.puzzle.judge(index, case, solution, &mut words) == Ruling::Right
        });
        all_right && words.next().is_none()
    }

    fn layout_note(&self, output: &[u8]) -> Option<String> {
        fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
            text.trim_ascii_end().split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end)
        }
        let laid_out_alike = |expected: &[u8], got: &[u8]| {
            let (expected_words, got_words) = (Words::new(expected), Words::new(got));
            if expected_words.clone().eq(got_words.clone()) {
                expected == got
            } else {
                expected_words.count() == got_words.count()
            }
        };
        let mut pairs = lines(self.answer_file().as_bytes()).zip(lines(output));
        let line = pairs.position(|(expected, got)| !laid_out_alike(expected, got))? + 1;
        Some(format!(
            "the answers are right, but output line {line} is laid out differently, which a stricter judge may reject"
        ))
    }

    /// Checks someone's answer file, however it was saved.
    pub fn verify_answer_file(&self, file: &Data) -> Result<(), JuryFault> {
        let bytes = file.read().map_err(|error| JuryPart::Answer.fault(file, error))?;
        let decoded = text::decode(&bytes).map_err(|error| JuryPart::Answer.fault(file, error))?;
        let given = decoded.text.as_bytes();
        if self.accepts(given) {
            return Ok(());
        }
        Err(JuryPart::Answer.fault(file, self.fault_in_answer_file(given)))
    }

    /// Equal for two outputs that give the same answers, right or wrong.
    pub fn fingerprint(&self, output: &[u8]) -> u64 {
        const LONGEST_ANSWER: usize = 1 << 20;
        let mut hasher = DefaultHasher::new();
        // No model prints more than a few lines a case, so the rest of a flood need not be read.
        for line in nonblank_lines(output).take(16 * self.cases.len() + 16) {
            let line = String::from_utf8_lossy(&line[..line.len().min(LONGEST_ANSWER)]);
            self.puzzle.gist(&line).hash(&mut hasher);
        }
        hasher.finish()
    }

    /// The output of a program that gives these replies; `None` if it crashes or never finishes.
    pub fn output_of(&self, replies: &[Option<String>]) -> Option<String> {
        let mut output = String::new();
        for (heading, reply) in self.headings.iter().zip(replies) {
            for line in heading.iter().chain([reply.as_ref()?]) {
                output.push_str(line);
                output.push('\n');
            }
        }
        Some(output)
    }
}
