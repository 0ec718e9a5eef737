//! Inputs whose format is unknown, and which are therefore shrunk as text.

mod edit;
mod input;
mod shrinker;

use std::sync::Mutex;

use input::TextInput;
use scramble_runner::{Input, lock};
pub(super) use shrinker::TextShrinker;

use super::Inputs;
use super::feed::Feed;
use crate::fault::Fault;
use crate::files::data::Data;
use crate::judge::{Attempt, Judge, Prepared};
use crate::problem::{CheckerPoints, Setup};
use crate::report::{Coverage, Round};

impl Inputs<TextInput> for Feed<'_> {
    fn next(&self) -> Result<Option<(Round, TextInput)>, Fault> {
        Ok(self.next_text()?.map(|(round, draw, text)| (round, TextInput::drawn(draw, text))))
    }

    fn passed(&self, round: Round, test: &Prepared, _attempt: &Attempt) {
        self.count(round, test.input());
    }

    fn coverage(&self) -> Coverage {
        self.covered()
    }
}

/// One input, until it is taken.
pub(super) struct GivenText(Mutex<Option<TextInput>>);

impl GivenText {
    /// What applies to a test applies to what is made from it, but for its points.
    pub fn new<'a>(judge: &'a Judge<'a>, input: &Data) -> Result<(Self, TextShrinker<'a>), Fault> {
        let own = judge.problem.test_of(input.clone(), None, &judge.pool.warnings).setup;
        let setup = Setup {
            needs_answer: false,
            checker_points: CheckerPoints::Free,
            ..Setup::clone(&own)
        };
        let text = input.read().map_err(|error| Fault::unusable(input, error))?;
        if let Some(reason) = judge.objection(Input::Bytes(&text), &setup)? {
            return Err(Fault::unusable(input, format_args!("it is not legal: {reason}")));
        }
        let given = Self(Mutex::new(Some(TextInput::given(text.into_owned()))));
        Ok((given, TextShrinker { judge, feed: None, setup: setup.into() }))
    }
}

impl Inputs<TextInput> for GivenText {
    fn next(&self) -> Result<Option<(Round, TextInput)>, Fault> {
        Ok(lock(&self.0).take().map(|input| (Round { start: 0, size: 0 }, input)))
    }

    fn passed(&self, _round: Round, _test: &Prepared, _attempt: &Attempt) {}

    fn coverage(&self) -> Coverage {
        Coverage { summary: "the given input".to_owned(), ..Coverage::default() }
    }
}
