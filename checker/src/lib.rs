//! Builds, runs and judges submissions for the `scramble` command.
//!
//! This crate is the inside of that command. It promises no stable interface: use the command.
#![doc(hidden)]

pub mod audit;
pub mod check;
pub mod compare;
pub mod data;
mod diagnosis;
pub mod export;
pub mod fault;
pub mod outside;
pub mod problem;
pub mod repair;
pub mod report;
pub mod storing;
pub mod stress;
pub mod submission;
pub mod suite;
#[cfg(test)]
mod testing;
mod tree;
pub mod view;
pub mod warnings;
pub mod wording;
pub mod workshop;
