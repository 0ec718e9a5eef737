//! `scramble list`

use clap::Args;
use scramble_checker::fault::Fault;
use scramble_checker::formats::stated_limits;
use scramble_checker::view::terminal::style::{FAINT, STRONG, paint};
use scramble_checker::view::terminal::{padded, widest};
use scramble_checker::wording::counted;
use scramble_generator::input_format::SHAPES;
use scramble_generator::registry;

use crate::console;
use crate::exit::Exit;

/// List the built-in problems, and the shapes of an input format
#[derive(Args)]
#[command(after_help = "Example:\n  scramble list")]
pub struct List {}

impl List {
    pub fn run(self) -> Result<Exit, Fault> {
        let puzzles = registry::built_ins();
        let width = widest(puzzles.iter().map(|puzzle| puzzle.info().name.as_str())) + 2;
        let indent = " ".repeat(width);
        let mut text = String::new();
        for puzzle in &puzzles {
            let info = puzzle.info();
            let limits = stated_limits(info);
            let cases = counted(info.max_cases, &info.noun, &info.plural);
            let at_most = if info.max_cases > 1 { "up to " } else { "" };
            text += &format!(
                "{}{} ({})\n",
                paint(STRONG, padded(&info.name, width)),
                info.title,
                info.source
            );
            text += &format!(
                "{indent}{}\n",
                paint(FAINT, format!("{limits}; {at_most}{cases} an input"))
            );
            let shapes: Vec<_> = puzzle.shapes().iter().map(|&(name, _)| name).collect();
            if !shapes.is_empty() {
                text += &format!(
                    "{indent}{}\n",
                    paint(FAINT, format!("shapes: {}", shapes.join(", ")))
                );
            }
        }
        text += &format!("\n{}\n", paint(STRONG, "Shapes of an input format"));
        let width = widest(SHAPES.map(|(_, name, _)| name)) + 2;
        text.extend(
            SHAPES
                .map(|(_, name, aim)| format!("  {}{}\n", padded(name, width), paint(FAINT, aim))),
        );
        console::show(&text)?;
        Ok(Exit::Success)
    }
}
