//! What searches may use: memory, time and a store for large tables.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use crate::Undecided;

pub(super) const NO_PANIC: &str = "no search panics while it holds a lock";
/// A smaller table is built as fast as it is read.
const WORTH_STORING: u64 = 4 << 20;

/// What a definition's searches may use, and whom they tell how far they are.
#[derive(Clone)]
pub struct Budget {
    /// Bytes for all tables, searches and lists together.
    pub memory: u64,
    pub progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
    /// Searches ask often, and give up once this says so. It must then go on saying so.
    pub is_stopped: fn() -> bool,
    pub store: Option<Arc<dyn TableStore>>,
}

/// Keeps large tables between runs. A key is long, and spells out all that decides the table.
pub trait TableStore: Send + Sync {
    /// Exactly what was kept, or nothing.
    fn recall(&self, key: &str) -> Option<Vec<u8>>;

    fn keep(&self, key: &str, table: &[u8]);
}

impl Default for Budget {
    fn default() -> Self {
        Self { memory: 1 << 30, progress: None, is_stopped: || false, store: None }
    }
}

/// Sent only for work that takes a noticeable time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    Searching {
        depth: u32,
        /// How many have been found so far.
        positions: u64,
        at_most: Option<u64>,
    },
    /// No solution of some case has this many moves or fewer.
    RuledOut {
        depth: u32,
    },
    Idle,
}

/// A budget in use. Each kind of work has its own share, so that none starves another.
pub struct Resources {
    budget: Budget,
    /// For distances from the goals.
    pub(super) tables: Share,
    /// For searches that start from a case.
    pub(super) searches: Share,
    /// For sorted lists of the positions at one depth.
    pub(super) lists: Share,
    /// Large searches take turns, so that each has the whole share.
    pub(super) large_search: Mutex<()>,
    /// Held by a search that runs on every core.
    pub(super) all_cores: Mutex<()>,
    memory: u64,
}

impl Resources {
    /// So many eighths of the budget.
    pub fn new(budget: &Budget, eighths: u64) -> Arc<Self> {
        let memory = budget.memory / 8 * eighths;
        Arc::new(Self {
            tables: Share::new(memory / 2),
            searches: Share::new(memory / 4),
            lists: Share::new(memory / 4),
            large_search: Mutex::new(()),
            all_cores: Mutex::new(()),
            memory,
            budget: budget.clone(),
        })
    }

    pub(super) fn is_stopped(&self) -> bool {
        (self.budget.is_stopped)()
    }

    /// The most nodes that one round of a search may take. More memory would mean better tables, so
    /// it grows with the memory: at 1 GiB it is some tens of minutes of one core.
    pub(super) fn most_nodes(&self) -> u64 {
        self.memory.saturating_mul(200)
    }

    /// A table of this size, from the store or else from `build`.
    pub(super) fn stored(
        &self,
        key: &str,
        size: usize,
        build: impl FnOnce() -> Option<Vec<u8>>,
    ) -> Option<Vec<u8>> {
        let Some(store) = self.store_for(size as u64) else { return build() };
        let kept = store.recall(key).filter(|table| table.len() == size);
        kept.or_else(|| build().inspect(|table| store.keep(key, table)))
    }

    /// Notes that tables of this size are in the store, so that a later run turns to them sooner.
    pub(super) fn note(&self, size: u64, key: impl FnOnce() -> String) {
        self.store_for(size).inspect(|store| store.keep(&key(), &[]));
    }

    pub(super) fn is_noted(&self, size: u64, key: impl FnOnce() -> String) -> bool {
        self.store_for(size).is_some_and(|store| store.recall(&key()).is_some())
    }

    fn store_for(&self, size: u64) -> Option<&dyn TableStore> {
        self.budget.store.as_deref().filter(|_| size >= WORTH_STORING)
    }

    /// `what` completes "cannot …": "count the positions".
    pub(super) fn exhausted(&self, what: impl std::fmt::Display) -> Undecided {
        if self.is_stopped() {
            return Undecided::new("the search was interrupted");
        }
        let size = match self.budget.memory {
            bytes @ ..0x10_0000 => format!("{bytes} bytes"),
            bytes => format!("{} MiB", bytes >> 20),
        };
        Undecided::new(format!("cannot {what} within {size}; raise the memory budget"))
    }

    /// Runs `work`, which takes about so many `nodes`, and reports it if that is long.
    pub(super) fn reporting<Out>(
        &self,
        nodes: u64,
        progress: Progress,
        work: impl FnOnce() -> Out,
    ) -> Out {
        const NOTICEABLE: u64 = 3_000_000;
        let listener = self.budget.progress.as_ref();
        let Some(report) = listener.filter(|_| nodes >= NOTICEABLE) else {
            return work();
        };
        report(progress);
        let result = work();
        report(Progress::Idle);
        result
    }
}

/// Bytes not yet leased.
#[derive(Clone)]
pub(super) struct Share(Arc<AtomicU64>);

impl Share {
    fn new(bytes: u64) -> Self {
        Self(Arc::new(AtomicU64::new(bytes)))
    }

    pub fn left(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }

    pub fn lease(&self, bytes: u64) -> Result<Lease, OutOfRoom> {
        let take = |left: u64| left.checked_sub(bytes);
        let taken = self.0.fetch_update(Ordering::Relaxed, Ordering::Relaxed, take);
        taken.map_err(|_| OutOfRoom)?;
        Ok(Lease { share: self.clone(), bytes })
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct OutOfRoom;

/// Permission to hold this many bytes, until it is dropped.
pub(super) struct Lease {
    share: Share,
    bytes: u64,
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.share.0.fetch_add(self.bytes, Ordering::Relaxed);
    }
}
