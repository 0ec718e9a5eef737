//! Does the checker accept the answers, and refuse nonsense?

use scramble_solver::text::quote;

use super::{Auditor, section};
use crate::fault::{Fault, JuryPart};
use crate::files::damage;
use crate::files::data::Data;
use crate::problem::{Judging, Test};
use crate::report::Block;
use crate::report::{Finding, Section, Severity};
use scramble_runner::Input;

const TITLE: &str = "Answers";
const TESTS_GIVEN_NONSENSE: usize = 3;
const NONSENSE: [(&str, &[u8]); 4] = [
    ("an empty output", b""),
    ("an output of random bytes", b"\x01\xfe\0#\x7f\n"),
    ("an output of stray words", b"no such answer\n"),
    ("an output of one huge number", b"-99999999999999999999999\n"),
];

impl Auditor<'_> {
    pub(super) fn answers(&self) -> Result<Section, Fault> {
        let problem = self.judge.problem;
        if problem.is_interactive_or_multi_pass() {
            let found =
                self.each("checking the answers", self.tests, |test| self.illegal_answer(test))?;
            return Ok(section(TITLE, found.into_iter().flatten())
                .or_fine("the jury judges whole runs, so they are not tried as outputs"));
        }
        let found = self.each("checking the answers", self.tests, |test| self.answer(test))?;
        let mut sound = self.sound_tests(&found);
        let mut answers =
            section(TITLE, found.into_iter().flatten().chain(self.doubtful_answers()));
        let Some(last) = sound.last() else {
            return Ok(answers);
        };
        if let Judging::Compare(comparing) = &problem.judging {
            let comparison = self.judge.prepare(last)?.comparison(comparing)?;
            return Ok(answers
                .or_fine(format!("every input has one; outputs are compared by {comparison}")));
        }
        answers = answers.or_fine("the checker accepts each as an output");
        sound.truncate(TESTS_GIVEN_NONSENSE);
        let found = self.each("giving the checker nonsense", &NONSENSE, |&nonsense| {
            self.nonsense(&sound, nonsense)
        })?;
        let of_nonsense = section(TITLE, found.into_iter().flatten());
        answers
            .findings
            .extend(of_nonsense.or_fine("the checker rejects empty and garbled outputs").findings);
        Ok(answers)
    }

    /// Answers that a constant would match, and empty ones among others.
    fn doubtful_answers(&self) -> Vec<Finding> {
        const FEWEST_ALIKE: usize = 5;
        const LONGEST_CONSTANT: u64 = 4096;
        let answers: Vec<_> = self.tests.iter().filter_map(|test| test.answer.as_ref()).collect();
        let (empty, others): (Vec<&Data>, Vec<_>) =
            answers.iter().partition(|answer| answer.size() == 0);
        let mut short = answers.iter().map(|answer| {
            (answer.size() <= LONGEST_CONSTANT).then(|| answer.read().ok()).flatten()
        });
        let first = short.next().flatten().unwrap_or_default();
        let are_alike = answers.len() >= FEWEST_ALIKE
            && short
                .all(|other| other.is_some_and(|other| other.trim_ascii() == first.trim_ascii()));
        let texts = match (self.judge.problem.judging.programs().is_empty(), are_alike) {
            (true, true) => vec![format!(
                "all {} answers are {}, so a program that prints just that passes",
                answers.len(),
                quote(first.trim_ascii())
            )],
            (true, false) if !others.is_empty() => empty
                .iter()
                .map(|file| {
                    format!("{}: it is empty, unlike other answers", self.judge.problem.show(file))
                })
                .collect(),
            _ => Vec::new(),
        };
        texts.into_iter().map(|text| Severity::Warning.finding(text)).collect()
    }

    fn illegal_answer(&self, test: &Test) -> Result<Option<Finding>, Fault> {
        let objection = test.answer.as_ref().zip(self.judge.objection_to_answer(test)?);
        Ok(objection.map(|(answer, reason)| {
            Severity::Error.finding(format!(
                "{}: an answer validator refuses it: {reason}",
                self.judge.problem.show(answer)
            ))
        }))
    }

    fn answer(&self, test: &Test) -> Result<Option<Finding>, Fault> {
        if let Some(finding) = self.illegal_answer(test)? {
            return Ok(Some(finding));
        }
        let problem = self.judge.problem;
        let prepared = self.judge.prepare(test)?;
        let (Some(answer), content) = (&test.answer, prepared.answer()) else {
            return Ok(None);
        };
        if !problem.judging.programs().is_empty() && Block::head("answer", content).is_none() {
            let text = "some answers are empty, so they are not tried as outputs";
            return Ok(Some(Severity::Warning.finding(text)));
        }
        let file = problem.show(answer);
        let judgement = prepared.judge_output(content)?;
        if judgement.is_accepted() {
            let sign =
                damage::first_sign(answer).map_err(|error| JuryPart::Answer.fault(&file, error))?;
            return Ok(sign.map(|sign| Severity::Warning.finding(format!("{file}: {sign}"))));
        }
        let text = format!("{file}: the checker rejects it as an output: {}", judgement.message);
        // The format lets a secret answer be any data that the checker needs, and the accepted
        // submissions then show whether it serves.
        let may_be_a_hint = test.setup.needs_answer && test.name.starts_with("secret/");
        let severity = if may_be_a_hint { Severity::Warning } else { Severity::Error };
        Ok(Some(severity.finding(text)))
    }

    /// `tests` is not empty.
    fn nonsense(
        &self,
        tests: &[&Test],
        (what, output): (&str, &[u8]),
    ) -> Result<Option<Finding>, Fault> {
        let mut is_always_accepted = true;
        for test in tests {
            match self.judge.prepare(test)?.judge_output(Input::Bytes(output)) {
                Ok(judgement) => is_always_accepted &= judgement.is_accepted(),
                Err(Fault::Jury(fault)) => {
                    return Ok(Some(
                        Severity::Error.finding(format!("on {} with {what}: {fault}", test.name)),
                    ));
                }
                Err(fault) => return Err(fault),
            }
        }
        let text = format!("the checker may be lax: it accepts {what} on {}", tests[0].name);
        Ok(is_always_accepted.then(|| Severity::Warning.finding(text)))
    }
}
