//! A proptest strategy over the inputs of a format.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use proptest::prelude::Rng;
use proptest::strategy::{NewTree, Strategy};
use proptest::test_runner::{Reason, TestRunner};

use super::syntax::InputFormat;
use super::values::{Node, Values};
use super::{FormatError, Plan, Progress};
use crate::random::Random;
use crate::shrink::Descent;

/// A legal input of a format, or one round of a `repeat` in it. Its `Debug` form shows the values by name.
#[derive(Clone)]
pub struct Input {
    format: Arc<InputFormat>,
    text: Arc<str>,
    values: Values,
    progress: Progress,
}

impl Input {
    fn new(format: &Arc<InputFormat>, text: &[u8], progress: Progress) -> Option<Self> {
        Some(Self {
            format: format.clone(),
            values: format.read(text).ok()?,
            text: str::from_utf8(text).ok()?.into(),
            progress,
        })
    }

    /// The whole input as a judge's file, for a solver that reads and prints.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The one number, token or word of this name.
    ///
    /// # Panics
    /// If the name has no value or several, or its value is no `T`.
    #[track_caller]
    pub fn get<T: FromStr>(&self, name: &str) -> T {
        let mut all = self.list(name);
        assert!(all.len() == 1, "`{name}` has {} values here; use `list` or `rounds`", all.len());
        all.remove(0)
    }

    /// All values of this name in order: the elements of an array, a column of a `repeat`, or the rows of a grid.
    ///
    /// # Panics
    /// If the format has no such name, or a value is no `T`.
    #[track_caller]
    pub fn list<T: FromStr>(&self, name: &str) -> Vec<T> {
        assert!(
            self.format.variables.iter().any(|variable| variable.name == name),
            "the format has no `{name}`"
        );
        let mut tokens: Vec<String> = Vec::new();
        self.values.walk(&mut |id, values| {
            let variable = &self.format.variables[id];
            let shown = values.iter().map(|&value| variable.shown(value));
            match variable.name == name {
                true if variable.is_word() => tokens.push(shown.collect()),
                true => tokens.extend(shown),
                false => {}
            }
        });
        let mut all = Vec::new();
        for token in tokens {
            let Ok(value) = token.parse() else {
                panic!("`{name}` is {token}, which is no {}", std::any::type_name::<T>())
            };
            all.push(value);
        }
        all
    }

    /// The rounds of the outermost `repeat`, `tree` or `graph` in which this name is read, such as the
    /// test cases or the queries. In a round, a name of another branch has an empty [`list`](Self::list).
    ///
    /// # Panics
    /// If there is no such repeat.
    #[track_caller]
    pub fn rounds(&self, name: &str) -> Vec<Input> {
        let reads_it = |repeat: usize| {
            self.format.variables[self.format.repeats[repeat].inner.clone()]
                .iter()
                .any(|variable| variable.name == name)
        };
        let found = self.values.0.iter().find_map(|node| {
            if let Node::Rounds(id, rounds) = node
                && reads_it(*id)
            {
                Some(rounds)
            } else {
                None
            }
        });
        let Some(rounds) = found else { panic!("no repeat here reads `{name}`") };
        rounds
            .iter()
            .map(|values| Self {
                values: values.clone(),
                format: self.format.clone(),
                text: self.text.clone(),
                progress: self.progress,
            })
            .collect()
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.format.describe(&self.values).join("\n"))
    }
}

/// Legal inputs of an input format, with counts and lengths up to 20.
///
/// ```
/// use proptest::prelude::*;
/// use scramble_generator::from_format;
///
/// proptest!(|(input in from_format("n: 1..2e5; a[n]: -1e9..1e9 sorted"))| {
///     let a: Vec<i64> = input.list("a");
///     prop_assert_eq!(a.len(), input.get::<usize>("n"));
///     prop_assert!(a.is_sorted());
/// });
/// ```
///
/// A failure shrinks to few items and small numbers. A mistake in the format fails the test, and is shown.
pub fn from_format(format: &str) -> impl Strategy<Value = Input> + use<> {
    from_format_up_to(format, 20)
}

/// Like [`from_format`], with counts and lengths up to `size`.
pub fn from_format_up_to(format: &str, size: u64) -> impl Strategy<Value = Input> + use<> {
    Inputs { format: InputFormat::parse(format.as_bytes()).map(Arc::new), size }
}

struct Inputs {
    format: Result<Arc<InputFormat>, FormatError>,
    size: u64,
}

impl fmt::Debug for Inputs {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "inputs of {:?}", self.format.as_ref().map(|format| format.text()))
    }
}

impl Strategy for Inputs {
    type Tree = Descent<'static, Input>;
    type Value = Input;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let reason = |error: &FormatError| Reason::from(error.to_string());
        let (format, seed) = (self.format.as_ref().map_err(reason)?, runner.rng().next_u64());
        let mut random = Random::new(seed);
        let small = Plan::small(
            seed,
            if random.one_in(3) { self.size } else { self.size.min(2 + random.below(6)) },
        );
        let plan = if random.one_in(3) { Plan { magnitude: u128::MAX, ..small } } else { small };
        let made = format.generate(plan).map_err(|error| reason(&error))?;
        let input = Input::new(format, &made.text, Progress::default())
            .ok_or("the generated input cannot be read")?;
        Ok(Descent::new(input, |failing: &Input| {
            let format = failing.format.clone();
            let simpler = format.simpler(failing.text.as_bytes(), failing.progress);
            Box::new(simpler.filter_map(move |candidate| {
                Input::new(&format, &candidate.text, candidate.progress)
            }))
        }))
    }
}
