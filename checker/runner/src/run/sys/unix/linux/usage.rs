//! Adds up what all of a program's processes use.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use super::processes::{Reaped, Status, exact_cpu};
use crate::limits::ByteSize;
use crate::run::outcome::{MOST_PROCESSES, MOST_THREADS};

const RUNNABLE: u8 = b'R';
/// Waiting for a disk, or for a child that borrows its memory until it runs another program.
const WAITING_BRIEFLY: u8 = b'D';

#[derive(Default)]
pub(super) struct Usage {
    pub cpu: Duration,
    pub peak_memory: ByteSize,
    pub too_many_processes: bool,
    /// Whether a child has ended without anybody waiting for it, so that its time was not kept.
    pub lost_children: bool,
    last_members: Vec<Status>,
    reaped_cpu: Duration,
    /// Each process's own time when last seen. The kernel forgets a child that nobody waits for.
    seen_cpu: HashMap<(i32, u64), Duration>,
}

impl Usage {
    pub fn add_reaped(&mut self, reaped: &[Reaped]) {
        for child in reaped {
            self.reaped_cpu += child.cpu;
            self.peak_memory = self.peak_memory.max(child.peak_memory);
        }
        self.cpu = self.cpu.max(self.reaped_cpu);
    }

    pub fn add_exiting(&mut self, process: i32) {
        if let (Some(status), Some(cpu)) = (Status::read(&folder(process)), exact_cpu(process)) {
            self.seen_cpu.insert((process, status.start_tick), cpu);
            self.cpu = self.cpu.max(self.seen_cpu.values().sum());
        }
    }

    /// Takes in the living processes, and says whether any of them wants a core.
    ///
    /// Telling shared memory apart is slow, so unless `thorough`, it is done only near `limit`.
    pub fn sample(&mut self, members: &[Status], limit: ByteSize, thorough: bool) -> bool {
        let threads: usize = members.iter().map(|member| member.threads).sum();
        if members.len() > MOST_PROCESSES || threads > MOST_THREADS {
            self.too_many_processes = true;
            return true;
        }
        self.sample_cpu(members);
        self.look_for_lost_children(members);
        let members: Vec<Status> = members.iter().map(with_threads).collect();
        let resident = members.iter().map(|member| member.resident);
        let (mut memory, at_most) = (resident.clone().max().unwrap_or(0), resident.sum::<u64>());
        if at_most > memory.max(self.peak_memory.bytes()) && (thorough || at_most > limit.bytes()) {
            memory = memory.max(memory_counted_once(&members));
        }
        self.peak_memory = self.peak_memory.max(ByteSize::from_bytes(memory));
        members.iter().any(is_busy)
    }

    fn look_for_lost_children(&mut self, members: &[Status]) {
        let before = std::mem::replace(&mut self.last_members, members.to_vec());
        let has_waited_for_none = |parent: &Status| {
            // Read again, since the sample may be from just before it waited.
            let now = Status::read(&folder(parent.id));
            now.is_some_and(|now| now.children_faults == parent.children_faults)
        };
        let gone = before.iter().filter(|old| members.iter().all(|member| member.id != old.id));
        let mut parents = gone.filter_map(|child| before.iter().find(|old| old.id == child.parent));
        self.lost_children |= parents.any(has_waited_for_none);
    }

    /// Both sums can only fall short of the truth, so the larger is the better one.
    fn sample_cpu(&mut self, members: &[Status]) {
        let mut accounted = self.reaped_cpu;
        for member in members {
            accounted += member.own_cpu + member.children_cpu;
            if !member.own_cpu.is_zero() {
                self.seen_cpu.insert((member.id, member.start_tick), member.own_cpu);
            }
        }
        self.cpu = self.cpu.max(accounted).max(self.seen_cpu.values().sum());
    }
}

fn is_busy(status: &Status) -> bool {
    [RUNNABLE, WAITING_BRIEFLY].contains(&status.state)
}

fn folder(process: i32) -> PathBuf {
    PathBuf::from(format!("/proc/{process}"))
}

/// A process's state and memory are its first thread's, which may be asleep or even gone.
fn with_threads(process: &Status) -> Status {
    let mut whole = *process;
    if process.threads > 1 {
        let threads = fs::read_dir(folder(process.id).join("task")).into_iter().flatten();
        for thread in threads.filter_map(|entry| Status::read(&entry.ok()?.path())) {
            whole.resident = whole.resident.max(thread.resident);
            if is_busy(&thread) && whole.state != WAITING_BRIEFLY {
                whole.state = thread.state;
            }
        }
    }
    whole
}

/// The memory of several processes, with each page that they share counted once.
fn memory_counted_once(members: &[Status]) -> u64 {
    let borrows_memory = |child: &Status| {
        members.iter().any(|parent| {
            parent.id == child.parent
                && parent.state == WAITING_BRIEFLY
                && parent.address_space == child.address_space
        })
    };
    let owners = members.iter().filter(|member| !borrows_memory(member));
    // A share grows when another process ends, perhaps after that one was counted. Of two readings
    // of each, the lesser ones add up to no more than what was held between them.
    let first: Vec<_> = owners.clone().map(proportional_share).collect();
    owners.zip(first).map(|(owner, first)| proportional_share(owner).min(first)).sum()
}

fn proportional_share(process: &Status) -> u64 {
    match fs::read_to_string(folder(process.id).join("smaps_rollup")) {
        Ok(text) => {
            let line = text.lines().find_map(|line| line.strip_prefix("Pss:"));
            let kib = line.and_then(|line| line.split_whitespace().next()?.parse().ok());
            ByteSize::from_kib(kib.unwrap_or(0)).bytes()
        }
        // It has ended, or has hidden its details, in which case all of its memory counts.
        Err(_) => Status::read(&folder(process.id)).map_or(0, |now| with_threads(&now).resident),
    }
}
