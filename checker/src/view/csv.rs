//! A report as a spreadsheet: one row a submission.

use scramble_solver::text::visible;

use crate::report::{BuildStatus, Gradebook, Report, SubmissionReport, Tally, verdict_label};
use crate::wording::{rounded_mark, rounded_points};

/// Without it, Excel reads the file in a local code page and garbles names.
const BYTE_ORDER_MARK: &str = "\u{feff}";

const COLUMNS: [&str; 11] = [
    "submission",
    "language",
    "verdict",
    "passed",
    "tests",
    "score",
    "cpu_ms",
    "memory_kib",
    "failed_test",
    "message",
    "mistake",
];

pub fn render(report: &Report) -> Vec<u8> {
    let groups = report.groups();
    let of_groups = groups.iter().map(|group| text(&format!("passed in {group}")));
    let header = COLUMNS.map(str::to_owned).into_iter().chain(of_groups);
    let rows = report.submissions.iter().map(|submission| row(report, &groups, submission));

    written(header.collect(), rows)
}

/// One row a student. Marks are percentages, and an empty one is not known.
pub fn render_gradebook(gradebook: &Gradebook) -> Vec<u8> {
    let of_problems = gradebook.problems.iter().flat_map(|problem| {
        ["", " verdict"].map(|end| text(&format!("{}{end}", problem.report.problem)))
    });
    let rows = gradebook.students.iter().map(|student| {
        let work = student
            .work
            .iter()
            .flat_map(|work| [optional(work.percent().map(rounded_mark)), work.label().to_owned()]);
        [
            text(&student.name),
            optional(student.id.as_deref().map(text)),
            optional(gradebook.total(student).map(rounded_mark)),
        ]
        .into_iter()
        .chain(work)
        .collect()
    });
    written(
        ["student", "id", "total"].map(str::to_owned).into_iter().chain(of_problems).collect(),
        rows,
    )
}

fn written(header: Vec<String>, rows: impl Iterator<Item = Vec<String>>) -> Vec<u8> {
    let mut sheet = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(BYTE_ORDER_MARK.as_bytes().to_vec());
    for record in std::iter::once(header).chain(rows) {
        sheet.write_record(record).expect("every row has every column");
    }
    sheet.into_inner().expect("memory takes every write")
}

/// Counts stand in columns of their own, since a spreadsheet would make a date of `3/10`.
fn row(report: &Report, groups: &[&str], submission: &SubmissionReport) -> Vec<String> {
    // An empty cell stays out of a sum or an average, where a zero would be a mark.
    let passed = |tally: Tally| optional(submission.verdict().map(|_| tally.passed));
    let tally = submission.tally();
    let usage = (submission.status == BuildStatus::Ran).then_some(tally);
    let fixed: [String; COLUMNS.len()] = [
        text(&submission.name),
        text(&submission.language),
        text(verdict_label(submission.verdict())),
        passed(tally),
        report.tests.len().to_string(),
        optional(submission.score.as_ref().map(|score| rounded_points(score.points))),
        optional(usage.map(|tally| tally.worst_cpu.as_millis())),
        optional(usage.map(|tally| tally.worst_memory.kib())),
        optional(submission.decisive_failure().map(|test| text(&test.name))),
        text(submission.reason()),
        optional(submission.mistake.as_ref().map(|mistake| text(&mistake.explanation))),
    ];
    let of_groups = groups.iter().map(|group| passed(submission.tally_of_group(group)));
    fixed.into_iter().chain(of_groups).collect()
}

fn optional(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// Untrusted text that no spreadsheet takes for a formula, even one that splits cells at `;`.
fn text(untrusted: &str) -> String {
    const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
    let defused = |cell: &str| {
        let is_formula = cell.trim_start_matches([' ', '"']).starts_with(FORMULA_SIGNS);
        format!("{}{cell}", if is_formula { "'" } else { "" })
    };
    visible(untrusted).split_inclusive(';').map(defused).collect()
}
