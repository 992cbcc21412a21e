use std::sync::atomic::Ordering::{self, AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU32, fence};
use std::sync::{Arc, Barrier, Condvar, Mutex, Once, RwLock, mpsc};
use std::thread;
use std::time::Duration;

/// A number that nothing guards.
#[derive(Default)]
struct Bare(std::cell::Cell<u32>);
unsafe impl Sync for Bare {}

impl Bare {
    fn add(&self) -> u32 {
        self.0.set(self.0.get() + 1);
        self.0.get()
    }
}

fn wait_for(flag: &AtomicBool, ordering: Ordering) {
    while !flag.load(ordering) {
        thread::sleep(Duration::from_millis(1));
    }
}

/// Runs the two at the same time.
fn both(first: impl FnOnce() + Send, second: impl FnOnce() + Send) {
    thread::scope(|scope| {
        scope.spawn(first);
        scope.spawn(second);
    });
}

fn twice(work: impl Fn() + Sync) {
    both(&work, &work);
}

pub fn a_spawn_and_a_join_put_writes_in_order() {
    static mut COUNT: u32 = 0;
    unsafe { COUNT += 1 };
    thread::spawn(|| unsafe { COUNT += 1 }).join().unwrap();
    assert_eq!(unsafe { COUNT }, 2);
}

pub fn both_only_read() {
    let numbers = vec![1, 2];
    twice(|| assert_eq!(numbers[1], 2));
}

pub fn each_has_its_own_byte() {
    let mut bytes = [0_u8; 2];
    let [left, right] = &mut bytes;
    both(|| *left = 1, || *right = 2);
    assert_eq!(bytes, [1, 2]);
}

pub fn both_are_atomic() {
    let total = AtomicU32::new(0);
    twice(|| _ = total.fetch_add(1, Relaxed));
    assert_eq!(total.into_inner(), 2);
}

pub fn they_share_a_lock() {
    let (bare, mutex, rw_lock) = (Bare::default(), Mutex::new(()), RwLock::new(()));
    twice(|| _ = (mutex.lock(), bare.add()));
    twice(|| _ = (rw_lock.write(), bare.add()));
    assert_eq!(bare.add(), 5);
}

pub fn a_release_is_acquired() {
    let (bare, ready) = (Bare::default(), AtomicBool::new(false));
    let read = || {
        wait_for(&ready, Acquire);
        assert_eq!(bare.add(), 2);
    };
    both(read, || ready.store(bare.add() == 1, Release));
}

pub fn fences_stand_in_for_both() {
    let (bare, ready) = (Bare::default(), AtomicBool::new(false));
    let read = || {
        wait_for(&ready, Relaxed);
        fence(Acquire);
        assert_eq!(bare.add(), 2);
    };
    let write = || {
        bare.add();
        fence(Release);
        ready.store(true, Relaxed);
    };
    both(read, write);
}

pub fn a_relaxed_update_passes_a_release_on() {
    let (bare, stage) = (Bare::default(), AtomicU32::new(0));
    let relay = || while stage.compare_exchange(1, 2, Relaxed, Relaxed).is_err() {};
    let read = || {
        while stage.load(Relaxed) != 2 {}
        stage.load(Acquire);
        assert_eq!(bare.add(), 2);
    };
    both(|| both(read, relay), || stage.store(bare.add(), Release));
}

pub fn a_spin_lock_is_enough() {
    let (bare, is_held) = (Bare::default(), AtomicBool::new(false));
    twice(|| {
        while is_held.compare_exchange_weak(false, true, Acquire, Relaxed).is_err() {}
        bare.add();
        is_held.store(false, Release);
    });
    assert_eq!(bare.add(), 3);
}

pub fn the_last_one_out_cleans_up() {
    let (parts, left) = ([Bare::default(), Bare::default()], AtomicU32::new(2));
    let finish = |part: &Bare| {
        part.add();
        if left.fetch_sub(1, AcqRel) == 1 {
            assert_eq!(parts[0].add() + parts[1].add(), 4);
        }
    };
    both(|| finish(&parts[0]), || finish(&parts[1]));
}

pub fn a_message_comes_after_the_write() {
    let bare = &Bare::default();
    let (sender, receiver) = mpsc::channel();
    let read = move || assert_eq!(receiver.recv().unwrap() + 1, bare.add());
    both(read, move || sender.send(bare.add()).unwrap());
}

pub fn a_barrier_a_once_and_a_condvar_put_writes_in_order() {
    let (bare, barrier, once) = (Bare::default(), Barrier::new(2), Once::new());
    both(|| _ = (barrier.wait(), bare.add()), || _ = (bare.add(), barrier.wait()));
    twice(|| {
        once.call_once(|| _ = bare.add());
        assert_eq!(bare.0.get(), 3);
    });

    let (is_done, changed) = (Mutex::new(false), Condvar::new());
    let read = || {
        drop(changed.wait_while(is_done.lock().unwrap(), |is_done| !*is_done));
        assert_eq!(bare.add(), 5);
    };
    let write = || {
        bare.add();
        *is_done.lock().unwrap() = true;
        changed.notify_one();
    };
    both(read, write);
}

pub fn either_owner_may_free_an_arc() {
    let first = Arc::new(vec![1]);
    let second = first.clone();
    both(move || assert_eq!(first[0], 1), move || assert_eq!(second[0], 1));
}

pub fn a_failed_exchange_only_reads() {
    let number = AtomicU32::new(0);
    let exchange = || assert!(number.compare_exchange(1, 2, AcqRel, Acquire).is_err());
    both(exchange, || assert_eq!(unsafe { *number.as_ptr() }, 0));
}
