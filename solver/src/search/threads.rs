//! Parallel work that is safe while a lazy table is being built.

use std::sync::Mutex;

/// Starts rayon's threads, or does without if there can be none. Left to itself, rayon would panic.
pub fn start_thread_pool() -> std::io::Result<()> {
    let pool = rayon::ThreadPoolBuilder::new();
    let pool = if can_start_a_thread() { pool } else { pool.num_threads(1).use_current_thread() };
    pool.build_global().map_err(std::io::Error::other)
}

/// Not so at the user's limit on processes.
pub fn can_start_a_thread() -> bool {
    std::thread::Builder::new().spawn(|| ()).is_ok_and(|thread| thread.join().is_ok())
}

/// Does `work` on every job, on as many threads as rayon would use, and gives the results in no
/// particular order.
///
/// Rayon itself will not do inside a `OnceLock`: while it waits it steals other jobs, and one that
/// needs the same table would wait for its own thread forever.
pub fn on_own_threads<Job, Done: Send>(
    jobs: impl Iterator<Item = Job> + Send,
    work: impl Fn(Job) -> Done + Sync,
) -> Vec<Done> {
    let jobs = Mutex::new(jobs);
    let next_job = || jobs.lock().ok()?.next();
    let drain = || std::iter::from_fn(next_job).map(&work).collect::<Vec<_>>();
    std::thread::scope(|scope| {
        // A thread that cannot be started only leaves more for the others.
        let helpers: Vec<_> = (1..rayon::current_num_threads())
            .filter_map(|_| std::thread::Builder::new().spawn_scoped(scope, drain).ok())
            .collect();
        let mut results = drain();
        for helper in helpers {
            let done = helper.join();
            results.extend(done.unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    })
}

#[cfg(test)]
mod tests {
    use std::sync::{OnceLock, mpsc};
    use std::time::Duration;

    use rayon::prelude::*;

    use super::*;

    #[test]
    fn a_lazy_table_can_be_built_from_the_jobs_that_wait_for_it() {
        let (finished, outcome) = mpsc::channel();
        std::thread::spawn(move || {
            let table = OnceLock::new();
            let entry = |number: u32| {
                std::thread::sleep(Duration::from_millis(1));
                number
            };
            let build = || on_own_threads(0..100, entry).into_iter().sum::<u32>();
            let jobs = (0..1000).into_par_iter().map(|_| *table.get_or_init(build));
            let pool = rayon::ThreadPoolBuilder::new().num_threads(8);
            finished.send(pool.build().unwrap().install(|| jobs.max()))
        });
        assert_eq!(outcome.recv_timeout(Duration::from_secs(60)), Ok(Some(4950)));
    }
}
