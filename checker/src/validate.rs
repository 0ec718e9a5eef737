//! `validate`: is an input exactly legal judge data?

use crate::fault::Fault;
use crate::files::data::Data;
use crate::files::storing;
use crate::judge::Judge;
use crate::problem::Validator;
use crate::wording::counted;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Validity {
    /// With a few words on what it holds, if known: "10 boards".
    Legal(Option<String>),
    /// With the place and the cause.
    Illegal(String),
    /// The file now holds the exact form; with the first fault that it had.
    Rewritten(String),
    /// The exact form of an input that is no file.
    Printed(String),
}

pub struct Validation<'a> {
    judge: &'a Judge<'a>,
    /// Whether to put an input in the exact layout, if that is all it lacks.
    fixes: bool,
}

impl<'a> Validation<'a> {
    pub fn new(judge: &'a Judge<'a>, fixes: bool) -> Result<Self, Fault> {
        let problem = judge.problem;
        if fixes && !matches!(problem.validators[..], [Validator::Reader { .. }]) {
            let cause =
                "--fix needs a built-in or a definition, since only they have a known layout";
            return Err(Fault::unusable(&problem.name, cause));
        }
        if judge.validators() == 0 {
            return Err(Fault::unusable(&problem.name, judge.lack_of_validator()));
        }
        judge
            .unsupported_validators()
            .into_iter()
            .for_each(|warning| judge.pool.warnings.warn(warning));
        Ok(Self { judge, fixes })
    }

    pub fn of(&self, input: Data) -> Result<Validity, Fault> {
        let Judge { problem, pool, .. } = self.judge;
        let test = problem.test_of(input, None, &pool.warnings);
        let objection = self
            .judge
            .objection(test.input.as_input(), &test.setup)
            .map_err(Fault::of_users_input)?;
        let [Validator::Reader { puzzle, .. }] = &problem.validators[..] else {
            return Ok(objection.map_or(Validity::Legal(None), Validity::Illegal));
        };
        let bytes = test.input.read().map_err(|error| Fault::unusable(&test.input, error))?;
        let cases = scramble_solver::parse(&**puzzle, &bytes)
            .ok()
            .filter(|parsed| parsed.breaches.is_empty())
            .map(|parsed| parsed.cases);
        Ok(match (cases, objection, test.input.path()) {
            (Some(cases), _, None) if self.fixes => Validity::Printed(puzzle.print(&cases)),
            (Some(cases), Some(fault), Some(path)) if self.fixes => {
                storing::store(path, puzzle.print(&cases))?;
                Validity::Rewritten(fault)
            }
            (_, Some(fault), _) => Validity::Illegal(fault),
            (cases, None, _) => {
                let info = puzzle.info();
                Validity::Legal(cases.map(|cases| counted(cases.len(), &info.noun, &info.plural)))
            }
        })
    }
}
