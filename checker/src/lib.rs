//! Problems, and what each command of `scramble` does with them. `docs/architecture.md` is the map.
//!
//! This crate is the inside of that command. It promises no stable interface: use the command.
#![doc(hidden)]

pub mod audit;
pub mod check;
pub mod diff;
pub mod export;
pub mod fault;
pub mod files;
pub mod formats;
pub mod generate;
pub mod grade;
pub mod infer;
pub mod judge;
pub mod listen;
mod mutants;
pub mod new;
pub mod pool;
pub mod problem;
pub mod report;
pub mod run;
pub mod settings;
pub mod solve;
pub mod stress;
pub mod suite;
#[cfg(test)]
mod testing;
pub mod validate;
pub mod view;
pub mod warnings;
pub mod wording;
