//! Starts a program.

use std::ffi::{CString, OsStr, OsString, c_char, c_int, c_void};
use std::os::fd::{AsRawFd, BorrowedFd};
use std::path::Path;
use std::sync::atomic::{AtomicI32, Ordering};
use std::time::Duration;
use std::{io, ptr, thread};

use rustix::mm::{MapFlags, ProtFlags, mmap_anonymous};
use rustix::process::{Pid, Resource, Rlimit, Signal, WaitOptions, getrlimit, setrlimit};

use super::file_rules::FileRules;
use super::footprint::Footprint;
use super::machine::{self, MOST_OPEN_FILES};
use super::traps::TrapFilter;
use super::{c_string, check, signals};
use crate::run::outcome::{MOST_THREADS, cpu_cutoff};
use crate::run::protocol::Launch;
use crate::run::{Doing, HarnessError};

const CHILD_STACK_WORDS: usize = 4096;
/// A file that was just written stays busy while another thread is starting a process.
const ATTEMPTS_WHILE_BUSY: u32 = 200;

pub(super) struct Spawner {
    scratch: CString,
    /// The child's stack until it runs the program; the type gives the alignment that stacks need.
    stack: Vec<u128>,
    /// Shared with each child, which leaves here why it could not run the program.
    error_number: &'static AtomicI32,
    counts_own_processes: bool,
    /// Without it, a child gets a copy of this process's memory, which leaves out the code.
    footprint: Option<Footprint>,
}

/// All that the child needs, made beforehand because the child must not allocate.
struct Plan<'a> {
    command: &'a [*const c_char],
    environment: &'a [*const c_char],
    folder: &'a CString,
    streams: [BorrowedFd<'a>; 3],
    rules: Option<&'a FileRules>,
    traps: Option<&'a TrapFilter>,
    limits: Vec<(Resource, u64)>,
    borrows_memory: bool,
    error_number: &'a AtomicI32,
}

impl Spawner {
    pub fn new(
        scratch: &Path,
        in_namespace: bool,
        footprint: Option<Footprint>,
    ) -> Result<Self, HarnessError> {
        Ok(Self {
            scratch: c_string(scratch.as_os_str()).doing("name the scratch folder")?,
            stack: vec![0; CHILD_STACK_WORDS],
            error_number: shared_number().doing("share memory")?,
            // Otherwise the kernel counts all of the user's processes against a program's limit.
            counts_own_processes: in_namespace && kernel_version() >= vec![5, 14],
            footprint,
        })
    }

    pub fn spawn(
        &mut self,
        launch: &Launch,
        streams: [BorrowedFd; 3],
        rules: Option<&FileRules>,
        traps: Option<&TrapFilter>,
    ) -> Result<Pid, HarnessError> {
        let name = launch.command.first().map_or(OsStr::new(""), |name| name);
        let action = format_args!("start {}", name.display());
        let command = c_strings(&launch.command).doing(action)?;
        let environment = c_strings(&launch.environment).doing(action)?;
        let plan = Plan {
            command: &pointers(&command),
            environment: &pointers(&environment),
            folder: &self.scratch,
            streams,
            rules,
            traps,
            limits: resource_limits(launch, self.counts_own_processes),
            borrows_memory: self.footprint.as_mut().is_some_and(|own| own.shrink().is_ok()),
            error_number: self.error_number,
        };
        for _ in 0..ATTEMPTS_WHILE_BUSY {
            match start(&plan, &mut self.stack) {
                Err(error) if error.kind() == io::ErrorKind::ExecutableFileBusy => {}
                result => return result.doing(action),
            }
            thread::sleep(Duration::from_millis(5));
        }
        Err(io::ErrorKind::ExecutableFileBusy).doing(action)
    }
}

