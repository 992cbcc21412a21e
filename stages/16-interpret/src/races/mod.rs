//! Data races: two threads use one byte, one of them writes, and nothing says which goes first.
//!
//! ```text
//! let worker = thread::spawn(|| unsafe { COUNT += 1 });
//! unsafe { COUNT += 1 };        a race, whichever of the two this run happens to do first
//! worker.join();
//! ```
//!
//! Threads take turns here, so one access always does come first. That is luck, and is not what is
//! asked. Each byte remembers who used it and when, and the next thread to use it must have *heard*
//! of that. `clocks` keeps track of what each thread has heard.

mod clocks;

use std::collections::BTreeMap;
use std::ops::Range;

use crate::errors;
use crate::history::{Action, Event};
use crate::machine::{Fallible, Machine};
use crate::memory::Word;
use crate::per_byte::PerByte;
use clocks::Clock;
pub(crate) use clocks::{Clocks, Ordering};

/// What threads have done to one allocation.
#[derive(Clone, Default)]
pub(crate) struct Accesses {
    /// Those that a later access could still race with.
    recent: PerByte<Vec<Access>>,
    /// The news that waits in each atomic, by its offset.
    news: BTreeMap<u64, Clock>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Access {
    pub thread: usize,
    /// By that thread's own count.
    time: u32,
    pub event: Event,
}

impl Access {
    fn is_known_to(&self, clock: &Clock) -> bool {
        self.time <= clock.time_of(self.thread)
    }

    fn races_with(&self, action: Action, now: &Clock) -> bool {
        let earlier = self.event.action;
        let one_writes = earlier.is_write() || action.is_write();
        let both_are_atomic = earlier.is_atomic() && action.is_atomic();
        one_writes && !both_are_atomic && !self.is_known_to(now)
    }

    /// Whether all that would race with this would race with the new access too.
    fn is_replaced_by(&self, action: Action, now: &Clock) -> bool {
        self.is_known_to(now) && (action == Action::Write || action == self.event.action)
    }
}

impl Accesses {
    /// Gives an earlier access that the new one races with, if there is any.
    fn add(&mut self, new: Access, bytes: &Range<u64>, now: &Clock) -> Option<Access> {
        let action = new.event.action;
        if let Some(&old) =
            self.recent.within(bytes).flatten().find(|it| it.races_with(action, now))
        {
            return Some(old);
        }
        self.recent.change(bytes, |accesses| {
            accesses.retain(|old| !old.is_replaced_by(action, now));
            accesses.push(new);
        });
        None
    }

    pub fn is_empty(&self) -> bool {
        self.recent.is_untouched() && self.news.is_empty()
    }

    /// It guesses that a list has four accesses, and that few threads are in the news.
    pub fn weight(&self) -> usize {
        self.recent.weight(4 * size_of::<Access>()) + self.news.len() * 4 * size_of::<Clock>()
    }
}

impl Machine<'_> {
    pub fn check_for_race(&mut self, pointer: Word, size: u64, event: Event) -> Fallible {
        let now = self.clocks.now();
        let thread = self.clocks.running;
        let new = Access { thread, time: now.time_of(thread), event };

        let rival = self.memory.with_history(pointer, size, |history, bytes, _| {
            history.accesses.add(new, &bytes, now)
        })?;
        let Some(old) = rival else { return Ok(()) };
        Err(errors::race(self.cx, self.memory.target(pointer)?, &self.clocks, [old, new]))
    }

    /// An atomic is about to be read.
    pub fn receive_news(&mut self, atomic: Word, size: u64, ordering: Ordering) -> Fallible {
        if !self.keeps_news_in(atomic)? {
            return Ok(());
        }
        self.memory.with_history(atomic, size, |history, bytes, _| {
            if let Some(news) = history.accesses.news.get(&bytes.start) {
                self.clocks.receive(news, ordering);
            }
        })
    }

    /// An atomic has been written. An update, such as `fetch_add`, passes on the news that was
    /// there. A `store` replaces it.
    pub fn leave_news(
        &mut self,
        atomic: Word,
        size: u64,
        ordering: Ordering,
        is_update: bool,
    ) -> Fallible {
        if !self.keeps_news_in(atomic)? {
            return Ok(());
        }
        let news = self.clocks.publish(ordering);
        self.memory.with_history(atomic, size, |history, bytes, _| {
            let waiting = history.accesses.news.entry(bytes.start).or_default();
            if is_update {
                waiting.learn(&news);
            } else {
                *waiting = news;
            }
        })
    }

    fn keeps_news_in(&self, atomic: Word) -> Fallible<bool> {
        Ok(self.clocks.has_threads() && self.memory.target(atomic)?.can_be_shared())
    }
}
