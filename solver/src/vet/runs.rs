//! The shortest sequence, found without a search. `docs/vet.md` has the proof.
//!
//! A backward step followed by a forward one either cancels or can be swapped, so some shortest
//! sequence grows the start forwards to a peak, and then undoes a forward growth of the goal.
//! Only the number of runs on each side is unknown. Their difference solves the linear system, and
//! a machine is run on both sides at most once, to obtain a species that is otherwise missing.

use super::balance::{Balance, norm};
use super::{Herd, Machines, Step};

/// The most steps that a sequence needs beyond its net uses: each machine once each way.
pub const LONGEST_DETOUR: u64 = 6;

/// Species, or their machines, one a bit.
type Kinds = u8;

/// The sets of machines that may run both ways, the smallest first.
const DETOURS: [Kinds; 8] = [0b000, 0b001, 0b010, 0b100, 0b011, 0b101, 0b110, 0b111];

/// How often each machine runs in each direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Runs {
    /// Runs of `A`, `B` and `C`.
    pub forward: [u64; 3],
    /// Runs of `a`, `b` and `c`.
    pub backward: [u64; 3],
}

/// Three machines, prepared for any number of questions.
#[derive(Clone, Debug)]
pub struct Equations {
    balance: Balance,
    /// The species that each machine gives.
    products: [Kinds; 3],
}

impl Equations {
    /// Does the work that no herd affects.
    pub fn new(machines: Machines) -> Self {
        Self { balance: Balance::new(&machines), products: machines.map(kinds_in) }
    }

    /// The machines' linear system.
    pub fn balance(&self) -> &Balance {
        &self.balance
    }

    /// The runs of a shortest sequence; `None` if there is no sequence.
    pub fn shortest(&self, start: Herd, goal: Herd) -> Option<Runs> {
        self.shortest_where(start, goal, |runs| self.can_order(runs, start, goal))
    }

    /// The fewest runs that add up to the goal and are `allowed`, which may depend only on which
    /// of the six numbers are zero.
    pub fn shortest_where(
        &self,
        start: Herd,
        goal: Herd,
        allowed: impl Fn(&Runs) -> bool,
    ) -> Option<Runs> {
        let change = [0, 1, 2].map(|species| i64::from(goal[species]) - i64::from(start[species]));
        let mut best = None;
        let mut best_length = u64::MAX;
        // Singular machines have a thousand candidates, but only 27 patterns of signs.
        let mut detours = [None; 27];
        self.balance.each_candidate(change, |uses| {
            if norm(uses) >= best_length {
                return;
            }
            let [first, second, third] = uses.map(|uses| (uses.signum() + 1) as usize);
            let detour = detours[9 * first + 3 * second + third].get_or_insert_with(|| {
                let mut detours = DETOURS.into_iter();
                detours.find(|&both_ways| allowed(&Runs::new(uses, both_ways)))
            });
            let runs = detour.map(|both_ways| Runs::new(uses, both_ways));
            if let Some(runs) = runs.filter(|runs| runs.length() < best_length) {
                (best, best_length) = (Some(runs), runs.length());
            }
        });
        best
    }

    /// Whether runs that add up to the goal can be put in an order that borrows nothing.
    pub fn can_order(&self, runs: &Runs, start: Herd, goal: Herd) -> bool {
        self.can_feed(kinds_in(runs.forward), start) && self.can_feed(kinds_in(runs.backward), goal)
    }

    /// Whether each machine in `used` gets its species from `herd`, or through the others.
    fn can_feed(&self, used: Kinds, herd: Herd) -> bool {
        let mut present = kinds_in(herd);
        // A species is at most two machines away from one that is present.
        for machine in [0, 1, 2, 0, 1, 2] {
            if used & present & (1 << machine) != 0 {
                present |= self.products[machine];
            }
        }
        used & !present == 0
    }
}

fn kinds_in(counts: [impl Into<u64>; 3]) -> Kinds {
    let [first, second, third] = counts.map(|count| Kinds::from(count.into() > 0));
    first | second << 1 | third << 2
}

impl Runs {
    fn new(net_uses: [i64; 3], both_ways: Kinds) -> Self {
        let side = |sign: i64| {
            [0, 1, 2].map(|machine| {
                let extra = u64::from(both_ways >> machine & 1);
                (sign * net_uses[machine]).max(0).unsigned_abs() + extra
            })
        };
        Self { forward: side(1), backward: side(-1) }
    }

    /// The number of steps.
    pub fn length(&self) -> u64 {
        self.forward.iter().chain(&self.backward).sum()
    }

    /// How many machines run in both directions.
    pub fn machines_run_both_ways(&self) -> u32 {
        (kinds_in(self.forward) & kinds_in(self.backward)).count_ones()
    }

    /// Puts the runs in order, which [`Equations::can_order`] must have allowed.
    pub fn letters(&self, machines: &Machines, [start, goal]: [Herd; 2]) -> String {
        let rise = bursts(machines, start, self.forward).into_iter();
        let fall = bursts(machines, goal, self.backward).into_iter().rev();
        let rise = rise.map(|(machine, times)| (Step::forward(machine), times));
        let fall = fall.map(|(machine, times)| (Step::backward(machine), times));
        let mut letters = Vec::with_capacity(self.length() as usize);
        for (step, times) in rise.chain(fall) {
            letters.resize(letters.len() + times as usize, step.letter() as u8);
        }
        String::from_utf8(letters).expect("the letters are ASCII")
    }
}

/// Forward runs as (machine, times in a row). No two machines take the same species, so running
/// whichever can run never spoils another's turn.
fn bursts(machines: &Machines, herd: Herd, mut left: [u64; 3]) -> Vec<(usize, u64)> {
    let mut herd = herd.map(u64::from);
    let mut bursts = Vec::new();
    while let Some(machine) = (0..3).find(|&machine| left[machine].min(herd[machine]) > 0) {
        let times = left[machine].min(herd[machine]);
        left[machine] -= times;
        herd[machine] -= times;
        for (count, given) in herd.iter_mut().zip(machines[machine]) {
            *count += times * u64::from(given);
        }
        bursts.push((machine, times));
    }
    bursts
}
