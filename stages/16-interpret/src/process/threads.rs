//! Threads, which take turns on the one machine.
//!
//! A thread is a stack. Its turn ends after a fixed number of steps, or at a call that must wait,
//! and then the stack is put at the back of a queue. All of the library's locks and channels wait
//! in one way, on a futex: a thread sleeps on an address until another wakes that address.

use std::collections::VecDeque;
use std::mem;
use std::time::Duration;

use base::HashMap;
use base::target::POINTER_SIZE;

use crate::machine::{After, Fallible, Frame, Machine, Stop};
use crate::memory::Word;
use crate::places::Value;

const STEPS_IN_A_TURN: u32 = 10_000;
const MAIN_THREAD: u64 = 0;
const FUTEX: u128 = if cfg!(target_arch = "x86_64") { 202 } else { 98 };
const FUTEX_WAIT: u128 = 128;
const FUTEX_WAKE: u128 = 129;
const TRY_AGAIN: i32 = 11;
const TIMED_OUT: i32 = 110;

#[derive(Default)]
pub(super) struct Threads {
    running: Thread,
    queue: VecDeque<(Thread, Vec<Frame>)>,
    started: u64,
    keys: u64,
}

#[derive(Default)]
struct Thread {
    number: u64,
    /// What `pthread_setspecific` has stored, by key.
    specific: HashMap<u64, Word>,
    errno: Option<Word>,
    state: State,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    Ready,
    Joining(u64),
    Asleep {
        address: u64,
        until: Option<Duration>,
    },
    /// Its sleep is over, and the call that began it has yet to return.
    Woken {
        timed_out: bool,
    },
}

impl Threads {
    pub fn is_waiting(&self) -> bool {
        self.running.is_waiting()
    }

    fn others(&mut self) -> impl Iterator<Item = &mut Thread> {
        self.queue.iter_mut().map(|(thread, _)| thread)
    }
}

impl Thread {
    fn is_waiting(&self) -> bool {
        matches!(self.state, State::Joining(_) | State::Asleep { .. })
    }

    fn alarm(&self) -> Option<Duration> {
        if let State::Asleep { until, .. } = self.state { until } else { None }
    }
}

