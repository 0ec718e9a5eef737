//! What explains one failed test. Every part is small, however large the test was.

use std::io::Read;

use scramble_solver::drawing::Drawing;
use scramble_solver::text::visible;

use super::Diff;
use scramble_runner::Input;

/// Views show the parts in this order.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct Detail {
    pub case: Option<CaseDetail>,
    pub blocks: Vec<Block>,
    pub diff: Option<Diff>,
    /// Whole sentences on the failure, such as how many cases differ.
    pub remarks: Vec<String>,
    /// Whole sentences on what to try.
    pub hints: Vec<String>,
    /// Those of the hints that depend on nothing in the test.
    pub advice: Vec<String>,
    /// All that a checker said, where something is to be looked for in it. It is not shown.
    pub said_in_full: Option<String>,
    /// Stands for all the answers given, so that a known mistake can be recognised by them.
    pub fingerprint: Option<u64>,
}

/// The first wrong case of a puzzle's input.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct CaseDetail {
    /// From 1.
    pub number: usize,
    /// "board 4 of 10 (input lines 17-21)".
    pub title: String,
    pub drawing: Drawing,
    pub expected: String,
    /// `None` where the run failed before its output counted.
    pub got: Option<String>,
    /// Why that is wrong, where the two do not speak for themselves.
    pub reason: Option<String>,
    pub proof: String,
}

/// One case of a puzzle with the moves that solve it.
#[derive(Clone, Debug)]
pub struct SolvedCase {
    /// With its answer: "board 1 of 2: 7".
    pub title: String,
    pub moves: Drawing,
    pub proof: String,
}

/// A few lines of some text, under a title such as `input` or `standard error`.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Block {
    pub title: String,
    /// With invisible bytes spelled out.
    pub lines: Vec<String>,
}

const LONGEST_LINE: usize = 200;

impl Block {
    /// The first lines of a file of any size; `None` if it is empty or unreadable.
    pub fn head(title: &str, input: Input) -> Option<Self> {
        const LINES: usize = 12;
        const BYTES: usize = 4096;
        let mut start = Vec::new();
        crate::files::data::open(input).ok()?.take(BYTES as u64).read_to_end(&mut start).ok()?;
        let mut lines = shown_lines(&start);
        if lines.len() > LINES || start.len() == BYTES {
            lines.truncate(LINES);
            lines.push("…".to_owned());
        }
        Self::of(title, lines)
    }

    /// All of a text, if it is short enough to show.
    pub fn whole(title: &str, text: &[u8]) -> Option<Self> {
        const LINES: usize = 20;
        let is_short =
            text.len() <= LINES * LONGEST_LINE && memchr::memchr_iter(b'\n', text).count() <= LINES;
        Self::of(title, if is_short { shown_lines(text) } else { Vec::new() })
    }

    /// The first and last lines of a text: a sanitizer speaks at the start, a trace at the end.
    pub fn ends(title: &str, text: &str) -> Option<Self> {
        const EACH_END: usize = 12;
        let mut lines = shown_lines(text.as_bytes());
        if lines.len() > 2 * EACH_END + 1 {
            let middle = EACH_END..lines.len() - EACH_END;
            lines.splice(middle, ["…".to_owned()]);
        }
        Self::of(title, lines)
    }

    fn of(title: &str, lines: Vec<String>) -> Option<Self> {
        (!lines.is_empty()).then(|| Self { title: title.to_owned(), lines })
    }
}

fn shown_lines(text: &[u8]) -> Vec<String> {
    let text = text.trim_ascii_end();
    if text.is_empty() {
        return Vec::new();
    }
    let shown = |line: &[u8]| {
        let line = line.trim_ascii_end();
        let start = visible(&line[..line.len().min(4 * LONGEST_LINE)]).replace("<TAB>", "    ");
        crate::wording::clipped(&start, LONGEST_LINE)
    };
    text.split(|&byte| byte == b'\n').map(shown).collect()
}
