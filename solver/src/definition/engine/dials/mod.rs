//! Puzzles whose moves only add to dials. The order of moves does not matter there, so a solution
//! is a count for each, and the counts solve linear equations modulo the dial's size.

mod equations;

use std::collections::BTreeMap;

use super::budget::{OutOfRoom, Resources};
use super::machine::{Factor, Machine};
use crate::definition::rules::{ANY, Pattern, Stock};
use equations::{Equations, Modulus, Pivot};

/// This many solutions of the equations are tried in no time.
const FEW: f64 = 4096.0;

/// The steps that are multiples of one step, such as a press and its inverse.
struct Button {
    adds: Vec<u8>,
    /// What one press adds to its unknown, which so comes round to 0 when the dials do.
    unit: u8,
    /// For each value of its unknown, the first of the shortest lists of steps.
    ways: Vec<Vec<u16>>,
}

pub(super) struct Dials {
    modulus: Modulus,
    buttons: Vec<Button>,
    /// Goals that name the same cells share their equations.
    systems: Vec<System>,
}

struct System {
    cells: Vec<usize>,
    goals: Vec<Pattern>,
    equations: Equations,
}

impl Dials {
    /// `None` unless the steps only add.
    pub fn new(machine: &Machine) -> Option<Self> {
        let [Factor { stock: Stock::Dial(size @ 2..), .. }] = machine.factors[..] else {
            return None;
        };
        if !machine.forward.iter().all(|step| step.only_adds()) {
            return None;
        }
        let (modulus, zero) = (Modulus::new(size as u8), vec![0; machine.width()]);
        let adds: Vec<Vec<u8>> =
            machine.forward.iter().filter_map(|step| step.apply(&zero)).collect();
        let buttons = buttons(&adds, modulus);
        let mut by_cells: BTreeMap<Vec<usize>, Vec<Pattern>> = BTreeMap::new();
        for goal in &machine.goals {
            let named = (0..goal.len()).filter(|&cell| goal[cell] != ANY);
            by_cells.entry(named.collect()).or_default().push(goal.clone());
        }
        let system = |(cells, goals): (Vec<usize>, _)| {
            let on_cells = |button: &Button| {
                (cells.iter().map(|&cell| button.adds[cell]).collect(), button.unit)
            };
            let equations =
                Equations::new(cells.len(), buttons.iter().map(on_cells).collect(), modulus);
            System { cells, goals, equations }
        };
        let systems = by_cells.into_iter().map(system).collect();
        Some(Self { modulus, buttons, systems })
    }

    pub fn is_solvable(&self, state: &[u8]) -> bool {
        self.some_solutions(state).next().is_some()
    }

    /// Whether trying all solutions of the equations is surely faster than meeting in the middle.
    pub fn is_quick(&self) -> bool {
        self.systems.iter().all(|System { equations, .. }| {
            equations.solutions() <= equations.solvable().sqrt().clamp(FEW, FEW * FEW)
        })
    }

    /// No shortest solution is longer.
    pub fn longest(&self) -> u32 {
        self.buttons
            .iter()
            .filter_map(|button| button.ways.iter().map(Vec::len).max())
            .sum::<usize>() as u32
    }

    /// The first shortest solution in the order of the steps, if it is within `limit`.
    pub fn fewest(
        &self,
        state: &[u8],
        limit: u32,
        resources: &Resources,
    ) -> Result<Option<Vec<u16>>, OutOfRoom> {
        let has_few = self.systems.iter().all(|system| system.equations.solutions() <= FEW);
        let mut search = Search {
            dials: self,
            resources,
            tries_left: resources.most_nodes() / 16,
            most: 0,
            best: None,
        };
        loop {
            // Among many solutions, a low limit cuts most of them off early.
            search.most =
                if has_few { limit } else { limit.min(search.most + 1 + search.most / 4) };
            for (mut counts, free) in self.some_solutions(state) {
                search.try_all(&mut counts, free, 0, 0)?;
            }
            if search.best.is_some() || search.most == limit {
                return Ok(search.best);
            }
        }
    }

