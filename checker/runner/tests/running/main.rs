//! Builds and runs real programs. `SCRAMBLE_TEST_REPEATS=20` repeats every run that has a verdict.
#![cfg(target_os = "linux")]

mod cache;
mod commands;
mod containment;
mod files;
mod interaction;
mod language_table;
mod leftovers;
mod limits;
mod sources;
mod support;
mod verdicts;

#[test]
fn scramble_helper() {
    scramble_runner::serve_as_helper_if_asked();
}
