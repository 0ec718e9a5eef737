//! Exact solutions, drawn.

use super::style::{STRONG, paint};
use super::{drawing, paragraph};
use crate::report::SolvedCase;

pub fn solved_case(case: &SolvedCase) -> String {
    let picture = textwrap::indent(&drawing(&case.moves), "    ");
    format!("{}\n\n{picture}\n{}", paint(STRONG, &case.title), paragraph("    ", &case.proof))
}
