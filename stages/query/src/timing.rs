//! Where the time goes, for `--timings`.
//!
//! Queries call each other, so the stages do not take turns. A query's *own* time leaves out the
//! queries that it asked, and adding those up by stage counts each moment once.

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

/// One piece of work.
#[derive(Clone, Debug)]
pub struct Timing {
    pub stage: &'static str,
    pub what: String,
    /// 0 for the thread that runs the queries.
    pub thread: usize,
    pub start: Instant,
    pub duration: Duration,
    /// The duration, less that of the work inside it.
    pub own: Duration,
}

/// Does nothing until it is started.
#[derive(Default)]
pub struct Stopwatch {
    started: Cell<Option<Instant>>,
    timings: RefCell<Vec<Timing>>,
    /// How long the finished parts of the innermost running work took.
    inside: Cell<Duration>,
}

impl Stopwatch {
    pub fn start(&self) {
        self.started.set(Some(Instant::now()));
    }

    pub fn started(&self) -> Option<Instant> {
        self.started.get()
    }

    /// Times `work`, which `describe` gives a stage and a name.
    pub fn time<R>(
        &self,
        describe: impl FnOnce() -> (&'static str, String),
        work: impl FnOnce() -> R,
    ) -> R {
        if self.started().is_none() {
            return work();
        }
        let (beside, start) = (self.inside.take(), Instant::now());
        let result = work();
        let duration = start.elapsed();
        let (stage, what) = describe();
        let own = duration.saturating_sub(self.inside.replace(beside + start.elapsed()));
        self.record(Timing { stage, what, thread: 0, start, duration, own });
        result
    }

    /// Adds work that another thread has timed.
    pub fn record(&self, timing: Timing) {
        self.timings.borrow_mut().push(timing);
    }

    pub fn take(&self) -> Vec<Timing> {
        self.timings.take()
    }
}
