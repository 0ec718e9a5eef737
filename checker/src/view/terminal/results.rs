//! The results of one submission test by test, and of many as a grid.

use std::time::Duration;

use super::style::{self, CAUTION, FAINT, PLAIN, STRONG, paint};
use super::{failure, padded, paragraph, widest};
use crate::report::{
    BuildStatus, Report, Score, SubmissionReport, Tally, TestReport, verdict_label,
};
use crate::wording::clipped;
use crate::wording::{counted, rounded_points};
use scramble_runner::Verdict;
use scramble_runner::{ByteSize, Limits};

/// More groups than this are not told apart.
const MOST_GROUPS: usize = 12;

/// The problem, the submission and the limits.
pub fn heading(problem: &str, limits: Limits, submission: &SubmissionReport) -> String {
    let (name, language) = (&submission.name, &submission.language);
    let mut text = paint(STRONG, format!("{problem}: {name}"));
    text += &paint(FAINT, format!(" ({language}; {limits})"));
    text.push('\n');
    text.extend(submission.notes.iter().map(|note| paragraph("", &format!("note: {note}"))));
    text
}

pub fn test_line(test: &TestReport, name_width: usize) -> String {
    const LONGEST_MESSAGE: usize = 70;
    let message =
        clipped(test.judgement.message.lines().next().unwrap_or_default(), LONGEST_MESSAGE);
    let (verdict, name) = (style::verdict(test.verdict()), padded(&test.name, name_width));
    let usage = paint(FAINT, usage(test.cpu, test.memory));
    format!("{verdict} {name} {usage}  {}", paint(PLAIN, message)).trim_end().to_owned() + "\n"
}

/// What was kept of a run that is not explained as a failure.
pub fn shown_output(test: &TestReport) -> String {
    test.detail().into_iter().flat_map(|detail| &detail.blocks).map(failure::block).collect()
}

/// What follows a program's own output under `run`.
pub fn run_outcome(run: &TestReport) -> String {
    let figures = format!("{:.2} s CPU, {}", run.cpu.as_secs_f64(), run.memory);
    match run.judgement.is_accepted() {
        true => paint(FAINT, format!("ended well: {figures}")) + "\n",
        false => failure(&figures, &run.judgement, &[], None),
    }
}

fn usage(cpu: Duration, memory: ByteSize) -> String {
    format!("{:>6.2} s {:>7.1} MiB", cpu.as_secs_f64(), memory.kib() as f64 / 1024.0)
}

/// Why a submission could not be run.
pub fn unbuilt(submission: &SubmissionReport) -> String {
    let name = paint(STRONG, &submission.name);
    match &submission.status {
        BuildStatus::Ran => String::new(),
        BuildStatus::CompileError(_) => {
            let said = submission.compiler_message().map(|said| failure::block(&said));
            format!(
                "{} {name}\n\n{}",
                style::verdict(Verdict::CompileError),
                said.unwrap_or_default()
            )
        }
        BuildStatus::MissingToolchain(reason) | BuildStatus::Unusable(reason) => {
            format!("{} {name}\n{}", paint(CAUTION, "not judged:"), paragraph("    ", reason))
        }
    }
}

/// What follows the list of one submission's tests: its first failure in full, and the verdict.
pub fn submission_outcome(report: &Report, submission: &SubmissionReport) -> String {
    if submission.status != BuildStatus::Ran {
        return unbuilt(submission);
    }
    let mut text = String::from("\n");
    for test in &submission.unanswered {
        let label = if test.judgement.is_accepted() {
            paint(CAUTION, "?  ")
        } else {
            style::verdict(test.verdict())
        };
        let line = format!(
            "{} has no answer {}  {}",
            test.name,
            usage(test.cpu, test.memory),
            test.judgement.message
        );
        text += &format!("{label} {}\n{}\n", paint(PLAIN, line.trim_end()), shown_output(test));
    }
    if submission.tests.is_empty() {
        return text + "No input has an answer, so nothing was compared.\n";
    }
    if let Some(test) = submission.decisive_failure() {
        let closing: Vec<_> = submission.mistake.iter().map(|mistake| mistake.sentence()).collect();
        text += &failure(&test.name, &test.judgement, &closing, submission.again.as_deref());
        text.push('\n');
    }
    text.extend(submission.test_note().map(|note| paragraph("", &format!("note: {note}"))));
    text += &group_lines(report, submission);
    let tally = submission.tally();
    let skipped = match report.tests.len() - tally.run {
        0 => String::new(),
        skipped => format!(", {skipped} not run"),
    };
    text += &format!(
        "{}: {} of {} passed{skipped}; slowest {:.2} s, peak {}\n",
        paint(style::of_verdict(tally.verdict), tally.verdict.code()),
        tally.passed,
        counted(tally.run, "test", "tests"),
        tally.worst_cpu.as_secs_f64(),
        tally.worst_memory,
    );
    text.extend(submission.score.as_ref().map(score_lines));
    text
}

