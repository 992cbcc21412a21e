//! Shares the processors with the other compilers that a build tool is running.
//!
//! cargo and make keep a pipe with one byte in it for each idle processor: the *jobserver*. A
//! process may always run one thread. For each further one it takes a byte, and then puts it back.

use std::io;
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, Sender, channel};

use jobserver::{Acquired, Client, HelperThread};

/// Lets as many threads work at once as the jobserver allows.
pub(crate) struct Turns {
    /// Waits for bytes, so that a thread that needs a turn can also be given the process's own.
    helper: HelperThread,
    give_back: Sender<Turn>,
    free: Mutex<Receiver<Turn>>,
}

enum Turn {
    Own,
    /// Dropping it puts the byte back.
    Lent(Acquired),
}

impl Turns {
    pub(crate) fn new(jobserver: Client) -> io::Result<Turns> {
        let (give_back, free) = channel();
        give_back.send(Turn::Own).expect("the receiver is here");

        let arrivals = give_back.clone();
        let helper = jobserver.into_helper_thread(move |byte| {
            // If the jobserver is broken, the process's own turn will do.
            if let Ok(byte) = byte {
                let _ = arrivals.send(Turn::Lent(byte));
            }
        })?;
        Ok(Turns { helper, give_back, free: Mutex::new(free) })
    }

    /// Waits for a turn, and spends it on `work`.
    pub(crate) fn take<R>(&self, work: impl FnOnce() -> R) -> R {
        let _held = Held { turn: Some(self.wait()), give_back: &self.give_back };
        work()
    }

    fn wait(&self) -> Turn {
        let free = self.free.lock().expect("waiting does not panic");
        free.try_recv().unwrap_or_else(|_| {
            self.helper.request_token();
            free.recv().expect("a sender is here")
        })
    }
}

/// Gives a turn back even if the work panics, since other threads may be waiting for it.
struct Held<'a> {
    turn: Option<Turn>,
    give_back: &'a Sender<Turn>,
}

impl Drop for Held<'_> {
    fn drop(&mut self) {
        match self.turn.take() {
            Some(Turn::Own) => self.give_back.send(Turn::Own).expect("the receiver outlives this"),
            Some(Turn::Lent(byte)) => drop(byte),
            None => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
    use std::thread;
    use std::time::Duration;

    use super::*;

    #[test]
    fn one_more_thread_works_than_there_are_bytes_and_each_byte_goes_back() {
        for bytes in [0, 2] {
            let jobserver = Client::new(bytes).unwrap();
            let turns = Turns::new(jobserver.clone()).unwrap();
            let all_allowed = Barrier::new(bytes + 1);
            let (working, most) = (AtomicUsize::new(0), AtomicUsize::new(0));
            let work = || {
                most.fetch_max(working.fetch_add(1, SeqCst) + 1, SeqCst);
                all_allowed.wait();
                thread::sleep(Duration::from_millis(5));
                working.fetch_sub(1, SeqCst);
            };
            thread::scope(|scope| {
                for _ in 0..6 {
                    scope.spawn(|| turns.take(work));
                }
            });

            drop(turns);
            assert_eq!(most.into_inner(), bytes + 1);
            assert_eq!(jobserver.available().unwrap(), bytes);
        }
    }
}
