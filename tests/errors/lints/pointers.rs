//! The lints about raw pointers and `static mut`, each beside a use that it lets pass.

use std::cell::UnsafeCell;
use std::{mem, ptr, slice};

static mut LOG: (Vec<u8>, u32) = (Vec::new(), 0);

unsafe fn statics() {
    let _ = &LOG.1; //~ static_mut_refs
    LOG.0.push(1); //~ static_mut_refs
    let ref _count = LOG.1; //~ static_mut_refs
    LOG.1 += 1;
    let _ = &raw mut LOG;
}

unsafe fn null() {
    let _ = *ptr::null::<u32>(); //~ deref_nullptr
    let _ = &raw const *ptr::null::<u32>();
    slice::from_raw_parts(ptr::null::<u32>(), 0); //~ invalid_null_arguments
    ptr::read(ptr::null::<()>());
}

unsafe fn casts(shared: &u32, unique: &mut u32, cell: &UnsafeCell<u32>) {
    let _: &mut u32 = mem::transmute(shared); //~ mutable_transmutes
    let pointer = ptr::from_ref(shared).cast_mut();
    *pointer = 1; //~ invalid_reference_casting
    *(unique as *mut u32) = 1;
    *UnsafeCell::raw_get(cell as *const UnsafeCell<u32>) = 1;
    let byte = 0_u8;
    let _ = &*(&byte as *const u8 as *const u32); //~ invalid_reference_casting
}

unsafe fn autorefs(bytes: *const [u8], list: *const Vec<u8>) {
    (*bytes).len(); //~ dangerous_implicit_autorefs
    (&*bytes).len();
    (*list)[0]; //~ dangerous_implicit_autorefs
    (*bytes)[0];
}

fn main() {}
