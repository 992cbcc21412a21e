//! Threads, each kind of lock, channels, thread-local values and panics that cross threads.

use std::cell::{Cell, RefCell};
use std::panic;
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicPtr, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Barrier, Condvar, LazyLock, Mutex, Once, OnceLock, RwLock, mpsc};
use std::thread;
use std::time::{Duration, Instant};

struct Loud(&'static str);

impl Drop for Loud {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}

thread_local! {
    static CALLS: Cell<u32> = const { Cell::new(0) };
    pub static OWNED: RefCell<Vec<Loud>> = RefCell::new(Vec::new())
}

static SQUARES: LazyLock<Vec<usize>> = LazyLock::new(|| (0..5).map(|n| n * n).collect());
static FIRST: OnceLock<String> = OnceLock::new();
static SETUP: Once = Once::new();

fn contention() {
    let (total, pair) = (Arc::new(Mutex::new(0)), Arc::new(RwLock::new((0, 0))));
    let (barrier, leaders) = (Arc::new(Barrier::new(4)), Arc::new(AtomicUsize::new(0)));
    let workers: Vec<_> = (0..4)
        .map(|worker| {
            let (total, pair, barrier, leaders) =
                (total.clone(), pair.clone(), barrier.clone(), leaders.clone());
            thread::spawn(move || {
                SETUP.call_once(|| println!("set up"));
                for round in 0..300 {
                    *total.lock().unwrap() += SQUARES[worker];
                    if round % 3 == 0 {
                        let mut pair = pair.write().unwrap();
                        pair.0 += 1;
                        thread::yield_now();
                        pair.1 += 1;
                    }
                    let (left, right) = *pair.read().unwrap();
                    assert_eq!(left, right);
                    if round % 100 == 0 && barrier.wait().is_leader() {
                        leaders.fetch_add(1, SeqCst);
                    }
                    CALLS.set(CALLS.get() + 1);
                }
                CALLS.get()
            })
        })
        .collect();
    let calls: Vec<u32> = workers.into_iter().map(|worker| worker.join().unwrap()).collect();
    println!("{calls:?} {} {total:?} {pair:?} {leaders:?}", CALLS.get());
    let guard = total.lock();
    println!("{total:?} {:?} {:?}", total.try_lock().is_err(), guard);
}

fn channels() {
    for bound in [0, 1, 8] {
        let (sender, receiver) = mpsc::sync_channel(bound);
        let sum = thread::scope(|scope| {
            for base in [0, 100, 200] {
                let sender = sender.clone();
                scope.spawn(move || (base..base + 100).for_each(|n| sender.send(n).unwrap()));
            }
            receiver.iter().take(300).sum::<i32>()
        });
        println!("{sum} {:?} {:?}", sender.try_send(1).is_ok(), receiver.try_recv());
    }
    let (sender, receiver) = mpsc::channel();
    println!("{:?}", receiver.recv_timeout(Duration::from_millis(2)).err());
    sender.send(Loud("unread")).unwrap();
    drop(receiver);
    println!("{}", sender.send(Loud("refused")).unwrap_err());
}

fn waiting() {
    let (ready, changed) = (Mutex::new(false), Condvar::new());
    let start = Instant::now();
    let (guard, result) = changed
        .wait_timeout_while(ready.lock().unwrap(), Duration::from_millis(5), |ready| !*ready)
        .unwrap();
    drop(guard);
    thread::sleep(Duration::from_millis(5));
    println!("{} {}", result.timed_out(), start.elapsed() >= Duration::from_millis(10));
    let go = AtomicBool::new(false);
    thread::scope(|scope| {
        let parked = scope.spawn(|| {
            while !go.load(SeqCst) {
                thread::park();
            }
            FIRST.get_or_init(|| String::from("from the thread"));
            *ready.lock().unwrap() = true;
            changed.notify_all();
        });
        go.store(true, SeqCst);
        parked.thread().unpark();
        drop(changed.wait_while(ready.lock().unwrap(), |ready| !*ready));
    });
    println!("{FIRST:?} {:?}", FIRST.set(String::new()));
}

fn panics() {
    panic::set_hook(Box::new(|info| {
        println!(
            "{:?} {:?} {}",
            thread::current().name(),
            info.payload_as_str(),
            thread::panicking()
        );
    }));
    let shared = Arc::new(Mutex::new(1));
    let theirs = Arc::clone(&shared);
    let doomed = thread::Builder::new().name("doomed".into()).spawn(move || {
        OWNED.with_borrow_mut(|owned| owned.push(Loud("thread-local")));
        let _guard = theirs.lock();
        panic::panic_any(7u8)
    });
    println!("{:?}", doomed.unwrap().join().unwrap_err().downcast::<u8>());
    println!("{:?} {shared:?}", shared.lock().map(drop));
    let unjoined =
        panic::catch_unwind(|| thread::scope(|scope| drop(scope.spawn(|| panic!("inside")))));
    println!("{}", unjoined.is_err());
    drop(panic::take_hook());
}

fn main() {
    contention();
    channels();
    waiting();
    panics();
    let (number, mut target) = (AtomicI32::new(5), 3);
    let pointer = AtomicPtr::default();
    pointer.store(&raw mut target, SeqCst);
    println!(
        "{} {:?} {number:?} {}",
        number.fetch_max(9, SeqCst),
        number.compare_exchange(1, 2, SeqCst, SeqCst),
        unsafe { *pointer.load(SeqCst) }
    );
    for time in [
        Duration::ZERO,
        Duration::from_nanos(1500),
        Duration::from_secs_f64(2.675),
        Duration::new(0, 999_999_999) * 3 / 3,
    ] {
        println!("{time:?} {time:.2?} [{time:>12.0?}] {}", time.as_secs_f32());
    }
}
