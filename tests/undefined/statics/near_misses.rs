use std::cell::{Cell, UnsafeCell};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{LazyLock, Mutex};

static LIMIT: u32 = 1;

pub fn it_is_mutable() {
    static mut COUNT: u32 = 1;
    unsafe { *(&raw const COUNT).cast_mut() = 2 };
    assert_eq!(unsafe { COUNT }, 2);
}

pub fn it_is_atomic() {
    static COUNT: AtomicU32 = AtomicU32::new(1);
    unsafe { *COUNT.as_ptr() += 1 };
    assert_eq!(COUNT.fetch_add(1, Ordering::SeqCst), 2);
}

pub fn it_is_a_lock() {
    static NAMES: Mutex<Vec<&str>> = Mutex::new(Vec::new());
    NAMES.lock().unwrap().push("a");
    assert_eq!(NAMES.lock().unwrap().len(), 1);
}

pub fn a_field_is_a_cell() {
    struct Shared(u8, UnsafeCell<u8>);
    unsafe impl Sync for Shared {}
    static SHARED: Shared = Shared(1, UnsafeCell::new(1));
    unsafe { *SHARED.1.get() += SHARED.0 };
    assert_eq!(unsafe { *SHARED.1.get() }, 2);
}

pub fn it_is_filled_on_first_use() {
    static NAME: LazyLock<String> = LazyLock::new(|| "a".repeat(2));
    assert_eq!(*NAME, "aa");
}

pub fn it_points_to_a_mutable_one() {
    struct Pointer(*mut u32);
    unsafe impl Sync for Pointer {}
    static mut COUNT: u32 = 1;
    static POINTER: Pointer = Pointer(&raw mut COUNT);
    unsafe { *POINTER.0 = 2 };
    assert_eq!(unsafe { COUNT }, 2);
}

pub fn it_is_a_nameless_part_of_a_mutable_one() {
    static mut ROW: &mut [u8] = &mut [1, 2];
    unsafe { ROW[0] = 3 };
    assert_eq!(unsafe { ROW[0] }, 3);
}

pub fn a_mutable_pointer_only_reads() {
    assert_eq!(unsafe { (&raw const LIMIT).cast_mut().read() }, 1);
}

pub fn no_bytes_are_written() {
    unsafe { (&raw const LIMIT).cast_mut().write_bytes(0, 0) };
    assert_eq!(LIMIT, 1);
}

pub fn a_copy_is_written() {
    let mut copy = LIMIT;
    unsafe { *&raw mut copy = 2 };
    assert_eq!((copy, LIMIT), (2, 1));
}

pub fn it_is_each_threads_own() {
    thread_local!(static COUNT: Cell<u32> = const { Cell::new(1) });
    COUNT.set(2);
    assert_eq!(COUNT.get(), 2);
}
