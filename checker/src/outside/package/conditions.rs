//! Which of a package's flags, arguments and files apply to an input.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Package;
use super::config::Config;
use super::groups::{Case, Member};
use crate::data::Data;
use crate::fault::Fault;
use crate::outside::conditions::{Conditions, Worth};
use scramble_runner::folder_of;

#[derive(Clone, Default)]
pub(super) struct Known {
    config: Arc<Config>,
    files: Vec<(PathBuf, PathBuf)>,
    worth: Worth,
}

impl Package {
    pub(super) fn index(&self) -> Result<HashMap<PathBuf, Known>, Fault> {
        let worths = self.worths()?;
        let cases = self.aside.iter().chain(&self.data.members).flat_map(Member::cases);
        let entries = cases.filter_map(|case: &Case| {
            let known = Known {
                config: case.config.clone(),
                files: case.files.clone(),
                worth: worths.get(&*case.test.name).copied().unwrap_or_default(),
            };
            Some((case.test.input.path()?.to_owned(), known))
        });
        Ok(entries.collect())
    }

    pub fn owns(&self, input: &Data) -> bool {
        self.known(input).is_some()
    }

    /// The user may write a test's path in another way. Only its folder is resolved, since a test
    /// that is a link to another group's has arguments of its own.
    fn known(&self, input: &Data) -> Option<&Known> {
        let path = input.path()?;
        self.known.get(path).or_else(|| {
            let folder = folder_of(path).canonicalize().ok()?;
            let within = folder.strip_prefix(self.home.folder.canonicalize().ok()?).ok()?;
            self.known.get(&self.home.folder.join(within).join(path.file_name()?))
        })
    }

    /// If `input` is one of its tests, inputs from elsewhere are treated like it.
    pub fn take_as_model(&self, input: &Data) {
        if let Some(known) = self.known(input) {
            self.stand_in.get_or_init(|| Known { worth: Worth::AsGiven, ..known.clone() });
        }
    }

    /// An input from elsewhere is treated like one in `secret`, but not scored. Where those
    /// differ, the last usually has the widest limits.
    fn known_or_stand_in(&self, input: &Data) -> &Known {
        let stand_in = || {
            let secret = self.data.subgroup("secret").unwrap_or(&self.data);
            let cases = secret.cases();
            let plain = cases.iter().find(|case| case.config.runs_like(&secret.config));
            let Some(model) = plain.or(cases.last()) else {
                return Known { config: secret.config.clone(), ..Known::default() };
            };
            if cases.iter().any(|case| !case.config.runs_like(&model.config)) {
                self.warnings.warn(format!(
                    "the package's tests have different flags; other inputs get those of {}",
                    model.test.name
                ));
            }
            Known { config: model.config.clone(), ..Known::default() }
        };
        self.known(input).unwrap_or_else(|| self.stand_in.get_or_init(stand_in))
    }

    pub fn conditions_of(&self, input: &Data) -> Conditions {
        let Known { config, files, worth } = self.known_or_stand_in(input);
        let flags = config.output_validator_args.iter().flat_map(|words| &words.0);
        Conditions {
            checker_arguments: self.settings.validator_flags.iter().chain(flags).cloned().collect(),
            solution_arguments: config.args.clone().unwrap_or_default().0,
            files: files.clone(),
            worth: *worth,
        }
    }

    pub fn validator_arguments(&self, validator: &Path, input: &Data) -> Vec<String> {
        let config = &self.known_or_stand_in(input).config;
        let own = config.input_validator_args.iter().flat_map(|words| words.of(validator));
        own.chain(config.args.iter().flat_map(|words| &words.0)).cloned().collect()
    }
}
