//! The harness's side of an interactive run: it relays both ways and records what passes.

use std::io::PipeWriter;
use std::os::fd::AsFd;
use std::time::Duration;

use super::helper::{Helper, unexpected};
use super::idle::IdleClock;
use super::interrupts::wait_unless_interrupted;
use super::relay::{ErrorPipe, Relay};
use super::{is_ready, readable};
use crate::run::excerpt::Excerpt;
use crate::run::protocol::{Activity, Event, Exchange, Finished, Launch, Measured, Request};
use crate::run::{Doing, Ending, HarnessError};

/// Exit codes with which an interactor may be accepting: testlib's two, and ICPC's.
const ACCEPTING: [i32; 3] = [0, 7, 42];
/// An interactor that was waiting for the solution wakes when that ends. One that idles on was not.
const LONGEST_WAKING: Duration = Duration::from_millis(500);

pub(in crate::run) fn interact(
    solution: (&mut Helper, &Launch),
    interactor: (&mut Helper, &Launch),
) -> Result<Exchange, HarnessError> {
    let (mut solution, solution_output) = Party::new(solution, b'>')?;
    let (mut interactor, interactor_output) = Party::new(interactor, b'<')?;
    interactor.start(&solution.output, interactor_output)?;
    solution.start(&interactor.output, solution_output)?;
    let mut transcript = Transcript::default();
    let mut interactor_saw_end = false;
    loop {
        let [from_solution, from_interactor] = await_news([&solution, &interactor])?;
        solution.attend(from_solution, &mut interactor, &mut transcript)?;
        interactor.attend(from_interactor, &mut solution, &mut transcript)?;
        let wrote_too_much = solution.output.sent > solution.launch.limits.output.bytes();
        if wrote_too_much {
            solution.stop(Ending::OutputLimit)?;
        }
        if interactor.output.discarded > interactor.launch.limits.output.bytes() {
            interactor.stop(Ending::OutputLimit)?;
        }
        if interactor.output.is_spent() {
            interactor.output.close();
        }
        // Whether the interactor rejects what was said, or only its end, must not be a race. So
        // unless the solution has ended well, the end is held back until the interactor waits.
        let has_ended_well = solution.has_ended_well() && !wrote_too_much;
        if solution.output.is_spent() && (has_ended_well || interactor.waits_for_more()) {
            interactor_saw_end |= interactor.report.is_none();
            solution.output.close();
        }
        match (solution.report, interactor.report) {
            (Some(ours), Some(theirs))
                if solution.output.is_spent() && interactor.output.is_spent() =>
            {
                return Ok(Exchange {
                    interactor_stalled: ours.ending == Ending::WallLimit
                        && interactor.clock.idle() > LONGEST_WAKING,
                    interactor_saw_end,
                    wrote_too_much,
                    solution: solution.finish(ours)?,
                    interactor: interactor.finish(theirs)?,
                    transcript: transcript.excerpt,
                });
            }
            (None, Some(theirs)) if !may_accept(theirs.ending) && !interactor_saw_end => {
                solution.stop(Ending::Stopped)?
            }
            // When both wait for each other, it is the solution that has failed to answer or flush.
            (None, None) => interactor.restart_clock(),
            _ => {}
        }
    }
}

fn may_accept(ending: Ending) -> bool {
    matches!(ending, Ending::Exited(code) if ACCEPTING.contains(&code))
}

/// Which of a party's descriptors are ready.
#[derive(Clone, Copy, Default)]
struct News {
    event: bool,
    stderr: bool,
    output: bool,
}

fn await_news(parties: [&Party; 2]) -> Result<[News; 2], HarnessError> {
    let mut watched = Vec::with_capacity(7);
    for party in parties {
        watched.push(readable(party.helper.channel.as_fd()));
        watched.push(readable(party.stderr.read_end()));
        watched.extend(party.output.awaited());
    }
    wait_unless_interrupted(&mut watched)?;
    let mut ready = watched.iter().map(is_ready);
    Ok(parties.map(|party| News {
        event: ready.next() == Some(true),
        stderr: ready.next() == Some(true),
        output: party.output.awaited().is_some() && ready.next() == Some(true),
    }))
}

