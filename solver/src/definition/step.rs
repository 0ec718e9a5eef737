//! One way to change a row of small values: the form that every move takes in the end.

use std::ops::Range;

/// A step applies only where the value `at` a place is `value`: the blank must be there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Guard {
    pub at: u8,
    pub value: u8,
}

/// The new value at `to` is the old value at `from`, plus `add`, modulo `modulus`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Change {
    pub to: u8,
    pub from: u8,
    pub add: u8,
    /// 0 where nothing is added.
    pub modulus: u8,
}

impl Change {
    pub fn carry(from: u8, to: u8) -> Self {
        Self { to, from, add: 0, modulus: 0 }
    }

    pub fn adding(self, add: u8, modulus: u8) -> Self {
        if add == 0 {
            return self;
        }
        let add = ((u16::from(self.add) + u16::from(add)) % u16::from(modulus)) as u8;
        let modulus = if add == 0 { 0 } else { modulus };
        Self { add, modulus, ..self }
    }

    #[inline]
    fn applied_to(self, value: u8) -> u8 {
        let sum = u16::from(value) + u16::from(self.add);
        let modulus = u16::from(self.modulus);
        (if sum >= modulus { sum - modulus } else { sum }) as u8
    }
}

/// A permutation of places that may also add to their values. Steps that act alike are equal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Step {
    guard: Option<Guard>,
    /// In order of `to`, without those that change nothing.
    changes: Vec<Change>,
}

impl Step {
    pub fn new(guard: Option<Guard>, changes: impl IntoIterator<Item = Change>) -> Self {
        let acts = |change: &Change| change.to != change.from || change.add != 0;
        let mut changes: Vec<_> = changes.into_iter().filter(acts).collect();
        changes.sort_unstable();
        changes.dedup();
        Self { guard, changes }
    }

    /// The step that fills each place from its entry in `sources`.
    pub fn permutation(sources: &[u8]) -> Self {
        let places = sources.iter().enumerate();
        Self::new(None, places.map(|(to, &from)| Change::carry(from, to as u8)))
    }

    /// The blank, of this colour, changes places with what is at `to`.
    pub fn slide(blank: u8, from: u8, to: u8) -> Self {
        let guard = Guard { at: from, value: blank };
        Self::new(Some(guard), [Change::carry(from, to), Change::carry(to, from)])
    }

    pub fn guard(&self) -> Option<Guard> {
        self.guard
    }

    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    #[inline]
    pub fn applies_to(&self, state: &[u8]) -> bool {
        self.guard.is_none_or(|guard| state[usize::from(guard.at)] == guard.value)
    }

    /// Writes the result into `next`, without looking at the guard.
    #[inline]
    pub fn write(&self, state: &[u8], next: &mut [u8]) {
        next.copy_from_slice(state);
        for change in &self.changes {
            next[usize::from(change.to)] = change.applied_to(state[usize::from(change.from)]);
        }
    }

    pub fn apply(&self, state: &[u8]) -> Option<Vec<u8>> {
        self.applies_to(state).then(|| {
            let mut next = vec![0; state.len()];
            self.write(state, &mut next);
            next
        })
    }

    /// How the value at `place` comes about.
    pub fn change_at(&self, place: u8) -> Change {
        let found = self.changes.binary_search_by_key(&place, |change| change.to);
        found.map_or(Change::carry(place, place), |index| self.changes[index])
    }

    pub fn source(&self, place: u8) -> u8 {
        self.change_at(place).from
    }

    pub fn destination(&self, place: u8) -> u8 {
        let found = self.changes.iter().find(|change| change.from == place);
        found.map_or(place, |change| change.to)
    }

    /// The same permutation, with no guard and nothing added.
    pub fn carrying_only(&self) -> Step {
        Step::new(None, self.changes.iter().map(|change| Change::carry(change.from, change.to)))
    }

    pub fn only_adds(&self) -> bool {
        self.guard.is_none() && self.changes.iter().all(|change| change.from == change.to)
    }

    /// This step and then `second`. At most one of them has a guard.
    pub fn then(&self, second: &Step) -> Step {
        let moved_guard = second.guard.map(|guard| Guard { at: self.source(guard.at), ..guard });
        let touched = self.changes.iter().chain(&second.changes);
        let changes = touched.map(|&Change { to, .. }| {
            let last = second.change_at(to);
            let first = self.change_at(last.from);
            Change { to, ..first }.adding(last.add, last.modulus)
        });
        Step::new(self.guard.or(moved_guard), changes)
    }

    pub fn inverse(&self) -> Step {
        let guard = self.guard.map(|guard| Guard { at: self.destination(guard.at), ..guard });
        let undo = |change: &Change| {
            Change::carry(change.to, change.from)
                .adding(change.modulus - change.add, change.modulus)
        };
        Step::new(guard, self.changes.iter().map(undo))
    }

    /// What the step does to `places`, which it keeps among themselves, counted from their start.
    pub(super) fn within(&self, places: &Range<usize>) -> Step {
        let inside = |place: u8| places.contains(&usize::from(place));
        let start = places.start as u8;
        let guard = self.guard.filter(|guard| inside(guard.at));
        let guard = guard.map(|guard| Guard { at: guard.at - start, ..guard });
        let changes = self.changes.iter().filter(|change| inside(change.to));
        let shift = |change: &Change| Change {
            to: change.to - start,
            from: change.from - start,
            ..*change
        };
        Step::new(guard, changes.map(shift))
    }
}
