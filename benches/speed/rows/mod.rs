//! What is measured. Each row makes its inputs, runs a race, and checks that the answers agree.

mod daily;
mod deep;
mod diff;
mod formats;
mod judging;
mod puzzles;
mod setting;
mod twsearch;

use crate::Result;
use crate::bench::Bench;
use crate::table::{self, Line};

type Row = fn(&Bench) -> Result<Vec<Line>>;

const ROWS: &[(&str, Row)] = &[
    ("check", judging::check),
    ("check-peers", judging::check_beside_peers),
    ("edit-to-verdict", daily::edit_to_verdict),
    ("stress", judging::stress),
    ("audit", setting::audit_a_contest),
    ("input-format", formats::beside_testlib),
    ("solve-kostka", puzzles::solve_kostka),
    ("solve-knights", puzzles::solve_knights),
    ("solve-vet", puzzles::solve_vet),
    ("slowest-vet", puzzles::slowest_vet),
    ("census-kostka", puzzles::census_kostka),
    ("census-knights", puzzles::census_knights),
    ("census-pocket-cube", puzzles::census_pocket_cube),
    ("deep-fifteen", deep::fifteen),
    ("deep-cube", deep::rubiks_cube),
    ("deep-lights", deep::lights_out),
    ("diff", diff::diff),
    ("start-up", judging::start_up),
    ("tenfold-tests", judging::tenfold_tests),
    ("tenfold-hand-ins", judging::tenfold_hand_ins),
    ("tenfold-students", daily::tenfold_students),
    ("tenfold-package", setting::tenfold_package),
    ("tenfold-cases", puzzles::tenfold_cases),
];

/// A row that fails does not stop the others, but fails the benchmark.
pub fn run(arguments: &[String]) -> Result<()> {
    let runs_once = arguments.iter().any(|word| word == "--once");
    let filters: Vec<_> = arguments.iter().filter(|word| !word.starts_with('-')).collect();
    let (mut lines, mut failed) = (Vec::new(), Vec::new());
    for (name, row) in chosen(&filters)? {
        match row(&Bench::new(runs_once)?) {
            Ok(measured) => {
                measured.iter().for_each(|line| println!("[{name}] {}", line.in_words()));
                lines.extend(measured);
            }
            Err(error) => {
                eprintln!("[{name}] {error}");
                failed.push(name);
            }
        }
    }
    let cores = std::thread::available_parallelism()?;
    println!("\nMedians of whole processes, on {cores} cores.\n\n{}", table::markdown(&lines));
    if failed.is_empty() {
        Ok(())
    } else {
        Err(format!("these rows failed: {}", failed.join(", ")).into())
    }
}

/// A filter that is a row's whole name means that row alone.
fn chosen(filters: &[&String]) -> Result<Vec<(&'static str, Row)>> {
    let names: Vec<_> = ROWS.iter().map(|&(name, _)| name).collect();
    let means = |filter: &str, name: &str| {
        name == filter || (!names.contains(&filter) && name.contains(filter))
    };
    if let Some(unknown) =
        filters.iter().find(|filter| !names.iter().any(|name| means(filter, name)))
    {
        return Err(format!("no row is called {unknown}; the rows are {}", names.join(", ")).into());
    }
    let is_chosen = |name| filters.is_empty() || filters.iter().any(|filter| means(filter, name));
    Ok(ROWS.iter().copied().filter(|&(name, _)| is_chosen(name)).collect())
}
