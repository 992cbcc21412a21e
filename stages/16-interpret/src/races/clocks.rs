//! Vector clocks, which say what each thread is sure has already happened.
//!
//! ```text
//! main        [1, 0]  ── spawn ──▶  [2, 0]  ────────────── join ──▶  [2, 1]
//!                           │                               ▲
//! thread 1                  └────▶  [1, 1]  ────────────────┘
//! ```
//!
//! Each thread counts its own time, and its clock also has the latest time that it has heard of from
//! each of the others. News travels in three ways only: to a thread as it is started, from it when
//! it is joined, and through an atomic, from a *release* to an *acquire*. Whoever sends news then
//! ticks, so that what it does next is not a part of it.

use std::mem;

use base::Origin;

/// A time for each thread. One that is missing is 0, which is before that thread did anything.
#[derive(Clone, Default)]
pub(crate) struct Clock(Vec<u32>);

/// What the `Ordering` of an atomic operation asks for.
#[derive(Clone, Copy)]
pub(crate) struct Ordering {
    pub acquires: bool,
    pub releases: bool,
}

/// It is empty until a second thread starts. All that came before is known to every thread.
#[derive(Clone, Default)]
pub(crate) struct Clocks {
    threads: Vec<ThreadClocks>,
    pub running: usize,
}

#[derive(Clone, Default)]
struct ThreadClocks {
    now: Clock,
    /// As it was at its last release fence. Even a relaxed write passes that on.
    fenced: Clock,
    /// What its relaxed reads have come across. It learns that at its next acquire fence.
    glimpsed: Clock,
    started_at: Option<Origin>,
}

impl Clock {
    pub fn time_of(&self, thread: usize) -> u32 {
        self.0.get(thread).copied().unwrap_or(0)
    }

    /// Takes the later time for each thread.
    pub fn learn(&mut self, news: &Clock) {
        self.0.resize(self.0.len().max(news.0.len()), 0);
        for (known, &told) in self.0.iter_mut().zip(&news.0) {
            *known = told.max(*known);
        }
    }

    fn tick(&mut self, thread: usize) {
        self.0.resize(self.0.len().max(thread + 1), 0);
        self.0[thread] = self.0[thread].saturating_add(1);
    }
}

impl Ordering {
    pub const RELAXED: Ordering = Ordering { acquires: false, releases: false };
}

impl Clocks {
    #[inline]
    pub fn has_threads(&self) -> bool {
        !self.threads.is_empty()
    }

    /// The clock of the running thread.
    pub fn now(&self) -> &Clock {
        &self.threads[self.running].now
    }

    pub fn started_at(&self, thread: usize) -> Option<Origin> {
        self.threads[thread].started_at
    }

    /// About how many of the interpreter's own bytes they take.
    pub fn weight(&self) -> u64 {
        let clocks = self.threads.iter().flat_map(|it| [&it.now, &it.fenced, &it.glimpsed]);
        clocks.map(|clock| (size_of::<Clock>() + size_of_val(clock.0.as_slice())) as u64).sum()
    }

    /// A new thread knows all that its parent has done so far.
    pub fn spawn(&mut self, at: Option<Origin>) {
        if !self.has_threads() {
            self.add_thread(Clock::default(), None);
        }
        let news = self.send();
        self.add_thread(news, at);
    }

    /// A thread is joined only once, so its clock need not be kept.
    pub fn join(&mut self, ended: usize) {
        let Some(ended) = self.threads.get_mut(ended) else { return };
        let started_at = ended.started_at;
        let news = mem::replace(ended, ThreadClocks { started_at, ..ThreadClocks::default() }).now;
        self.threads[self.running].now.learn(&news);
    }

    /// An atomic has been read, in which a write left `news`.
    pub fn receive(&mut self, news: &Clock, ordering: Ordering) {
        let thread = &mut self.threads[self.running];
        if ordering.acquires { thread.now.learn(news) } else { thread.glimpsed.learn(news) }
    }

    /// The news that a write leaves in an atomic.
    pub fn publish(&mut self, ordering: Ordering) -> Clock {
        if ordering.releases { self.send() } else { self.threads[self.running].fenced.clone() }
    }

    pub fn fence(&mut self, ordering: Ordering) {
        let Some(thread) = self.threads.get_mut(self.running) else { return };
        if ordering.acquires {
            thread.now.learn(&thread.glimpsed);
        }
        if ordering.releases {
            self.threads[self.running].fenced = self.send();
        }
    }

    fn send(&mut self) -> Clock {
        let news = self.now().clone();
        self.threads[self.running].now.tick(self.running);
        news
    }

    fn add_thread(&mut self, mut now: Clock, started_at: Option<Origin>) {
        now.tick(self.threads.len());
        self.threads.push(ThreadClocks { now, started_at, ..ThreadClocks::default() });
    }
}
