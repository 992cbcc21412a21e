//! A pool of threads fed by a channel, and a pipeline of scoped threads.
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Condvar, Mutex, RwLock, mpsc};
use std::{collections::BTreeMap, panic, thread};
type Job = Box<dyn FnOnce() + Send + 'static>;
static FINISHED: AtomicUsize = AtomicUsize::new(0);
struct Pool {
    sender: Option<mpsc::Sender<Job>>,
    workers: Vec<thread::JoinHandle<()>>,
}
struct Promise<T>(Arc<(Mutex<Option<thread::Result<T>>>, Condvar)>);
impl<T> Promise<T> {
    fn wait(self) -> Result<T, String> {
        let (slot, ready) = &*self.0;
        let outcome =
            ready.wait_while(slot.lock().unwrap(), |s| s.is_none()).unwrap().take().unwrap();
        outcome.map_err(|payload| payload.downcast::<String>().map_or("?".into(), |s| *s))
    }
}
impl Pool {
    fn new(size: usize) -> std::io::Result<Self> {
        let (sender, receiver) = mpsc::channel::<Job>();
        let receiver = Arc::new(Mutex::new(receiver));
        let workers = (0..size)
            .map(|i| {
                let receiver = Arc::clone(&receiver);
                thread::Builder::new().name(format!("worker-{i}")).spawn(move || {
                    loop {
                        let Ok(job) = receiver.lock().unwrap().recv() else { break };
                        job();
                        FINISHED.fetch_add(1, SeqCst);
                    }
                })
            })
            .collect::<Result<_, _>>()?;
        Ok(Pool { sender: Some(sender), workers })
    }
    fn submit<T, F>(&self, work: F) -> Promise<T>
    where
        T: Send + 'static,
        F: FnOnce() -> T + Send + panic::UnwindSafe + 'static,
    {
        let shared = Arc::new((Mutex::new(None), Condvar::new()));
        let promise = Promise(shared.clone());
        self.sender
            .as_ref()
            .unwrap()
            .send(Box::new(move || {
                *shared.0.lock().unwrap() = Some(panic::catch_unwind(work));
                shared.1.notify_all();
            }))
            .expect("workers outlive the pool");
        promise
    }
}
impl Drop for Pool {
    fn drop(&mut self) {
        drop(self.sender.take());
        self.workers.drain(..).for_each(|w| w.join().unwrap());
    }
}
fn collatz(n: u64) -> usize {
    assert!(n > 0, "{n} never reaches one");
    std::iter::successors(Some(n), |&n| (n > 1).then(|| if n % 2 == 0 { n / 2 } else { 3 * n + 1 }))
        .count()
}
fn count_words(lines: &[&str]) -> BTreeMap<String, usize> {
    let counts = RwLock::new(BTreeMap::new());
    thread::scope(|scope| {
        let (sender, receiver) = mpsc::sync_channel(2);
        for chunk in lines.chunks(2) {
            let sender = sender.clone();
            scope.spawn(move || {
                chunk.iter().flat_map(|l| l.split(' ')).try_for_each(|w| sender.send(w))
            });
        }
        scope.spawn(|| {
            for word in receiver {
                *counts.write().unwrap().entry(word.to_lowercase()).or_insert(0) += 1;
            }
        });
    });
    counts.into_inner().unwrap()
}
fn main() -> std::io::Result<()> {
    panic::set_hook(Box::new(|_| {}));
    let pool = Pool::new(3)?;
    let promises = [27, 0, 97, 1].map(|n| pool.submit(move || collatz(n)));
    println!("{:?}", promises.map(Promise::wait));
    drop(pool);
    println!("{FINISHED:?} jobs\n{:#?}", count_words(&["the cat", "The dog", "a cat", "THE end"]));
    Ok(())
}
#[cfg(test)]
mod tests {
    use super::*;
    #[test]
    fn a_job_gives_its_value() {
        assert_eq!(Pool::new(1).unwrap().submit(|| 4).wait(), Ok(4));
    }
}
