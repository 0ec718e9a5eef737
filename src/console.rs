//! Results go to standard output; progress and warnings to standard error.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::{LazyLock, Mutex};
use std::time::Duration;

use anstyle::Style;
use indicatif::{ProgressBar, ProgressStyle};
use scramble_checker::fault::Fault;
use scramble_checker::view::terminal::{self, style};
use scramble_runner::lock;

/// The bar on screen, which other output must step round.
static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// Prints a report, in colour only on a terminal.
pub fn show(report: &str) -> Result<(), Fault> {
    static HAS_COLOUR: LazyLock<bool> = LazyLock::new(|| {
        anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
    });
    if *HAS_COLOUR {
        return written(beside_bar(|| anstream::stdout().lock().write_all(report.as_bytes())));
    }
    // Without its colour, the last tile of a drawing would leave a blank at the end of the line.
    let plain = anstream::adapter::strip_str(report).to_string();
    emit(plain.split('\n').map(str::trim_end).collect::<Vec<_>>().join("\n"))
}

/// Prints exact bytes.
pub fn emit(data: impl AsRef<[u8]>) -> Result<(), Fault> {
    written(beside_bar(|| io::stdout().lock().write_all(data.as_ref())))
}

/// A reader that has gone, such as `head`, has what it wanted; the exit status still tells the result.
fn written(result: io::Result<()>) -> Result<(), Fault> {
    match result.and_then(|()| io::stdout().flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.map_err(Fault::writing(Path::new("to standard output"))),
    }
}

/// Prints a report beside a program's own output.
pub fn show_aside(report: &str) {
    let _ = anstream::stderr().lock().write_all(report.as_bytes());
}

pub fn error(text: &str) {
    aside(style::BAD, "error", text);
}

pub fn warn(text: &str) {
    aside(style::CAUTION, "warning", text);
}

pub fn inform(label: &str, text: &str) {
    aside(style::STRONG, label, text);
}

fn aside(style: Style, label: &str, text: &str) {
    let line =
        format!("{} {}\n", style::paint(style, format!("{label}:")), terminal::harmless(text));
    // With standard error gone there is nowhere left to complain.
    let _ = beside_bar(|| anstream::stderr().lock().write_all(line.as_bytes()));
}

fn beside_bar<Done>(print: impl FnOnce() -> Done) -> Done {
    let bar = lock(&BAR).clone();
    match bar {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}

/// A progress line that exists only on a terminal, and vanishes when dropped.
pub struct Progress {
    bar: Option<ProgressBar>,
    /// The bar that this one has taken the place of.
    outer: Option<ProgressBar>,
}

impl Progress {
    /// A bar if the length is known, else a spinner.
    pub fn start(length: Option<u64>) -> Self {
        if !io::stderr().is_terminal() {
            return Self { bar: None, outer: None };
        }
        let (bar, template) = match length {
            Some(length) => (ProgressBar::new(length), "{bar:30} {percent:>3}% {wide_msg}"),
            None => (ProgressBar::new_spinner(), "{spinner} {elapsed:>3} {wide_msg}"),
        };
        bar.set_style(
            ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()),
        );
        if scramble_solver::search::can_start_a_thread() {
            bar.enable_steady_tick(Duration::from_millis(100));
        }
        let outer = lock(&BAR).replace(bar.clone());
        Self { bar: Some(bar), outer }
    }

    pub fn advance(&self) {
        self.bar.iter().for_each(|bar| bar.inc(1));
    }

    pub fn reach(&self, position: u64) {
        self.bar.iter().for_each(|bar| bar.set_position(position));
    }

    pub fn say(&self, message: impl FnOnce() -> String) {
        if let Some(bar) = &self.bar {
            bar.set_message(terminal::harmless(&message()));
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
            *lock(&BAR) = self.outer.take();
        }
    }
}
