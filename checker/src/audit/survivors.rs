//! The known mistakes that a data set lets through.

use scramble_generator::erased::{AnyCase, AnyPuzzle, AnySolution};
use scramble_generator::mistake::Mistake;
use scramble_generator::witness::{Search, exposes};

use crate::judge::Answers;
use crate::report::Block;
use crate::report::{Finding, Section, Severity};
use crate::wording::counted;
use scramble_runner::Input;

pub(super) struct Survivors<'a> {
    puzzle: &'a AnyPuzzle,
    passing: Vec<Mistake<AnyCase, AnySolution>>,
    known: usize,
}

impl<'a> Survivors<'a> {
    pub(super) fn of(puzzle: &'a AnyPuzzle) -> Self {
        let passing = puzzle.mistakes();
        Self { puzzle, known: passing.len(), passing }
    }

    pub(super) fn remove_caught(&mut self, answers: &Answers) {
        self.passing
            .retain(|mistake| !exposes(self.puzzle, mistake, &answers.cases, &answers.solutions));
    }

    pub(super) fn section(self) -> Section {
        let search = Search::new(self.puzzle, 0);
        let mut findings: Vec<_> =
            self.passing.iter().map(|mistake| self.finding(mistake, &search)).collect();
        let caught = self.known - self.passing.len();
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
            .and_then(|cases| Answers::solve(self.puzzle, cases, Vec::new()).ok());
        let Some(answers) = witness else {
            let text = format!(
                "{name} passes ({explanation}), but no input was found on which it goes wrong"
            );
            return Severity::Warning.finding(text);
        };
        let printed = answers.output_of(&mistake.replies(&answers.cases, &answers.solutions));
        let failure = match printed {
            Some(output) => answers.judge(output.as_bytes()).message,
            None => "it crashes or never finishes".to_owned(),
        };
        let input = self.puzzle.print(&answers.cases);
        let title = format!("this input catches it ({failure})");
        let block = Block::whole(&title, input.as_bytes())
            .or_else(|| Block::head(&title, Input::Bytes(input.as_bytes())));
        Severity::Error.finding(format!("{name} passes: {explanation}")).showing(block)
    }
}
