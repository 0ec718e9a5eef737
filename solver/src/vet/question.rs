//! One question, with the machines and the numbers of its set.

use super::step::{self, Herd, Machines, SequenceError};

/// The largest count in legal judge data.
pub const MAX_LEGAL_COUNT: u32 = 9;

/// The largest count that is read and solved. It keeps all arithmetic well within 64 bits.
pub(super) const MAX_COUNT: u32 = 1000;

/// Three machines, a herd to start from and a herd to reach.
///
/// A question that was read also keeps its numbers in the input, and they count towards equality.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Question {
    machines: Machines,
    start: Herd,
    goal: Herd,
    label: Label,
}

/// The numbers that an input gives a question, and that the output echoes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Label {
    /// The set's number.
    pub set: u32,
    /// The question's number.
    pub number: u32,
    /// The question opens a set although the one before it has the same set number and machines.
    pub splits_set: bool,
}

impl Label {
    /// Question 1 of set 1.
    pub const FIRST: Label = Label::new(1, 1);

    /// A label that splits no set.
    pub const fn new(set: u32, number: u32) -> Self {
        Self { set, number, splits_set: false }
    }
}

impl Question {
    /// Question 1 of set 1; `None` if a machine gives nothing or a count is above 1,000.
    pub fn new(machines: Machines, start: Herd, goal: Herd) -> Option<Self> {
        let question = Self { machines, start, goal, label: Label::FIRST };
        let is_usable = !machines.contains(&[0; 3]) && question.largest_count() <= MAX_COUNT;
        is_usable.then_some(question)
    }

    /// What machines A, B and C give.
    pub fn machines(&self) -> Machines {
        self.machines
    }

    /// The herd before the first step.
    pub fn start(&self) -> Herd {
        self.start
    }

    /// The herd after the last step.
    pub fn goal(&self) -> Herd {
        self.goal
    }

    /// Replays `letters` (`ABC` forwards, `abc` backwards), which must lead from the start to the
    /// goal. They are a right answer if there are also as few as [`super::Solution::length`] says.
    pub fn verify(&self, letters: &str) -> Result<(), SequenceError> {
        step::replay(
            self.machines(),
            self.start(),
            self.goal(),
            &step::read_steps(letters.as_bytes())?,
        )
    }

    #[doc(hidden)]
    pub fn label(&self) -> Label {
        self.label
    }

    #[doc(hidden)]
    pub fn labelled(self, label: Label) -> Self {
        Self { label, ..self }
    }

    /// The three machines, the start and the goal.
    #[doc(hidden)]
    pub fn herds(&self) -> [Herd; 5] {
        let [first, second, third] = self.machines;
        [first, second, third, self.start, self.goal]
    }

    #[doc(hidden)]
    pub fn largest_count(&self) -> u32 {
        self.herds().into_iter().flatten().fold(0, u32::max)
    }
}
