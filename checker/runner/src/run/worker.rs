//! Carries out jobs: prepares the scratch folder, has a helper run the program, and clears up.

use super::container::{Container, unless_interrupted};
use super::protocol::Purpose;
use super::{HarnessError, Interaction, Job, Run, Runner, Streams, sys};

/// Runs one job at a time. Make one for each thread and keep it.
#[derive(Debug)]
pub struct Worker {
    runner: Runner,
    /// A container is put back only after a clean run, so nothing carries over from a failure.
    idle: Vec<Container>,
}

impl Runner {
    pub fn worker(&self) -> Result<Worker, HarnessError> {
        Ok(Worker { runner: self.clone(), idle: vec![self.take_container()?] })
    }
}

impl Worker {
    pub fn run(&mut self, job: &Job) -> Result<Run, HarnessError> {
        counting_all_children(|traps_exits| {
            let mut container = self.take_container()?;
            let launch = container.prepare(job, self.runner.shared_visibility(), traps_exits)?;
            let finished = container.helper.run(&launch, job.stdin)?;
            let lost_children = finished.report.lost_children && job.streams == Streams::Captured;
            let run = container.clear_up(job, &launch, finished, false)?;
            self.idle.push(container);
            Ok((run, lost_children))
        })
    }

    /// Runs both at once, each one's output being the other's input; their `stdin` is not used.
    ///
    /// Time spent waiting for the other side to compute does not count towards a wall limit. If
    /// the interactor ends before the solution's output does, with any status but 0, 7 or 42, which
    /// can mean acceptance, the solution is [`Stopped`](super::Ending::Stopped).
    pub fn interact(
        &mut self,
        solution: &Job,
        interactor: &Job,
    ) -> Result<Interaction, HarnessError> {
        counting_all_children(|traps_exits| {
            let (mut ours, mut theirs) = (self.take_container()?, self.take_container()?);
            let mut our_launch =
                ours.prepare(solution, self.runner.shared_visibility(), traps_exits)?;
            let mut their_launch =
                theirs.prepare(interactor, self.runner.shared_visibility(), false)?;
            our_launch.partner_wall = Some(interactor.limits.wall());
            their_launch.partner_wall = Some(solution.limits.wall());
            let exchange = sys::interact(
                (&mut ours.helper, &our_launch),
                (&mut theirs.helper, &their_launch),
            )?;
            let lost_children = exchange.solution.report.lost_children;
            let interaction = Interaction {
                solution: ours.clear_up(
                    solution,
                    &our_launch,
                    exchange.solution,
                    exchange.wrote_too_much,
                )?,
                interactor: theirs.clear_up(
                    interactor,
                    &their_launch,
                    exchange.interactor,
                    false,
                )?,
                interactor_saw_end: exchange.interactor_saw_end,
                interactor_stalled: exchange.interactor_stalled,
                transcript: exchange.transcript.into_text(),
            };
            self.idle.extend([theirs, ours]);
            Ok((interaction, lost_children))
        })
    }

    pub(crate) fn runner(&self) -> &Runner {
        &self.runner
    }

    /// A new container for one build.
    pub(crate) fn building_container(&self) -> Result<Container, HarnessError> {
        unless_interrupted(|| self.runner.open_container(Purpose::Building))
    }

    fn take_container(&mut self) -> Result<Container, HarnessError> {
        let idle = self.idle.pop();
        idle.map_or_else(|| self.runner.open_container(Purpose::Running), Ok)
    }
}

/// The kernel keeps no time for a child that nobody waits for. Reading it as each process ends would
/// slow every run, so that is done in a second run, if the first says that it lost a child.
fn counting_all_children<T>(
    mut run: impl FnMut(bool) -> Result<(T, bool), HarnessError>,
) -> Result<T, HarnessError> {
    unless_interrupted(|| match run(false)? {
        (result, false) => Ok(result),
        (_, true) => Ok(run(true)?.0),
    })
}
