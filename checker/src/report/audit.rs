//! What an audit found.

use super::{Block, Report};

#[derive(Clone, Debug, Default)]
pub struct Audit {
    /// What was looked at: "knights: 9 tests, 62 boards".
    pub title: String,
    pub sections: Vec<Section>,
    /// The jury's solutions on all tests.
    pub solutions: Option<Report>,
    pub mutants: Option<MutantCounts>,
    /// Whether it holds only what was found before Ctrl-C.
    pub was_interrupted: bool,
}

#[derive(Clone, Copy, Debug, Default, serde::Serialize)]
pub struct MutantCounts {
    pub total: usize,
    /// By the tests as they are.
    pub killed: usize,
    pub survived: usize,
}

#[derive(Clone, Debug)]
pub struct Section {
    pub title: String,
    pub histogram: Option<Histogram>,
    pub findings: Vec<Finding>,
}

/// How many cases have each depth.
#[derive(Clone, Debug, Default)]
pub struct Histogram {
    /// What is counted: "boards".
    pub counted: String,
    pub rows: Vec<(String, u64)>,
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub severity: Severity,
    pub text: String,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Fine,
    Warning,
    /// The data is rejected.
    Error,
}

impl Audit {
    pub fn count(&self, severity: Severity) -> usize {
        let findings = self.sections.iter().flat_map(|section| &section.findings);
        findings.filter(|finding| finding.severity == severity).count()
    }
}

impl Section {
    pub fn new(title: impl Into<String>, findings: Vec<Finding>) -> Self {
        Self { title: title.into(), histogram: None, findings }
    }

    /// Says `all_is_well` if there is no other finding.
    pub fn or_fine(mut self, all_is_well: impl Into<String>) -> Self {
        if self.findings.is_empty() {
            self.findings.push(Severity::Fine.finding(all_is_well));
        }
        self
    }
}

impl Severity {
    pub fn label(self) -> &'static str {
        ["ok", "warning", "error"][self as usize]
    }

    pub fn finding(self, text: impl Into<String>) -> Finding {
        Finding { severity: self, text: text.into(), blocks: Vec::new() }
    }
}

impl Finding {
    pub fn showing(mut self, blocks: impl IntoIterator<Item = Block>) -> Self {
        self.blocks.extend(blocks);
        self
    }
}
