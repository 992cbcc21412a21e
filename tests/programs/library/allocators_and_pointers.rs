//! Layouts, an allocator of the program's own, and `NonNull` and `AtomicPtr` over its memory.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ptr::{self, NonNull};
use std::rc::Rc;
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::SeqCst;

struct Counting(Cell<usize>);

unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        self.0.update(|held| held + layout.size());
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        self.0.update(|held| held - layout.size());
        unsafe { System.dealloc(block, layout) }
    }
}

fn layouts() {
    let parts = |layout: Layout| (layout.size(), layout.align());
    let odd = Layout::from_size_align(6, 4).unwrap();
    for count in [0, 1, 3, usize::MAX] {
        let padded = odd.repeat(count).map(|(layout, stride)| (parts(layout), stride));
        println!("{padded:?} {:?}", odd.repeat_packed(count).map(parts));
    }
    for align in [0, 2, 3, 32] {
        println!("{:?}", odd.align_to(align).map(parts));
    }
    const RECORD: Result<(Layout, usize), std::alloc::LayoutError> =
        Layout::new::<u8>().extend(Layout::new::<u64>());
    println!("{:?}", RECORD.map(|(layout, offset)| (parts(layout), offset)));
    println!("{:?} {:?}", odd.extend_packed(Layout::new::<u64>()).map(parts), odd.dangling_ptr());
}

fn in_a_block() {
    let heap = Counting(Cell::new(0));
    let (small, large) = (Layout::array::<u32>(2).unwrap(), Layout::array::<u32>(6).unwrap());
    unsafe {
        let block = heap.realloc(heap.alloc_zeroed(small), small, large.size());
        let start = NonNull::new(block).unwrap().cast::<u32>();
        println!("{} bytes, {}", heap.0.get(), start.replace(5));
        start.copy_to_nonoverlapping(start.add(2), 2);
        start.add(4).write_bytes(1, 2);
        start.swap(start.byte_add(20));
        println!("{:x?}", NonNull::slice_from_raw_parts(start, 6).as_ref());
        let last = start.add(5);
        println!(
            "{} {} {}",
            start.offset_from(last),
            last.byte_offset_from_unsigned(start),
            start < last
        );
        println!("{}", start.map_addr(|address| address.saturating_add(8)).read());

        let cursor = AtomicPtr::new(start.as_ptr());
        cursor.fetch_ptr_add(3, SeqCst);
        cursor.fetch_byte_sub(4, SeqCst);
        cursor.fetch_or(1, SeqCst);
        println!("{}", cursor.fetch_and(!1, SeqCst).addr() - start.addr().get());
        heap.dealloc(block, large);
    }
    println!("{} bytes", heap.0.get());
}

fn in_constants() {
    const NOTHING: Option<NonNull<u8>> = NonNull::new(ptr::null_mut());
    const SOMETHING: Option<&u8> = unsafe { (&7u8 as *const u8).as_ref() };
    const FLAT: Option<u8> = Some(Some(3)).flatten();
    const HALVES: Option<(&str, &str)> = "né".split_at_checked(1);
    const ENCODED: usize = '€'.encode_utf8(&mut [0; 4]).split_at(3).0.len();
    println!("{ENCODED} {NOTHING:?} {SOMETHING:?} {FLAT:?} {HALVES:?}");
}

fn main() {
    layouts();
    in_a_block();
    in_constants();
    let three: Rc<[u8]> = Rc::from([1, 2, 3]);
    println!("{:?}", Rc::<[u8; 2]>::try_from(Rc::clone(&three)));
    println!("{:?}", Rc::<[u8; 3]>::try_from(three));
}
