//! A built-in or a definition as a problem: answers come from its exact solver.

use std::path::PathBuf;
use std::sync::Arc;

use scramble_generator::erased::AnyPuzzle;
use scramble_solver::text;

use super::{Judgement, LimitOverrides, Problem, Test, Trial, Validity, pairing};
use crate::audit::{Audit, AuditRequest};
use crate::compare::Sheet;
use crate::data::{self, Data};
use crate::fault::{Fault, JuryPart};
use crate::report::Detail;
use crate::warnings::Warnings;
use crate::wording::counted;
use crate::workshop::{Station, Workshop};
use scramble_runner::Input;
use scramble_runner::{ByteSize, Limits};

/// The files of a built-in's package, by their path within it.
pub type Shipped = Vec<(String, &'static [u8])>;

pub struct PuzzleProblem {
    pub puzzle: Arc<AnyPuzzle>,
    /// Empty for a definition, whose own tests are the suite that seed 0 gives.
    pub package: Shipped,
    /// Feed test files as they are, not in the exact layout.
    pub raw_input: bool,
    pub warnings: Warnings,
}

impl PuzzleProblem {
    pub fn stated_limits(puzzle: &AnyPuzzle) -> Limits {
        let info = puzzle.info();
        let memory = ByteSize::from_mib(info.memory_limit_mib);
        Limits { time: info.time_limit, memory, ..Limits::default() }
    }

    /// Answers are left to the reference, since a variant shares another problem's inputs.
    fn own_tests(&self) -> Result<Vec<Test>, Fault> {
        let mut tests: Vec<Test> = Vec::new();
        for (path, bytes) in &self.package {
            if let Some(name) = path.strip_prefix("data/").and_then(|path| path.strip_suffix(".in"))
            {
                tests.push(Test::of(Data::memory(name, *bytes), None));
            }
        }
        tests.sort_by(|left, right| left.name.cmp(&right.name));
        if tests.is_empty() {
            let suite = scramble_generator::suite::build(&*self.puzzle, 0)
                .map_err(|error| JuryPart::Program.fault(self.name(), error))?;
            let inputs = suite
                .tests
                .into_iter()
                .map(|test| Data::memory(test.name, test.input.into_bytes()));
            tests.extend(inputs.map(|input| Test::of(input, None)));
        }
        Ok(tests)
    }
}

impl Problem for PuzzleProblem {
    fn name(&self) -> &str {
        &self.puzzle.info().name
    }

    fn limits(&self, given: LimitOverrides, _workshop: &Workshop) -> Result<Limits, Fault> {
        Ok(given.over(Self::stated_limits(&*self.puzzle)))
    }

    fn puzzle(&self) -> Option<&AnyPuzzle> {
        Some(&*self.puzzle)
    }

    fn tests(&self, paths: &[PathBuf]) -> Result<Vec<Test>, Fault> {
        if paths.is_empty() { self.own_tests() } else { pairing::find_tests(paths, &self.warnings) }
    }

    fn load(&self, test: &Test, _station: &mut Station) -> Result<Box<dyn Trial + '_>, Fault> {
        let (puzzle, file) = (&*self.puzzle, &test.input);
        let bytes = file.read().map_err(|error| JuryPart::Input.fault(file, error))?;
        let parsed =
            text::parse(puzzle, &bytes).map_err(|error| JuryPart::Input.fault(file, error))?;
        let breach = parsed.breaches.first().cloned();
        let sheet = Sheet::solve(puzzle, parsed.cases, parsed.lines)
            .map_err(|error| JuryPart::Program.fault(file, error))?;
        if let Some(answer) = &test.answer {
            sheet.verify_answer_file(answer)?;
        }
        let exact = puzzle.print(&sheet.cases);
        let layout_fault = text::layout_fault(&bytes, &exact);
        let input = if self.raw_input { bytes.into_owned() } else { exact.into_bytes() };
        let fed = if self.raw_input {
            "as it is"
        } else {
            "in the exact layout instead (--raw-input feeds it as it is)"
        };
        let warnings = [
            breach.map(|breach| ("inputs past the limits", format!("{file}: {breach}"))),
            layout_fault
                .map(|fault| ("damaged inputs", format!("{file}: {fault}; it is fed {fed}"))),
        ];
        Ok(Box::new(PuzzleTrial {
            sheet,
            input,
            warnings: warnings.into_iter().flatten().collect(),
        }))
    }

    fn audit(&self, request: &AuditRequest) -> Result<Audit, Fault> {
        let tests = crate::check::choose(self.tests(request.cases)?, &[])?;
        crate::audit::puzzle::audit(&*self.puzzle, &tests, request.observe)
    }

    fn validate(&self, input: &Data, _station: &mut Station) -> Result<Validity, Fault> {
        let bytes = input.read().map_err(|error| Fault::unusable(input, error))?;
        let info = self.puzzle.info();
        Ok(match text::validate(&*self.puzzle, &bytes) {
            Ok(cases) => Validity::Legal(Some(counted(cases.len(), &info.noun, &info.plural))),
            Err(error) => Validity::Illegal(error.to_string()),
        })
    }
}

pub(crate) struct PuzzleTrial<'a> {
    sheet: Sheet<'a>,
    input: Vec<u8>,
    /// By kind. They matter only once a program is fed this input, so `diff` gives none.
    warnings: Vec<(&'static str, String)>,
}

impl<'a> PuzzleTrial<'a> {
    /// A trial of cases that were generated, not read.
    pub(crate) fn of(sheet: Sheet<'a>) -> Self {
        let input = sheet.puzzle.print(&sheet.cases).into_bytes();
        Self { sheet, input, warnings: Vec::new() }
    }
}

impl Trial for PuzzleTrial<'_> {
    fn input(&self) -> Input<'_> {
        Input::Bytes(&self.input)
    }

    fn answer(&self) -> Option<Input<'_>> {
        Some(Input::Bytes(self.sheet.answer_file().as_bytes()))
    }

    fn sheet(&self) -> Option<&Sheet<'_>> {
        Some(&self.sheet)
    }

    fn judge(&self, output: Input, _station: &mut Station) -> Result<Judgement, Fault> {
        let output = data::read(output).map_err(|error| Fault::unusable("the output", error))?;
        Ok(self.sheet.judge(&output))
    }

    fn attempt(
        &self,
        entry: &super::Entry,
        station: &mut Station,
    ) -> Result<super::Attempt, Fault> {
        for (kind, text) in &self.warnings {
            station.workshop.warnings.warn_of(kind, text);
        }
        self.attempt_job(entry.job(self.input()), entry, station)
    }

    fn describe(&self) -> Detail {
        self.sheet.describe()
    }
}
