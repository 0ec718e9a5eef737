//! Builds a program, runs it contained and limited, and measures it. It knows nothing of problems.
//!
//! This crate is the inside of the `scramble` command. It promises no stable interface.
#![doc(hidden)]

mod build;
mod limits;
mod locking;
mod messages;
mod paths;
mod run;
mod verdict;

pub use build::{
    BuildFailure, BuildOptions, Builder, Class, CompilerFlags, Encoding, Source, TableCache,
    USUAL_BUILD_LIMITS, is_header, java_file_stem, parse_encoding, without_carriage_returns,
};
pub use limits::{ByteSize, Limits, Seconds, parse_duration};
pub use locking::lock;
pub use messages::{clipped, first_error};
pub use paths::{children, folder_of, is_clutter, link, make_private};
pub use run::sys::open_stream;
pub use run::{
    Ending, HarnessError, Input, Interaction, Job, Layer, Program, Run, Runner, Sandbox, Streams,
    Worker, interrupt, serve_as_helper_if_asked,
};
pub use verdict::Verdict;
