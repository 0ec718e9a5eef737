//! A helper process with its scratch folder, in which one program runs at a time.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use super::job::fill_in_sizes;
use super::layers::{Containment, Layer};
use super::protocol::{Finished, Launch, Purpose, Readable, Setup, Traps, Visibility};
use super::scratch::{self, Scratch};
use super::{Doing, Ending, HarnessError, Input, Job, Run, Streams, interrupt, stderr, sys};
use crate::limits::ByteSize;

use crate::locking::lock;

/// Where a contained program looks for other programs.
pub(crate) const SYSTEM_PATH: [&str; 3] = ["/usr/local/bin", "/usr/bin", "/bin"];

/// Compilers need no more, and each of their threads would map as much.
const COMPILER_STACK: ByteSize = ByteSize::from_mib(128);

#[derive(Debug)]
pub(crate) struct Container {
    // Declared first, so that every process has ended before the folder goes.
    pub(super) helper: sys::Helper,
    scratch: Scratch,
    purpose: Purpose,
    /// Of the hidden and allowed paths that the helper has been told of.
    revision_shown: usize,
}

impl Container {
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
    pub(crate) fn run_in_place(
        &mut self,
        job: &Job,
        visibility: &Mutex<Visibility>,
    ) -> Result<Run, HarnessError> {
        unless_interrupted(|| {
            let launch = self.prepare(job, visibility, false)?;
            let finished = self.helper.run(&launch, job.stdin)?;
            self.conclude(job, &launch, finished, false)
        })
    }

    pub(super) fn prepare(
        &mut self,
        job: &Job,
        visibility: &Mutex<Visibility>,
        traps_exits: bool,
    ) -> Result<Launch, HarnessError> {
        self.show_paths(visibility)?;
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
                may_write: job.may_write,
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
            streams: job.streams,
            // A person may take any time to type.
            partner_wall: (job.streams == Streams::Attached).then_some(Duration::MAX),
        })
    }

    fn show_paths(&mut self, visibility: &Mutex<Visibility>) -> Result<(), HarnessError> {
        let visibility = lock(visibility);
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

    pub(super) fn clear_up(
        &self,
        job: &Job,
        launch: &Launch,
        finished: Finished,
        mut wrote_too_much: bool,
    ) -> Result<Run, HarnessError> {
        let mut names = job.collect.clone();
        names.extend(
            job.folders
                .iter()
                .filter(|folder| job.collect.contains(folder))
                .flat_map(|folder| self.scratch.files(folder)),
        );
        if job.serves_input || finished.stdout.is_empty() {
            names.extend(
                self.scratch.files(Path::new("")).into_iter().filter(|name| !job.places(name)),
            );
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
        let run = run_of(job, finished, wrote_too_much);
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

/// Settles how a run ended, from what was seen while it ran and what was measured after.
fn run_of(job: &Job, finished: Finished, wrote_too_much: bool) -> Run {
    let Finished { report, mut stdout, stderr } = finished;
    let limits = job.limits;
    let wrote_too_much = wrote_too_much || stdout.len() as u64 > limits.output.bytes();
    stdout.truncate(limits.output.bytes().try_into().unwrap_or(usize::MAX));
    let stderr = stderr::tidied(stderr.into_text(), &job.program.shown_as);
    let mut run = Run {
        ending: report.ending,
        cpu: report.cpu,
        wall: report.wall,
        memory: report.memory,
        stdout,
        is_interactive: false,
        opened_input: report.served_input,
        lacked_memory: stderr::tells_of_no_memory(&stderr, &job.program.memory_errors),
        stderr,
        files: BTreeMap::new(),
        limits,
    };
    run.ending = match report.ending {
        Ending::Exited(_) | Ending::Signalled(_) | Ending::Stopped => {
            run.limit_passed(job.program, wrote_too_much).unwrap_or(report.ending)
        }
        reason_for_the_kill => reason_for_the_kill,
    };
    run
}

/// Ctrl-C can also reach a helper that is just starting, which must not look like a fault.
pub(super) fn unless_interrupted<T>(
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
