//! The processes that descend from this one: finding them, reaping them and killing them.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::os::unix::fs::DirEntryExt;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::ExitStatus;
use std::time::Duration;

use rustix::process::{Pid, Signal, getpid, kill_process};

use crate::limits::ByteSize;

/// One line of `/proc/PID/stat`, for a process or a thread.
#[derive(Clone, Copy, Debug)]
pub(super) struct Status {
    pub id: i32,
    pub parent: i32,
    pub state: u8,
    pub own_cpu: Duration,
    /// The CPU time of the children that it has waited for.
    pub children_cpu: Duration,
    /// Their page faults, which grow with every child that it waits for.
    pub children_faults: u64,
    pub threads: usize,
    pub start_tick: u64,
    pub address_space: u64,
    pub resident: u64,
}

impl Status {
    /// Gives `None` if the process has gone.
    pub fn read(folder: &Path) -> Option<Self> {
        let mut buffer = [0; 1024];
        let length = File::open(folder.join("stat")).ok()?.read(&mut buffer).ok()?;
        // The name, in brackets, is the program's choice and may hold anything.
        let name_end = buffer[..length].iter().rposition(|&byte| byte == b')')?;
        let after_name = std::str::from_utf8(&buffer[name_end + 1..length]).ok()?;
        let fields: Vec<&str> = after_name.split_ascii_whitespace().collect();
        // Fields are numbered as in proc_pid_stat(5).
        let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        let time = |user: usize| {
            let ticks = field(user)? + field(user + 1)?;
            Some(Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second()))
        };
        Some(Self {
            id: folder.file_name()?.to_str()?.parse().ok()?,
            parent: field(4)? as i32,
            state: fields.first()?.bytes().next()?,
            own_cpu: time(14)?,
            children_cpu: time(16)?,
            children_faults: field(11)?,
            threads: field(20)? as usize,
            start_tick: field(22)?,
            address_space: field(23)?,
            resident: field(24)? * rustix::param::page_size() as u64,
        })
    }
}

/// Finer than the ticks of a [`Status`].
pub(super) fn exact_cpu(process: i32) -> Option<Duration> {
    let (mut clock, mut time) = (0, libc::timespec::default());
    // SAFETY: both pointers are to live locals.
    let is_read = unsafe {
        libc::clock_getcpuclockid(process, &mut clock) == 0
            && libc::clock_gettime(clock, &mut time) == 0
    };
    is_read.then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
}

/// A child that has ended, with what it and the children that it waited for used.
pub(super) struct Reaped {
    pub id: i32,
    pub status: ExitStatus,
    pub cpu: Duration,
    pub peak_memory: ByteSize,
}

pub(super) struct ProcessTree {
    head: Pid,
    /// Unrelated processes, by id and inode, so that each is read only once.
    strangers: HashSet<(i32, u64)>,
}

impl ProcessTree {
    /// Makes orphans this process's children, so that no descendant can leave the tree.
    pub fn adopt_orphans() -> io::Result<Self> {
        let head = getpid();
        rustix::process::set_child_subreaper(Some(head))?;
        let strangers = HashSet::new();
        Ok(Self { head, strangers })
    }

    /// Every descendant, parents before their children.
    pub fn members(&mut self) -> Vec<Status> {
        let head = self.head.as_raw_pid();
        let mut strangers = HashSet::new();
        let mut unknown = Vec::new();
        for entry in fs::read_dir("/proc").into_iter().flatten().flatten() {
            let id = entry.file_name().to_str().and_then(|id| id.parse().ok());
            let Some(key) = id.filter(|&id| id != head).map(|id| (id, entry.ino())) else {
                continue;
            };
            if self.strangers.contains(&key) {
                strangers.insert(key);
            } else if let Some(status) = Status::read(&entry.path()) {
                unknown.push((key, status));
            }
        }
        let members = take_descendants(&mut unknown, vec![head]);
        // One whose parent ended during the scan is neither yet, and is read again next time.
        let roots = strangers.iter().map(|&(id, _)| id).chain([0]).collect();
        strangers.extend(take_descendants(&mut unknown, roots).into_iter().map(|(key, _)| key));
        self.strangers = strangers;
        members.into_iter().map(|(_, status)| status).collect()
    }

    /// Kills and reaps every descendant.
    pub fn kill_all(&mut self) -> Vec<Reaped> {
        let mut reaped = Vec::new();
        while reap_ended(&mut reaped) {
            if self.head.is_init() {
                // SAFETY: `kill` touches no memory. For process 1 of a namespace, which only the
                // supervisor can be, -1 means every other process in that namespace.
                unsafe { libc::kill(-1, libc::SIGKILL) };
            } else {
                let members = self.members();
                for member in members.iter().filter_map(|member| Pid::from_raw(member.id)) {
                    let _ = kill_process(member, Signal::KILL);
                }
            }
            std::thread::sleep(Duration::from_micros(200));
        }
        reaped
    }
}

/// Removes from `processes` those that descend from `roots`, and returns them.
fn take_descendants<Key>(
    processes: &mut Vec<(Key, Status)>,
    roots: Vec<i32>,
) -> Vec<(Key, Status)> {
    let mut found = Vec::new();
    let mut parents: HashSet<i32> = roots.into_iter().collect();
    while !parents.is_empty() {
        let known = found.len();
        found.extend(processes.extract_if(.., |(_, status)| parents.contains(&status.parent)));
        parents = found[known..].iter().map(|(_, status)| status.id).collect();
    }
    found
}

/// Adds the children that have ended to `reaped`, and says whether any are still alive.
pub(super) fn reap_ended(reaped: &mut Vec<Reaped>) -> bool {
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    loop {
        let mut status = 0;
        // SAFETY: `rusage` is plain numbers, for which zero is valid.
        let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
        // SAFETY: both pointers are to live locals.
        let id = unsafe { libc::wait4(-1, &mut status, libc::WNOHANG | libc::__WALL, &mut usage) };
        if id <= 0 {
            return id == 0;
        }
        reaped.push(Reaped {
            id,
            status: ExitStatus::from_raw(status),
            cpu: time(usage.ru_utime) + time(usage.ru_stime),
            peak_memory: ByteSize::from_kib(usage.ru_maxrss as u64),
        });
    }
}
