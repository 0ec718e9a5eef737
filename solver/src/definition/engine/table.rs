//! Breadth-first search from the goals with one byte for every state there is.
//!
//! Threads share only a bit for each state, which says whether it has been seen. The bits fit in a
//! cache where the bytes do not.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::bits::{bits_where, equal_to, keep_where, set_bits};
use super::budget::{Lease, Share};
use super::index::{Direction, Index, Row};
use super::machine::Machine;
use crate::search::on_own_threads;

const UNSEEN: u8 = 0;
/// How many numbers a thread takes at a time.
const BATCH: usize = 1 << 15;
/// The first layers are also kept as lists, of at most one in this many states. Memory that is
/// never touched costs nothing, so a shallow search does not pay for the whole table.
const LISTED_PART: u64 = 32;
const MOST_LISTED: u64 = 1 << 20;

pub(super) struct Table {
    index: Arc<Index>,
    /// The depth plus one, or `UNSEEN`.
    marks: Vec<u8>,
    seen: Vec<AtomicU64>,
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
        let lease = share.lease(u64::from(index.size()) + Self::working_bytes(&index)).ok()?;
        Some(Self { _lease: Some(lease), ..Self::of_goals(machine, index) })
    }

    /// What it takes beside a byte for each state.
    pub fn working_bytes(index: &Index) -> u64 {
        let size = u64::from(index.size());
        // A list takes four bytes a state, and up to three times that while it grows.
        size / 8 + (size / LISTED_PART).min(MOST_LISTED) * 12
    }

    /// The caller has leased its memory.
    pub fn of_goals(machine: &Machine, index: Arc<Index>) -> Self {
        let size = index.size() as usize;
        let seen = vec![0; size.div_ceil(64)].into_iter().map(AtomicU64::new).collect();
        let marks = vec![UNSEEN; size];
        let mut table =
            Self { index, marks, seen, sizes: Vec::new(), lists: Vec::new(), _lease: None };
        let is_listed = table.may_list(machine.goal_states());
        let (mut list, mut count) = (Vec::new(), 0);
        let _always_ok = machine.visit_goal_states(|goal| {
            if let Some(number) =
                table.index.number(goal).filter(|&number| claim(&table.seen, number.into()))
            {
                table.marks[number as usize] = 1;
                count += 1;
                list.extend(is_listed.then_some(number));
            }
            Ok(())
        });
        table.sizes.push(count);
        table.lists.extend(is_listed.then_some(list));
        table
    }

    /// The depth of each state, and `unseen` for those beyond the radius.
    pub fn into_depths(mut self, unseen: u8) -> Vec<u8> {
        sum_over(self.marks.chunks_mut(BATCH), |marks| {
            marks.iter_mut().for_each(|mark| *mark = mark.wrapping_sub(1).min(unseen));
            0
        });
        self.marks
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
        self.marks[self.index.number(state)? as usize].checked_sub(1).map(u32::from)
    }

    /// Adds a layer. The radius must be less than the greatest.
    pub fn grow(&mut self) {
        let (depth, mark) = (self.radius(), self.sizes.len() as u8 + 1);
        let most_found = self.layer_size(depth) * self.index.steps() as u64;
        let size = if self.len() == self.capacity() {
            0
        } else if self.lists.len() == self.sizes.len() && self.may_list(most_found) {
            let mut list = Vec::new();
            self.index.visit_rows(
                &self.lists[depth as usize],
                Direction::Backward,
                |row, numbers| {
                    self.expand(row, numbers, |found| list.push(found));
                },
            );
            list.iter().for_each(|&number| self.marks[number as usize] = mark);
            list.shrink_to_fit();
            let size = list.len() as u64;
            self.lists.push(list);
            size
        } else if self.capacity() - self.len() < self.layer_size(depth) {
            self.ask_the_unseen(mark)
        } else {
            self.sum_over_batches(depth, |numbers| {
                self.see_neighbours(numbers);
                0
            });
            self.mark_the_seen(mark)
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
    fn expand(&self, row: &Row, numbers: &[u32], mut found: impl FnMut(u32)) {
        let seen = &self.seen[..];
        for &number in numbers {
            row.neighbours(number)
                .filter(|&before| claim(seen, before))
                .for_each(|before| found(before as u32));
        }
    }

    /// Where a row has many states, their bits are gathered first and shared a word at a time.
    fn see_neighbours(&self, numbers: &[u32]) {
        let mut gathered = Vec::new();
        self.index.visit_rows(numbers, Direction::Backward, |row, numbers| {
            gathered.resize(row.len() / 64 + 2, 0u64);
            if numbers.len() < gathered.len() {
                return self.expand(row, numbers, |_| ());
            }
            let gathered = &mut gathered[..];
            for (target, place) in (0..self.index.steps()).map(|step| row.by_step(step)) {
                for bit in numbers.iter().map(|&number| target % 64 + place(number)) {
                    if let Some(word) = gathered.get_mut((bit / 64) as usize) {
                        *word |= 1 << (bit % 64);
                    }
                }
                let shared = self.seen.get((target / 64) as usize..).unwrap_or_default();
                for (shared, &own) in shared.iter().zip(&*gathered) {
                    if own & !shared.load(Relaxed) != 0 {
                        shared.fetch_or(own, Relaxed);
                    }
                }
                gathered.fill(0);
            }
        });
    }

    fn mark_the_seen(&mut self, mark: u8) -> u64 {
        sum_over(self.marks.chunks_mut(BATCH).zip(self.seen.chunks(BATCH / 64)), |(marks, seen)| {
            let mark_new = |(marks, seen): (&mut [u8], &AtomicU64)| {
                let new = seen.load(Relaxed) & equal_to(marks, UNSEEN);
                set_bits(new).for_each(|bit| marks[bit] = mark);
                u64::from(new.count_ones())
            };
            marks.chunks_mut(64).zip(seen).map(mark_new).sum()
        })
    }

    /// Marks the unseen states from which a step leads to a seen one. Near the end, that is less
    /// work than to go through the last layer.
    fn ask_the_unseen(&mut self, mark: u8) -> u64 {
        let (index, seen) = (&*self.index, &self.seen[..]);
        sum_over((0..).step_by(BATCH).zip(self.marks.chunks_mut(BATCH)), |(first, marks)| {
            let (numbers, mut waiting) = (numbers_marked(marks, first, UNSEEN), Vec::new());
            marks.iter_mut().for_each(|own| *own = if *own == UNSEEN { mark } else { *own });
            index.visit_rows(&numbers, Direction::Forward, |row, numbers| {
                numbers.clone_into(&mut waiting);
                for step in 0..index.steps() {
                    let (target, place) = row.by_step(step);
                    keep_where(&mut waiting, |numbers| {
                        bits_where(numbers, |&number| !is_set(seen, target + place(number)))
                    });
                }
                waiting.iter().for_each(|&number| marks[(number - first) as usize] = UNSEEN);
            });
            0
        });
        sum_over(self.marks.chunks(BATCH).zip(self.seen.chunks_mut(BATCH / 64)), |(marks, seen)| {
            let add_new = |(marks, seen): (&[u8], &mut AtomicU64)| {
                let new = equal_to(marks, mark);
                *seen.get_mut() |= new;
                u64::from(new.count_ones())
            };
            marks.chunks(64).zip(seen).map(add_new).sum()
        })
    }

    fn sum_over_batches(&self, depth: u32, work: impl Fn(&[u32]) -> u64 + Sync) -> u64 {
        const LIST_BATCH: usize = 1024;
        let scan = |(number, marks): (usize, &[u8])| {
            work(&numbers_marked(marks, (number * BATCH) as u32, depth as u8 + 1))
        };
        match self.lists.get(depth as usize) {
            Some(list) => sum_over(list.chunks(LIST_BATCH), &work),
            None => sum_over(self.marks.chunks(BATCH).enumerate(), scan),
        }
    }
}

/// On all cores, unless there is just one job.
fn sum_over<Job>(jobs: impl Iterator<Item = Job> + Send, work: impl Fn(Job) -> u64 + Sync) -> u64 {
    match jobs.size_hint() {
        (_, Some(..=1)) => jobs.map(work).sum(),
        _ => on_own_threads(jobs, work).iter().sum(),
    }
}

#[inline]
fn is_set(bits: &[AtomicU64], number: u64) -> bool {
    bits.get((number / 64) as usize)
        .is_some_and(|word| word.load(Relaxed) >> (number % 64) & 1 == 1)
}

/// Sets a bit, and says whether this call was the first to do so.
#[inline]
fn claim(bits: &[AtomicU64], number: u64) -> bool {
    let bit = 1 << (number % 64);
    let word = bits.get((number / 64) as usize);
    word.is_some_and(|word| word.load(Relaxed) & bit == 0 && word.fetch_or(bit, Relaxed) & bit == 0)
}

fn numbers_marked(marks: &[u8], first: u32, wanted: u8) -> Vec<u32> {
    let mut numbers = Vec::with_capacity(marks.len());
    for (first, marks) in (first..).step_by(64).zip(marks.chunks(64)) {
        numbers.extend(set_bits(equal_to(marks, wanted)).map(|bit| first + bit as u32));
    }
    numbers
}
