//! Writing a failure's files, to debug with.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use crate::data;
use crate::fault::Fault;
use crate::problem::{Test, Trial};
use crate::storing::{self, FOREIGN, Record, ResultFile};
use crate::submission::Submission;
use scramble_runner::{Ending, Input, Run};

/// Endless output says all it has to say well within this.
const FLOOD_KEPT: usize = 1 << 20;

const FAILURES_RECORD: &str = ".scramble-failures";
const ENDS: [&str; 4] = ["in", "ans", "got", "stderr"];

/// Where failures go: into the folder itself for one submission, into a folder each for many.
pub(super) struct Saving {
    root: PathBuf,
    /// How the paths of each submission's files begin.
    prefixes: Vec<String>,
    stems: Vec<String>,
}

/// Where one submission's failures go.
pub(super) struct Destination<'a> {
    saving: &'a Saving,
    prefix: &'a str,
}

impl Saving {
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
            let destination = Destination { saving: self, prefix };
            let mut paths = (0..self.stems.len()).flat_map(|test| destination.paths(test));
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

    pub(super) fn of_submission(&self, index: usize) -> Destination<'_> {
        Destination { saving: self, prefix: &self.prefixes[index] }
    }
}

impl Destination<'_> {
    fn paths(&self, test: usize) -> [String; 4] {
        ENDS.map(|end| format!("{}{}.{end}", self.prefix, self.saving.stems[test]))
    }

    /// Writes `NAME.in` and `NAME.ans`, which `--cases` reads, and `NAME.got` and `NAME.stderr`.
    pub(super) fn save_failure(
        &self,
        test: usize,
        trial: &dyn Trial,
        run: &Run,
    ) -> Result<(), Fault> {
        let root = &self.saving.root;
        let folder = root.join(self.prefix);
        fs::create_dir_all(&folder).map_err(Fault::writing(&folder))?;
        let kept = if run.ending == Ending::OutputLimit { FLOOD_KEPT } else { usize::MAX };
        let output = Input::Bytes(&run.stdout[..run.stdout.len().min(kept)]);
        let contents = [
            Some(trial.input()),
            trial.answer(),
            Some(output),
            Some(Input::Bytes(run.stderr.as_bytes())),
        ];
        for (path, content) in self.paths(test).iter().zip(contents) {
            if let Some(content) = content {
                write(&root.join(path), content)?;
                Record::append(&root.join(FAILURES_RECORD), path)?;
            }
        }
        Ok(())
    }

    /// Removes what was saved of a run that does not count. A file that stays does no harm.
    pub(super) fn discard(&self, test: usize) {
        for path in self.paths(test) {
            let _ = fs::remove_file(self.saving.root.join(path));
        }
    }
}

/// Each name as a path component that no other has.
fn distinct<'a>(names: impl Iterator<Item = &'a String>) -> Vec<String> {
    let mut taken = HashSet::new();
    let component = |name: &String| {
        let mut component = flat(name);
        while !taken.insert(component.clone()) {
            component.push('_');
        }
        component
    };
    names.map(component).collect()
}

/// Where one input goes, with its answer beside it.
pub struct SavedCase([ResultFile; 2]);

impl SavedCase {
    pub fn new(input: &Path) -> Result<Self, Fault> {
        let answer = input.with_extension("ans");
        let answer = if answer == input { answer.with_added_extension("ans") } else { answer };
        Ok(Self([ResultFile::new(input, "--save")?, ResultFile::new(&answer, "--save")?]))
    }

    /// Gives the paths that were written.
    pub fn write(&self, input: &[u8], answer: Option<&[u8]>) -> Result<Vec<&Path>, Fault> {
        let mut written = Vec::new();
        for (file, content) in self.0.iter().zip([Some(input), answer]) {
            match content {
                Some(content) => written.push(file.write(content).map(|()| &*file.0)?),
                // An earlier case's answer would pass for this one's.
                None => drop(fs::remove_file(&file.0)),
            }
        }
        Ok(written)
    }
}

fn write(path: &Path, content: Input) -> Result<(), Fault> {
    storing::replace(path, |file: &mut File| io::copy(&mut data::open(content)?, file).map(drop))
}

/// A name as one harmless path component.
fn flat(name: &str) -> String {
    let is_safe = |letter: char| letter.is_alphanumeric() || "._-+ ".contains(letter);
    let name = name.trim_start_matches(['.', '/', '-']);
    let flat: String =
        name.chars().map(|letter| if is_safe(letter) { letter } else { '-' }).collect();
    let start = flat.ceil_char_boundary(flat.len().saturating_sub(200));
    if flat.is_empty() { "unnamed".to_owned() } else { flat[start..].to_owned() }
}
