//! Carries out jobs: prepares the scratch folder, has a helper run the program, and clears up.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::job::fill_in_sizes;
use super::layers::{Containment, Layer};
use super::protocol::{Finished, Launch, Purpose, Readable, Setup, Traps};
use super::scratch::{self, Scratch};
use super::{Doing, HarnessError, Input, Interaction, Job, Run, Runner, interrupt, sys};
use crate::limits::ByteSize;

/// Where a contained program looks for other programs.
pub(crate) const SYSTEM_PATH: [&str; 3] = ["/usr/local/bin", "/usr/bin", "/bin"];

/// Under a lower limit the helper's own size could pass for the program's, and make it MLE.
const LEAST_LIMIT_FOR_FAST_STARTS: ByteSize = ByteSize::from_mib(32);

/// Compilers need no more, and each of their threads would map as much.
const COMPILER_STACK: ByteSize = ByteSize::from_mib(128);

/// Runs one job at a time. Make one for each thread and keep it.
#[derive(Debug)]
pub struct Worker {
    runner: Runner,
    /// A cell is put back only after a clean run, so nothing carries over from a failure.
    idle: Vec<Cell>,
}

impl Worker {
    pub(super) fn new(runner: Runner, cell: Cell) -> Self {
        let idle = vec![cell];
        Self { runner, idle }
    }

