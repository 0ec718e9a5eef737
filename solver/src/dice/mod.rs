//! Dice are stacked with equal faces touching, so that one side of the tower has the largest sum.
//!
//! ```
//! use scramble_solver::Puzzle;
//! use scramble_solver::dice::Dice;
//!
//! let towers = Dice.parse("2\n2 3 1 6 5 4\n3 1 2 4 6 5\n")?;
//! assert_eq!(Dice.solve(&towers[0])?.answer(), 12);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod draw;
mod tower;

use std::fmt::Write;
use std::sync::LazyLock;
use std::time::Duration;

pub use tower::{Die, Tower};

use crate::drawing::Drawing;
use crate::text::{Located, MAX_CASES, Reader};
use crate::{Info, InputError, Puzzle, Undecided};

/// The most dice that the statement allows.
#[doc(hidden)]
pub const MAX_DICE: usize = 10_000;

/// The problem `dice`. An input holds one tower.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dice;

/// The answer for a tower.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    sum: u32,
    bottom: u8,
}

impl Solution {
    /// The largest sum on one side.
    pub fn answer(&self) -> u32 {
        self.sum
    }

    /// The number underneath the first die in a best tower; it fixes how all the others stand.
    pub fn bottom(&self) -> u8 {
        self.bottom
    }
}

static INFO: LazyLock<Info> = LazyLock::new(|| Info {
    name: "dice".to_owned(),
    title: "Stacking Dice".to_owned(),
    source: "Baekjoon 2116".to_owned(),
    noun: "tower".to_owned(),
    plural: "towers".to_owned(),
    time_limit: Duration::from_secs(2),
    memory_limit_mib: 128,
    max_cases: 1,
    single_case: true,
    many_answers: false,
    package: Some("dice".to_owned()),
    borrows_inputs: false,
    errata: Vec::new(),
});

impl Puzzle for Dice {
    type Case = Tower;
    type Solution = Solution;

    fn print(&self, towers: &[Tower]) -> String {
        let mut input = String::new();
        for tower in towers {
            let _ = writeln!(input, "{}", tower.dice().len());
            for die in tower.dice() {
                let _ = writeln!(input, "{die}");
            }
        }
        input
    }

    fn solve(&self, tower: &Tower) -> Result<Solution, Undecided> {
        let mut best = Solution { sum: 0, bottom: 1 };
        for bottom in 1..=6 {
            let sum = tower.side_sum(bottom);
            if sum > best.sum {
                best = Solution { sum, bottom };
            }
        }
        Ok(best)
    }

    fn depth(&self, _solution: &Solution) -> Option<u32> {
        None
    }

    fn info(&self) -> &Info {
        &INFO
    }

    fn read(&self, reader: &mut Reader) -> Result<Vec<Located<Tower>>, InputError> {
        Ok(vec![reader.case(read_tower)?])
    }

    fn answer(&self, _index: usize, _tower: &Tower, solution: &Solution) -> String {
        solution.sum.to_string()
    }

    fn draw(&self, tower: &Tower) -> Drawing {
        draw::dice(tower)
    }

    fn proof(&self, tower: &Tower, &Solution { sum, bottom }: &Solution) -> String {
        let sides: Vec<u8> = tower.stacked_on(bottom).map(|die| die.side).collect();
        let terms: Vec<String> = if sides.len() <= 10 {
            sides.iter().map(u8::to_string).collect()
        } else {
            let times = |side| sides.iter().filter(|&&shown| shown == side).count();
            let shown = [6, 5, 4].into_iter().filter(|&side| times(side) > 0);
            let term = |side| format!("{} × {side}", times(side));
            shown.map(term).collect()
        };
        let total = match sides.len() {
            1 => sum.to_string(),
            _ => format!("{} = {sum}", terms.join(" + ")),
        };
        format!("with {bottom} underneath the first die, one side shows {total}")
    }

    fn explain(&self, tower: &Tower, solution: &Solution) -> Drawing {
        let sums = (1..=6).map(|bottom| format!("{bottom} gives {}", tower.side_sum(bottom)));
        let sums = sums.collect::<Vec<_>>().join(", ");
        let mut drawing = draw::stacked(tower, solution);
        drawing.append(Drawing::plain(&format!("\nunderneath: {sums}")));
        drawing
    }

    fn census(&self) -> Result<Vec<u64>, Undecided> {
        Err(Undecided::new("`dice` has no moves, so there are no depths to count"))
    }
}

fn read_tower(reader: &mut Reader) -> Result<Tower, InputError> {
    let (possible, stated) = (1..=MAX_CASES as u64, 1..=MAX_DICE as u64);
    let count = reader.limited_number("the number of dice", possible, stated)?;
    let count_place = reader.last_place();
    let mut dice = Vec::new();
    for number in 1..=count {
        reader.expect_more((count, count_place), format_args!("die {number}"), "dice")?;
        dice.push(read_die(reader, number)?);
    }
    Ok(Tower::new(dice).expect("the count is at least 1"))
}

fn read_die(reader: &mut Reader, number: u64) -> Result<Die, InputError> {
    let mut faces = [0; 6];
    for (index, name) in ('A'..='F').enumerate() {
        let face = reader.number(format_args!("face {name} of die {number}"), 1..=6)? as u8;
        if faces.contains(&face) {
            let cause = format!("die {number} shows {face} twice; a die has each of 1 to 6 once");
            return Err(reader.last_place().error(cause));
        }
        faces[index] = face;
    }
    Ok(Die::new(faces).expect("six different numbers from 1 to 6"))
}