impl Machine<'_> {
    /// Returns when the main thread does.
    pub(super) fn run_threads(&mut self, mut step: impl FnMut(&mut Self) -> Fallible) -> Fallible {
        loop {
            for _ in 0..STEPS_IN_A_TURN {
                if self.stack.is_empty() || self.process().threads.is_waiting() {
                    break;
                }
                step(self)?;
            }
            let stack = mem::take(&mut self.stack);
            let threads = &mut self.process().threads;
            let thread = mem::take(&mut threads.running);
            if !stack.is_empty() {
                threads.queue.push_back((thread, stack));
            } else if thread.number == MAIN_THREAD {
                return Ok(());
            } else {
                let joiners =
                    threads.others().filter(|it| it.state == State::Joining(thread.number));
                joiners.for_each(|joiner| joiner.state = State::Ready);
            }
            self.start_next_turn()?;
        }
    }

    fn start_next_turn(&mut self) -> Fallible {
        let super::Process { host, threads, .. } = self.process();
        let next = loop {
            let now = host.now();
            for thread in threads.others().filter(|it| it.alarm().is_some_and(|alarm| alarm <= now))
            {
                thread.state = State::Woken { timed_out: true };
            }
            let ready = threads.others().position(|thread| !thread.is_waiting());
            match threads.others().filter_map(|thread| thread.alarm()).min() {
                Some(alarm) if ready.is_none() => host.sleep(alarm - now),
                _ => break ready,
            }
        };
        // In a deadlock, the last thread to stop is the one to show.
        let (thread, stack) = threads
            .queue
            .remove(next.unwrap_or(threads.queue.len() - 1))
            .expect("the main thread has not ended");
        threads.running = thread;
        self.stack = stack;
        next.map(drop).ok_or(Stop::Deadlock)
    }

    pub(super) fn thread_function(&mut self, name: &str, args: &[Word]) -> Fallible<Option<Word>> {
        let threads = &mut self.process().threads;
        match (name, args) {
            ("pthread_self", []) => return Ok(Some(Word::number(threads.running.number + 1))),
            ("pthread_getspecific", &[key]) => {
                return Ok(Some(
                    threads.running.specific.get(&key.as_u64()).copied().unwrap_or(0.into()),
                ));
            }
            ("pthread_setspecific", &[key, value]) => {
                _ = threads.running.specific.insert(key.as_u64(), value)
            }
            ("pthread_key_create", &[key, Word { bits: 0, .. }]) => {
                threads.keys += 1;
                let new = Word::number(threads.keys);
                self.store(key, 4, new)?;
            }
            ("pthread_create", &[handle, _, main, argument]) => {
                self.spawn(handle, main, argument)?
            }
            ("pthread_join", &[handle, Word { bits: 0, .. }]) => {
                let number = handle.as_u64().wrapping_sub(1);
                if threads.others().any(|thread| thread.number == number) {
                    threads.running.state = State::Joining(number);
                }
            }
            // A stack here has no size, an ended thread leaves nothing, and turns come anyway.
            (
                "pthread_attr_init"
                | "pthread_attr_setstacksize"
                | "pthread_detach"
                | "sched_yield",
                _,
            ) => {}
            // There is one processor.
            ("sched_getaffinity", &[_, _, processors]) => self.put_bytes(processors, &[1])?,
            ("syscall", &[Word { bits: FUTEX, .. }, word, operation, value, timeout]) => {
                match operation.bits {
                    FUTEX_WAIT => return self.futex_wait(word, value, timeout).map(Some),
                    FUTEX_WAKE => {
                        let sleeps_here = |thread: &&mut Thread| matches!(thread.state, State::Asleep { address, .. } if address == word.as_u64());
                        let woken = threads.others().filter(sleeps_here).take(value.bits as usize);
                        woken.for_each(|thread| thread.state = State::Woken { timed_out: false });
                    }
                    _ => return Ok(None),
                }
            }
            _ => return Ok(None),
        }
        Ok(Some(0.into()))
    }

    fn spawn(&mut self, handle: Word, main: Word, argument: Word) -> Fallible {
        let main = self.function_at(Value::Word(main))?;
        let own_stack = mem::take(&mut self.stack);
        let entered = self.call(main, vec![Value::Word(argument)], After::outermost(None));
        let stack = mem::replace(&mut self.stack, own_stack);
        entered?;
        let threads = &mut self.process().threads;
        threads.started += 1;
        let number = threads.started;
        threads.queue.push_back((Thread { number, ..Thread::default() }, stack));
        self.store(handle, POINTER_SIZE, Word::number(number + 1))
    }

    fn futex_wait(&mut self, word: Word, expected: Word, timeout: Word) -> Fallible<Word> {
        match mem::take(&mut self.process().threads.running.state) {
            State::Woken { timed_out: true } => return self.fail_with(TIMED_OUT),
            State::Woken { timed_out: false } => return Ok(0.into()),
            _ if self.load(word, 4)?.bits != expected.bits => return self.fail_with(TRY_AGAIN),
            _ => {}
        }
        let mut until = None;
        if timeout.bits != 0 {
            let (seconds, nanoseconds) = (self.load(timeout, 8)?, self.load(timeout.offset(8), 8)?);
            let time = Duration::from_secs(seconds.as_u64())
                .saturating_add(Duration::from_nanos(nanoseconds.as_u64()));
            until = Some(self.process().host.now().saturating_add(time));
        }
        self.process().threads.running.state = State::Asleep { address: word.as_u64(), until };
        Ok(0.into())
    }

    /// Each thread has its own.
    pub(super) fn errno(&mut self) -> Fallible<Word> {
        let known = self.process().threads.running.errno;
        let errno = known.map_or_else(|| self.new_bytes(&[0; 4]), Ok)?;
        Ok(*self.process().threads.running.errno.insert(errno))
    }
}