    pub fn run(&mut self, job: &Job) -> Result<Run, HarnessError> {
        counting_all_children(|traps_exits| {
            let mut cell = self.take_cell()?;
            let launch = cell.prepare(job, &self.runner, traps_exits)?;
            let finished = cell.helper.run(&launch, job.stdin)?;
            let lost_children = finished.report.lost_children;
            let run = cell.clear_up(job, &launch, finished, false)?;
            self.idle.push(cell);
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
            let (mut ours, mut theirs) = (self.take_cell()?, self.take_cell()?);
            let mut our_launch = ours.prepare(solution, &self.runner, traps_exits)?;
            let mut their_launch = theirs.prepare(interactor, &self.runner, false)?;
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

    /// A new cell for one build.
    pub(crate) fn building_cell(&self) -> Result<Cell, HarnessError> {
        unless_interrupted(|| self.runner.open_cell(Purpose::Building))
    }

    fn take_cell(&mut self) -> Result<Cell, HarnessError> {
        let idle = self.idle.pop();
        idle.map_or_else(|| self.runner.open_cell(Purpose::Running), Ok)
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

/// Ctrl-C can also reach a helper that is just starting, which must not look like a fault.
fn unless_interrupted<T>(
    work: impl FnOnce() -> Result<T, HarnessError>,
) -> Result<T, HarnessError> {
    if !interrupt::requested() {
        let result = work();
        if !interrupt::requested() {
            return result;
        }
    }
    Err(HarnessError::Interrupted)
}

/// A helper process with its scratch folder.
#[derive(Debug)]
pub(crate) struct Cell {
    // Declared first, so that every process has ended before the folder goes.
    helper: sys::Helper,
    scratch: Scratch,
    purpose: Purpose,
    /// Of the hidden and allowed paths that the helper has been told of.
    revision_shown: usize,
}

impl Cell {
    pub(super) fn open(
        executable: &Path,
        layers: &[Layer],
        purpose: Purpose,
    ) -> Result<Self, HarnessError> {
        let scratch = Scratch::new()?;
        let mut setup = Setup { layers: layers.to_vec(), purpose, scratch: scratch.path().into() };
        let Some(helper) = sys::Helper::start(executable, &setup)? else {
            // A half-made namespace cannot be left, so it takes a new helper to do without.
            setup.layers.retain(|&layer| layer != Layer::Namespaces);
            return Self::open(executable, &setup.layers, purpose);
        };
        Ok(Self { helper, scratch, purpose, revision_shown: 0 })
    }

    pub(super) fn containment(&self) -> &Containment {
        self.helper.containment()
    }

    pub(crate) fn folder(&self) -> &Path {
        self.scratch.path()
    }

    /// Runs a job and leaves the folder as the program left it.
    pub(crate) fn run_in_place(&mut self, job: &Job, runner: &Runner) -> Result<Run, HarnessError> {
        unless_interrupted(|| {
            let launch = self.prepare(job, runner, false)?;
            let finished = self.helper.run(&launch, job.stdin)?;
            self.conclude(job, &launch, finished, false)
        })
    }

    fn prepare(
        &mut self,
        job: &Job,
        runner: &Runner,
        traps_exits: bool,
    ) -> Result<Launch, HarnessError> {
        self.show_paths(runner)?;
        let mut limits = job.limits;
        limits.memory = limits.memory + job.program.runtime_memory;
        // Larger than the memory limit, so that deep recursion meets that limit instead of crashing.
        let stack_margin = ByteSize::from_mib((3 * limits.memory.mib()).min(1024));
        Ok(Launch {
            command: job.command(),
            environment: self.environment(job),
            readable: Readable {
                unless_hidden: absolute(&job.program.readable),
                always: [absolute(&job.readable), absolute(&job.program.own_files)].concat(),
            },
            limits,
            stack: match self.purpose {
                Purpose::Running => limits.memory + stack_margin,
                Purpose::Building => COMPILER_STACK,
            },
            traps: Traps {
                input_file: job.serves_input,
                temporary_files: job.program.wants_temporary_folders
                    && self.containment().isolates_files(),
                exits: traps_exits,
            },
            scratch_limit: self.place_files(job)? + limits.output + scratch::ENTRY_ALLOWANCE,
            measures_small_peaks: runner.measures_small_peaks()
                || limits.memory < LEAST_LIMIT_FOR_FAST_STARTS,
            partner_wall: None,
        })
    }

    fn show_paths(&mut self, runner: &Runner) -> Result<(), HarnessError> {
        let visibility = runner.visibility();
        if visibility.revision != self.revision_shown {
            self.helper.show(visibility.clone())?;
            self.revision_shown = visibility.revision;
        }
        Ok(())
    }

    fn place_files(&self, job: &Job) -> Result<ByteSize, HarnessError> {
        let mut room = ByteSize::default();
        for name in &job.folders {
            let added = self.scratch.add_folder(name);
            room = room + added.doing(format_args!("make the folder {}", name.display()))?;
        }
        let data = job.program.data.iter().filter(|(name, _)| !job.is_left_over(name));
        let data = data.map(|(name, path)| (name, Input::File(path)));
        for (name, content) in data.chain(job.files.iter().map(|(name, content)| (name, *content)))
        {
            let added = self.scratch.add_file(name, content);
            room = room + added.doing(format_args!("copy {content} to {}", name.display()))?;
        }
        for (name, target) in &job.program.links {
            let added = self.scratch.add_link(name, target);
            added.doing(format_args!("link to {}", target.display()))?;
        }
        Ok(room)
    }

    fn environment(&self, job: &Job) -> Vec<OsString> {
        let mut variables: BTreeMap<OsString, OsString> = BTreeMap::new();
        if self.containment().layers.is_empty() {
            variables.extend(std::env::vars_os());
        } else {
            variables.insert("HOME".into(), self.folder().into());
            variables.insert("PATH".into(), SYSTEM_PATH.join(":").into());
        }
        variables.insert("TMPDIR".into(), self.folder().into());
        variables.insert("LC_ALL".into(), "C.UTF-8".into());
        for (name, value) in &job.program.environment {
            let sized = value.to_str().map(|value| fill_in_sizes(value, job.limits.memory));
            let mut value = sized.map_or_else(|| value.clone(), OsString::from);
            if let Some(rest) = variables.get(name).filter(|_| name == "PATH") {
                value.extend([":".as_ref(), rest.as_os_str()]);
            }
            variables.insert(name.clone(), value);
        }
        let entries = variables.into_iter().map(|(name, value)| [name, value]);
        entries.map(|entry| entry.join("=".as_ref())).collect()
    }

    fn clear_up(
        &self,
        job: &Job,
        launch: &Launch,
        finished: Finished,
        mut wrote_too_much: bool,
    ) -> Result<Run, HarnessError> {
        let mut names = job.collect.clone();
        if job.serves_input || finished.stdout.is_empty() {
            names.extend(self.scratch.files().into_iter().filter(|name| !job.places(name)));
        }
        names.sort();
        names.dedup();
        let mut files = BTreeMap::new();
        let mut left = launch.scratch_limit;
        for name in names {
            let most = left.min(job.limits.output) + ByteSize::from_bytes(1);
            let found = self.scratch.collect(&name, most);
            if let Some(content) = found.doing(format_args!("collect {}", name.display()))? {
                wrote_too_much |= content.len() as u64 > job.limits.output.bytes();
                left = ByteSize::from_bytes(left.bytes().saturating_sub(content.len() as u64));
                files.insert(name, content);
            }
        }
        let room = scratch::wipe(self.folder()).doing("empty the scratch folder")?;
        let run =
            self.conclude(job, launch, finished, wrote_too_much || room > launch.scratch_limit)?;
        Ok(Run { files, is_interactive: launch.partner_wall.is_some(), ..run })
    }

    /// A failure that the machine may have caused is the harness's.
    fn conclude(
        &self,
        job: &Job,
        launch: &Launch,
        finished: Finished,
        wrote_too_much: bool,
    ) -> Result<Run, HarnessError> {
        let report = finished.report;
        let run = Run::conclude(job, finished, wrote_too_much);
        let has_failed = run.failure().is_some();
        let shortfall = if report.lacks_traps && job.serves_input {
            Some(format!("{NO_TRAPS}; name the files, as in --file-io IN,OUT"))
        } else if report.lacks_traps && has_failed && launch.traps.temporary_files {
            Some(format!(
                "{NO_TRAPS}, so the sandbox has no /tmp; if you trust it, use --no-sandbox"
            ))
        } else if report.machine_ran_out && has_failed {
            Some("it ran out of memory; try fewer --jobs".to_owned())
        } else {
            sys::shortfall(&run, launch.stack, self.folder())
        };
        shortfall.map_or(Ok(run), |cause| Err(HarnessError::Shortfall(cause)))
    }
}

const NO_TRAPS: &str = "seccomp's user notification (Linux 5.9) is not available";

fn absolute(paths: &[PathBuf]) -> Vec<OsString> {
    let found = paths.iter().flat_map(std::path::absolute);
    found.map(PathBuf::into_os_string).collect()
}
