//! What a puzzle's exact solver can say about its tests: answers, repeats, depths and known mistakes.

use scramble_generator::erased::AnyPuzzle;

use super::Auditor;
use super::duplicates::Duplicates;
use super::survivors::Survivors;
use crate::fault::{Fault, JuryFault, JuryPart};
use crate::judge::{Answers, DepthCounts};
use crate::report::{Section, Severity};
use crate::wording::counted;

impl Auditor<'_> {
    /// Also gives how many cases there are, in words. Each input is solved once for all sections.
    pub(super) fn cases(&self, puzzle: &AnyPuzzle) -> Result<(String, Vec<Section>), Fault> {
        let (mut duplicates, mut depths) = (Duplicates::default(), DepthCounts::default());
        let mut survivors = Survivors::of(puzzle);
        let (mut cases, mut right, mut missing, mut of_answers) = (0, 0, Vec::new(), Vec::new());
        for test in self.tests {
            (self.observe)(&test.name);
            let answers = match Answers::read(puzzle, &test.input) {
                // The section on inputs has said why.
                Err(Fault::Jury(JuryFault { part: JuryPart::Input, .. })) => continue,
                answers => answers?,
            };
            match test.answer.as_ref().map(|answer| answers.verify_answer_file(answer)) {
                None => missing.extend(test.input.path().map(|_| &test.name)),
                Some(Ok(())) => right += 1,
                Some(Err(fault)) => of_answers.push(Severity::Error.finding(fault.to_string())),
            }
            cases += answers.cases.len();
            duplicates.add_cases(&test.name, &answers);
            depths.add(puzzle, &answers.solutions_past_cap());
            survivors.remove_caught(&answers);
        }
        if let Some(first) = missing.first() {
            let lack = counted(missing.len(), "input has", "inputs have");
            of_answers
                .push(Severity::Warning.finding(format!("{lack} no answer file, such as {first}")));
        }
        of_answers.extend((right > 0).then(|| {
            Severity::Fine.finding(counted(right, "answer file is right", "answer files are right"))
        }));
        let info = puzzle.info();
        let mut sections =
            Vec::from_iter((!of_answers.is_empty()).then(|| Section::new("Answers", of_answers)));
        sections.push(duplicates.section(info));
        sections.extend(depths.section(puzzle));
        (self.observe)("searching for inputs that catch the surviving mistakes");
        sections.push(survivors.section());
        Ok((counted(cases, &info.noun, &info.plural), sections))
    }
}
