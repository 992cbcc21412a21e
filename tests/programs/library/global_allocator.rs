//! A program's own allocator gets every allocation, and may itself use the state of its thread.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::hint::black_box;
use std::thread;

thread_local! {
    /// The calls of `alloc`, `alloc_zeroed`, `realloc` and `dealloc`.
    static CALLS: Cell<[usize; 4]> = const { Cell::new([0; 4]) };
}

/// Puts a header before each block, so a block that went to the wrong allocator would not do.
struct Counting;

#[global_allocator]
static HEAP: Counting = Counting;

fn count(kind: usize) {
    black_box(thread::current().id());
    let mut calls = CALLS.get();
    calls[kind] += 1;
    CALLS.set(calls);
}

fn with_header(layout: Layout) -> Layout {
    Layout::from_size_align(layout.size() + layout.align(), layout.align()).unwrap()
}

unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(0);
        unsafe { System.alloc(with_header(layout)).add(layout.align()) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(1);
        unsafe { System.alloc_zeroed(with_header(layout)).add(layout.align()) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(2);
        let header = layout.align();
        unsafe { System.realloc(block.sub(header), with_header(layout), size + header).add(header) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(3);
        unsafe { System.dealloc(block.sub(layout.align()), with_header(layout)) }
    }
}

fn calls_of(work: impl FnOnce()) -> [usize; 4] {
    CALLS.set([0; 4]);
    work();
    CALLS.get()
}

#[repr(align(256))]
struct Page(u8);

fn main() {
    println!("{:?}", calls_of(|| drop(black_box(Box::new(1)))));
    println!("{:?}", calls_of(|| drop(black_box(vec![0_u8; 100]))));
    println!("{:?}", calls_of(|| drop(black_box("Text".to_uppercase()))));

    let grow = || {
        let mut pages = black_box(vec![Page(7)]);
        pages.reserve_exact(20);
        assert_eq!((pages[0].0, black_box(&pages).as_ptr() as usize % 256), (7, 0));
    };
    println!("{:?}", calls_of(grow));
    println!("{:?}", thread::spawn(move || calls_of(grow)).join().unwrap());
}
