//! What a problem's statement says about it.

use std::time::Duration;

#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Info {
    /// The name on the command line: `knights-fen`.
    pub name: String,
    pub title: String,
    /// Where the problem was set.
    pub source: String,
    /// What one case is called, and several: `board`, `boards`.
    pub noun: String,
    pub plural: String,
    pub time_limit: Duration,
    pub memory_limit_mib: u64,
    /// The most cases in a legal input.
    pub max_cases: usize,
    /// Whether the format holds exactly one case, so that several cannot even be printed.
    pub single_case: bool,
    /// Whether a case can have several right answers, so that a judge needs a checker.
    pub many_answers: bool,
    /// The folder of `cases/` that holds this problem's inputs.
    pub package: Option<String>,
    /// Whether the inputs are those of another problem, whose answers and package do not apply.
    pub borrows_inputs: bool,
    /// Published answers known to be wrong.
    pub errata: Vec<Erratum>,
}

/// A published answer that the problem's own rules contradict.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Erratum {
    /// An input that holds just the case in question.
    pub input: String,
    pub published: String,
    pub explanation: String,
}
