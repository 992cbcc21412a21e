use std::cell::{Cell, UnsafeCell};
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU32, fence};
use std::sync::{Mutex, RwLock, mpsc};
use std::thread;
use std::time::Duration;

static mut COUNT: u32 = 0;
static READY: AtomicBool = AtomicBool::new(false);

struct Anywhere<T>(T);
unsafe impl<T> Send for Anywhere<T> {}
unsafe impl<T> Sync for Anywhere<T> {}

impl<T> Anywhere<T> {
    fn get(&self) -> &T {
        &self.0
    }
}

/// Lets the other threads go first, and tells this one nothing.
fn dawdle() {
    thread::sleep(Duration::from_millis(1));
}

fn wait_until_ready(ordering: std::sync::atomic::Ordering) {
    while !READY.load(ordering) {
        dawdle();
    }
}

pub fn two_threads_write() {
    thread::spawn(|| {
        unsafe { COUNT = 1 }; //~ 1
        READY.store(true, Relaxed);
    });
    wait_until_ready(Relaxed);
    unsafe { COUNT = 2 }; //~ 2 a data race on `COUNT`: memory is written by thread 1 and written by the main thread
}

pub fn a_write_follows_a_read() {
    thread::spawn(|| {
        let _seen = unsafe { COUNT }; //~ 1
        READY.store(true, Relaxed);
    });
    wait_until_ready(Relaxed);
    unsafe { COUNT = 2 }; //~ 2 read by thread 1 and written by the main thread
}

pub fn the_parent_writes_after_the_spawn() {
    let reader = thread::spawn(|| {
        wait_until_ready(Relaxed);
        unsafe { COUNT } //~ 2 written by the main thread and read by thread 1
    });
    unsafe { COUNT = 1 }; //~ 1
    READY.store(true, Relaxed);
    reader.join().unwrap();
}

pub fn two_workers_share_a_cell() {
    let total = Anywhere(Cell::new(0));
    thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| total.get().set(1)); //~ 1 2 by thread 1 and
        }
    });
}

pub fn a_release_is_not_acquired() {
    thread::spawn(|| {
        unsafe { COUNT = 1 }; //~ 1
        READY.store(true, Release);
    });
    wait_until_ready(Relaxed);
    let _seen = unsafe { COUNT }; //~ 2 a data race on `COUNT`
}

pub fn an_acquire_has_no_release() {
    thread::spawn(|| {
        unsafe { COUNT = 1 }; //~ 1
        READY.store(true, Relaxed);
    });
    wait_until_ready(Acquire);
    let _seen = unsafe { COUNT }; //~ 2 a data race on `COUNT`
}

pub fn the_write_comes_after_the_fence() {
    thread::spawn(|| {
        fence(Release);
        unsafe { COUNT = 1 }; //~ 1
        READY.store(true, Relaxed);
    });
    wait_until_ready(Acquire);
    let _seen = unsafe { COUNT }; //~ 2 a data race on `COUNT`
}

pub fn each_thread_has_its_own_lock() {
    fn add() {
        let lock = Mutex::new(());
        let _guard = lock.lock();
        unsafe { COUNT = 1 }; //~ 1 2 a data race on `COUNT`
    }
    for worker in [thread::spawn(add), thread::spawn(add)] {
        worker.join().unwrap();
    }
}

pub fn two_readers_of_a_lock_write() {
    let lock = RwLock::new(());
    let _guard = lock.read();
    thread::scope(|scope| {
        scope.spawn(|| {
            let _guard = lock.read();
            wait_until_ready(Relaxed);
            unsafe { COUNT = 1 }; //~ 2 a data race on `COUNT`
        });
        unsafe { COUNT = 2 }; //~ 1
        READY.store(true, Relaxed);
    });
}

pub fn a_write_comes_after_its_message() {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        sender.send(()).unwrap();
        unsafe { COUNT = 1 }; //~ 1
        READY.store(true, Relaxed);
        thread::park();
    });
    receiver.recv().unwrap();
    wait_until_ready(Relaxed);
    let _seen = unsafe { COUNT }; //~ 2 a data race on `COUNT`
}

pub fn an_atomic_is_read_plainly() {
    static NUMBER: AtomicU32 = AtomicU32::new(0);
    thread::spawn(|| {
        NUMBER.store(1, Release); //~ 1
        READY.store(true, Relaxed);
    });
    wait_until_ready(Relaxed);
    let _seen = unsafe { *NUMBER.as_ptr() }; //~ 2 written atomically by thread 1 and read by the main thread
}

pub fn a_block_is_freed_under_a_reader() {
    let block = Box::into_raw(Box::new(1_u8));
    let theirs = Anywhere(block);
    thread::spawn(move || {
        let _seen = unsafe { **theirs.get() }; //~ 1
        READY.store(true, Relaxed);
    });
    wait_until_ready(Relaxed);
    drop(unsafe { Box::from_raw(block) }); //~ 2 read by thread 1 and freed by the main thread
}

pub fn two_accesses_share_one_byte() {
    let word = Anywhere(UnsafeCell::new(0_u32));
    thread::scope(|scope| {
        scope.spawn(|| {
            unsafe { *word.get().get().cast::<u8>().add(3) = 1 }; //~ 1
            READY.store(true, Relaxed);
        });
        wait_until_ready(Relaxed);
        let _seen = unsafe { *word.get().get() }; //~ 2 written by thread 1 and read by the main thread
    });
}