    /// For each goal that can be reached: one solution, and what can be added to it.
    fn some_solutions<'a>(
        &'a self,
        state: &'a [u8],
    ) -> impl Iterator<Item = (Vec<u8>, &'a [Pivot])> {
        self.systems.iter().flat_map(move |System { cells, goals, equations }| {
            goals.iter().filter_map(move |goal| {
                let excess =
                    cells.iter().map(|&cell| self.modulus.difference(state[cell], goal[cell]));
                Some((equations.cancel(excess)?, equations.free()))
            })
        })
    }
}

/// The steps of greatest order come first, so that each finds the button that it is a multiple of.
fn buttons(adds: &[Vec<u8>], modulus: Modulus) -> Vec<Button> {
    let mut waiting: Vec<u16> = (0..adds.len() as u16).collect();
    waiting.sort_by_cached_key(|&step| modulus.order(&adds[usize::from(step)]));
    let mut buttons = Vec::new();
    while let Some(&last) = waiting.last() {
        let own = &adds[usize::from(last)];
        let (size, order) = (modulus.size(), modulus.order(own));
        let (mut members, mut sum) = (Vec::new(), vec![0; own.len()]);
        for presses in 1..order {
            modulus.add(&mut sum, own, 1);
            let equal = waiting.extract_if(.., |step| adds[usize::from(*step)] == sum);
            members.extend(equal.map(|step| (step, presses * (size / order))));
        }
        members.sort_unstable();
        let (mut ways, mut reached) = (vec![Vec::new(); size], vec![0]);
        for number in 0..order {
            for &(step, more) in &members {
                let value = (reached[number] + more) % size;
                if !reached.contains(&value) {
                    ways[value] = [&ways[reached[number]][..], &[step]].concat();
                    reached.push(value);
                }
            }
        }
        buttons.push(Button { adds: own.clone(), unit: (size / order) as u8, ways });
    }
    buttons
}

/// Branch and bound over the solutions of the equations.
struct Search<'a> {
    dials: &'a Dials,
    resources: &'a Resources,
    tries_left: u64,
    /// No longer solution is of interest.
    most: u32,
    best: Option<Vec<u16>>,
}

impl Search<'_> {
    /// The first `settled` counts take `length` steps, and no row of `free` changes them.
    fn try_all(
        &mut self,
        counts: &mut [u8],
        free: &[Pivot],
        settled: usize,
        length: u32,
    ) -> Result<(), OutOfRoom> {
        self.tries_left = self
            .tries_left
            .checked_sub(1)
            .filter(|_| !self.resources.is_stopped())
            .ok_or(OutOfRoom)?;
        let ways = self
            .dials
            .buttons
            .iter()
            .zip(&*counts)
            .map(|(button, &count)| &button.ways[usize::from(count)]);
        let next = free.first().map_or(counts.len(), |pivot| pivot.column);
        let length =
            length + ways.clone().take(next).skip(settled).map(|way| way.len() as u32).sum::<u32>();
        if length > self.most {
            return Ok(());
        }
        let Some((pivot, rest)) = free.split_first() else {
            let mut steps = Vec::with_capacity(length as usize);
            ways.for_each(|way| steps.extend(way.iter().copied()));
            steps.sort_unstable();
            if self.best.as_ref().is_none_or(|best| (steps.len(), &steps) < (best.len(), best)) {
                (self.most, self.best) = (length, Some(steps));
            }
            return Ok(());
        };
        // What is left added at the end is a sum of the later rows, which are all tried anyway.
        for _ in 0..pivot.order {
            self.try_all(counts, rest, next, length)?;
            self.dials.modulus.add(&mut counts[next..], &pivot.row, 1);
        }
        Ok(())
    }
}
