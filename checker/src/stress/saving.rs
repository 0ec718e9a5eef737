//! Keeping the input that a hunt has found.

use std::path::Path;

use crate::fault::Fault;
use crate::files::storing::{self, ResultFile};
use crate::report::TestFiles;

/// Where one input goes, with its answer beside it.
pub struct SavedCase([ResultFile; 2]);

impl SavedCase {
    /// `from` is the input that is being shrunk, if there is one.
    pub fn new(input: &Path, from: Option<&Path>) -> Result<Self, Fault> {
        if from.is_some_and(|from| storing::is_same_file(from, input)) {
            return Err(Fault::unusable(input.display(), "--from and --save need a file each"));
        }
        let answer = input.with_extension("ans");
        let answer = if answer == input { answer.with_added_extension("ans") } else { answer };
        Ok(Self([ResultFile::new(input, "--save")?, ResultFile::new(&answer, "--save")?]))
    }

    /// Gives the paths that were written.
    pub fn write(&self, files: &TestFiles) -> Result<Vec<&Path>, Fault> {
        let [input, answer] = &self.0;
        input.write(&files.input)?;
        match &files.answer {
            Some(content) => answer.write(content).map(|()| vec![&*input.0, &answer.0]),
            // The answer to an earlier input must not stay beside this one.
            None if answer.0.is_file() => std::fs::remove_file(&answer.0)
                .map(|()| vec![&*input.0])
                .map_err(Fault::writing(&answer.0)),
            None => Ok(vec![&input.0]),
        }
    }
}
