//! What `suite` has written.

use super::Finding;

#[derive(Clone, Debug)]
pub struct WrittenSuite {
    /// "vet: 35 tests (278.5 KiB) in data".
    pub title: String,
    /// Each group, and what it holds.
    pub groups: Vec<(String, String)>,
    /// About the wrong solutions that had to be hunted.
    pub findings: Vec<Finding>,
    /// Whole sentences.
    pub closing: Vec<String>,
}
