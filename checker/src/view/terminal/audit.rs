//! An audit, section by section.

use super::style::{self, BAD, CAUTION, FAINT, GOOD, STRONG, paint};
use super::{failure, histogram, padded, paragraph, widest};
use crate::report::{Audit, Finding, Report, Severity};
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
    text.extend(audit.solutions.iter().filter(|report| !report.submissions.is_empty()).map(times));
    let (errors, warnings) = (audit.count(Severity::Error), audit.count(Severity::Warning));
    let verdict = match errors {
        _ if audit.was_interrupted => paint(CAUTION, "interrupted; so far"),
        0 => paint(GOOD, "sound"),
        _ => paint(BAD, "rejected"),
    };
    text + &format!(
        "\n{verdict}: {}, {}\n",
        counted(errors, "error", "errors"),
        counted(warnings, "warning", "warnings")
    )
}

pub(super) fn finding(finding: &Finding) -> String {
    let label = paint(
        [GOOD, CAUTION, BAD][finding.severity as usize],
        format!("{:<7}", finding.severity.label()),
    );
    let blocks: String = finding.blocks.iter().map(failure::block).collect();
    let blocks = textwrap::indent(&blocks, &HANGING[failure::INDENT.len()..]);
    format!("  {label}  {}{blocks}", paragraph(HANGING, &finding.text).trim_start())
}

/// Each solution's verdict and longest time in each group.
fn times(report: &Report) -> String {
    const MOST_COLUMNS: usize = 6;
    const CELL: usize = "TLE 10.00 s".len();
    let name_width = widest(report.submissions.iter().map(|solution| solution.name.as_str()));
    let mut text = format!(
        "\n{}\n",
        paint(
            STRONG,
            format!(
                "Solutions by group, with a limit of {}",
                scramble_runner::Seconds(report.limits.time)
            )
        )
    );
    for groups in report.groups().chunks(MOST_COLUMNS) {
        let labels: Vec<_> =
            groups.iter().map(|group| group.trim_start_matches("secret/")).collect();
        let width = |label: &str| widest([label]).max(CELL);
        let header: String =
            labels.iter().map(|label| format!("  {}", padded(label, width(label)))).collect();
        text += &format!("  {}{}\n", padded("", name_width), paint(FAINT, header.trim_end()));
        for solution in &report.submissions {
            let cell = |(group, label): (&&str, &&str)| match solution.tally_of_group(group) {
                tally if tally.run == 0 => format!("  {}", padded("-", width(label))),
                tally => format!(
                    "  {} {}",
                    style::verdict(tally.verdict),
                    padded(&format!("{:>5.2} s", tally.worst_cpu.as_secs_f64()), width(label) - 4)
                ),
            };
            let cells: String = groups.iter().zip(&labels).map(cell).collect();
            text += &format!("  {}{}\n", padded(&solution.name, name_width), cells.trim_end());
        }
    }
    text
}
