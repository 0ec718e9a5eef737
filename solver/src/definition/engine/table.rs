//! Breadth-first search from the goals with one byte for every state there is.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::budget::{Lease, Share};
use super::index::{Direction, Index};
use super::machine::Machine;
use crate::search::on_own_threads;

const UNSEEN: u8 = 0;

/// How many numbers a thread scans at a time.
const BATCH: u32 = 1 << 15;

/// The first layers are also kept as lists, of at most one in this many states. Memory that is
/// never touched costs nothing, so a shallow search does not pay for the whole table.
const LISTED_PART: u64 = 32;
const MOST_LISTED: u64 = 1 << 20;

pub(super) struct Table {
    index: Arc<Index>,
    /// The depth plus one, or `UNSEEN`.
    marks: Vec<AtomicU8>,
    sizes: Vec<u64>,
    lists: Vec<Vec<u32>>,
    _lease: Option<Lease>,
}

impl Table {
    pub const GREATEST_RADIUS: u32 = u8::MAX as u32 - 1;

    /// `None` if it does not fit.
    pub fn new(machine: &Machine, share: &Share) -> Option<Self> {
        const LARGEST_MOVE_TABLE: u64 = 200_000;
        let index = Arc::new(Index::new(machine, LARGEST_MOVE_TABLE)?);
        let lease = share.lease(Self::bytes(&index)).ok()?;
        Some(Self { _lease: Some(lease), ..Self::of_goals(machine, index) })
    }

    pub fn bytes(index: &Index) -> u64 {
        let size = u64::from(index.size());
        // A list takes four bytes a state, and up to three times that while it grows.
        size + (size / LISTED_PART).min(MOST_LISTED) * 12 + index.bytes()
    }

    /// The caller has leased its `bytes`.
    pub fn of_goals(machine: &Machine, index: Arc<Index>) -> Self {
        let marks = vec![UNSEEN; index.size() as usize];
        let marks = marks.into_iter().map(AtomicU8::new).collect();
        let mut table = Self { index, marks, sizes: Vec::new(), lists: Vec::new(), _lease: None };
        let is_listed = table.may_list(machine.goal_states());
        let (mut list, mut count) = (Vec::new(), 0);
        let _always_ok = machine.visit_goal_states(|goal| {
            let number = table.index.number(goal);
            let new = number.filter(|&number| table.claim(number.into(), 1));
            count += u64::from(new.is_some());
            list.extend(new.filter(|_| is_listed));
            Ok(())
        });

        table.sizes.push(count);
        table.lists.extend(is_listed.then_some(list));
        table
    }

    /// The depth of each state, and `unseen` for those beyond the radius.
    pub fn into_depths(self, unseen: u8) -> Vec<u8> {
        let mut depths: Vec<u8> = self.marks.into_iter().map(AtomicU8::into_inner).collect();
        on_own_threads(depths.chunks_mut(1 << 22), |marks| {
            marks.iter_mut().for_each(|mark| *mark = mark.wrapping_sub(1).min(unseen));
        });
        depths
    }

    pub fn capacity(&self) -> u64 {
        self.marks.len() as u64
    }

    pub fn radius(&self) -> u32 {
        self.sizes.len() as u32 - 1
    }

    pub fn layer_size(&self, depth: u32) -> u64 {
        self.sizes[depth as usize]
    }

    pub fn len(&self) -> u64 {
        self.sizes.iter().sum()
    }

    pub fn depth(&self, state: &[u8]) -> Option<u32> {
        let mark = self.marks[self.index.number(state)? as usize].load(Relaxed);
        mark.checked_sub(1).map(u32::from)
    }

    /// Adds a layer. The radius must be less than the greatest.
    pub fn grow(&mut self) {
        let depth = self.radius();
        let most_found = self.layer_size(depth) * self.index.steps() as u64;
        let is_listed = self.lists.len() == self.sizes.len() && self.may_list(most_found);
        let size = if self.len() == self.capacity() {
            0
        } else if is_listed {
            let mut list = Vec::new();
            self.expand(&self.lists[depth as usize], |found| list.push(found));
            list.shrink_to_fit();
            let size = list.len() as u64;
            self.lists.push(list);
            size
        } else if self.capacity() - self.len() < 3 * self.layer_size(depth) {
            self.sum_over_marked(UNSEEN, |numbers| self.adopt(numbers))
        } else {
            self.sum_over_batches(depth, |numbers| {
                let mut count = 0;
                self.expand(numbers, |_| count += 1);
                count
            })
        };
        self.sizes.push(size);
    }