fn score_lines(score: &Score) -> String {
    let groups: Vec<_> = score
        .groups
        .iter()
        .map(|(name, points)| format!("{name} {}", rounded_points(*points)))
        .collect();
    let groups = if groups.len() > 1 { format!(" ({})", groups.join(", ")) } else { String::new() };
    paragraph("", &format!("score: {score}{groups}"))
}

/// Each group's result, where there is more to tell apart than sample and secret.
fn group_lines(report: &Report, submission: &SubmissionReport) -> String {
    let groups = report.groups();
    if !(3..=MOST_GROUPS).contains(&groups.len()) {
        return String::new();
    }
    let width = widest(groups.iter().copied());
    let line = |group: &&str| {
        format!(
            "{}{}\n",
            padded(group, width),
            cell(submission.tally_of_group(group), 4).trim_end()
        )
    };
    groups.iter().map(line).collect()
}

/// Submissions by test group, then a line on why each failed.
pub fn grid(report: &Report) -> String {
    let mut groups = report.groups();
    if groups.len() > MOST_GROUPS {
        groups.clear();
    }
    let name_width = widest(
        report.submissions.iter().map(|submission| submission.name.as_str()).chain(["submission"]),
    );
    let cell_width = 5 + 2 * report.tests.len().to_string().len();
    let width_of = |group: &str| widest([group]).max(cell_width);

    let mut header = format!("    {}", padded("submission", name_width));
    header.extend(groups.iter().map(|group| format!("  {}", padded(group, width_of(group)))));
    header += &format!(" {:>8} {:>11}", "time", "memory");
    if report.submissions.iter().any(|submission| submission.score.is_some()) {
        header += "  score";
    }
    let title = format!(
        "{}: {}; {}",
        report.problem,
        counted(report.tests.len(), "test", "tests"),
        report.limits
    );
    let mut text = format!("{}\n\n{}\n", paint(STRONG, title), paint(FAINT, header));
    for submission in &report.submissions {
        let verdict = submission.verdict().map_or_else(|| paint(CAUTION, "-- "), style::verdict);
        let mut row = format!("{verdict} {}", padded(&submission.name, name_width));
        if submission.status == BuildStatus::Ran {
            row.extend(
                groups.iter().map(|group| cell(submission.tally_of_group(group), width_of(group))),
            );
            let tally = submission.tally();
            row += &format!(" {}", usage(tally.worst_cpu, tally.worst_memory));
            row.extend(submission.score.as_ref().map(|score| format!("  {score}")));
        }
        text += row.trim_end();
        text.push('\n');
    }
    let reasons: String = report.submissions.iter().filter_map(reasons).collect();
    if !reasons.is_empty() {
        text += &format!("\n{reasons}");
    }
    text + "\n" + &totals(report)
}

fn cell(tally: Tally, width: usize) -> String {
    if tally.run == 0 {
        return format!("  {}", padded("-", width));
    }
    format!(
        "  {} {}",
        style::verdict(tally.verdict),
        padded(&format!("{}/{}", tally.passed, tally.run), width - 4)
    )
}

fn reasons(submission: &SubmissionReport) -> Option<String> {
    let mut sentences = Vec::new();
    match &submission.status {
        BuildStatus::Ran => {
            sentences.extend(submission.decisive_failure().into_iter().flat_map(failure_sentences))
        }
        BuildStatus::CompileError(_) => sentences.push(format!("CE: {}", submission.reason())),
        BuildStatus::MissingToolchain(reason) | BuildStatus::Unusable(reason) => {
            sentences.push(format!("not judged: {reason}"));
        }
    }
    sentences.extend(submission.mistake.iter().map(|mistake| mistake.sentence()));
    sentences.extend(
        submission
            .notes
            .iter()
            .cloned()
            .chain(submission.test_note())
            .map(|note| format!("note: {note}")),
    );
    let lines: String = sentences.iter().map(|line| paragraph("    ", line)).collect();
    (!lines.is_empty()).then(|| format!("{}\n{lines}", paint(STRONG, &submission.name)))
}

fn failure_sentences(test: &TestReport) -> Vec<String> {
    let case = test.detail().and_then(|detail| detail.case.as_ref());
    let place = case.map(|case| format!(", {}", case.title)).unwrap_or_default();
    let first = format!("{} on {}{place}: {}", test.verdict(), test.name, test.judgement.message);
    let hints = test.detail().into_iter().flat_map(|detail| &detail.hints).cloned();
    std::iter::once(first).chain(hints).collect()
}

fn totals(report: &Report) -> String {
    let counts: Vec<_> = report
        .verdict_counts()
        .into_iter()
        .map(|(verdict, count)| format!("{count} {}", verdict_label(verdict)))
        .collect();
    format!(
        "{}: {}\n",
        counted(report.submissions.len(), "submission", "submissions"),
        counts.join(", ")
    )
}