/// One of the two programs.
struct Party<'a> {
    helper: &'a Helper,
    launch: &'a Launch,
    marker: u8,
    output: Relay,
    stderr: ErrorPipe,
    clock: IdleClock,
    busy: bool,
    /// Whether anything was said, by either side, since this side's last report of activity.
    conversing: bool,
    /// Pulses in a row that found it idle, since the other side last spoke.
    idle_pulses: u32,
    stopping: bool,
    report: Option<Measured>,
}

impl<'a> Party<'a> {
    fn new(
        (helper, launch): (&'a mut Helper, &'a Launch),
        marker: u8,
    ) -> Result<(Self, PipeWriter), HarnessError> {
        let (output, stdout) = Relay::new().doing("make a pipe")?;
        let party = Self {
            helper,
            launch,
            marker,
            output,
            stderr: ErrorPipe::new().doing("make a pipe")?,
            clock: IdleClock::start(launch.limits.wall()),
            busy: true,
            conversing: false,
            idle_pulses: 0,
            stopping: false,
            report: None,
        };
        Ok((party, stdout))
    }

    fn start(&self, input: &Relay, stdout: PipeWriter) -> Result<(), HarnessError> {
        let streams = [input.receiver_input(), stdout.as_fd(), self.stderr.write_end()];
        self.helper.request(&Request::Start(self.launch.clone()), &streams)
    }

    fn attend(
        &mut self,
        news: News,
        other: &mut Party,
        transcript: &mut Transcript,
    ) -> Result<(), HarnessError> {
        if news.event {
            self.hear_events(other)?;
        }
        if news.stderr {
            self.stderr.read_some()?;
        }
        if news.output {
            let advanced = self.output.advance(|said| transcript.record(self.marker, said));
            advanced.doing("pass on a program's output")?;
            self.conversing |= other.report.is_none();
            other.conversing = true;
            other.idle_pulses = 0;
        }
        Ok(())
    }

    /// The first report of idling may be from before it was last spoken to.
    fn waits_for_more(&self) -> bool {
        self.idle_pulses >= 2
    }

    fn has_ended_well(&self) -> bool {
        let limits = self.launch.limits;
        self.report.is_some_and(|Measured { ending, cpu, memory, .. }| {
            ending == Ending::Exited(0) && cpu <= limits.time && memory <= limits.memory
        })
    }

    fn hear_events(&mut self, other: &mut Party) -> Result<(), HarnessError> {
        let channel = &self.helper.channel;
        while channel.has_news(Duration::ZERO).doing("wait for the program")? {
            match self.helper.next_event()? {
                Event::Activity(activity) => self.take_pulse(activity, other.busy)?,
                Event::Ended(report) => {
                    self.report = Some(report);
                    self.busy = false;
                    other.output.close();
                }
                event => return Err(unexpected(&event)),
            }
        }
        Ok(())
    }

    fn take_pulse(&mut self, activity: Activity, other_is_busy: bool) -> Result<(), HarnessError> {
        self.busy = activity.busy;
        self.idle_pulses = if activity.busy { 0 } else { self.idle_pulses + 1 };
        let busy = std::mem::take(&mut self.conversing) || activity.busy || other_is_busy;
        if self.clock.runs_out(Activity { busy, ..activity }) {
            self.stop(Ending::WallLimit)?;
        }
        Ok(())
    }

    fn restart_clock(&mut self) {
        self.clock = IdleClock::start(self.launch.limits.wall());
    }

    fn stop(&mut self, reason: Ending) -> Result<(), HarnessError> {
        if std::mem::replace(&mut self.stopping, true) {
            return Ok(());
        }
        self.helper.request(&Request::Stop(reason), &[])
    }

    fn finish(self, report: Measured) -> Result<Finished, HarnessError> {
        Ok(Finished { report, stdout: Vec::new(), stderr: self.stderr.finish()? })
    }
}

#[derive(Default)]
struct Transcript {
    excerpt: Excerpt,
    /// The marker of the side that is in the middle of a line.
    speaking: Option<u8>,
}

impl Transcript {
    fn record(&mut self, marker: u8, said: &[u8]) {
        for line in said.split_inclusive(|&byte| byte == b'\n') {
            match self.speaking {
                None => self.excerpt.push(&[marker]),
                Some(speaker) if speaker != marker => self.excerpt.push(&[b'\n', marker]),
                Some(_) => {}
            }
            self.excerpt.push(line);
            self.speaking = (!line.ends_with(b"\n")).then_some(marker);
        }
    }
}
