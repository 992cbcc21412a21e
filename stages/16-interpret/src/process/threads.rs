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
use query::InputQueries;

use super::Host;
use crate::intrinsics::Atomic;
use crate::machine::{After, Fallible, Frame, Machine, Stop};
use crate::memory::Word;
use crate::places::Value;
use crate::races::Ordering;

const STEPS_IN_A_TURN: u32 = 10_000;
const MAIN_THREAD: u64 = 0;
const FUTEX_WAIT: u128 = 128;
const FUTEX_WAKE: u128 = 129;
const TRY_AGAIN: i32 = 11;
const TIMED_OUT: i32 = 110;

#[derive(Clone, Default)]
pub(super) struct Threads {
    running: Thread,
    /// How many steps it has taken in this turn.
    steps: u32,
    queue: VecDeque<(Thread, Vec<Frame>)>,
    /// How many threads, and how many keys for `specific`, have been made.
    started: u64,
    keys: u64,
}

#[derive(Clone, Default)]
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

    /// Puts the running thread at the back of the queue. With an empty stack it has ended, and
    /// those that wait for that can go on.
    fn end_turn(&mut self, stack: Vec<Frame>) {
        let thread = mem::take(&mut self.running);
        if !stack.is_empty() {
            self.queue.push_back((thread, stack));
            return;
        }
        for other in self.others() {
            if other.state == State::Joining(thread.number) {
                other.state = State::Ready;
            }
        }
    }

    /// The position in the queue of the first thread that can run. If all that can are asleep for
    /// a time, the host sleeps too. `None` is a deadlock.
    fn next_ready(&mut self, host: &mut dyn Host) -> Option<usize> {
        loop {
            let now = host.now();
            for thread in self.others() {
                if thread.alarm().is_some_and(|alarm| alarm <= now) {
                    thread.state = State::Woken { timed_out: true };
                }
            }
            if let Some(ready) = self.others().position(|thread| !thread.is_waiting()) {
                return Some(ready);
            }
            let first_alarm = self.others().filter_map(|thread| thread.alarm()).min()?;
            host.sleep(first_alarm - now);
        }
    }

    /// Wakes up to `most` of the threads that sleep on an address.
    fn wake(&mut self, woken: u64, most: u64) {
        let sleepers = self.others().filter(
            |thread| matches!(thread.state, State::Asleep { address, .. } if address == woken),
        );
        for thread in sleepers.take(usize::try_from(most).unwrap_or(usize::MAX)) {
            thread.state = State::Woken { timed_out: false };
        }
    }
}

