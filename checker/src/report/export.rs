//! What `export` has written.

use std::path::PathBuf;

use scramble_runner::Limits;

#[derive(Clone, Debug)]
pub struct Exported {
    pub path: PathBuf,
    pub judge: &'static str,
    pub tests: usize,
    pub limits: Limits,
    /// The folder for what the judge has no room for.
    pub extras: Option<PathBuf>,
    /// What the setter must still do or know, in sentences.
    pub steps: Vec<String>,
    /// Whether each solution that the setter gave was right or wrong as they said.
    pub are_as_claimed: bool,
}
