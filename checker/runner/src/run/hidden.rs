//! The files and folders that no program may read.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::{MAIN_SEPARATOR_STR, Path};

use serde::{Deserialize, Serialize};

/// A set of canonical paths.
///
/// Every helper holds a copy, which counts towards the lowest peak that it can measure. So a folder is
/// named once, with a separator at its end, and its hidden entries are joined by separators.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Hidden(BTreeMap<OsString, OsString>);

impl Hidden {
    pub fn insert(&mut self, path: &Path) {
        if let (Some(folder), Some(name)) = (path.parent(), path.file_name()) {
            self.0.entry(key(folder)).or_default().extend([name, MAIN_SEPARATOR_STR.as_ref()]);
        }
    }

    pub fn contains(&self, path: &Path) -> bool {
        let is_it = |name| Some(name) == path.file_name();
        path.parent().is_some_and(|folder| self.names_in(folder).any(is_it))
    }

    /// The hidden entries that lie directly in a folder.
    pub fn names_in(&self, folder: &Path) -> impl Iterator<Item = &OsStr> + use<'_> {
        self.0.get(&key(folder)).into_iter().flat_map(|names| Path::new(names).iter())
    }

    pub fn has_any_below(&self, folder: &Path) -> bool {
        let first = self.0.range(key(folder)..).next();
        first.is_some_and(|(found, _)| Path::new(found).starts_with(folder))
    }
}

fn key(folder: &Path) -> OsString {
    folder.join("").into_os_string()
}

#[cfg(all(test, unix))]
mod tests {
    use std::path::PathBuf;

    use proptest::prelude::*;

    use super::*;

    /// `-` and `.` sort before the separator, and the letter after it.
    #[test]
    fn it_agrees_with_a_plain_list() {
        let path = || "(/a[a.-]?){1,3}".prop_map(PathBuf::from);
        let seeded = ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..Default::default()
        };
        proptest!(seeded, |(list in prop::collection::vec(path(), 0..8), asked in path())| {
            let mut hidden = Hidden::default();
            list.iter().for_each(|path| hidden.insert(path));
            for asked in asked.ancestors() {
                assert_eq!(hidden.contains(asked), list.iter().any(|path| path == asked));
                let is_below = |path: &PathBuf| path.starts_with(asked) && path != asked;
                assert_eq!(hidden.has_any_below(asked), list.iter().any(is_below));
            }
        });
    }
}
