//! Pictures as coloured text, for a terminal or a page to render.

use std::fmt;

/// Colour only helps: a drawing must be readable without it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Tint {
    Plain,
    Faint,
    Strong,
    /// A tile in one of [`Tint::PALETTE_SIZE`] background colours: white, red, green, blue,
    /// yellow, magenta, cyan, black. Higher numbers wrap round.
    Tile(u8),
}

impl Tint {
    pub const PALETTE_SIZE: u8 = 8;
    pub const WHITE: Tint = Tint::Tile(0);
    pub const YELLOW: Tint = Tint::Tile(4);
    pub const BLACK: Tint = Tint::Tile(7);
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Span {
    pub text: String,
    pub tint: Tint,
}

/// Lines of spans, one column a character.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Drawing {
    pub lines: Vec<Vec<Span>>,
}

impl Drawing {
    pub fn plain(text: &str) -> Self {
        let mut drawing = Self::default();
        for line in text.lines() {
            drawing.new_line().push(line, Tint::Plain);
        }
        drawing
    }

    pub fn new_line(&mut self) -> &mut Self {
        self.lines.push(Vec::new());
        self
    }

    /// Adds text to the last line.
    pub fn push(&mut self, text: impl Into<String>, tint: Tint) -> &mut Self {
        let span = Span { text: text.into(), tint };
        match self.lines.last_mut() {
            Some(line) => line.push(span),
            None => self.lines.push(vec![span]),
        }
        self
    }

    /// Puts `below` under this drawing.
    pub fn append(&mut self, below: Drawing) -> &mut Self {
        self.lines.extend(below.lines);
        self
    }

    /// This drawing under a heading.
    pub fn captioned(self, caption: impl Into<String>) -> Self {
        let mut frame = Self::default();
        frame.push(caption, Tint::Strong).append(self);
        frame
    }

    pub fn width(&self) -> usize {
        self.lines.iter().map(|line| line_width(line)).max().unwrap_or(0)
    }

    /// Puts `right` beside this drawing, `gap` columns away.
    pub fn beside(&mut self, right: Drawing, gap: usize) -> &mut Self {
        let column = self.width() + gap;
        for (row, spans) in right.lines.into_iter().enumerate() {
            if row == self.lines.len() {
                self.lines.push(Vec::new());
            }
            let line = &mut self.lines[row];
            if !spans.is_empty() {
                let text = " ".repeat(column - line_width(line));
                line.push(Span { text, tint: Tint::Plain });
                line.extend(spans);
            }
        }
        self
    }

    /// Lays frames out left to right, in as many rows as 100 columns need.
    pub fn filmstrip(frames: impl IntoIterator<Item = Drawing>) -> Self {
        const WIDTH: usize = 100;
        const GAP: usize = 4;
        let mut strip = Self::default();
        let mut row = Self::default();
        for frame in frames {
            if row.lines.is_empty() {
                row = frame;
            } else if row.width() + GAP + frame.width() > WIDTH {
                strip.append(std::mem::replace(&mut row, frame)).new_line();
            } else {
                row.beside(frame, GAP);
            }
        }
        strip.append(row);
        strip
    }
}

fn line_width(line: &[Span]) -> usize {
    line.iter().map(|span| span.text.chars().count()).sum()
}

impl fmt::Display for Drawing {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for line in &self.lines {
            let text: String = line.iter().map(|span| span.text.as_str()).collect();
            writeln!(out, "{}", text.trim_end())?;
        }
        Ok(())
    }
}