    /// Hands the states at `depth` to `work` in batches, end to end, and sums what it returns.
    pub fn sum_over_layer(
        &self,
        depth: u32,
        width: usize,
        work: impl Fn(&[u8]) -> u64 + Sync,
    ) -> u64 {
        self.sum_over_batches(depth, |numbers| {
            let mut states = vec![0; numbers.len() * width];
            for (&number, state) in numbers.iter().zip(states.chunks_mut(width)) {
                self.index.write_state(number, state);
            }
            work(&states)
        })
    }

    fn may_list(&self, more: u64) -> bool {
        self.len().saturating_add(more) <= (self.capacity() / LISTED_PART).min(MOST_LISTED)
    }

    #[inline]
    fn expand(&self, numbers: &[u32], mut found: impl FnMut(u32)) {
        let mark = self.sizes.len() as u8 + 1;
        self.index.visit_rows(numbers, Direction::Backward, |row, numbers| {
            for &number in numbers {
                row.neighbours(number)
                    .filter(|&before| self.claim(before, mark))
                    .for_each(|before| found(before as u32));
            }
        });
    }

    /// Marks and counts those of these unseen states that lie next to the last layer. Near the end,
    /// most of them have such a neighbour among their first few.
    fn adopt(&self, numbers: &[u32]) -> u64 {
        let last = self.sizes.len() as u8;
        let (mut waiting, mut count) = (Vec::new(), 0);
        self.index.visit_rows(numbers, Direction::Forward, |row, numbers| {
            numbers.clone_into(&mut waiting);
            for step in 0..self.index.steps() {
                let mut kept = 0;
                // Without a branch, since none could be predicted.
                for index in 0..waiting.len() {
                    let number = waiting[index];
                    let is_next = self
                        .slot(row.neighbour(number, step))
                        .is_some_and(|slot| slot.load(Relaxed) == last);
                    self.marks[number as usize].store(u8::from(is_next) * (last + 1), Relaxed);
                    waiting[kept] = number;
                    kept += usize::from(!is_next);
                }
                waiting.truncate(kept);
            }
            count += (numbers.len() - waiting.len()) as u64;
        });
        count
    }

    #[inline]
    fn slot(&self, number: u64) -> Option<&AtomicU8> {
        self.marks.get(usize::try_from(number).ok()?)
    }

    /// Marks a state, and says whether this call was the first to do so.
    #[inline]
    fn claim(&self, number: u64, mark: u8) -> bool {
        let slot = self.slot(number);
        slot.is_some_and(|slot| slot.load(Relaxed) == UNSEEN && slot.swap(mark, Relaxed) == UNSEEN)
    }

    fn sum_over_batches(&self, depth: u32, work: impl Fn(&[u32]) -> u64 + Sync) -> u64 {
        const LIST_BATCH: usize = 1024;
        match self.lists.get(depth as usize) {
            Some(list) if list.len() <= LIST_BATCH => work(list),
            Some(list) => on_own_threads(list.chunks(LIST_BATCH), &work).iter().sum(),
            None => self.sum_over_marked(depth as u8 + 1, work),
        }
    }

    fn sum_over_marked(&self, mark: u8, work: impl Fn(&[u32]) -> u64 + Sync) -> u64 {
        let size = self.index.size();
        let scan =
            |batch: u32| work(&self.scan(batch * BATCH..size.min((batch + 1) * BATCH), mark));
        if size <= BATCH {
            scan(0)
        } else {
            on_own_threads(0..size.div_ceil(BATCH), scan).iter().sum()
        }
    }

    /// Which of these numbers have the mark. It has no branch, since none could be predicted.
    fn scan(&self, numbers: Range<u32>, wanted: u8) -> Vec<u32> {
        let marks = &self.marks[numbers.start as usize..numbers.end as usize];
        let mut found = vec![0; marks.len()];
        let mut count = 0;
        for (number, mark) in numbers.zip(marks) {
            found[count] = number;
            count += usize::from(mark.load(Relaxed) == wanted);
        }
        found.truncate(count);
        found
    }
}
