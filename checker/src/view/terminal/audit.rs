//! An audit, section by section.

use super::style::{BAD, CAUTION, GOOD, STRONG, paint};
use super::{failure, histogram, paragraph};
use crate::report::{Audit, Finding, Severity};
use crate::wording::counted;

const HANGING: &str = "           ";

pub fn audit(audit: &Audit) -> String {
    let mut text = paint(STRONG, &audit.title) + "\n";
    for section in &audit.sections {
        text += &format!("\n{}\n", paint(STRONG, &section.title));
        if let Some(counts) = &section.histogram {
            text +=
                &textwrap::indent(&histogram(&counts.counted, counts.rows.iter().cloned()), "  ");
        }
        text.extend(section.findings.iter().map(finding));
    }
    let (errors, warnings) = (audit.count(Severity::Error), audit.count(Severity::Warning));
    let verdict = if errors > 0 { paint(BAD, "rejected") } else { paint(GOOD, "sound") };
    text + &format!(
        "\n{verdict}: {}, {}\n",
        counted(errors, "error", "errors"),
        counted(warnings, "warning", "warnings")
    )
}

fn finding(finding: &Finding) -> String {
    let label = match finding.severity {
        Severity::Fine => paint(GOOD, "ok     "),
        Severity::Warning => paint(CAUTION, "warning"),
        Severity::Error => paint(BAD, "error  "),
    };
    let blocks: String = finding.blocks.iter().map(failure::block).collect();
    let blocks = textwrap::indent(&blocks, &HANGING[failure::INDENT.len()..]);
    format!("  {label}  {}{blocks}", paragraph(HANGING, &finding.text).trim_start())
}
