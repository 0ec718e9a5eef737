//! A machine's states as colours on points, which its steps only carry about.
//!
//! A slot has a point for each twist. In this form a symmetry is a plain permutation, and one
//! piece can be followed with its twist.

use std::ops::Range;

use crate::definition::engine::machine::{Factor, Machine};
use crate::definition::rules::{ANY, Stock, count_colours};
use crate::definition::step::{Change, Guard, Step};

/// The slots among which some pieces travel. It has kinds, twists or both.
pub(super) struct Orbit {
    pub kinds: Option<Factor>,
    pub twists: Option<Factor>,
    pub points: Range<usize>,
    first_colour: usize,
}

impl Orbit {
    /// A factor of twists belongs to the kinds before it if every step moves the two alike.
    pub fn all(machine: &Machine) -> Vec<Self> {
        let carried = |step: &Step, factor: &Factor| step.within(&factor.places).carrying_only();
        let mut orbits: Vec<Self> = Vec::new();
        for factor in &machine.factors {
            let moves_alike = |kinds: &Factor| {
                kinds.places.len() == factor.places.len()
                    && machine
                        .forward
                        .iter()
                        .all(|step| carried(step, kinds) == carried(step, factor))
            };
            let is_dial = matches!(factor.stock, Stock::Dial(_));
            let (factor, points) = (Some(factor.clone()), 0..0);
            match orbits.last_mut() {
                Some(Self { kinds: Some(kinds), twists: twists @ None, .. })
                    if is_dial && moves_alike(kinds) =>
                {
                    *twists = factor;
                }
                _ if is_dial => {
                    orbits.push(Self { kinds: None, twists: factor, points, first_colour: 0 })
                }
                _ => orbits.push(Self { kinds: factor, twists: None, points, first_colour: 0 }),
            }
        }
        let (mut points, mut colours) = (0, 0);
        for orbit in &mut orbits {
            orbit.points = points..points + orbit.places().len() * orbit.turns();
            orbit.first_colour = colours;
            (points, colours) = (orbit.points.end, orbit.colours().end);
        }
        orbits
    }

    /// In how many ways a piece can lie in a slot.
    pub fn turns(&self) -> usize {
        self.twists.as_ref().map_or(1, |twists| twists.stock.colours())
    }

    pub fn size(&self) -> u64 {
        self.kinds.iter().chain(&self.twists).map(Factor::size).fold(1, u64::saturating_mul)
    }

    /// The colour of the point that marks a piece's twist. Its other points have the next ones.
    pub fn colour(&self, kind: usize) -> usize {
        self.first_colour + kind * self.turns()
    }

    fn colours(&self) -> Range<usize> {
        self.first_colour..self.colour(self.kinds.as_ref().map_or(1, |kinds| kinds.stock.colours()))
    }

    /// The places whose changes show all that a step does to the orbit.
    fn places(&self) -> &Range<usize> {
        &self.twists.as_ref().or(self.kinds.as_ref()).expect("an orbit has a factor").places
    }
}

pub(super) struct Points {
    orbits: Vec<Orbit>,
    /// In the order of the machine's.
    pub steps: Vec<Step>,
}

impl Points {
    /// `None` if a byte cannot number the points or their colours.
    pub fn new(machine: &Machine) -> Option<Self> {
        let orbits = Orbit::all(machine);
        let last = orbits.last()?;
        if last.points.end.max(last.colours().end) >= usize::from(ANY) {
            return None;
        }
        let steps = machine.forward.iter().map(|step| on_points(step, &orbits)).collect();
        Some(Self { orbits, steps })
    }

    pub fn colours(&self, state: &[u8]) -> Vec<u8> {
        let mut colours = Vec::with_capacity(usize::from(ANY));
        for orbit in &self.orbits {
            for slot in 0..orbit.places().len() {
                let [kind, twist] = [&orbit.kinds, &orbit.twists].map(|factor| {
                    factor.as_ref().map_or(0, |factor| state[factor.places.start + slot])
                });
                if kind == ANY || twist == ANY {
                    colours.resize(colours.len() + orbit.turns(), ANY);
                    continue;
                }
                let (start, piece) = (colours.len(), orbit.colour(kind.into()));
                colours.extend((piece..piece + orbit.turns()).map(|colour| colour as u8));
                colours[start..].rotate_right(twist.into());
            }
        }
        colours
    }

    /// `None` if the colours make up no state.
    pub fn state(&self, colours: &[u8]) -> Option<Vec<u8>> {
        let mut state = Vec::with_capacity(colours.len());
        for orbit in &self.orbits {
            let turns = orbit.turns();
            let pieces = colours[orbit.points.clone()].chunks(turns).map(|slot| {
                let colour = usize::from(slot[0]);
                let own = orbit.colours().contains(&colour).then(|| colour - orbit.first_colour)?;
                Some(((own / turns) as u8, ((turns - own % turns) % turns) as u8))
            });
            let (kinds, twists): (Vec<u8>, Vec<u8>) = pieces.collect::<Option<_>>()?;
            if let Some(Factor { stock: Stock::Counted(counts), .. }) = &orbit.kinds {
                (count_colours(&kinds, counts.len()) == *counts).then(|| state.extend(kinds))?;
            }
            state.extend(twists.iter().filter(|_| orbit.twists.is_some()));
        }
        (self.colours(&state) == colours).then_some(state)
    }
}

fn on_points(step: &Step, orbits: &[Orbit]) -> Step {
    let (mut guard, mut changes) = (None, Vec::new());
    for orbit in orbits {
        let turns = orbit.turns();
        let point = |slot: u8, twist| {
            (orbit.points.start + usize::from(slot) * turns + twist % turns) as u8
        };
        let step = step.within(orbit.places());
        guard = guard.or(step.guard().map(|Guard { at, value }| Guard {
            at: point(at, 0),
            value: orbit.colour(value.into()) as u8,
        }));
        for &Change { to, from, add, .. } in step.changes() {
            let carry =
                |twist| Change::carry(point(from, twist), point(to, twist + usize::from(add)));
            changes.extend((0..turns).map(carry));
        }
    }
    Step::new(guard, changes)
}
