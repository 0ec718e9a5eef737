//! Rules, text formats and exact solvers of `scramble`'s puzzles, behind one trait: [`Puzzle`].
//!
//! Nothing here reads a file or prints. Tables are built in memory, when first needed.
//!
//! ```
//! use scramble_solver::{Puzzle, knights::Knights};
//!
//! let boards = Knights.parse("1  10110 01*11 10111 01001 00000")?;
//! assert_eq!(Knights.solve(&boards[0])?.answer(), 7);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

pub mod dice;
pub mod knights;
pub mod kostka;

mod info;
mod puzzle;

pub mod vet;

#[doc(hidden)]
pub mod definition;
#[doc(hidden)]
pub mod drawing;
#[doc(hidden)]
pub mod judging;
#[doc(hidden)]
pub mod search;
#[doc(hidden)]
pub mod text;

#[doc(hidden)]
pub use info::Info;
pub use puzzle::{Puzzle, Undecided};
#[doc(hidden)]
pub use puzzle::{parse, validate};
pub use text::InputError;
