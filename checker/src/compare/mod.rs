//! Deciding whether an output is right, and showing how it differs.

mod align;
mod diff;
mod explain;
mod sheet;
mod text;

pub use diff::{Diff, DiffPart, DiffRow, Excerpt, Side};
pub use sheet::Sheet;
pub use text::{Comparison, Layout, parse_absolute_tolerance, parse_tolerance};
