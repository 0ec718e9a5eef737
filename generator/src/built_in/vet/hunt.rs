//! Drawing a set of questions that share their machines and have given true lengths.
//!
//! Seeds hold in every release, so the draws here must never change; `docs/vet.md` lists them. They
//! depend only on true lengths. Bounds merely skip work whose outcome is known, and draw nothing.

use std::collections::HashSet;

use scramble_solver::vet::{Equations, Herd, LONGEST_DETOUR, MAX_LEGAL_COUNT, Machines, Question};

use crate::random::Random;

/// Up to this length the hunt has no budget, and soon succeeds.
pub const LONGEST_ASSURED: u32 = 200;

/// How many placements one question is given before its machines are dropped.
const PLACEMENTS: usize = 3;

/// The goal less the start.
type Change = [i64; 3];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    /// No sequence exists, though there would be one if animals could be borrowed.
    OnlyByBorrowing,
    /// No numbers of runs add up to the goal.
    Unbalanced,
    Length(u32),
}

/// Draws sets of questions, none of them twice.
pub struct Hunt {
    pub random: Random,
    drawn: HashSet<Question>,
    /// How many more sets of machines may be tried for lengths past [`LONGEST_ASSURED`].
    budget: u64,
}

impl Hunt {
    pub fn new(random: Random, budget: u64) -> Self {
        Self { random, drawn: HashSet::new(), budget }
    }

    /// A question for each target, on the same machines; `None` if the budget runs out.
    pub fn set(&mut self, targets: &[Target]) -> Option<Vec<Question>> {
        let longest = targets.iter().map(Target::length).fold(0, u32::max);
        loop {
            let machines = if longest > LONGEST_ASSURED {
                self.budget = self.budget.checked_sub(1)?;
                draw_machines(MAX_LEGAL_COUNT, &mut self.random)
            } else {
                draw_machines(self.random.between(1, MAX_LEGAL_COUNT), &mut self.random)
            };
            let seed = self.random.next_u64();
            let equations = Equations::new(machines);
            let balance = equations.balance();
            let is_too_short = balance.most_runs(MAX_LEGAL_COUNT) + LONGEST_DETOUR < longest.into();
            if is_too_short || (longest > LONGEST_ASSURED && balance.rank() < 3) {
                continue;
            }
            if let Some(set) = self.set_on(&ChangeTable::new(machines), targets, seed) {
                self.drawn.extend(&set);
                return Some(set);
            }
        }
    }

    fn set_on(&self, table: &ChangeTable, targets: &[Target], seed: u64) -> Option<Vec<Question>> {
        let mut random = Random::new(seed);
        let mut set = Vec::new();
        for &target in targets {
            let question = (0..PLACEMENTS).find_map(|_| {
                let found = table.meeting(target, draw_base(&mut random));
                let question = (!found.is_empty()).then(|| table.ask(*random.pick(&found)))?;
                (!self.drawn.contains(&question) && !set.contains(&question)).then_some(question)
            })?;
            set.push(question);
        }
        Some(set)
    }
}

impl Target {
    pub fn length(&self) -> u32 {
        match *self {
            Self::Length(length) => length,
            _ => 0,
        }
    }
}

/// Machines with counts up to `largest`. Zeros make machines that lose species, so two sets in
/// three have more than their share.
pub fn draw_machines(largest: u32, random: &mut Random) -> Machines {
    let extra_zeros = largest * random.between(0, 2) / 2;
    [(); 3].map(|()| {
        loop {
            let mut count = || random.between(0, largest + extra_zeros);
            let given = [(); 3].map(|()| count().saturating_sub(extra_zeros));
            if given != [0; 3] {
                break given;
            }
        }
    })
}

pub fn draw_herd(largest: u32, random: &mut Random) -> Herd {
    [(); 3].map(|()| random.between(0, largest))
}

/// The animals that the start and the goal have in common; often none of a species, since a
/// missing species is what makes a question hard.
fn draw_base(random: &mut Random) -> Herd {
    [(); 3].map(|()| if random.one_in(2) { 0 } else { random.between(0, MAX_LEGAL_COUNT) })
}

/// Every change that legal herds allow, with what the linear system of some machines says of it.
pub struct ChangeTable {
    machines: Machines,
    equations: Equations,
    /// Each with the fewest runs that add up to it.
    balanced: Vec<(Change, u64)>,
}

impl ChangeTable {
    pub fn new(machines: Machines) -> Self {
        let equations = Equations::new(machines);
        let mut balanced = Vec::new();
        changes().for_each(|change| {
            balanced.extend((equations.balance().fewest_runs(change)).map(|runs| (change, runs)));
        });
        Self { machines, equations, balanced }
    }

    pub fn ask(&self, (start, goal): (Herd, Herd)) -> Question {
        let [first, second, third] = self.machines;
        super::question([first, second, third, start, goal])
    }

    /// For each change that can be made, its start and goal on `base` and their true length.
    pub fn solvable(&self, base: Herd) -> impl Iterator<Item = ((Herd, Herd), u64)> {
        self.balanced.iter().filter_map(move |&(change, _)| {
            let herds = place(change, base);
            Some((herds, self.length(herds)?))
        })
    }

    /// The starts and goals on `base` that meet the target, in order of their change.
    fn meeting(&self, target: Target, base: Herd) -> Vec<(Herd, Herd)> {
        let balanced = self.balanced.iter();
        let placed = |&(change, _): &(Change, u64)| place(change, base);
        let is_inhabited = |&(start, goal): &(Herd, Herd)| start != [0; 3] && goal != [0; 3];
        match target {
            Target::Length(length) => {
                let length = u64::from(length);
                // Singular machines may have to give up their fewest runs for many more.
                let is_regular = self.equations.balance().rank() == 3;
                let detour = if is_regular { LONGEST_DETOUR } else { length };
                balanced
                    .filter(|&&(_, runs)| (runs..=runs + detour).contains(&length))
                    .map(placed)
                    .filter(|&herds| self.length(herds) == Some(length))
                    .collect()
            }
            Target::OnlyByBorrowing => balanced
                .map(placed)
                .filter(|&herds| is_inhabited(&herds) && self.length(herds).is_none())
                .collect(),
            Target::Unbalanced => {
                let mut balanced = balanced.map(|&(change, _)| change).peekable();
                changes()
                    .filter(|change| balanced.next_if_eq(change).is_none())
                    .map(|change| place(change, base))
                    .filter(is_inhabited)
                    .collect()
            }
        }
    }

    fn length(&self, (start, goal): (Herd, Herd)) -> Option<u64> {
        Some(self.equations.shortest(start, goal)?.length())
    }
}

/// From -9 -9 -9 to 9 9 9, in numerical order.
fn changes() -> impl Iterator<Item = Change> {
    let range = || -i64::from(MAX_LEGAL_COUNT)..i64::from(MAX_LEGAL_COUNT) + 1;
    range().flat_map(move |first| {
        range().flat_map(move |second| range().map(move |third| [first, second, third]))
    })
}

/// The start and the goal that differ by `change` and share `base`, wrapped to keep them legal.
fn place(change: Change, base: Herd) -> (Herd, Herd) {
    let herd = |sign: i64| {
        [0, 1, 2].map(|species| {
            let room = MAX_LEGAL_COUNT + 1 - change[species].unsigned_abs() as u32;
            base[species] % room + (sign * change[species]).max(0) as u32
        })
    };
    (herd(-1), herd(1))
}
