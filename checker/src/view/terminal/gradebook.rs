//! Students by problems.

use super::style::{self, CAUTION, FAINT, STRONG, paint};
use super::{padded, paragraph, widest};
use crate::report::{Gradebook, HandIn};
use crate::wording::{counted, rounded_mark};

const CELL: usize = "not judged".len();

pub fn gradebook(gradebook: &Gradebook) -> String {
    let (problems, students) = (&gradebook.problems, &gradebook.students);
    let is_weighted = problems.iter().any(|problem| problem.weight != problems[0].weight);
    let headings: Vec<_> = problems
        .iter()
        .map(|own| {
            if is_weighted {
                format!("{} ×{}", own.report.problem, own.weight)
            } else {
                own.report.problem.clone()
            }
        })
        .collect();
    let (titles, width) =
        (students.iter().map(|student| student.title()).collect::<Vec<_>>(), |heading: &str| {
            widest([heading]).max(CELL)
        });
    let name_width = widest(titles.iter().map(String::as_str).chain(["student"]));
    let header: String =
        headings.iter().map(|heading| format!("  {}", padded(heading, width(heading)))).collect();
    let mut text =
        paint(FAINT, format!("{}{header}   total", padded("student", name_width))) + "\n";
    for (student, title) in students.iter().zip(&titles) {
        text += &padded(title, name_width);
        for (work, heading) in student.work.iter().zip(&headings) {
            text += "  ";
            text += &match (
                work.submission().and_then(|submission| submission.verdict()),
                work.percent(),
            ) {
                (Some(verdict), Some(percent)) => {
                    style::verdict(verdict)
                        + &padded(
                            &format!(" {:>5}", (percent * 10.0).round() / 10.0),
                            width(heading) - 3,
                        )
                }
                _ => paint(
                    if matches!(work, HandIn::Nothing) { FAINT } else { CAUTION },
                    padded(work.label(), width(heading)),
                ),
            };
        }
        text += &(paint(
            STRONG,
            format!(
                "  {:>6}",
                gradebook
                    .total(student)
                    .map_or("?".to_owned(), |total| rounded_mark(total).to_string())
            ),
        ) + "\n");
    }
    let (mut unjudged, mut advised) = (Vec::new(), Vec::new());
    for (student, title) in students.iter().zip(&titles) {
        for (work, submission) in
            student.work.iter().filter_map(|work| Some((work, work.submission()?)))
        {
            let advice =
                submission.decisive_failure().and_then(|test| test.detail()?.advice.first());
            unjudged.extend(
                work.percent()
                    .is_none()
                    .then(|| format!("{title}, {}: {}", submission.name, submission.reason())),
            );
            advised.extend(advice.map(|advice| format!("{title}, {}: {advice}", submission.name)));
        }
    }
    let unplaced =
        gradebook.unplaced.iter().map(|(file, reason)| format!("{file}: {reason}")).collect();
    for (title, lines) in
        [("Right but for prompts", advised), ("Not judged", unjudged), ("Not placed", unplaced)]
    {
        text.extend((!lines.is_empty()).then(|| format!("\n{}\n", paint(STRONG, title))));
        text.extend(lines.iter().map(|line| format!("  {}", paragraph("    ", line).trim_start())));
    }
    let open = students.iter().filter(|student| gradebook.total(student).is_none()).count();
    let open = if open > 0 {
        format!("; {} no total until that is mended", counted(open, "has", "have"))
    } else {
        String::new()
    };
    text + &format!(
        "\n{}, {}; marks are percentages{open}\n",
        counted(students.len(), "student", "students"),
        counted(problems.len(), "problem", "problems")
    )
}
