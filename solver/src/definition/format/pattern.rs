//! `pattern`: a picture of the cells that a move advances, wherever it is made.

use super::field::{Field, Result};
use crate::text::quote;

/// Rows down and columns right from the cell that is pressed.
pub(super) fn offsets(field: &Field) -> Result<Vec<(i64, i64)>> {
    let (mut advanced, mut pressed, mut widths) = (Vec::new(), Vec::new(), Vec::new());
    let rows = field.raw_text()?.split(['\n', '/']).filter(|row| !row.trim().is_empty());
    for (row, line) in (0..).zip(rows) {
        let marks: Vec<&str> =
            line.split_whitespace().flat_map(|word| word.split_inclusive(|_| true)).collect();
        widths.push(marks.len());
        if widths[0] != marks.len() {
            return Err(field.error_at(
                line,
                "the rows differ in length; write `.` for each cell that stays as it is",
            ));
        }
        for (column, mark) in (0..).zip(marks) {
            if !matches!(mark, "." | "#" | "@" | "o") {
                let remedy = "write `#` for a cell that advances, `.` for one that does not, and `@` or `o` for the one pressed";
                return Err(
                    field.error_at(mark, format_args!("{} is no mark; {remedy}", quote(mark)))
                );
            }
            advanced.extend(matches!(mark, "#" | "@").then_some((row, column)));
            pressed.extend(matches!(mark, "@" | "o").then_some((row, column)));
        }
    }
    let [(row, column)] = pressed[..] else {
        return Err(field.error("mark one cell as pressed: `@` if it advances too, and `o` if not"));
    };
    Ok(advanced.into_iter().map(|(down, right)| (down - row, right - column)).collect())
}
