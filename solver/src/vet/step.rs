//! The rules: what one letter does to a herd, and replaying a sequence.

use std::fmt::Display;

use crate::text::quote;

/// How many animals there are of each of the three species.
pub type Herd = [u32; 3];

/// What machines A, B and C give for one animal of their species.
pub type Machines = [Herd; 3];

/// A herd on the way, which a long sequence can grow far past any count of the input.
pub type Stock = [u64; 3];

/// One run of a machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    /// 0, 1 or 2, which is also its species.
    pub machine: u8,
    /// Whether the letter is lower case.
    pub is_backward: bool,
}

impl Step {
    /// `ABCabc`.
    pub const ALL: [Step; 6] = [
        Step::forward(0),
        Step::forward(1),
        Step::forward(2),
        Step::backward(0),
        Step::backward(1),
        Step::backward(2),
    ];

    /// `A`, `B` or `C`.
    pub const fn forward(machine: usize) -> Self {
        Self { machine: machine as u8, is_backward: false }
    }

    /// `a`, `b` or `c`.
    pub const fn backward(machine: usize) -> Self {
        Self { machine: machine as u8, is_backward: true }
    }

    /// `None` for anything but `ABCabc`.
    pub fn from_letter(letter: u8) -> Option<Self> {
        match letter {
            b'A'..=b'C' => Some(Self::forward(usize::from(letter - b'A'))),
            b'a'..=b'c' => Some(Self::backward(usize::from(letter - b'a'))),
            _ => None,
        }
    }

    /// The step as the output writes it.
    pub fn letter(self) -> char {
        char::from(self.machine + if self.is_backward { b'a' } else { b'A' })
    }

    /// What the step takes, and what it gives.
    #[inline]
    pub fn trade(self, machines: &Machines) -> (Herd, Herd) {
        let machine = usize::from(self.machine);
        let single = [0, 1, 2].map(|species| u32::from(species == machine));
        if self.is_backward { (machines[machine], single) } else { (single, machines[machine]) }
    }

    /// The herd after this step, unless it lacks what the step takes.
    #[inline]
    pub fn apply(self, machines: &Machines, mut herd: Stock) -> Option<Stock> {
        let (taken, given) = self.trade(machines);
        for species in 0..3 {
            let left = herd[species].checked_sub(taken[species].into())?;
            herd[species] = left + u64::from(given[species]);
        }
        Some(herd)
    }
}

/// Why a sequence of letters does not lead from the start to the goal.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SequenceError(String);

pub(super) fn read_steps(letters: &[u8]) -> Result<Vec<Step>, SequenceError> {
    let read = |(index, &letter): (usize, &u8)| {
        Step::from_letter(letter).ok_or_else(|| {
            let (position, found) = (index + 1, quote([letter]));
            SequenceError(format!("step {position} ({found}) is not one of the letters ABCabc"))
        })
    };
    letters.iter().enumerate().map(read).collect()
}

pub(super) fn replay(
    machines: Machines,
    start: Herd,
    goal: Herd,
    steps: &[Step],
) -> Result<(), SequenceError> {
    let mut herd = start.map(u64::from);
    for (index, step) in steps.iter().enumerate() {
        herd = step.apply(&machines, herd).ok_or_else(|| {
            SequenceError(format!(
                "step {} (`{}`) needs {}, but the herd is {}",
                index + 1,
                step.letter(),
                spaced(step.trade(&machines).0),
                spaced(herd)
            ))
        })?;
    }
    if herd == goal.map(u64::from) {
        return Ok(());
    }
    Err(SequenceError(format!(
        "the sequence ends at {}, not at the goal {}",
        spaced(herd),
        spaced(goal)
    )))
}

/// A herd as the input writes it.
pub(super) fn spaced([first, second, third]: [impl Display; 3]) -> String {
    format!("{first} {second} {third}")
}
