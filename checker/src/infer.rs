//! `format`: inferring an input format from tests.

use scramble_generator::input_format::{Bounds, infer, tidied};

use crate::fault::Fault;
use crate::problem::Test;
use crate::warnings::Warnings;
use crate::wording::counted;

/// A format that all these tests satisfy, as its text.
pub fn infer_format(tests: &[Test], warnings: &Warnings) -> Result<String, Fault> {
    let read = |test: &Test| {
        let unusable = |error: &dyn std::fmt::Display| Fault::unusable(&test.input, error);
        let bytes = test.input.read().map_err(|error| unusable(&error))?;
        let text = scramble_solver::text::decode(&bytes).map_err(|error| unusable(&error))?.text;
        match text.find(|letter: char| !letter.is_ascii_graphic() && !letter.is_ascii_whitespace())
        {
            Some(at) => Err(unusable(
                &scramble_solver::text::Place::of(&text, at)
                    .error("a format describes only printable ASCII"),
            )),
            None => {
                let tidy = tidied(text.as_bytes());
                if tidy != *bytes {
                    warnings.warn_of("untidy inputs", format!("{}: its spaces or line ends are not exactly legal; the format is read off its plain form", test.input));
                }
                Ok(tidy)
            }
        }
    };
    let inputs: Vec<_> = tests.iter().map(read).collect::<Result<_, _>>()?;
    let format = infer(&inputs.iter().map(Vec::as_slice).collect::<Vec<_>>(), Bounds::Close);
    let format = format.ok_or_else(|| {
        Fault::Unusable("no format was found for these inputs; write one by hand".to_owned())
    })?;
    Ok(format!(
        "# Read off {}. Take the bounds from the statement.\n{}",
        counted(tests.len(), "input", "inputs"),
        format.text()
    ))
}
