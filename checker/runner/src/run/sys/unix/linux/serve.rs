//! The helper process.
//!
//! It forks once. The child, the supervisor, is process 1 of the namespaces; it starts and watches
//! one program after another. The parent only waits, and then clears up whatever is left.

use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::path::{Path, PathBuf};
use std::time::Instant;
use std::{fs, io};

use rustix::process::{Pid, Signal, WaitOptions};

use super::channel::Channel;
use super::file_rules::FileRuleCache;
use super::footprint::Footprint;
use super::new_root::NewRoot;
use super::processes::ProcessTree;
use super::signals::{self, ChildSignals};
use super::spawn::{Spawner, kernel_version};
use super::traps::{Listener, TrapFilter};
use super::watch::{Supervisor, Watch};
use super::{check, failure, filter, isolate, machine, readable, ruleset, tell, wait};
use crate::run::layers::{Containment, Layer};
use crate::run::protocol::{Event, Launch, Request, Setup};
use crate::run::{Doing, HarnessError, scratch};

pub(in crate::run::sys::unix) fn serve(channel: &Channel) -> Result<(), HarnessError> {
    signals::block_all();
    close_inherited_descriptors().doing("read /proc")?;
    let (setup, _): (Setup, _) = channel.receive().doing("hear from the harness")?;
    if setup.layers.contains(&Layer::Namespaces) && isolate::enter_namespaces(&setup).is_err() {
        return tell(channel, &Event::NamespacesRefused);
    }
    let mut processes = ProcessTree::adopt_orphans().doing("adopt orphans")?;
    // SAFETY: this process has one thread, so the child may do all that the parent could.
    let child = check(unsafe { libc::fork() }).doing("start a process")?;
    let Some(supervisor) = Pid::from_raw(child) else {
        return supervise(channel, &setup);
    };
    let _ = rustix::process::waitpid(Some(supervisor), WaitOptions::empty());
    processes.kill_all();
    scratch::remove(Path::new(&setup.scratch));
    Ok(())
}

/// Whoever started the harness may have left files open that no program should get.
fn close_inherited_descriptors() -> io::Result<()> {
    let names = fs::read_dir("/proc/self/fd")?.flatten();
    let open: Vec<i32> =
        names.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect();
    for descriptor in open.into_iter().filter(|&number| number > io::stderr().as_raw_fd()) {
        // SAFETY: this runs first in the process, when nothing owns a descriptor above 2.
        unsafe { libc::close(descriptor) };
    }
    Ok(())
}

fn supervise(channel: &Channel, setup: &Setup) -> Result<(), HarnessError> {
    let scratch = PathBuf::from(&setup.scratch);
    let footprint = Footprint::open().ok();
    if setup.layers.contains(&Layer::Namespaces) && isolate::mount_own_view(&scratch).is_err() {
        return tell(channel, &Event::NamespacesRefused);
    }
    let containment = contain(setup).doing("set up containment")?;
    let mut supervisor = Supervisor {
        channel,
        processes: ProcessTree::adopt_orphans().doing("adopt orphans")?,
        child_signals: ChildSignals::new().doing("watch for signals")?,
        file_rules: FileRuleCache::new(&scratch, &containment),
        spawner: Spawner::new(&scratch, containment.has(Layer::Namespaces), footprint)?,
        memory_kills: machine::memory_kills(),
        scratch,
    };
    tell(channel, &Event::Ready(containment))?;
    // A process that waits in a read is also woken when the other side takes its last message.
    while wait(&mut [readable(channel.as_fd())], None).is_ok()
        && let Ok((request, streams)) = channel.receive()
    {
        match (request, &mut supervisor.file_rules) {
            (Request::Start(launch), _) => {
                let event = supervisor.run(&launch, streams).unwrap_or_else(failure);
                tell(channel, &event)?;
            }
            (Request::Show(visibility), Some(file_rules)) => file_rules.show(visibility),
            (Request::Show(_) | Request::Stop(_), _) => {}
        }
    }
    Ok(())
}

/// Does once all that programs can inherit, and says which layers the kernel has.
fn contain(setup: &Setup) -> io::Result<Containment> {
    rustix::process::setsid()?;
    let landlock = ruleset::landlock_version();
    let mut containment = Containment {
        layers: setup.layers.clone(),
        scoped_signals: landlock >= ruleset::VERSION_WITH_SCOPES,
    };
    containment.layers.retain(|&layer| layer != Layer::Landlock || landlock > 0);
    if containment.isolates_files() {
        isolate::seal()?;
        if containment.has(Layer::Landlock) {
            isolate::drop_capabilities()?;
        } else {
            // Making roots takes capabilities, so each program drops them for itself.
            NewRoot::prepare_site()?;
        }
    }
    rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?;
    containment
        .layers
        .retain(|&layer| layer != Layer::Seccomp || filter::install(setup.purpose).is_ok());
    Ok(containment)
}

impl Supervisor<'_> {
    fn run(&mut self, launch: &Launch, streams: Vec<OwnedFd>) -> Result<Event, HarnessError> {
        let [stdin, stdout, stderr] = <[OwnedFd; 3]>::try_from(streams)
            .map_err(|_| io::Error::other("too many open files"))
            .doing("pass the standard streams")?;
        let rules = self.file_rules.as_mut().map(|file_rules| file_rules.around(&launch.readable));
        let rules = rules.transpose().doing("restrict the program's files")?;
        let traps = TrapFilter::new(launch.traps).doing("make a socket")?;
        // An older kernel can stop a call, but cannot answer it with a file.
        let traps = traps.filter(|_| kernel_version() >= vec![5, 9]);
        let started = Instant::now();
        let streams = [stdin.as_fd(), stdout.as_fd(), stderr.as_fd()];
        let event =
            self.spawner.spawn(launch, streams, rules, traps.as_ref()).and_then(|program| {
                let listener = traps.and_then(TrapFilter::into_listener);
                let listener = listener
                    .map(|listener| Listener::new(listener, launch.traps, stdin, &self.scratch));
                // A pipe must close when the program closes it; a file is kept to see how it grows.
                let stdout = Some(stdout.into()).filter(|_| launch.partner_wall.is_none());
                Watch::new(launch, started, stdout, listener).follow(program, self)
            });
        if event.is_err() {
            self.processes.kill_all();
        }
        event
    }
}
