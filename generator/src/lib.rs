//! Scrambles of exactly known depth, and proptest strategies over them.
//!
//! To property-test a solver, add this crate and `proptest` as dev-dependencies:
//!
//! ```
//! use proptest::prelude::*;
//! use scramble_generator::{at_depth, knights::Knights};
//! # use scramble_generator::{Puzzle, knights::{Board, Cell}};
//! # fn my_solver(cells: [[Cell; 5]; 5]) -> u32 {
//! #     let (mut layer, mut depth) = (vec![Board::GOAL], 0);
//! #     while layer.iter().all(|board| board.cells() != cells) {
//! #         layer = layer.iter().flat_map(|b| b.moves().filter_map(|from| b.apply(from))).collect();
//! #         depth += 1;
//! #     }
//! #     depth
//! # }
//!
//! proptest!(|(board in at_depth(&Knights, 0..=5))| {
//!     prop_assert_eq!(Some(my_solver(board.case.cells())), board.depth());
//! });
//! ```
//!
//! A failure shrinks towards shallow cases, and is printed drawn, with its solution.
//!
//! A [`vet`] question has many right answers, so verify the sequence and compare its length:
//!
//! ```
//! use proptest::prelude::*;
//! use scramble_generator::{at_depth, vet::Vet};
//! # use scramble_generator::{Puzzle, vet::Question};
//! # fn my_solver(question: &Question) -> String { Vet.solve(question).unwrap().letters().unwrap() }
//!
//! proptest!(|(question in at_depth(&Vet, 0..=30))| {
//!     let letters = my_solver(&question.case);
//!     prop_assert_eq!(question.case.verify(&letters), Ok(()));
//!     prop_assert_eq!(Some(letters.len() as u32), question.depth());
//! });
//! ```
//!
//! Without proptest, [`generate`] gives the cases that `scramble gen` prints for a seed:
//!
//! ```
//! use scramble_generator::{Puzzle, generate, knights::Knights};
//!
//! let boards = generate(&Knights, 7..=7, 10, 42)?;
//! assert_eq!(Knights.solve(&boards[9])?.answer(), 7);
//! assert!(Knights.print(&boards).starts_with("10\n"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! For any other problem, [`from_format`] gives inputs from one line that describes them.
//!
//! The puzzles and their solvers are re-exported from `scramble-solver`.

#![warn(missing_docs)]

mod built_in;
mod cpp;
mod layered;
mod request;
mod scrambler;
mod strategy;

#[doc(hidden)]
pub mod definition;
#[doc(hidden)]
pub mod erased;
#[doc(hidden)]
pub mod input_format;
#[doc(hidden)]
pub mod latex;
#[doc(hidden)]
pub mod mistake;
#[doc(hidden)]
pub mod random;
#[doc(hidden)]
pub mod registry;
#[doc(hidden)]
pub mod shrink;
#[doc(hidden)]
pub mod suite;
#[doc(hidden)]
pub mod witness;

#[doc(inline)]
pub use input_format::{Input, from_format, from_format_up_to};
pub use request::GenerateError;
#[doc(hidden)]
pub use request::{Depths, Generated, Request};
pub use scramble_solver::{InputError, Puzzle, Undecided, dice, knights, kostka, vet};
#[doc(hidden)]
pub use scramble_solver::{judging, text};
pub use scrambler::Scrambler;
#[doc(hidden)]
pub use scrambler::{Candidates, JurySources, PlannedTest};
pub use strategy::{Solved, any_case, at_depth, generate};
