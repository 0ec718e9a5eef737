//! What this machine, and the limits that the harness inherited, can give a program.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::sync::LazyLock;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use crate::limits::ByteSize;
use crate::run::outcome::{MOST_THREADS, cpu_cutoff};
use crate::run::{Ending, Run};

pub(super) const MOST_OPEN_FILES: u64 = 512;

/// How runtimes and compilers speak of something that the system refused them, in lower case.
const REFUSAL_WORDS: [&str; 9] =
    ["memory", "alloc", "resource", "reserve", "thread", "fork", "too many", "too large", "signal"];

/// With swap. No single mapping can be larger.
static MEMORY: LazyLock<u64> = LazyLock::new(|| {
    let kib = |name| field_of("/proc/meminfo", name);
    kib("MemTotal:").map_or(u64::MAX, |main| (main + kib("SwapTotal:").unwrap_or(0)) << 10)
});

fn field_of(file: &str, name: &str) -> Option<u64> {
    let text = fs::read_to_string(file).ok()?;
    text.lines().find_map(|line| line.strip_prefix(name))?.split_whitespace().next()?.parse().ok()
}

/// How many processes the kernel has killed for lack of memory.
pub(super) fn memory_kills() -> u64 {
    field_of("/proc/vmstat", "oom_kill ").unwrap_or(0)
}

pub(super) fn hard_limit(resource: Resource) -> u64 {
    getrlimit(resource).maximum.unwrap_or(u64::MAX)
}

/// A shell's soft limits are not the problem's. A file past a hard one is an error, not a signal.
pub(in crate::run) fn lift_soft_limits() {
    use Resource::{As, Cpu, Data, Fsize, Nofile, Nproc};
    for resource in [As, Cpu, Data, Fsize, Nofile, Nproc] {
        let maximum = getrlimit(resource).maximum;
        let _ = setrlimit(resource, Rlimit { current: maximum, maximum });
    }
    // SAFETY: ignoring a signal runs no code.
    unsafe { libc::signal(libc::SIGXFSZ, libc::SIG_IGN) };
}

/// The stack limit is also the size of each thread's stack, so it must be one that can be mapped.
pub(super) fn largest_stack() -> u64 {
    (*MEMORY / 4 * 3).min(hard_limit(Resource::As).min(hard_limit(Resource::Data)) / 4)
}

/// What the machine lacks, if that may be why the run failed.
pub(in crate::run) fn shortfall(run: &Run, stack: ByteSize, scratch: &Path) -> Option<String> {
    let limits = run.limits;
    let has_crashed = matches!(run.ending, Ending::Signalled(_) | Ending::Exited(1..));
    let fills_a_file = run.stdout.len() as u64 >= hard_limit(Resource::Fsize);
    if run.ending == Ending::Exited(0) && !fills_a_file {
        return None;
    }
    let said = [&run.stderr, &*String::from_utf8_lossy(&run.stdout[..run.stdout.len().min(1000)])];
    let said = said.concat().to_lowercase();
    // A program can say anything, so the disk itself is asked too.
    let has_room = || tempfile::tempfile_in(scratch)?.write_all(&vec![1; 16 << 20]);
    if said.contains("no space left on device") && has_room().is_err() {
        return Some(format!("the disk with {} is full; set TMPDIR", scratch.display()));
    }
    let was_refused_memory = run.ending == Ending::MemoryLimit && run.memory <= limits.memory;
    if was_refused_memory && limits.memory.bytes() > *MEMORY {
        let memory = ByteSize::from_bytes(*MEMORY);
        return Some(format!("it has only {memory} of memory; give a lower --memory-limit"));
    }
    let explains_itself = matches!(run.ending, Ending::Exited(_))
        && !said.trim().is_empty()
        && !REFUSAL_WORDS.iter().any(|words| said.contains(words));
    let was_refused = was_refused_memory || has_crashed && !explains_itself;
    let overflowed =
        run.ending == Ending::Signalled(libc::SIGSEGV) || has_crashed && said.contains("stack");
    let was_cut = fills_a_file || was_refused || run.ending == Ending::OutputLimit;
    let was_killed = matches!(run.ending, Ending::Signalled(libc::SIGKILL | libc::SIGXCPU));
    let stack = stack.min(limits.memory).bytes();
    let suspects = [
        ('s', Resource::Stack, stack, overflowed),
        ('v', Resource::As, u64::MAX, was_refused),
        ('d', Resource::Data, u64::MAX, was_refused),
        ('f', Resource::Fsize, limits.output.bytes(), was_cut),
        ('t', Resource::Cpu, cpu_cutoff(&limits).as_secs() + 1, was_killed),
        ('n', Resource::Nofile, MOST_OPEN_FILES, was_refused),
        ('u', Resource::Nproc, MOST_THREADS as u64, was_refused),
    ];
    let (flag, ..) = suspects
        .into_iter()
        .find(|&(_, resource, needed, fits)| fits && hard_limit(resource) < needed)?;
    Some(format!(
        "an inherited hard limit (`ulimit -H -{flag}`) is below what programs are promised; \
         start scramble without it"
    ))
}
