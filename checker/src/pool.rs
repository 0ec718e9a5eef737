//! The sandboxed workers that a command shares between its threads, started only if it runs a program.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError, RwLock};
use std::thread::{self, ThreadId};

use scramble_runner::{
    BuildFailure, BuildOptions, Builder, Class, Encoding, Interaction, Job, Program, Run, Runner,
    Sandbox, Source, Worker, interrupt, lock,
};

use crate::fault::{Fault, check_interrupt};
use crate::warnings::Warnings;

pub struct PoolOptions {
    /// An executable that calls [`serve_as_helper_if_asked`](scramble_runner::serve_as_helper_if_asked).
    pub helper: PathBuf,
    pub sandbox: Sandbox,
    /// How many programs may run at once.
    pub jobs: usize,
    /// The user's language table, if not the one in their settings.
    pub languages: Option<PathBuf>,
    /// That of sources without a byte order mark, if not UTF-8.
    pub encoding: Option<&'static Encoding>,
    /// What contained programs may read besides the usual.
    pub readable: Vec<PathBuf>,
}

pub struct Pool {
    options: PoolOptions,
    pub warnings: Warnings,
    tools: OnceLock<Tools>,
    starting: Mutex<()>,
    /// Each with the thread that used it last.
    idle_workers: Mutex<Vec<(ThreadId, Worker)>>,
    /// Work beside other work holds this for reading; a run that must be alone, for writing.
    turn: RwLock<()>,
}

struct Tools {
    runner: Runner,
    builder: Builder,
}

impl Pool {
    pub fn new(options: PoolOptions, warnings: Warnings) -> Self {
        Self {
            options,
            warnings,
            tools: OnceLock::new(),
            starting: Mutex::default(),
            idle_workers: Mutex::default(),
            turn: RwLock::default(),
        }
    }

    pub fn jobs(&self) -> usize {
        self.options.jobs.max(1)
    }

    /// What the user lets programs read.
    pub fn readable(&self) -> &[PathBuf] {
        &self.options.readable
    }

    /// What a run's result depends on, of this pool's options.
    pub(crate) fn identity(&self) -> String {
        let readable: Vec<_> = self
            .options
            .readable
            .iter()
            .flat_map(|path| walkdir::WalkDir::new(path).sort_by_file_name())
            .flatten()
            .map(|entry| {
                (entry.metadata().ok().and_then(|found| found.modified().ok()), entry.into_path())
            })
            .collect();
        format!("{:?} {readable:?}", self.options.sandbox)
    }

    pub fn builder(&self) -> Result<&Builder, Fault> {
        Ok(&self.tools()?.builder)
    }

    /// Keeps files or folders from all later builds and runs.
    pub fn hide(&self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<(), Fault> {
        self.tools()?.runner.hide(paths);
        Ok(())
    }

    /// Keeps these submissions from each other in all later builds and runs.
    pub(crate) fn keep_apart(&self, submissions: Vec<PathBuf>) -> Result<Class, Fault> {
        Ok(Class::new(submissions, &self.tools()?.runner))
    }

    pub fn run(&self, job: &Job) -> Result<Run, Fault> {
        Ok(self.with_worker(|worker| worker.run(job))??)
    }

    pub fn interact(&self, solution: &Job, interactor: &Job) -> Result<Interaction, Fault> {
        Ok(self.with_worker(|worker| worker.interact(solution, interactor))??)
    }

    /// The outer error is the harness's; the inner one is about this source alone.
    pub fn build(
        &self,
        source: &Source,
        options: &BuildOptions,
    ) -> Result<Result<Program, BuildFailure>, Fault> {
        let builder = self.builder()?;
        match self.with_worker(|worker| builder.build(worker, source, options))? {
            Err(BuildFailure::Harness(error)) => Err(error.into()),
            built => Ok(built),
        }
    }

    /// A thread gets its last worker again, which starts the same program much faster than another would.
    fn with_worker<Done>(&self, work: impl FnOnce(&mut Worker) -> Done) -> Result<Done, Fault> {
        let this = thread::current().id();
        let idle = {
            let mut idle = lock(&self.idle_workers);
            let own = idle.iter().position(|(thread, _)| *thread == this);
            (!idle.is_empty()).then(|| idle.remove(own.unwrap_or(0)).1)
        };
        let mut worker = idle.map_or_else(|| Ok::<_, Fault>(self.tools()?.runner.worker()?), Ok)?;
        let done = work(&mut worker);
        lock(&self.idle_workers).push((this, worker));
        Ok(done)
    }

    /// Does `work` for each of `0..count`, on up to `jobs` threads and starting in that order.
    /// The first fault stops the rest.
    pub fn each<Done: Send>(
        &self,
        count: usize,
        work: impl Fn(usize) -> Result<Done, Fault> + Sync,
    ) -> Result<Vec<Done>, Fault> {
        let (next, has_failed) = (AtomicUsize::new(0), AtomicBool::new(false));
        let results: Mutex<Vec<Option<Done>>> = Mutex::new((0..count).map(|_| None).collect());
        self.on_threads(count, || {
            loop {
                let index = next.fetch_add(1, Ordering::Relaxed);
                if index >= count || has_failed.load(Ordering::Relaxed) {
                    return Ok(());
                }
                let result = check_interrupt().and_then(|()| work(index));
                let done = result.inspect_err(|_| has_failed.store(true, Ordering::Relaxed))?;
                lock(&results)[index] = Some(done);
            }
        })?;
        let results = std::mem::take(&mut *lock(&results));
        Ok(results.into_iter().map_while(|done| done).collect())
    }

    /// Does `work` once on each of `jobs` threads, or of `most` if that is fewer.
    pub fn on_threads<Done: Send>(
        &self,
        most: usize,
        work: impl Fn() -> Result<Done, Fault> + Sync,
    ) -> Result<Vec<Done>, Fault> {
        thread::scope(|scope| {
            let others = 1..self.jobs().min(most);
            // A thread that cannot be started only leaves more for the others.
            let start = |_| thread::Builder::new().spawn_scoped(scope, &work).ok();
            let others: Vec<_> = others.filter_map(start).collect();
            let own = work();
            let joined = others.into_iter().map(|thread| {
                thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            });
            std::iter::once(own).chain(joined).collect()
        })
    }

    /// Does work that may share the machine. Calls must not nest.
    pub(crate) fn beside_others<Done>(&self, work: impl FnOnce() -> Done) -> Done {
        let _turn = self.turn.read().unwrap_or_else(PoisonError::into_inner);
        work()
    }

    /// Waits until nothing else runs, and keeps it so during `work`.
    pub(crate) fn alone<Done>(&self, work: impl FnOnce() -> Done) -> Done {
        let _turn = self.turn.write().unwrap_or_else(PoisonError::into_inner);
        work()
    }

    fn tools(&self) -> Result<&Tools, Fault> {
        let _starting = lock(&self.starting);
        if let Some(tools) = self.tools.get() {
            return Ok(tools);
        }
        let builder = Builder::new(self.options.languages.as_deref())
            .map_err(|error| Fault::Unusable(error.to_string()))?
            .with_encoding(self.options.encoding);
        interrupt::install();
        let runner = Runner::new(&self.options.helper, self.options.sandbox)?;
        for missing in runner.missing_layers() {
            self.warnings.warn(missing);
        }
        for path in &self.options.readable {
            runner.allow(path);
        }
        Ok(self.tools.get_or_init(|| Tools { runner, builder }))
    }
}
