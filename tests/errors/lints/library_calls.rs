//! Calls of the library that can only be mistakes.

use std::mem::{ManuallyDrop, discriminant};
use std::sync::atomic::{AtomicU32, Ordering::*, fence};
use std::sync::{Mutex, RwLock};

fn locks(mutex: &Mutex<u8>, lock: &RwLock<u8>) {
    let _ = mutex.lock(); //~ let_underscore_lock
    let (_count, _) = (1, lock.read().unwrap()); //~ let_underscore_lock
    let _guard = mutex.lock();
}

fn orderings(counter: &AtomicU32) {
    counter.load(AcqRel); //~ invalid_atomic_ordering
    counter.store(1, Acquire); //~ invalid_atomic_ordering
    counter.compare_exchange(0, 1, Release, Release); //~ invalid_atomic_ordering
    counter.compare_exchange(0, 1, Release, Acquire);
    fence(Relaxed); //~ invalid_atomic_ordering
}

fn others(choice: &Option<u8>) {
    discriminant(&choice); //~ enum_intrinsics_non_enums
    discriminant(choice);
    drop(ManuallyDrop::new(vec![1])); //~ undropped_manually_drops
    unsafe { std::str::from_utf8_unchecked(b"caf\xe9") }; //~ invalid_from_utf8_unchecked
    unsafe { std::str::from_utf8_unchecked(b"caf\xc3\xa9") };
    let _ = 1e39_f32; //~ overflowing_literals
}

fn main() {}
