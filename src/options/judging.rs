//! The flags that say how a problem of one's own is judged.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use scramble_checker::problem::{
    ComparisonFlags, Flags, Layout, Protocol, parse_absolute_tolerance, parse_tolerance,
};
use scramble_checker::warnings::Warnings;
use scramble_runner::parse_duration;

#[derive(Args)]
#[command(next_help_heading = "Your own problem")]
pub struct JudgingOptions {
    /// How outputs are compared: tokens, lines or exact [default: tokens, or the package's way]
    #[arg(long, value_name = "HOW")]
    compare: Option<Layout>,
    /// Let ASCII letters match in either case
    #[arg(long)]
    ignore_case: bool,
    /// Accept a number within this absolute or relative error, such as 1e-6
    #[arg(long, value_name = "E", value_parser = parse_tolerance, visible_alias = "tolerance")]
    #[arg(conflicts_with_all = ["absolute_tolerance", "relative_tolerance"])]
    float_tolerance: Option<f64>,
    /// Accept a number within this absolute error
    #[arg(long, value_name = "E", value_parser = parse_absolute_tolerance)]
    absolute_tolerance: Option<f64>,
    /// Accept a number within this part of the answer
    #[arg(long, value_name = "E", value_parser = parse_tolerance)]
    relative_tolerance: Option<f64>,
    /// A program that decides whether an output is right
    #[arg(long, value_name = "PROGRAM")]
    checker: Option<PathBuf>,
    /// A program that decides whether an input is legal; may be repeated
    #[arg(long, value_name = "PROGRAM")]
    validator: Vec<PathBuf>,
    /// A program that talks with the submission
    #[arg(long, value_name = "PROGRAM")]
    interactor: Option<PathBuf>,
    /// The jury's main, which a solution that is only a function is built with; may be repeated
    #[arg(long, value_name = "FILE")]
    grader: Vec<PathBuf>,
    /// What a checker, validator or interactor speaks: testlib or kattis [default: testlib]
    #[arg(long, value_name = "NAME")]
    protocol: Option<Protocol>,
    /// Your testlib.h, for programs that have none beside them
    #[arg(long, value_name = "PATH")]
    testlib: Option<PathBuf>,
    /// CPU time for one run of a jury program [default: the package's, or 10s]
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    jury_time_limit: Option<Duration>,
}

impl JudgingOptions {
    pub fn flags(&self) -> Flags {
        Flags {
            comparison: ComparisonFlags {
                layout: self.compare,
                ignore_case: self.ignore_case,
                absolute_tolerance: self.absolute_tolerance.or(self.float_tolerance),
                relative_tolerance: self.relative_tolerance.or(self.float_tolerance),
            },
            checker: self.checker.clone(),
            validators: self.validator.clone(),
            interactor: self.interactor.clone(),
            grader: self.grader.clone(),
            protocol: self.protocol,
            testlib: self.testlib.clone(),
            jury_time: self.jury_time_limit,
            ..Flags::default()
        }
    }

    /// For a command that takes its inputs as they are.
    pub fn warn_of_unused_validator(&self, warnings: &Warnings) {
        if !self.validator.is_empty() {
            warnings
                .warn("--validator is not run here; `validate` and `audit` run it on the tests");
        }
    }
}