/// A `pthread_t`. It is never 0, which C code may take for "no thread".
fn handle_of(number: u64) -> Word {
    Word::number(number + 1)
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
    /// Comes before each step. If the running thread's turn is over, it starts the next turn.
    #[inline]
    pub(crate) fn schedule(&mut self) -> Fallible {
        let has_ended = self.stack.is_empty();
        let threads = &mut self.process().threads;
        if has_ended && threads.running.number == MAIN_THREAD {
            return self.exit_from_main();
        }
        if has_ended || threads.is_waiting() || threads.steps == STEPS_IN_A_TURN {
            self.start_next_turn()?;
        }
        self.process().threads.steps += 1;
        Ok(())
    }

    /// Which thread has the machine. The main thread is 0, and the others count from there.
    pub(crate) fn running_thread(&self) -> u64 {
        self.process.as_ref().map_or(MAIN_THREAD, |process| process.threads.running.number)
    }

    /// The number and the stack of each thread that waits for its turn.
    pub(crate) fn other_threads(&self) -> impl Iterator<Item = (u64, &[Frame])> {
        let queue = self.process.iter().flat_map(|process| &process.threads.queue);
        queue.map(|(thread, stack)| (thread.number, stack.as_slice()))
    }

    fn start_next_turn(&mut self) -> Fallible {
        let stack = mem::take(&mut self.stack);
        let super::Process { host, threads, .. } = self.process();
        threads.end_turn(stack);
        threads.steps = 0;

        let next = threads.next_ready(&mut *host.borrow_mut());
        // In a deadlock, the last thread to stop is the one to show.
        let position = next.unwrap_or(threads.queue.len() - 1);
        let (thread, stack) =
            threads.queue.remove(position).expect("the main thread has not ended");
        let number = thread.number;
        threads.running = thread;
        self.stack = stack;
        self.clocks.running = number as usize;

        self.collect_borrows_if_due();
        if next.is_some() { Ok(()) } else { Err(Stop::Deadlock) }
    }

    pub(super) fn thread_function(&mut self, name: &str, args: &[Word]) -> Fallible<Option<Word>> {
        let cx = self.cx;
        let threads = &mut self.process().threads;
        match (name, args) {
            ("pthread_self", []) => return Ok(Some(handle_of(threads.running.number))),
            ("pthread_getspecific", &[key]) => {
                let stored = threads.running.specific.get(&key.as_u64());
                return Ok(Some(stored.copied().unwrap_or(Word::ZERO)));
            }
            ("syscall", &[call, word, operation, value, timeout])
                if call.as_u64() == cx.options().target.futex_call =>
            {
                return self.futex(word, operation, value, timeout);
            }

            // The rest cannot fail, and give 0.
            ("pthread_setspecific", &[key, value]) => {
                threads.running.specific.insert(key.as_u64(), value);
            }
            ("pthread_key_create", &[key, destructor]) if destructor.is_null() => {
                threads.keys += 1;
                let new = Word::number(threads.keys);
                self.store(key, 4, new)?;
            }
            ("pthread_create", &[handle, _, main, argument]) => {
                self.spawn(handle, main, argument)?
            }
            ("pthread_join", &[handle, result]) if result.is_null() => self.join(handle),
            // A stack here has no size, an ended thread leaves nothing, and turns come anyway.
            ("pthread_attr_init" | "pthread_attr_setstacksize", _) => {}
            ("pthread_detach" | "sched_yield", _) => {}
            // There is one processor.
            ("sched_getaffinity", &[_, _, processors]) => self.put_bytes(processors, &[1])?,
            _ => return Ok(None),
        }
        Ok(Some(Word::ZERO))
    }

    fn spawn(&mut self, handle: Word, main: Word, argument: Word) -> Fallible {
        let main = self.function_at(Value::Word(main))?;

        // A call pushes its frame on the machine's stack, so ours is put aside meanwhile.
        let own_stack = mem::take(&mut self.stack);
        let entered = self.call(main, vec![Value::Word(argument)], After::outermost(None));
        let stack = mem::replace(&mut self.stack, own_stack);
        entered?;
        if self.checks.races {
            self.clocks.spawn(self.blamed_origin());
        }

        let threads = &mut self.process().threads;
        threads.started += 1;
        let number = threads.started;
        threads.queue.push_back((Thread { number, ..Thread::default() }, stack));
        self.store(handle, POINTER_SIZE, handle_of(number))
    }

    /// Makes the running thread wait, unless the one with this handle has ended.
    fn join(&mut self, handle: Word) {
        let number = handle.as_u64().wrapping_sub(1);
        let threads = &mut self.process().threads;
        if threads.others().any(|thread| thread.number == number) {
            threads.running.state = State::Joining(number);
        } else {
            self.clocks.join(number as usize);
        }
    }

    /// Visits the pointers that are kept outside memory, and that may come from a borrow.
    pub(crate) fn visit_pointers_of_threads(&mut self, mut visit: impl FnMut(&mut Word)) {
        let Some(process) = &mut self.process else { return };
        let Threads { running, queue, .. } = &mut process.threads;
        let others = queue.iter_mut().map(|(thread, stack)| (thread, stack));
        for (thread, stack) in others.chain([(running, &mut self.stack)]) {
            thread.specific.values_mut().for_each(&mut visit);
            for Frame { after, .. } in stack {
                for place in after.destination.iter_mut().chain(&mut after.caught) {
                    visit(&mut place.pointer);
                }
            }
        }
    }

    fn futex(
        &mut self,
        word: Word,
        operation: Word,
        value: Word,
        timeout: Word,
    ) -> Fallible<Option<Word>> {
        match operation.bits {
            FUTEX_WAIT => self.futex_wait(word, value, timeout).map(Some),
            FUTEX_WAKE => {
                self.process().threads.wake(word.as_u64(), value.as_u64());
                Ok(Some(Word::ZERO))
            }
            _ => Ok(None),
        }
    }

    /// Sleeps, if the word still has the expected value. The same call is made again on waking.
    fn futex_wait(&mut self, word: Word, expected: Word, timeout: Word) -> Fallible<Word> {
        if let State::Woken { timed_out } = mem::take(&mut self.process().threads.running.state) {
            return if timed_out { self.fail_with(TIMED_OUT) } else { Ok(Word::ZERO) };
        }
        if self.atomic_read(Atomic { pointer: word, size: 4 }, Ordering::RELAXED)?.bits
            != expected.bits
        {
            return self.fail_with(TRY_AGAIN);
        }

        let until = if timeout.is_null() { None } else { Some(self.time_after(timeout)?) };
        self.process().threads.running.state = State::Asleep { address: word.as_u64(), until };
        Ok(Word::ZERO)
    }

    /// What the clock will say once the time in a `struct timespec` has passed.
    fn time_after(&mut self, timespec: Word) -> Fallible<Duration> {
        let seconds = Duration::from_secs(self.load(timespec, 8)?.as_u64());
        let nanoseconds = Duration::from_nanos(self.load(timespec.offset(8), 8)?.as_u64());
        Ok(self.host().now().saturating_add(seconds).saturating_add(nanoseconds))
    }

    /// Each thread has its own.
    pub(super) fn errno(&mut self) -> Fallible<Word> {
        if let Some(errno) = self.process().threads.running.errno {
            return Ok(errno);
        }
        let errno = self.new_bytes(&[0; 4])?;
        self.process().threads.running.errno = Some(errno);
        Ok(errno)
    }
}
