//! Does a list of jobs on several threads.

use std::sync::Mutex;
use std::thread;

use anyhow::Result;

pub fn processors() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// The results, in order. `work` is also told which thread it is on. No job starts after a failure.
pub fn map<T: Sync, R: Send>(
    jobs: &[T],
    threads: usize,
    work: impl Fn(&T, usize) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let queue = Mutex::new(jobs.iter().enumerate());
    let waiting = || queue.lock().expect("taking a job cannot panic");
    let worker = |thread| {
        let taken = std::iter::from_fn(|| waiting().next());
        let done = taken.map(|(position, job)| {
            (position, work(job, thread).inspect_err(|_| _ = waiting().by_ref().count()))
        });
        done.collect::<Vec<_>>()
    };
    let mut done: Vec<_> = thread::scope(|scope| {
        let started: Vec<_> = (0..threads).map(|it| scope.spawn(move || worker(it))).collect();
        let finished = started.into_iter().map(|thread| thread.join());
        finished.flat_map(|it| it.unwrap_or_else(|it| std::panic::resume_unwind(it))).collect()
    });
    done.sort_by_key(|&(position, _)| position);
    done.into_iter().map(|(_, result)| result).collect()
}
