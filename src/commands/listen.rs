//! `scramble listen`

use std::path::PathBuf;

use clap::Args;
use scramble_checker::fault::Fault;
use scramble_checker::formats;
use scramble_checker::listen::{Event, Listener};
use scramble_checker::view::terminal::harmless;
use scramble_checker::wording::counted;

use crate::console;
use crate::exit::Exit;

/// Take problems from the Competitive Companion browser extension, a folder for each
#[derive(Args)]
#[command(after_help = "Example:\n  scramble listen round-912/")]
pub struct Listen {
    /// Where the folders go
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    /// The extension sends to the default without any set-up
    #[arg(long, value_name = "N", default_value_t = 10043)]
    port: u16,
}

impl Listen {
    pub fn run(self) -> Result<Exit, Fault> {
        let listener = Listener::bind(&self.folder, self.port)?;
        console::inform(
            "listening",
            &format!(
                "on 127.0.0.1:{}; click the extension's button on a problem or a contest, and end with Ctrl-C",
                listener.port
            ),
        );
        listener.serve(formats::files_of_sent, &|event| match event {
            Event::Stored { folder, tests, is_new } => {
                let line = format!(
                    "{}: {}{}",
                    folder.display(),
                    counted(tests, "test", "tests"),
                    if is_new { "" } else { ", already there" }
                );
                let _ = console::show(&(harmless(&line) + "\n"));
            }
            Event::Refused(reason) => console::warn(&format!("a request was refused: {reason}")),
        });
        Ok(Exit::Success)
    }
}
