//! The colours of terminal reports.

use anstyle::{Ansi256Color, AnsiColor, Style};
use scramble_solver::drawing::Tint;
use scramble_solver::text::visible;

use scramble_runner::Verdict;

pub const PLAIN: Style = Style::new();
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const CAUTION: Style = AnsiColor::Yellow.on_default().bold();

/// Untrusted text of one line, in a style.
pub fn paint(style: Style, text: impl AsRef<str>) -> String {
    format!("{style}{}{style:#}", visible(text.as_ref()))
}

pub fn of_verdict(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Accepted => GOOD,
        Verdict::WrongAnswer | Verdict::RunTimeError => BAD,
        Verdict::JudgeError => AnsiColor::Magenta.on_default().bold(),
        _ => CAUTION,
    }
}

/// A verdict's code, three columns wide.
pub fn verdict(verdict: Verdict) -> String {
    paint(of_verdict(verdict), format!("{verdict:<3}"))
}

pub(super) fn of_tint(tint: Tint) -> Style {
    // Background and text, from the fixed part of the palette so that no theme makes two alike.
    const TILES: [(u8, u8); Tint::PALETTE_SIZE as usize] =
        [(255, 16), (160, 231), (34, 16), (26, 231), (220, 16), (127, 231), (44, 16), (237, 231)];
    match tint {
        Tint::Plain => PLAIN,
        Tint::Faint => FAINT,
        Tint::Strong => STRONG,
        Tint::Tile(colour) => {
            let (background, text) = TILES[usize::from(colour) % TILES.len()];
            Ansi256Color(text).on(Ansi256Color(background))
        }
    }
}
