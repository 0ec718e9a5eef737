//! The helper on other systems: resource limits, `wait4` and a process group. It contains nothing.
//!
//! POSIX tells nothing of a running process, so time and memory are judged when it has ended.

use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use rustix::io::{FdFlags, fcntl_setfd};
use rustix::process::{Pid, Resource, Rlimit, Signal, getrlimit, kill_process_group, setrlimit};

use super::{Channel, check, ending_of, failure, tell};
use crate::limits::ByteSize;
use crate::run::layers::Containment;
use crate::run::outcome::cpu_cutoff;
use crate::run::protocol::{Activity, Event, Launch, Measured, Request, Setup, Traps};
use crate::run::{Doing, Ending, HarnessError, scratch};

const LONGEST_PAUSE: Duration = Duration::from_millis(10);
/// On the clock, a program gets this many times its wall limit, since a busy machine cannot be told from its idling.
const PATIENCE: u32 = 2;
/// The unit of `ru_maxrss`.
const PEAK_UNIT: u64 = if cfg!(target_vendor = "apple") { 1 } else { 1024 };

pub(super) fn serve(channel: &Channel) -> Result<(), HarnessError> {
    let (setup, _): (Setup, _) = channel.receive().doing("hear from the harness")?;
    let mut served = tell(channel, &Event::Ready(Containment::default()));
    while served.is_ok()
        && let Ok((request, streams)) = channel.receive()
    {
        if let Request::Start(launch) = request {
            served = start(&launch, streams, &setup)
                .and_then(|program| follow(program, &launch, channel))
                .map_or_else(
                    |error| tell(channel, &failure(error)),
                    |report| tell(channel, &Event::Ended(report)),
                );
        }
    }
    scratch::remove(setup.scratch.as_ref());
    served
}

fn start(launch: &Launch, streams: Vec<OwnedFd>, setup: &Setup) -> Result<Pid, HarnessError> {
    let action = format_args!("start {}", launch.command[0].display());
    streams.iter().try_for_each(|stream| fcntl_setfd(stream, FdFlags::CLOEXEC)).doing(action)?;
    let [stdin, stdout, stderr] = <[OwnedFd; 3]>::try_from(streams)
        .map_err(|_| io::Error::other("too many open files"))
        .doing(action)?;
    let mut command = Command::new(&launch.command[0]);
    command
        .args(&launch.command[1..])
        .current_dir(&setup.scratch)
        .stdin(stdin)
        .stdout(stdout)
        .stderr(stderr)
        .env_clear();
    for entry in &launch.environment {
        let mut parts =
            entry.as_bytes().splitn(2, |&byte| byte == b'=').map(std::ffi::OsStr::from_bytes);
        command.envs(parts.next().zip(parts.next()));
    }
    let limits = [
        (Resource::Cpu, cpu_cutoff(&launch.limits).as_secs() + 1),
        (Resource::Stack, launch.stack.bytes()),
        (Resource::Fsize, launch.limits.output.bytes().saturating_add(1)),
        (Resource::Core, 0),
    ];
    let confine = move || {
        rustix::process::setsid()?;
        for (resource, wanted) in limits {
            let maximum = getrlimit(resource).maximum;
            // macOS refuses some values that are below the maximum; the inherited limit then stays.
            let _ = setrlimit(
                resource,
                Rlimit { current: Some(wanted.min(maximum.unwrap_or(u64::MAX))), maximum },
            );
        }
        // SAFETY: restoring a signal's default runs no code.
        unsafe { libc::signal(libc::SIGXFSZ, libc::SIG_DFL) };
        Ok(())
    };
    // SAFETY: `confine` only makes system calls, and allocates nothing.
    unsafe { command.pre_exec(confine) };
    Ok(Pid::from_child(&command.spawn().doing(action)?))
}

fn follow(program: Pid, launch: &Launch, channel: &Channel) -> Result<Measured, HarnessError> {
    let (started, mut stopped, mut pause) = (Instant::now(), None, Duration::from_micros(100));
    let (status, usage) = loop {
        if let Some(ended) = reap(program, stopped.is_some()).doing("wait for the program")? {
            break ended;
        }
        if channel.has_news(pause).unwrap_or(true) {
            stopped = Some(if let Ok((Request::Stop(reason), _)) = channel.receive() {
                reason
            } else {
                Ending::Stopped
            });
        } else if launch.partner_wall.is_none() {
            stopped = (started.elapsed() > launch.limits.wall().saturating_mul(PATIENCE))
                .then_some(Ending::WallLimit);
        } else if pause == LONGEST_PAUSE
            && tell(channel, &Event::Activity(Activity::default())).is_err()
        {
            stopped = Some(Ending::Stopped);
        }
        if stopped.is_some() {
            let _ = kill_process_group(program, Signal::KILL);
        }
        pause = (pause * 2).min(LONGEST_PAUSE);
    };
    let _ = kill_process_group(program, Signal::KILL);
    let time = |time: libc::timeval| {
        Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
    };
    let cpu = time(usage.ru_utime) + time(usage.ru_stime);
    Ok(Measured {
        ending: if cpu > launch.limits.time {
            Ending::CpuLimit
        } else {
            stopped.unwrap_or(ending_of(status))
        },
        cpu,
        wall: started.elapsed(),
        memory: ByteSize::from_bytes(usage.ru_maxrss as u64 * PEAK_UNIT),
        served_input: false,
        lacks_traps: launch.traps != Traps::default(),
        lost_children: false,
        machine_ran_out: false,
    })
}

fn reap(program: Pid, waits: bool) -> io::Result<Option<(ExitStatus, libc::rusage)>> {
    let mut status = 0;
    // SAFETY: all zeros is a valid `rusage`, and both pointers are to live locals.
    let (ended, usage) = unsafe {
        let mut usage = std::mem::zeroed();
        (
            check(libc::wait4(
                program.as_raw_pid(),
                &mut status,
                if waits { 0 } else { libc::WNOHANG },
                &mut usage,
            ))?,
            usage,
        )
    };
    Ok((ended != 0).then(|| (ExitStatus::from_raw(status), usage)))
}
