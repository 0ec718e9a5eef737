//! The known mistakes that a data set lets through.

use scramble_generator::erased::{AnyCase, AnyPuzzle, AnySolution};
use scramble_generator::mistake::Mistake;
use scramble_generator::witness::{Search, exposes};

use super::{Finding, Section, Severity};
use crate::compare::Sheet;
use crate::report::Block;
use crate::wording::counted;
use scramble_runner::Input;

pub(super) struct Survivors<'a> {
    puzzle: &'a AnyPuzzle,
    standing: Vec<Mistake<AnyCase, AnySolution>>,
    known: usize,
}

impl<'a> Survivors<'a> {
    pub(super) fn of(puzzle: &'a AnyPuzzle) -> Self {
        let standing = puzzle.mistakes();
        Self { puzzle, known: standing.len(), standing }
    }

    pub(super) fn face(&mut self, sheet: &Sheet) {
        self.standing
            .retain(|mistake| !exposes(self.puzzle, mistake, &sheet.cases, &sheet.solutions));
    }

    pub(super) fn section(self) -> Section {
        let search = Search::new(self.puzzle, 0);
        let mut findings: Vec<_> =
            self.standing.iter().map(|mistake| self.finding(mistake, &search)).collect();
        let caught = self.known - self.standing.len();
        if caught > 0 {
            let known = counted(self.known, "known mistake", "known mistakes");
            findings.push(Severity::Fine.finding(format!("the data catches {caught} of {known}")));
        }
        Section::new("Known mistakes", findings).or_fine("none is modelled for this puzzle")
    }

    /// A mistake counts against the data only if some input would have caught it.
    fn finding(
        &self,
        mistake: &Mistake<AnyCase, AnySolution>,
        search: &Search<AnyPuzzle>,
    ) -> Finding {
        let Mistake { name, explanation, .. } = mistake;
        let witness = search
            .witness(mistake)
            .and_then(|cases| Sheet::solve(self.puzzle, cases, Vec::new()).ok());
        let Some(sheet) = witness else {
            let text = format!(
                "{name} passes ({explanation}), but no input was found on which it goes wrong"
            );
            return Severity::Warning.finding(text);
        };
        let printed = sheet.output_of(&mistake.replies(&sheet.cases, &sheet.solutions));
        let failure = match printed {
            Some(output) => sheet.judge(output.as_bytes()).message,
            None => "it crashes or never finishes".to_owned(),
        };
        let input = self.puzzle.print(&sheet.cases);
        let title = format!("this input catches it ({failure})");
        let block = Block::whole(&title, input.as_bytes())
            .or_else(|| Block::head(&title, Input::Bytes(input.as_bytes())));
        Severity::Error.finding(format!("{name} passes: {explanation}")).showing(block)
    }
}
