//! Judging a puzzle's output by its exact solver, and saying which case is wrong.

mod align;
mod answers;
pub(crate) mod depths;
mod explain;
pub(crate) mod mistakes;

pub use answers::Answers;
