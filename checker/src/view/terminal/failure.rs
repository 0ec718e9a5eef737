//! One failure in full.

use scramble_solver::drawing::{Drawing, Tint};

use super::style::{self, BAD, FAINT, GOOD, PLAIN, STRONG, paint};
use super::{PAGE_WIDTH, drawing, paragraph};
use crate::report::{Block, CaseDetail, Diff, Judgement, Side};

pub(super) const INDENT: &str = "    ";

/// The verdict on an output that already existed.
pub fn judged_output(test: &str, judgement: &Judgement) -> String {
    if !judgement.is_accepted() {
        return failure(test, judgement, &[], None);
    }
    let remark = (!judgement.message.is_empty()).then(|| format!(": {}", judgement.message));
    let line = format!("{test}{}", remark.unwrap_or_default());
    let note = judgement.note.as_ref().map(|note| paragraph("", &format!("note: {note}")));
    format!(
        "{} {}\n{}",
        style::verdict(judgement.verdict),
        paint(PLAIN, line),
        note.unwrap_or_default()
    )
}

/// `closing` holds further sentences, and `again` a command that repeats the failure.
pub fn failure(
    test: &str,
    judgement: &Judgement,
    closing: &[String],
    again: Option<&str>,
) -> String {
    let detail = judgement.detail.as_deref().cloned().unwrap_or_default();
    let title = match &detail.case {
        Some(case) => format!("{test}, {}", case.title),
        None => test.to_owned(),
    };
    let mut sections = Vec::new();
    sections.extend(judgement.message_to_show().map(|message| paragraph(INDENT, message)));
    sections.extend(detail.case.iter().flat_map(case_sections));
    sections.extend(detail.blocks.iter().map(block));
    sections.extend(detail.diff.iter().map(diff));

    let mut last = String::new();
    for sentence in detail.remarks.iter().chain(closing).chain(&detail.hints) {
        last += &paragraph(INDENT, sentence);
    }
    if let Some(command) = again {
        last += &format!("{INDENT}{} {}\n", paint(FAINT, "again:"), paint(PLAIN, command));
    }
    sections.extend((!last.is_empty()).then_some(last));
    format!(
        "{} {}\n\n{}",
        style::verdict(judgement.verdict),
        paint(STRONG, title),
        sections.join("\n")
    )
}

fn case_sections(case: &CaseDetail) -> [String; 2] {
    const GAP: usize = 6;
    let mut answers = Drawing::default();
    answers.push("expected  ", Tint::Faint).push(&case.expected, Tint::Strong);
    if let Some(got) = &case.got {
        answers.new_line().push("got       ", Tint::Faint).push(got, Tint::Strong);
    }
    let mut picture = case.drawing.clone();
    if INDENT.len() + picture.width() + GAP + answers.width() <= PAGE_WIDTH {
        picture.beside(answers, GAP);
    } else {
        picture.new_line().append(answers);
    }
    let reason = case.reason.iter().map(|reason| paragraph(INDENT, reason));
    [
        textwrap::indent(&drawing(&picture), INDENT),
        reason.chain([paragraph(INDENT, &case.proof)]).collect(),
    ]
}

pub(super) fn block(block: &Block) -> String {
    let mut text = format!("{INDENT}{}\n", paint(FAINT, format!("{}:", block.title)));
    for line in &block.lines {
        text += format!("{INDENT}  {}", paint(PLAIN, line)).trim_end();
        text.push('\n');
    }
    text
}

fn diff(diff: &Diff) -> String {
    let digits = diff.rows.iter().map(|row| row.line.to_string().len()).max().unwrap_or(1);
    let mut text = format!("{INDENT}{} {}\n", paint(GOOD, "- expected"), paint(BAD, "+ got"));
    for row in &diff.rows {
        let (sign, colour) = match row.side {
            Side::Both => (' ', PLAIN),
            Side::Expected => ('-', GOOD),
            Side::Got => ('+', BAD),
        };
        let is_partly_same = row.parts.iter().any(|part| !part.differs);
        let marked = if is_partly_same { colour.underline() } else { colour };
        let parts = row
            .parts
            .iter()
            .map(|part| paint(if part.differs { marked } else { PLAIN }, &part.text));
        let (sign, number) =
            (paint(colour, sign.to_string()), paint(FAINT, format!("{:>digits$} |", row.line)));
        text += format!("{INDENT}{sign} {number} {}", parts.collect::<String>()).trim_end();
        text.push('\n');
    }
    if diff.goes_on {
        text += &format!("{INDENT}  {}\n", paint(FAINT, "…"));
    }
    text
}
