//! What `suite` wrote.

use super::audit::finding;
use super::style::{STRONG, paint};
use super::{padded, paragraph, widest};
use crate::report::WrittenSuite;

pub fn suite(suite: &WrittenSuite) -> String {
    let mut text = paint(STRONG, &suite.title) + "\n";
    let width = widest(suite.groups.iter().map(|(name, _)| name.as_str()));
    text.extend(
        suite.groups.iter().map(|(name, holds)| format!("  {}  {holds}\n", padded(name, width))),
    );
    text.extend(suite.findings.iter().map(finding));
    text.extend(suite.closing.iter().map(|sentence| paragraph("", sentence)));
    text
}
