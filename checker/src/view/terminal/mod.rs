//! Reports as text for a terminal.
//!
//! The text always carries colour codes, for the printer to strip where they are unwanted. Anything
//! from a file, a name or a program is made [`visible`] first, so the only codes are these.

mod audit;
mod export;
mod failure;
mod gradebook;
mod histogram;
mod results;
mod solutions;
mod stress;
pub mod style;
mod suite;

pub use audit::audit;
pub use export::exported;
pub use failure::{failure, judged_output};
pub use gradebook::gradebook;
pub use histogram::histogram;
pub use results::{
    grid, heading, run_outcome, shown_output, submission_outcome, test_line, unbuilt,
};
use scramble_solver::drawing::Drawing;
use scramble_solver::text::visible;
pub use solutions::solved_case;
pub use stress::stress;
pub use suite::suite;
use unicode_width::UnicodeWidthStr;

use crate::report::Results;

/// The width that prose is wrapped to.
const PAGE_WIDTH: usize = 100;

pub fn results(results: &Results) -> String {
    match results {
        Results::Check(report) => grid(report),
        Results::Grade(marks) => gradebook(marks),
    }
}

pub fn drawing(drawing: &Drawing) -> String {
    let mut text = String::new();
    for line in &drawing.lines {
        let painted: String =
            line.iter().map(|span| style::paint(style::of_tint(span.tint), &span.text)).collect();
        text.push_str(painted.trim_end());
        text.push('\n');
    }
    text
}

/// Untrusted text of several lines, with its line breaks kept.
pub fn harmless(text: &str) -> String {
    let lines: Vec<_> = text.lines().map(|line| visible(line.replace('\t', "    "))).collect();
    lines.join("\n")
}

/// Untrusted text followed by spaces up to `width` columns.
pub fn padded(text: &str, width: usize) -> String {
    let text = visible(text);
    let padding = " ".repeat(width.saturating_sub(text.width()));
    text + &padding
}

/// The columns that the widest of these untrusted texts takes.
pub fn widest<'a>(texts: impl IntoIterator<Item = &'a str>) -> usize {
    texts.into_iter().map(|text| visible(text).width()).max().unwrap_or(0)
}

/// Untrusted prose, wrapped, each line after `indent`.
pub fn paragraph(indent: &str, prose: &str) -> String {
    let options = textwrap::Options::new(PAGE_WIDTH)
        .initial_indent(indent)
        .subsequent_indent(indent)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(&harmless(prose), options) + "\n"
}
