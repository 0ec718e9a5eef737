//! Keeps the supervisor's resident memory small.
//!
//! The kernel counts the peak of the memory that a process left at `execve` towards the program's
//! own. A child that borrows the supervisor's memory starts far faster than one with a copy, but
//! then no program can show a lower peak than the supervisor's, most of which is code that ran once.

use std::fs::{self, File};
use std::io::{self, Write};
use std::ops::Range;

use rustix::mm::{Advice, madvise};

use crate::limits::ByteSize;

/// About what the smallest program takes.
const LARGEST: ByteSize = ByteSize::from_mib(2);
const PAGES_A_MAPPING: usize = 4;

pub(super) struct Footprint {
    /// Mappings of files that were never written to, so that their pages can be mapped again.
    unchanged: Vec<Range<usize>>,
    peak_reset: File,
}

impl Footprint {
    /// Comes before `/proc` is made read-only.
    pub fn open() -> io::Result<Self> {
        let peak_reset = File::options().write(true).open("/proc/self/clear_refs")?;
        let (mut unchanged, mut mapping) = (Vec::<Range<usize>>::new(), None);
        for line in String::from_utf8_lossy(&fs::read("/proc/self/smaps")?).lines() {
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                [addresses, "r--p" | "r-xp", _, _, inode, ..] if inode != "0" => {
                    mapping = range_of(addresses)
                }
                ["Anonymous:", kib, _] => unchanged.extend(mapping.take().filter(|_| kib == "0")),
                _ => {}
            }
        }
        // A fault maps up to 2 MiB of the file around it, but stays within one mapping. Alternating
        // a harmless flag makes the mappings short.
        let length = PAGES_A_MAPPING * rustix::param::page_size();
        for range in &unchanged {
            for start in range.clone().step_by(2 * length) {
                advise(start..range.end.min(start + length), Advice::LinuxDontDump)?;
            }
        }
        Ok(Self { unchanged, peak_reset })
    }

    pub fn shrink(&mut self) -> io::Result<()> {
        if own_peak() <= LARGEST {
            return Ok(());
        }
        for range in &self.unchanged {
            advise(range.clone(), Advice::LinuxDontNeed)?;
        }
        // See proc_pid_clear_refs(5).
        self.peak_reset.write_all(b"5")
    }
}

fn advise(unchanged: Range<usize>, advice: Advice) -> io::Result<()> {
    let start = std::ptr::without_provenance_mut(unchanged.start);
    // SAFETY: the range stays mapped, and reads the same afterwards, from its file.
    Ok(unsafe { madvise(start, unchanged.len(), advice) }?)
}

fn range_of(addresses: &str) -> Option<Range<usize>> {
    let (start, end) = addresses.split_once('-')?;
    Some(usize::from_str_radix(start, 16).ok()?..usize::from_str_radix(end, 16).ok()?)
}

fn own_peak() -> ByteSize {
    // SAFETY: `rusage` is plain numbers, for which zero is valid, and the pointer is to a live local.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_SELF, &mut usage);
        usage
    };
    ByteSize::from_kib(usage.ru_maxrss as u64)
}
