//! A few lines of two texts around their first difference.

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Diff {
    pub rows: Vec<DiffRow>,
    /// Whether either text goes on below the rows.
    pub goes_on: bool,
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct DiffRow {
    pub side: Side,
    /// From 1; in the output, unless the row is only in the expected text.
    pub line: usize,
    pub parts: Vec<DiffPart>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Side {
    Both,
    Expected,
    Got,
}

/// A piece of a line, with invisible bytes spelled out.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct DiffPart {
    pub text: String,
    pub differs: bool,
}
