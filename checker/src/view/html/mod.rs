//! A report as one page that needs no other file and runs no script.
//!
//! The markup is in `templates/`, where every value passes through [`Harmless`].

mod card;
mod gauge;
mod grid;
mod overview;

use std::fmt;

use askama::Template;
use askama::filters::{Escaper, Html};
use scramble_solver::text::visible;

use crate::files::Files;
use crate::files::storing::distinct;
use crate::report::{Audit, Gradebook, HandIn, Report, Results, Student};
use card::Card;
use overview::Overview;
use scramble_runner::Verdict;

/// Past this many results, tests are only counted: a mark for each would make the page slow.
const MOST_MARKS: usize = 20_000;

#[derive(Template)]
#[template(path = "report/page.html")]
struct Page<'a> {
    title: &'a str,
    /// The verdicts that the reader can pick.
    filters: Vec<Badge>,
    table: Option<Table>,
    /// Markup, for each problem.
    parts: Vec<String>,
}

struct Table {
    headings: Vec<String>,
    rows: Vec<Vec<String>>,
    notices: Vec<String>,
}

#[derive(Template)]
#[template(path = "report/problem.html")]
struct Part<'a> {
    report: &'a Report,
    audit: Option<&'a Audit>,
    overview: Overview<'a>,
    groups: Vec<grid::Group<'a>>,
    cards: Vec<Card<'a>>,
    is_titled: bool,
    has_grid: bool,
    has_marks: bool,
    has_scores: bool,
}

impl<'a> Part<'a> {
    /// Its cards are numbered from `first`.
    fn of(report: &'a Report, first: usize) -> Self {
        let submissions = &report.submissions;
        Self {
            report,
            audit: None,
            overview: Overview::of(report),
            groups: grid::groups(report),
            cards: (first..)
                .zip(submissions)
                .map(|(number, submission)| Card::of(report, number, submission))
                .collect(),
            is_titled: true,
            has_grid: true,
            has_marks: submissions.len() * report.tests.len() <= MOST_MARKS,
            has_scores: submissions.iter().any(|submission| submission.score.is_some()),
        }
    }

    fn page(self) -> String {
        let filters = self.overview.verdicts.iter().map(|&(badge, _)| badge).collect();
        Page { title: &self.report.problem, filters, table: None, parts: vec![self.to_string()] }
            .to_string()
    }
}

pub fn render(report: &Report) -> String {
    Part::of(report, 1).page()
}

pub fn render_audit(audit: &Audit) -> String {
    let none = Report { problem: audit.title.clone(), ..Report::default() };
    Part { audit: Some(audit), ..Part::of(audit.solutions.as_ref().unwrap_or(&none), 1) }.page()
}

/// The teacher's own page.
pub fn render_gradebook(gradebook: &Gradebook) -> String {
    let names = gradebook.problems.iter().map(|problem| problem.report.problem.clone());
    let row = |student: &Student| {
        [student.title()]
            .into_iter()
            .chain(student.work.iter().map(cell))
            .chain([mark(gradebook.total(student))])
            .collect()
    };
    let table = Table {
        headings: ["student".to_owned()]
            .into_iter()
            .chain(names)
            .chain(["total".to_owned()])
            .collect(),
        rows: gradebook.students.iter().map(row).collect(),
        notices: gradebook
            .unplaced
            .iter()
            .map(|(file, reason)| format!("Not placed: {file}: {reason}"))
            .chain(gradebook.warnings.iter().cloned())
            .collect(),
    };
    let reports = gradebook.reports();
    let parts = (0..).zip(&reports).map(|(index, report)| {
        Part { is_titled: false, ..Part::of(report, 1 + index * gradebook.students.len()) }
            .to_string()
    });
    Page { title: "Marks", filters: Vec::new(), table: Some(table), parts: parts.collect() }
        .to_string()
}

/// A page for each student or submission, by its file's name.
pub fn render_feedback(results: &Results, shows_secrets: bool) -> Files {
    let (names, pages): (Vec<_>, Vec<_>) = feedback_pages(results, shows_secrets)
        .into_iter()
        .map(|(name, page)| (name.replace(['(', ')'], ""), page.into_bytes()))
        .unzip();
    distinct(names.iter()).into_iter().map(|name| name + ".html").zip(pages).collect()
}

/// Each page with the name of its student or submission.
fn feedback_pages(results: &Results, shows_secrets: bool) -> Vec<(String, String)> {
    let of_student = |gradebook: &Gradebook, student: &Student| {
        let work = || gradebook.problems.iter().map(|problem| &problem.report).zip(&student.work);
        let rows = work()
            .map(|(report, work)| vec![report.problem.clone(), cell(work)])
            .chain([vec!["total".to_owned(), mark(gradebook.total(student))]]);
        let table = Table {
            headings: ["problem", "result"].map(str::to_owned).into(),
            rows: rows.collect(),
            notices: Vec::new(),
        };
        let parts = (1..).zip(work()).filter_map(|(number, (report, work))| {
            Some(
                Part {
                    is_titled: false,
                    has_grid: false,
                    ..Part::of(&report.feedback(work.submission()?, shows_secrets), number)
                }
                .to_string(),
            )
        });
        (
            student.title(),
            Page {
                title: &student.name,
                filters: Vec::new(),
                table: Some(table),
                parts: parts.collect(),
            }
            .to_string(),
        )
    };
    match results {
        Results::Check(report) => report
            .submissions
            .iter()
            .map(|own| {
                (
                    own.name.clone(),
                    Part { has_grid: false, ..Part::of(&report.feedback(own, shows_secrets), 1) }
                        .page(),
                )
            })
            .collect(),
        Results::Grade(gradebook) => {
            gradebook.students.iter().map(|student| of_student(gradebook, student)).collect()
        }
    }
}

fn cell(work: &HandIn) -> String {
    format!("{} · {}", work.label(), mark(work.percent()))
}

fn mark(percent: Option<f64>) -> String {
    percent.map_or("no mark yet".to_owned(), |percent| {
        format!("{}%", crate::wording::rounded_mark(percent))
    })
}

/// Escapes markup, and spells out what is invisible or would reorder a line.
#[derive(Clone, Copy)]
pub(crate) struct Harmless;

impl Escaper for Harmless {
    fn write_escaped_str<W: fmt::Write>(&self, page: W, text: &str) -> fmt::Result {
        let lines: Vec<_> = text.split('\n').map(visible).collect();
        Html.write_escaped_str(page, &lines.join("\n"))
    }
}

/// A verdict, or the lack of one, as a coloured label.
#[derive(Clone, Copy, Template)]
#[template(
    source = r#"<b class="badge {{ self.class() }}" title="{{ self.meaning() }}">{{ self.code() }}</b>"#,
    ext = "html"
)]
struct Badge(Option<Verdict>);

impl Badge {
    fn code(self) -> &'static str {
        self.0.map_or("—", Verdict::code)
    }

    fn class(self) -> &'static str {
        self.0.map_or("none", Verdict::code)
    }

    fn meaning(self) -> &'static str {
        match self.0 {
            Some(Verdict::Accepted) => "accepted",
            Some(Verdict::WrongAnswer) => "wrong answer",
            Some(Verdict::OutputLimitExceeded) => "too much output",
            Some(Verdict::TimeLimitExceeded) => "too slow",
            Some(Verdict::MemoryLimitExceeded) => "too much memory",
            Some(Verdict::RunTimeError) => "run-time error",
            Some(Verdict::CompileError) => "compile error",
            Some(Verdict::JudgeError) => "judge error",
            None => "not judged",
        }
    }
}
