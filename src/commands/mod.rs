//! One file a command.

pub mod audit;
pub mod census;
pub mod check;
pub mod completions;
pub mod diff;
pub mod export;
pub mod format;
pub mod generate;
pub mod grade;
pub mod list;
pub mod listen;
pub mod new;
pub mod report;
pub mod run;
pub mod solve;
pub mod stress;
pub mod suite;
pub mod validate;
