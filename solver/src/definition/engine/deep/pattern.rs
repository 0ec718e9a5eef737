//! Choosing what a pattern database sees of a puzzle whose moves shift many pieces.
//!
//! A pattern is a smaller machine with the same steps. It tells some pieces apart and sees the
//! others as alike, so no distance in it is greater than the true one.

use std::ops::Range;

use super::points::{Orbit, Points};
use crate::definition::engine::index::Index;
use crate::definition::engine::machine::{Factor, Machine};
use crate::definition::rules::{ANY, Stock, sorted_once};
use crate::definition::step::{Change, Guard, Step};

/// The most entries in the move table of one part.
pub(super) const LARGEST_MOVE_TABLE: u64 = 4 << 20;

/// What becomes one factor of the smaller machine.
#[derive(Clone, Debug)]
struct Part {
    /// Whether `places` are among the [`Points`], or in the state.
    is_of_points: bool,
    places: Range<usize>,
    /// What each value is seen as.
    seen_as: [u8; 256],
    stock: Stock,
}

impl Part {
    fn whole(factor: &Factor) -> Self {
        let seen_as = std::array::from_fn(|value| value as u8);
        Self {
            is_of_points: false,
            places: factor.places.clone(),
            seen_as,
            stock: factor.stock.clone(),
        }
    }

    /// It sees all values as 0, until it is told to follow some.
    fn blind(is_of_points: bool, places: Range<usize>) -> Self {
        let seen_as = std::array::from_fn(|value| if value == usize::from(ANY) { ANY } else { 0 });
        Self { is_of_points, stock: Stock::Counted(vec![places.len()]), places, seen_as }
    }

    fn following(&self, value: usize, copies: usize) -> Self {
        let mut part = self.clone();
        if let Stock::Counted(counts) = &mut part.stock {
            part.seen_as[value] = counts.len() as u8;
            counts[0] -= copies;
            counts.push(copies);
        }
        part
    }

    fn size(&self) -> u64 {
        self.stock.ways(self.places.len())
    }
}

#[derive(Debug, Default)]
pub(super) struct Pattern(Vec<Part>);

impl Pattern {
    pub fn see(&self, points: Option<&Points>, state: &[u8]) -> Vec<u8> {
        let points = points.filter(|_| self.0.iter().any(|part| part.is_of_points));
        let colours = points.map(|points| points.colours(state)).unwrap_or_default();
        let mut seen = Vec::with_capacity(self.width());
        for part in &self.0 {
            let values = &(if part.is_of_points { &colours } else { state })[part.places.clone()];
            seen.extend(values.iter().map(|&value| part.seen_as[usize::from(value)]));
        }
        seen
    }

    /// Its steps keep their numbers, even those that now do nothing.
    pub fn machine(&self, whole: &Machine, points: Option<&Points>) -> Machine {
        let mut factors: Vec<Factor> = Vec::new();
        for part in &self.0 {
            let start = factors.last().map_or(0, |factor| factor.places.end);
            factors.push(Factor {
                places: start..start + part.places.len(),
                stock: part.stock.clone(),
            });
        }
        let seen_step = |number: usize| {
            let (mut guard, mut changes) = (None, Vec::new());
            for (part, factor) in self.0.iter().zip(&factors) {
                let steps = points
                    .filter(|_| part.is_of_points)
                    .map_or(&whole.forward, |points| &points.steps);
                let (step, start) = (steps[number].within(&part.places), factor.places.start as u8);
                let seen = step.guard().map(|Guard { at, value }| Guard {
                    at: at + start,
                    value: part.seen_as[usize::from(value)],
                });
                guard = guard.or(seen.filter(|guard| guard.value != 0));
                let shifted = |change: &Change| Change {
                    to: change.to + start,
                    from: change.from + start,
                    ..*change
                };
                changes.extend(step.changes().iter().map(shifted));
            }
            Step::new(guard, changes)
        };
        let forward: Vec<Step> = (0..whole.forward.len()).map(seen_step).collect();
        Machine {
            factors,
            goals: sorted_once(whole.goals.iter().map(|goal| self.see(points, goal)).collect()),
            backward: forward.iter().map(Step::inverse).collect(),
            forward,
            moves: whole.moves.clone(),
        }
    }

    fn width(&self) -> usize {
        self.0.iter().map(|part| part.places.len()).sum()
    }

