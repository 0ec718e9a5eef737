//! What a hunt found, or what it covered.

use super::style::{CAUTION, GOOD, paint};
use super::{failure, histogram, paragraph};
use crate::report::{Counterexample, StressReport};
use crate::wording::counted;

/// `origin` says where the inputs came from ("seed 7"), and `again` repeats the failure.
pub fn stress(report: &StressReport, origin: &str, again: Option<&str>) -> String {
    let runs = counted(report.runs as usize, "run", "runs");
    let effort = format!("{runs}, {:.1} s, {origin}", report.hunted_for.as_secs_f64());
    let Some(finding) = &report.finding else {
        return coverage(report, &effort);
    };
    let closing: Vec<_> = finding
        .remarks
        .iter()
        .cloned()
        .chain(finding.mistake.iter().map(|known| known.sentence()))
        .collect();
    let found = format!("It failed on {} ({effort}). {}", finding.found_size, shrinking(finding));
    format!(
        "{}\n{}",
        paragraph("", &found),
        failure(&finding.test.name, &finding.test.judgement, &closing, again)
    )
}

fn shrinking(finding: &Counterexample) -> String {
    let runs = counted(finding.shrink_runs as usize, "more run", "more runs");
    match finding.shrink_runs {
        0 => String::new(),
        _ if finding.was_shrunk => format!("In {runs} that shrank to {}.", finding.shrunk_size),
        _ if finding.was_cut_short => String::new(),
        _ => format!("Nothing simpler failed in {runs}."),
    }
}

fn coverage(report: &StressReport, effort: &str) -> String {
    let coverage = &report.coverage;
    let mut text = String::new();
    if let Some(counts) = &coverage.histogram {
        text += &format!("\n{}\n", histogram(&counts.counted, counts.rows.iter().cloned()));
    }
    let outcome = match (report.was_interrupted, coverage.is_unjudged) {
        (true, _) => paint(CAUTION, "interrupted"),
        (_, true) => paint(CAUTION, "outputs not judged"),
        _ => paint(GOOD, "AC"),
    };
    text += &format!(
        "{outcome}: {}",
        paragraph("", &format!("no failure in {} ({effort})", coverage.summary))
    );
    text.extend(coverage.remarks.iter().map(|remark| paragraph("", remark)));
    text
}
