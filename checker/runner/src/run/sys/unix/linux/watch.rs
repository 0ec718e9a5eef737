//! The supervisor's side of a run: it waits for the program, and stops it at a limit.

use std::fs::File;
use std::os::fd::AsFd;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use rustix::event::PollFlags;
use rustix::process::Pid;

use super::channel::Channel;
use super::file_rules::FileRuleCache;
use super::idle::IdleClock;
use super::processes::{ProcessTree, reap_ended};
use super::signals::ChildSignals;
use super::spawn::Spawner;
use super::traps::Listener;
use super::usage::Usage;
use super::{ending_of, is_ready, machine, readable, tell, wait};
use crate::run::outcome::{MOST_PROCESSES, cpu_cutoff};
use crate::run::protocol::{Activity, Event, Launch, Measured, Request, Traps};
use crate::run::{Doing, Ending, HarnessError, scratch};

const SAMPLE_INTERVAL: Duration = Duration::from_millis(10);
/// The slower measurements are taken with one sample in this many.
const THOROUGH_EVERY: u32 = 10;
/// However busy the machine is, a run ends after this many times its wall limit.
const PATIENCE: u32 = 15;

pub(super) struct Watch<'a> {
    launch: &'a Launch,
    started: Instant,
    stdout: Option<File>,
    listener: Option<Listener>,
    usage: Usage,
    clock: IdleClock,
    samples: u32,
}

impl<'a> Watch<'a> {
    pub fn new(
        launch: &'a Launch,
        started: Instant,
        stdout: Option<File>,
        listener: Option<Listener>,
    ) -> Self {
        Self {
            launch,
            started,
            stdout,
            listener,
            usage: Usage::default(),
            clock: IdleClock::start(launch.limits.wall()),
            samples: 0,
        }
    }

    /// Returns when the program and everything that it started have ended.
    pub fn follow(
        mut self,
        program: Pid,
        supervisor: &mut Supervisor,
    ) -> Result<Event, HarnessError> {
        let mut ending = self.await_ending(program, supervisor)?;
        let wall = self.started.elapsed();
        let left_behind = supervisor.processes.kill_all();
        self.usage.add_reaped(&left_behind);
        if left_behind.len() >= MOST_PROCESSES && matches!(ending, Ending::Exited(_)) {
            ending = Ending::TooManyProcesses;
        }
        // A shell or a compiler's driver reports such a kill by its exit code.
        let may_be_killed =
            matches!(ending, Ending::Signalled(libc::SIGKILL) | Ending::Exited(1..));
        let kills = if may_be_killed { machine::memory_kills() } else { supervisor.memory_kills };
        Ok(Event::Ended(Measured {
            ending,
            cpu: self.usage.cpu,
            wall,
            memory: self.usage.peak_memory,
            served_input: self.listener.as_ref().is_some_and(|listener| listener.served_input),
            lacks_traps: self.listener.is_none() && self.launch.traps != Traps::default(),
            lost_children: self.usage.lost_children && !self.launch.traps.exits,
            machine_ran_out: std::mem::replace(&mut supervisor.memory_kills, kills) < kills,
        }))
    }

    fn await_ending(
        &mut self,
        program: Pid,
        supervisor: &mut Supervisor,
    ) -> Result<Ending, HarnessError> {
        let mut next_sample = Instant::now() + SAMPLE_INTERVAL;
        loop {
            let always = [supervisor.child_signals.0.as_fd(), supervisor.channel.as_fd()];
            let listener = self.listener.as_ref().map(AsFd::as_fd);
            let mut watched: Vec<_> = always.into_iter().chain(listener).map(readable).collect();
            let timeout = next_sample.saturating_duration_since(Instant::now());
            wait(&mut watched, Some(timeout)).doing("wait for the program")?;
            let (child_ended, harness_spoke) = (is_ready(&watched[0]), is_ready(&watched[1]));
            let is_trapped =
                watched.get(2).is_some_and(|one| one.revents().contains(PollFlags::IN));
            if let Some(listener) = self.listener.as_mut().filter(|_| is_trapped) {
                let answered = listener.answer(|process| self.usage.add_exiting(process));
                answered.doing("serve the program's files")?;
            }
            if child_ended {
                supervisor.child_signals.acknowledge();
                if let Some(status) = self.reap(program) {
                    return Ok(ending_of(status));
                }
            }
            if harness_spoke {
                let (request, _) = supervisor.channel.receive().doing("hear from the harness")?;
                if let Request::Stop(reason) = request {
                    return Ok(reason);
                }
            }
            if Instant::now() >= next_sample {
                if let Some(ending) = self.sample(supervisor)? {
                    return Ok(ending);
                }
                next_sample = Instant::now() + SAMPLE_INTERVAL;
            }
        }
    }

    fn reap(&mut self, program: Pid) -> Option<ExitStatus> {
        let mut reaped = Vec::new();
        reap_ended(&mut reaped);
        self.usage.add_reaped(&reaped);
        let found = reaped.iter().find(|child| child.id == program.as_raw_pid());
        found.map(|child| child.status)
    }

    fn sample(&mut self, supervisor: &mut Supervisor) -> Result<Option<Ending>, HarnessError> {
        let Launch { limits, scratch_limit, .. } = self.launch;
        self.samples += 1;
        let thorough = self.samples.is_multiple_of(THOROUGH_EVERY);
        let busy = self.usage.sample(&supervisor.processes.members(), limits.memory, thorough);
        // Some runtimes ignore the signal for a file that is too large, and go on writing.
        let printed = self.stdout.as_ref().and_then(|file| file.metadata().ok());
        let wrote_too_much = printed.is_some_and(|file| file.len() > limits.output.bytes())
            || thorough && scratch::outgrew(&supervisor.scratch, *scratch_limit);
        Ok(if self.usage.too_many_processes {
            Some(Ending::TooManyProcesses)
        } else if self.usage.peak_memory > limits.memory {
            Some(Ending::MemoryLimit)
        } else if self.usage.cpu >= cpu_cutoff(limits) {
            Some(Ending::CpuLimit)
        } else if wrote_too_much {
            Some(Ending::OutputLimit)
        } else {
            let cpu = self.usage.cpu;
            self.is_out_of_wall_time(Activity { busy, cpu }, supervisor)?
                .then_some(Ending::WallLimit)
        })
    }

    fn is_out_of_wall_time(
        &mut self,
        activity: Activity,
        supervisor: &Supervisor,
    ) -> Result<bool, HarnessError> {
        let partner_wall = self.launch.partner_wall;
        let wall = self.launch.limits.wall().saturating_add(partner_wall.unwrap_or_default());
        if self.started.elapsed() > wall.saturating_mul(PATIENCE) {
            return Err(HarnessError::Overloaded);
        }
        if partner_wall.is_some() {
            tell(supervisor.channel, &Event::Activity(activity))?;
            return Ok(false);
        }
        Ok(self.clock.runs_out(activity))
    }
}

pub(super) struct Supervisor<'a> {
    pub channel: &'a Channel,
    pub processes: ProcessTree,
    pub child_signals: ChildSignals,
    pub scratch: std::path::PathBuf,
    /// The kernel's count, when it was last looked at.
    pub memory_kills: u64,
    pub file_rules: Option<FileRuleCache>,
    pub spawner: Spawner,
}
