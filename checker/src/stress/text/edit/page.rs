//! An input as lines of tokens, edited in place so that all other bytes stay as they are.

use std::ops::Range;

/// Bytes of the text.
pub type Span = Range<usize>;

/// What to put in place of a span.
pub type Change = (Span, String);

pub struct Page {
    pub text: Vec<u8>,
    pub lines: Vec<Line>,
}

pub struct Line {
    /// With its newline.
    pub span: Span,
    pub tokens: Vec<Span>,
}

impl Page {
    pub fn new(text: Vec<u8>) -> Self {
        let (mut lines, mut offset) = (Vec::new(), 0);
        for line in text.split_inclusive(|&byte| byte == b'\n') {
            let (start, mut tokens) = (offset, Vec::new());
            let alike =
                |left: &u8, right: &u8| left.is_ascii_whitespace() == right.is_ascii_whitespace();
            for run in line.chunk_by(alike) {
                if !run[0].is_ascii_whitespace() {
                    tokens.push(offset..offset + run.len());
                }
                offset += run.len();
            }
            let span = start..offset;
            lines.push(Line { span, tokens });
        }
        Self { text, lines }
    }

    pub fn tokens(&self) -> impl Iterator<Item = &Span> {
        self.lines.iter().flat_map(|line| &line.tokens)
    }

    pub fn word(&self, token: &Span) -> Option<&str> {
        str::from_utf8(&self.text[token.clone()]).ok()
    }

    /// The token's value, if it could count something in this text.
    pub fn count(&self, token: &Span) -> Option<usize> {
        let word = self.word(token)?;
        let is_plain = word == "0" || !word.starts_with(['0', '+']);
        word.parse().ok().filter(|&count| is_plain && count <= self.text.len())
    }

    /// Where changes overlap, the one that starts first and reaches furthest wins.
    pub fn changed(&self, mut changes: Vec<Change>) -> Vec<u8> {
        changes.sort_by_key(|(span, _)| (span.start, std::cmp::Reverse(span.end)));
        let (mut text, mut copied) = (Vec::with_capacity(self.text.len()), 0);
        for (span, replacement) in changes {
            if span.start >= copied {
                text.extend_from_slice(&self.text[copied..span.start]);
                text.extend_from_slice(replacement.as_bytes());
            }
            copied = copied.max(span.end);
        }
        text.extend_from_slice(&self.text[copied..]);
        text
    }
}
