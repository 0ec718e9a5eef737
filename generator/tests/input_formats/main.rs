//! Input formats: the language, and that all that is generated or shrunk is legal.

mod inferring;
mod language;
mod legality;
mod strategies;

use scramble_generator::input_format::InputFormat;

#[track_caller]
fn format(text: &str) -> InputFormat {
    InputFormat::parse(text.as_bytes()).unwrap_or_else(|error| panic!("{error}"))
}
