//! An input format, with where it came from.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::Path;
use std::sync::Arc;

use scramble_generator::input_format::{FormatError, InputFormat, Made, Plan};
use scramble_runner::Input;

use super::Setup;
use crate::fault::Fault;
use crate::files::data;

/// Its name in a problem's folder.
pub const FORMAT_FILE: &str = "input.format";

#[derive(Clone, Debug)]
pub struct GivenFormat {
    /// What messages call it.
    pub name: String,
    pub format: Arc<InputFormat>,
    /// With the conditions of each subtask.
    within: BTreeMap<String, Arc<InputFormat>>,
}

impl GivenFormat {
    /// The text of a format, or the name of a file that holds one.
    pub fn of_flag(value: &OsStr) -> Result<Self, Fault> {
        let (path, text) = (Path::new(value), value.as_encoded_bytes());
        if path.exists() || !text.is_empty() && !text.iter().any(|byte| b": \"\n".contains(byte)) {
            return Self::of_file(path, path.display().to_string());
        }
        Self::parse(text, "--input-format".to_owned())
    }

    pub(crate) fn of_file(path: &Path, name: String) -> Result<Self, Fault> {
        match data::read(Input::File(path)) {
            Ok(bytes) => Self::parse(&bytes, name),
            Err(error) => Err(Fault::unusable(
                name,
                format_args!(
                    "{error}; name a file, or write a format such as 'n: 1..100; a[n]: 1..1e9'"
                ),
            )),
        }
    }

    fn parse(bytes: &[u8], name: String) -> Result<Self, Fault> {
        let format = InputFormat::parse(bytes).map_err(|error| Fault::unusable(&name, error))?;
        let within = format
            .subtasks()
            .iter()
            .map(|(subtask, _)| Ok((subtask.clone(), format.within(subtask)?.into())));
        let within = within
            .collect::<Result<_, FormatError>>()
            .map_err(|error| Fault::unusable(&name, error))?;
        Ok(Self { name, format: format.into(), within })
    }

    /// As it applies to a test.
    pub(crate) fn of(&self, setup: &Setup) -> &Arc<InputFormat> {
        setup.subtask.as_ref().and_then(|name| self.within.get(name)).unwrap_or(&self.format)
    }

    pub(crate) fn fault(&self, error: FormatError) -> Fault {
        Fault::unusable(&self.name, error)
    }

    /// For when a validator refuses all that it generates.
    pub(crate) fn is_refused(&self, last: &str) -> Fault {
        Fault::unusable(
            &self.name,
            format_args!(
                "the validator refused all of its inputs that were tried, the last with: {last}; say more of its rules in the format"
            ),
        )
    }

    pub(crate) fn generate(&self, plan: Plan, setup: &Setup) -> Result<Made, Fault> {
        self.of(setup).generate(plan).map_err(|error| self.fault(error))
    }
}
