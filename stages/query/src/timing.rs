//! Where the time goes, for `--timings`.
//!
//! Queries call each other, so the stages do not take turns. A query's *own* time leaves out the
//! queries that it asked, and adding those up by stage counts each moment once.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use base::StageId;

/// The time since some fixed moment. The driver brings it, since not every host has one.
pub type Clock = fn() -> Duration;

/// What a piece of work is counted under.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    Stage(StageId),
    /// Opening the standard library, or compiling it for the first run.
    Library,
    /// Looking for the objects of an earlier build.
    Cache,
    /// A provider that a tool has added.
    Tool,
}

impl Task {
    pub fn label(self) -> &'static str {
        match self {
            Task::Stage(stage) => stage.directory(),
            Task::Library => "library",
            Task::Cache => "cache",
            Task::Tool => "other",
        }
    }
}

/// One piece of work.
#[derive(Clone, Debug)]
pub struct Timing {
    pub task: Task,
    pub what: String,
    /// 0 for the thread that runs the queries.
    pub thread: usize,
    /// What the clock said.
    pub start: Duration,
    pub duration: Duration,
    /// The duration, less that of the work inside it.
    pub own: Duration,
}

/// Does nothing until it is given a clock.
#[derive(Default)]
pub struct Stopwatch {
    clock: Cell<Option<Clock>>,
    timings: RefCell<Vec<Timing>>,
    /// How long the finished parts of the innermost running work took.
    inside: Cell<Duration>,
}

impl Stopwatch {
    pub fn start(&self, clock: Clock) {
        self.clock.set(Some(clock));
    }

    /// Times `work`, which `describe` gives a task and a name.
    pub fn time<R>(
        &self,
        describe: impl FnOnce() -> (Task, String),
        work: impl FnOnce() -> R,
    ) -> R {
        let Some(now) = self.clock.get() else { return work() };
        let earlier_parts = self.inside.take();

        let start = now();
        let result = work();
        let duration = now() - start;
        let own = duration.saturating_sub(self.inside.get());

        let (task, what) = describe();
        self.record(Timing { task, what, thread: 0, start, duration, own });
        // To the work around this one, describing it was a part of it.
        self.inside.set(earlier_parts + (now() - start));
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
