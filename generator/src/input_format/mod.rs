//! A statement's "Input" section, written down once. From it come a strict validator, a generator
//! and a shrinker. `docs/input-formats.md` defines the language.

mod edges;
mod error;
mod estimate;
mod generate;
mod infer;
mod needs;
mod parse;
mod print;
mod reach;
mod read;
mod shrink;
mod state;
mod strategy;
mod syntax;
mod validator;
mod values;

pub use error::FormatError;
pub use generate::{Made, Pin, Plan, SHAPES, Shape};
pub use infer::{Bounds, infer, tidied};
pub use reach::{Gap, Reach};
pub use read::Illegal;
pub use shrink::{Candidate, Progress};
pub use strategy::{Input, from_format, from_format_up_to};
pub use syntax::InputFormat;
pub use values::Values;
