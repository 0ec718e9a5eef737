//! What a puzzle is, apart from its text: colours on cells, moves, grips and goals.

use std::sync::Arc;

use super::step::Step;

/// The colour of each cell, in the order of the definition's `cells`.
pub type Position = Vec<u8>;

/// A position in which some cells may be [`ANY`].
pub type Pattern = Vec<u8>;

/// In a pattern, a cell whose colour does not matter.
pub const ANY: u8 = u8::MAX;

pub fn fits(position: &[u8], pattern: &[u8]) -> bool {
    let mut cells = position.iter().zip(pattern);
    cells.all(|(&colour, &wanted)| wanted == ANY || colour == wanted)
}

/// How many cells show each of the first `colours` colours.
pub fn count_colours(pattern: &[u8], colours: usize) -> Vec<usize> {
    let mut counts = vec![0; colours];
    for &colour in pattern.iter().filter(|&&colour| colour != ANY) {
        counts[usize::from(colour)] += 1;
    }
    counts
}

/// Which rows of values exist at all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stock {
    /// Values are only carried about, and there are this many of each.
    Counted(Vec<usize>),
    /// Each place counts modulo this number.
    Dial(usize),
}

impl Stock {
    pub fn colours(&self) -> usize {
        match self {
            Self::Counted(counts) => counts.len(),
            Self::Dial(size) => *size,
        }
    }

    /// What is left for the open cells of `pattern`, which takes no more than there is.
    pub fn without(&self, pattern: &[u8]) -> Stock {
        let Self::Counted(counts) = self else {
            return self.clone();
        };
        let used = count_colours(pattern, counts.len());
        Self::Counted(counts.iter().zip(used).map(|(all, used)| all - used).collect())
    }

    /// In how many ways it fills `places` places; `u64::MAX` stands for any greater number too.
    pub fn ways(&self, places: usize) -> u64 {
        let counts = match self {
            Self::Dial(size) => return (*size as u64).saturating_pow(places as u32),
            Self::Counted(counts) => counts,
        };
        let copies = counts.iter().flat_map(|&count| 1..=count as u128);
        let ways = copies.zip(1u128..).try_fold(1u64, |ways, (copy, placed)| {
            u64::try_from(u128::from(ways) * placed / copy).ok()
        });
        ways.unwrap_or(u64::MAX)
    }
}

#[derive(Clone, Debug)]
pub struct Move {
    pub name: String,
    /// One step, or for a slide one for each cell that the blank can leave.
    pub steps: Vec<Step>,
}

impl Move {
    /// `None` where the blank cannot go that way.
    pub fn apply(&self, position: &[u8]) -> Option<Position> {
        self.steps.iter().find_map(|step| step.apply(position))
    }

    pub fn inverse(&self, name: String) -> Move {
        let steps = self.steps.iter().map(Step::inverse).collect();
        Move { name, steps }
    }
}

/// A way to hold the puzzle: for each cell, the cell whose colour it then shows.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grip(pub Vec<u8>);

impl Grip {
    pub fn unturned(cells: usize) -> Self {
        Self((0..cells as u8).collect())
    }

    pub fn show<'a>(&'a self, position: &'a [u8]) -> impl Iterator<Item = u8> + 'a {
        self.0.iter().map(|&cell| position[usize::from(cell)])
    }

    pub fn step(&self) -> Step {
        Step::permutation(&self.0)
    }
}

/// Seen in another grip, each move is again a move, perhaps followed by a change of grip. So all
/// grips of a position are equally far from the goal, and no solution needs to turn the puzzle.
#[derive(Clone, Debug)]
pub struct Rules {
    pub cells: usize,
    pub stock: Stock,
    pub blank: Option<u8>,
    /// In the order that breaks ties between equally short solutions.
    pub moves: Arc<[Move]>,
    /// The whole group, the unturned grip first.
    pub grips: Arc<[Grip]>,
    /// Each counts in any grip.
    pub goals: Vec<Pattern>,
}

impl Rules {
    /// Every step of every move, once.
    pub fn steps(&self) -> Vec<Step> {
        let all = self.moves.iter().flat_map(|one| one.steps.iter().cloned());
        sorted_once(all.collect())
    }

    /// Every step of every move in their order, with the move's number.
    pub(super) fn numbered_steps(&self) -> impl Iterator<Item = (u8, &Step)> {
        let moves = self.moves.iter().enumerate();
        moves.flat_map(|(number, one)| one.steps.iter().map(move |step| (number as u8, step)))
    }

    pub fn goals_in_every_grip(&self) -> Vec<Pattern> {
        let in_grips = |goal| self.grips.iter().map(move |grip| grip.show(goal).collect());
        sorted_once(self.goals.iter().map(Vec::as_slice).flat_map(in_grips).collect())
    }

    pub fn is_goal(&self, position: &[u8]) -> bool {
        self.grips.iter().any(|grip| {
            let held: Position = grip.show(position).collect();
            self.goals.iter().any(|goal| fits(&held, goal))
        })
    }

    /// The grip that shows `position` first in alphabetical order.
    pub fn least_grip(&self, position: &[u8]) -> &Grip {
        let mut least = &self.grips[0];
        for grip in &self.grips[1..] {
            if grip.show(position).lt(least.show(position)) {
                least = grip;
            }
        }
        least
    }

    pub fn with_goals(&self, goals: Vec<Pattern>) -> Rules {
        Rules {
            cells: self.cells,
            stock: self.stock.clone(),
            blank: self.blank,
            moves: Arc::clone(&self.moves),
            grips: Arc::clone(&self.grips),
            goals,
        }
    }

    /// The same puzzle with every move run backwards.
    pub fn reversed(&self) -> Rules {
        let moves = self.moves.iter().map(|one| one.inverse(one.name.clone()));
        Rules { moves: moves.collect(), ..self.clone() }
    }
}

pub(super) fn sorted_once<Item: Ord>(mut items: Vec<Item>) -> Vec<Item> {
    items.sort_unstable();
    items.dedup();
    items
}
