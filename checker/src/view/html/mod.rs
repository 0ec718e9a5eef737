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

use crate::report::{Audit, Report};
use card::Card;
use overview::Overview;
use scramble_runner::Verdict;

/// Past this many results, tests are only counted: a mark for each would make the page slow.
const MOST_MARKS: usize = 20_000;

#[derive(Template)]
#[template(path = "report/page.html")]
struct Page<'a> {
    report: &'a Report,
    audit: Option<&'a Audit>,
    overview: Overview<'a>,
    groups: Vec<grid::Group<'a>>,
    cards: Vec<Card<'a>>,
    has_marks: bool,
    has_scores: bool,
}

pub fn render(report: &Report) -> String {
    page(report, None)
}

pub fn render_audit(audit: &Audit) -> String {
    let none = Report { problem: audit.title.clone(), ..Report::default() };
    page(audit.solutions.as_ref().unwrap_or(&none), Some(audit))
}

fn page(report: &Report, audit: Option<&Audit>) -> String {
    let submissions = &report.submissions;
    let page = Page {
        report,
        audit,
        overview: Overview::of(report),
        groups: grid::groups(report),
        cards: (1..)
            .zip(submissions)
            .map(|(number, submission)| Card::of(report, number, submission))
            .collect(),
        has_marks: submissions.len() * report.tests.len() <= MOST_MARKS,
        has_scores: submissions.iter().any(|submission| submission.score.is_some()),
    };
    page.to_string()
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