/// The supervisor enforces the limits; most of these only catch what it might miss.
///
/// There is no limit on address space: it would make a program that is out of memory look like
/// one that crashed, and the JVM, node and the sanitizers reserve far more than they use.
fn resource_limits(launch: &Launch, counts_own_processes: bool) -> Vec<(Resource, u64)> {
    let limits = &launch.limits;
    let mut wanted = vec![
        (Resource::Cpu, cpu_cutoff(limits).as_secs().saturating_add(2)),
        (Resource::Stack, launch.stack.bytes().min(machine::largest_stack())),
        (Resource::Fsize, limits.output.bytes().saturating_add(1)),
        (Resource::Nofile, MOST_OPEN_FILES),
        // Unlike 0, this also stops a dump from being piped to the system's crash reporter.
        (Resource::Core, 1),
    ];
    if counts_own_processes {
        wanted.push((Resource::Nproc, 2 * MOST_THREADS as u64));
    }
    for (resource, value) in &mut wanted {
        *value = machine::hard_limit(*resource).min(*value);
    }
    wanted
}

fn shared_number() -> io::Result<&'static AtomicI32> {
    let access = ProtFlags::READ | ProtFlags::WRITE;
    // SAFETY: the mapping is new, zeroed, aligned to a page, and never unmapped.
    unsafe {
        let page = mmap_anonymous(ptr::null_mut(), size_of::<i32>(), access, MapFlags::SHARED)?;
        Ok(AtomicI32::from_ptr(page.cast()))
    }
}

fn start(plan: &Plan, stack: &mut [u128]) -> io::Result<Pid> {
    let sharing = if plan.borrows_memory { libc::CLONE_VM } else { 0 };
    let flags = sharing | libc::CLONE_VFORK | libc::SIGCHLD;
    let stack_top = stack.as_mut_ptr_range().end.cast();
    let argument = ptr::from_ref(plan).cast_mut().cast();
    // SAFETY: this process has one thread, which sleeps until the child has run the program or
    // ended, so the child has `plan` and `stack` to itself. No signal has a handler.
    let child = check(unsafe { libc::clone(child_main, stack_top, flags, argument) })?;
    let child = Pid::from_raw(child).ok_or(io::ErrorKind::InvalidData)?;
    let error_number = plan.error_number.swap(0, Ordering::SeqCst);
    if error_number == 0 {
        return Ok(child);
    }
    rustix::process::waitpid(Some(child), WaitOptions::empty())?;
    Err(io::Error::from_raw_os_error(error_number))
}

extern "C" fn child_main(plan: *mut c_void) -> c_int {
    // SAFETY: `start` passes a live `Plan`.
    let plan = unsafe { &*plan.cast::<Plan>() };
    let Err(error) = become_program(plan);
    plan.error_number.store(error.raw_os_error().unwrap_or(libc::EINVAL), Ordering::SeqCst);
    1
}

fn become_program(plan: &Plan) -> io::Result<std::convert::Infallible> {
    rustix::process::setpgid(None, None)?;
    rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?;
    for (number, stream) in (0..).zip(plan.streams) {
        // SAFETY: the child has its own descriptor table, and uses 0 to 2 for nothing else.
        check(unsafe { libc::dup2(stream.as_raw_fd(), number) })?;
    }
    for &(resource, value) in &plan.limits {
        // Programs that recurse deeply often raise their own stack limit; memory is measured anyway.
        let maximum =
            if resource == Resource::Stack { getrlimit(resource).maximum } else { Some(value) };
        setrlimit(resource, Rlimit { current: Some(value), maximum })?;
    }
    plan.rules.map_or(Ok(()), FileRules::enter)?;
    rustix::process::chdir(plan.folder.as_c_str())?;
    if let Some(traps) = plan.traps {
        // The parent finds out, since no listener arrives.
        let _ = traps.install();
    }
    signals::unblock_all();
    // SAFETY: both lists end in a null pointer, and their strings outlive the call.
    unsafe { libc::execve(plan.command[0], plan.command.as_ptr(), plan.environment.as_ptr()) };
    Err(io::Error::last_os_error())
}

pub(super) fn kernel_version() -> Vec<u32> {
    let release = std::fs::read_to_string("/proc/sys/kernel/osrelease").unwrap_or_default();
    release.split('.').map_while(|part| part.parse().ok()).collect()
}

fn c_strings(texts: &[OsString]) -> io::Result<Vec<CString>> {
    texts.iter().map(|text| c_string(text)).collect()
}

fn pointers(strings: &[CString]) -> Vec<*const c_char> {
    let pointers = strings.iter().map(|string| string.as_ptr());
    pointers.chain([ptr::null()]).collect()
}
