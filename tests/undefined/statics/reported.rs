use std::cell::Cell;
use std::sync::atomic::{AtomicU32, Ordering};
use std::{mem, ptr, slice, thread};

static LIMIT: u32 = 1;
static TABLE: [u8; 4] = [1, 2, 3, 4];

fn limit() -> *mut u32 {
    (&raw const LIMIT).cast_mut()
}

pub fn by_an_assignment() {
    unsafe { *limit() = 2 }; //~ the static `LIMIT` is written, but is not `mut`
}

pub fn with_the_value_that_it_has() {
    unsafe { limit().write_volatile(1) }; //~ the static `LIMIT` is written
}

pub fn through_a_unique_reference() {
    mem::take(unsafe { &mut *limit() }); //~ the static `LIMIT` is written
}

pub fn as_a_cell() {
    unsafe { &*limit().cast::<Cell<u32>>() }.set(2); //~ the static `LIMIT` is written
}

pub fn as_an_atomic() {
    let atomic = unsafe { AtomicU32::from_ptr(limit()) };
    atomic.fetch_add(1, Ordering::SeqCst); //~ the static `LIMIT` is written
}

pub fn through_its_address() {
    let address = limit() as usize;
    unsafe { *(address as *mut u32) = 2 }; //~ the static `LIMIT` is written
}

pub fn by_a_copy() {
    unsafe { ptr::copy([0].as_ptr(), TABLE.as_ptr().cast_mut(), 1) }; //~ the static `TABLE` is written
}

pub fn by_the_library() {
    let table = unsafe { slice::from_raw_parts_mut((&raw const TABLE) as *mut u8, 4) };
    table.reverse(); //~ the static `TABLE` is written
}

pub fn through_another_static() {
    static mut POINTER: *const u32 = &LIMIT;
    unsafe { *POINTER.cast_mut() = 2 }; //~ the static `LIMIT` is written
}

pub fn one_that_only_points_to_a_cell() {
    static COUNT: AtomicU32 = AtomicU32::new(0);
    static CURRENT: &AtomicU32 = &COUNT;
    unsafe { *(&raw const CURRENT).cast_mut() = &COUNT }; //~ the static `CURRENT` is written
}

pub fn on_another_thread() {
    let writer = thread::spawn(|| unsafe { limit().write_bytes(0, 1) }); //~ the static `LIMIT` is written
    writer.join().unwrap();
}