    fn has_room_for(&self, part: &Part) -> bool {
        self.width() + part.places.len() < usize::from(ANY)
    }
}

/// Makes patterns that begin with each orbit in turn, and with the pieces that the last left out.
pub(super) struct Planner<'a> {
    machine: &'a Machine,
    points: Option<&'a Points>,
    /// The next to begin with comes first. Each has the kinds that some goal names, the next first.
    orbits: Vec<(Orbit, Vec<usize>)>,
}

impl<'a> Planner<'a> {
    pub fn new(machine: &'a Machine, points: Option<&'a Points>) -> Self {
        let with_kinds = |orbit: Orbit| {
            let places = orbit.kinds.as_ref().map_or(0..0, |kinds| kinds.places.clone());
            let named = machine.goals.iter().flat_map(|goal| &goal[places.clone()]);
            let named = named.filter(|&&kind| kind != ANY).map(|&kind| usize::from(kind));
            (orbit, sorted_once(named.collect()))
        };
        let mut orbits: Vec<_> = Orbit::all(machine).into_iter().map(with_kinds).collect();
        orbits.sort_by_key(|(orbit, _)| std::cmp::Reverse(orbit.size()));
        Self { machine, points, orbits }
    }

    pub fn orbits(&self) -> usize {
        self.orbits.len()
    }

    /// A pattern of at most `size` states, if any fits.
    pub fn next(&mut self, size: u64) -> Option<Pattern> {
        let largest_part = size.min(LARGEST_MOVE_TABLE) / self.machine.forward.len().max(1) as u64;
        let (mut pattern, mut room) = (Pattern::default(), size);
        for number in 0..self.orbits.len() {
            let twists = self.twists(&self.orbits[number].0, room.min(largest_part));
            let twists = twists.filter(|(part, _)| pattern.has_room_for(part));
            let has_twists = twists.is_some();
            if let Some((part, size)) = twists {
                // The last part should be small, as the table is built a row of it at a time.
                pattern.0.push(part);
                room /= size;
            }
            self.add_pieces(number, !has_twists, largest_part, &mut room, &mut pattern);
        }
        self.orbits.rotate_left(1);
        (!pattern.0.is_empty()).then_some(pattern)
    }

    /// All twists of an orbit, with how many rows of them can be solved, if that is at most `most`.
    fn twists(&self, orbit: &Orbit, most: u64) -> Option<(Part, u64)> {
        let part = Part::whole(orbit.twists.as_ref()?);
        // Usually the last twist follows from the others.
        (part.size() / orbit.turns() as u64 <= most).then_some(())?;
        let machine = Pattern(vec![part.clone()]).machine(self.machine, None);
        let size = Index::new(&machine, 4 * LARGEST_MOVE_TABLE)
            .filter(Index::has_move_tables)?
            .size()
            .into();
        (2..=most).contains(&size).then_some((part, size))
    }

    fn add_pieces(
        &mut self,
        number: usize,
        with_twists: bool,
        largest_part: u64,
        room: &mut u64,
        pattern: &mut Pattern,
    ) {
        let (orbit, kinds) = &mut self.orbits[number];
        let Some(Factor { places, stock: Stock::Counted(counts) }) = &orbit.kinds else { return };
        let is_of_points = with_twists && orbit.twists.is_some() && self.points.is_some();
        let blind =
            Part::blind(is_of_points, if is_of_points { &orbit.points } else { places }.clone());
        let blank = self.machine.blank().filter(|blank| places.contains(&blank.at.into()));
        let blank = blank.map(|blank| usize::from(blank.value));
        // Without the blank, a slide could be made anywhere.
        let mut part = blank.map_or(blind.clone(), |blank| blind.following(blank, 1));
        let (mut waiting, mut taken) = (kinds.clone(), Vec::new());
        while pattern.has_room_for(&part) {
            waiting.retain(|&kind| {
                let value = if is_of_points { orbit.colour(kind) } else { kind };
                let wider = (Some(kind) != blank).then(|| part.following(value, counts[kind]));
                let Some(wider) = wider.filter(|wider| wider.size() <= largest_part.min(*room))
                else {
                    return true;
                };
                part = wider;
                taken.push(kind);
                false
            });
            if part.size() == 1 || part.size() > largest_part.min(*room) {
                break;
            }
            *room /= part.size();
            pattern.0.insert(0, std::mem::replace(&mut part, blind.clone()));
        }
        *kinds = [waiting, taken].concat();
    }
}
