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
    pub fn write(&self, files: &TestFiles) -> Result<[&Path; 2], Fault> {
        self.0[0].write(&files.input)?;
        self.0[1].write(&files.answer)?;
        Ok(self.0.each_ref().map(|file| &*file.0))
    }
}
