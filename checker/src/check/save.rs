//! Writing a failure's files, to debug with.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use crate::fault::Fault;
use crate::files::data;
use crate::files::storing::{self, FOREIGN, Record, distinct};
use crate::judge::{Prepared, Submission};
use crate::problem::Test;
use scramble_runner::{Ending, Input, Run};

/// How much is saved of an output that passed the output limit.
const FLOOD_KEPT: usize = 1 << 20;

const FAILURES_RECORD: &str = ".scramble-failures";
const ENDS: [&str; 4] = ["in", "ans", "got", "stderr"];

/// Where failures go: into the folder itself for one submission, into a folder each for many.
pub(super) struct FailureFolder {
    root: PathBuf,
    /// How the paths of each submission's files begin.
    prefixes: Vec<String>,
    stems: Vec<String>,
}

impl FailureFolder {
    pub(super) fn new(
        root: &Path,
        submissions: &[Submission],
        tests: &[Test],
    ) -> Result<Self, Fault> {
        let unusable = |error| Fault::unusable(root.display(), error);
        storing::make_folder(root)?;
        let real_root = root.canonicalize().map_err(unusable)?;
        let is_inside =
            |path: &Path| path.canonicalize().is_ok_and(|path| path.parent() == Some(&real_root));
        if tests.iter().filter_map(|test| test.input.path()).any(is_inside) {
            let cause =
                "it holds the tests, which saving could overwrite; give --save another folder";
            return Err(Fault::unusable(root.display(), cause));
        }
        let prefixes = match submissions {
            [_] => vec![String::new()],
            _ => {
                let names = distinct(submissions.iter().map(|submission| &submission.name));
                names.into_iter().map(|name| name + ".failed/").collect()
            }
        };
        let stems = distinct(tests.iter().map(|test| &test.name));
        let saving = Self { root: root.to_owned(), prefixes, stems };
        saving.clear()?;
        Ok(saving)
    }

    /// Removes the failures of an earlier run, unless somebody's file is in the way of a new one.
    fn clear(&self) -> Result<(), Fault> {
        let (root, file) = (&self.root, self.root.join(FAILURES_RECORD));
        let record = Record::read(&file)?;
        let prefixes = self.prefixes.iter().filter(|prefix| root.join(prefix).exists());
        for prefix in prefixes {
            let mut paths = (0..self.stems.len()).flat_map(|test| self.paths(prefix, test));
            let is_foreign = |path: &String| {
                root.join(path).symlink_metadata().is_ok() && !record.owns(root, path)
            };
            if let Some(path) = paths.find(is_foreign) {
                let cause = format!(
                    "{FOREIGN}, and --save could overwrite it; move it away or name another folder"
                );
                return Err(Fault::unusable(root.join(path).display(), cause));
            }
        }
        storing::check_destination(&file, "--save", || true)?;
        for path in record.paths().filter(|path| record.owns(root, path)) {
            fs::remove_file(root.join(path)).map_err(Fault::writing(&root.join(path)))?;
            // This fails unless the submission's folder is now empty.
            let _ = path.split_once('/').map(|(folder, _)| fs::remove_dir(root.join(folder)));
        }
        let _ = fs::remove_file(file);
        Ok(())
    }

    fn paths(&self, prefix: &str, test: usize) -> [String; 4] {
        ENDS.map(|end| format!("{prefix}{}.{end}", self.stems[test]))
    }

    /// Writes `NAME.in` and `NAME.ans`, which `--cases` reads, and `NAME.got` and `NAME.stderr`.
    pub(super) fn save(
        &self,
        submission: usize,
        test: usize,
        prepared: &Prepared,
        run: &Run,
    ) -> Result<(), Fault> {
        let (root, prefix) = (&self.root, &self.prefixes[submission]);
        let folder = root.join(prefix);
        fs::create_dir_all(&folder).map_err(Fault::writing(&folder))?;
        let kept = if run.ending == Ending::OutputLimit { FLOOD_KEPT } else { usize::MAX };
        let output = Input::Bytes(&run.stdout[..run.stdout.len().min(kept)]);
        let contents =
            [prepared.input(), prepared.answer(), output, Input::Bytes(run.stderr.as_bytes())];
        for (path, content) in self.paths(prefix, test).iter().zip(contents) {
            write(&root.join(path), content)?;
            Record::append(&root.join(FAILURES_RECORD), path)?;
        }
        Ok(())
    }

    /// Removes what was saved of runs that do not count. A file that stays does no harm.
    pub(super) fn discard(&self, submission: usize, tests: std::ops::Range<usize>) {
        for path in tests.flat_map(|test| self.paths(&self.prefixes[submission], test)) {
            let _ = fs::remove_file(self.root.join(path));
        }
    }
}

fn write(path: &Path, content: Input) -> Result<(), Fault> {
    storing::replace(path, |file: &mut File| io::copy(&mut data::open(content)?, file).map(drop))
}
