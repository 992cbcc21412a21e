use std::cell::{Cell, RefCell};
use std::{mem, ptr, slice};

pub fn two_unique_references_from_one_pointer() {
    let mut x = 0;
    let p = &raw mut x;
    let a = unsafe { &mut *p };
    let b = unsafe { &mut *p }; //~ 1
    *a = 1; //~ 2
    *b = 2; //~ 3 written through a `&mut` that a write has ended
}

pub fn the_owner_writes_under_a_shared_reference() {
    let mut x = 0;
    let p: *const i32 = &x; //~ 1
    x = 1; //~ 2
    let _seen = unsafe { *p }; //~ 3 read through a `&` that a write has ended
}

pub fn a_shared_reference_is_cast_and_written() {
    let x = 0;
    let p = ptr::from_ref(&x).cast_mut(); //~ 1
    unsafe { p.write(1) }; //~ 2 written through a pointer that comes from a `&`
}

pub fn a_shared_reference_is_transmuted() {
    let x = [0_u8; 4];
    let shared = &x; //~ 1
    let unique: &mut [u8; 4] = unsafe { mem::transmute(shared) };
    unique[3] = 1; //~ 2 written through a pointer that comes from a `&`
}

pub fn a_shared_reference_is_seen_as_a_cell() {
    let x = 0_u8;
    let shared = &x; //~ 1
    let cell = unsafe { &*ptr::from_ref(shared).cast::<Cell<u8>>() };
    cell.set(1); //~ 2 written through a pointer that comes from a `&`
}

pub fn a_read_comes_between_two_writes() {
    let mut x = 0;
    let p = &raw mut x;
    let a = unsafe { &mut *p }; //~ 1
    *a = 1; //~ 2
    let _seen = x; //~ 3
    *a = 2; //~ 4 written through a `&mut` that has become read-only
}

pub fn a_child_ends_with_its_parent() {
    let mut pair = (0, 0);
    let p = &raw mut pair;
    let whole = unsafe { &mut *p }; //~ 1
    pair.1 = 1; //~ 2
    let _part = &mut whole.1; //~ 3 borrowed through a `&mut` that a write has ended
}

pub fn the_halves_of_a_split_overlap() {
    let mut row = [0; 4];
    let p = row.as_mut_ptr();
    let left = unsafe { slice::from_raw_parts_mut(p, 3) };
    let right = unsafe { slice::from_raw_parts_mut(p.add(2), 2) }; //~ 1
    right[1] = 1;
    left[2] = 2; //~ 2
    right[0] = 3; //~ 3 written through a `&mut` that a write has ended
}

pub fn an_element_is_written_under_a_reference() {
    let mut numbers = vec![1, 2, 3];
    let first = unsafe { &*numbers.as_ptr() }; //~ 1
    numbers[0] = 4; //~ 2
    println!("{}", *first); //~ 3 borrowed through a `&` that a write has ended
}

pub fn a_box_is_moved_and_the_old_pointer_writes() {
    let mut first = Box::new(0);
    let p = &raw mut *first;
    let second = first; //~ 1
    unsafe { *p = 1 }; //~ 2
    let _seen = *second; //~ 3 read through a `Box` that a write has ended
}

pub fn a_box_is_freed_through_a_shared_reference() {
    let shared: &u8 = Box::leak(Box::new(0)); //~ 1
    let p = ptr::from_ref(shared).cast_mut();
    drop(unsafe { Box::from_raw(p) }); //~ 2 freed through a pointer that comes from a `&`
}

pub fn a_static_is_borrowed_twice() {
    static mut TOTAL: u32 = 0;
    let a = unsafe { &mut *&raw mut TOTAL }; //~ 1
    unsafe { TOTAL += 1 }; //~ 2
    *a = 5; //~ 3 written through a `&mut` that a write has ended
}

pub fn a_reference_outlives_its_guard() {
    let cell = RefCell::new(0);
    let escaped = ptr::from_ref::<i32>(&cell.borrow()); //~ 1
    *cell.borrow_mut() = 1; //~ 2
    let _seen = unsafe { *escaped }; //~ 3 read through a `&` that a write has ended
}

pub fn an_argument_is_written_behind_its_back() {
    fn call(_kept: &u8, p: *mut u8) { //~ 1
        unsafe { *p = 1 }; //~ 2 written while a call holds a `&` to it
    }
    let mut x = 0;
    let p = &raw mut x;
    call(unsafe { &*p }, p);
}

pub fn an_argument_is_read_after_it_has_written() {
    fn call(a: &mut u8, p: *const u8) -> u8 { //~ 1
        *a = 1; //~ 2
        unsafe { *p } //~ 3 read while a call holds a `&mut` to it
    }
    let mut x = 0;
    let p = &raw mut x;
    call(unsafe { &mut *p }, p);
}

pub fn an_argument_writes_after_it_was_read() {
    fn call(a: &mut u8, p: *const u8) { //~ 1
        let seen = unsafe { *p }; //~ 2
        *a = seen + 1; //~ 3 a call writes through its `&mut` to `x`, which was read
    }
    let mut x = 0;
    let p = &raw mut x;
    call(unsafe { &mut *p }, p);
}

pub fn an_argument_is_freed() {
    fn call(a: &mut u8) { //~ 1
        drop(unsafe { Box::from_raw(a) }); //~ 2 freed while a call holds a `&mut` to it
    }
    call(Box::leak(Box::new(0)));
}

pub fn the_library_is_given_one_place_twice() {
    let mut x = 0;
    let p = &raw mut x;
    unsafe { mem::swap(&mut *p, &mut *p) }; //~ 1 2 3 a call writes through its `&mut`
}

pub fn a_fault_begins_after_all_was_forgotten() {
    let mut x = 0;
    for _ in 0..10_000 {
        *&mut x += 1;
    }
    let p = &raw mut x;
    let a = unsafe { &mut *p }; //~ 1
    x = 1; //~ 2
    *a = 2; //~ 3 written through a `&mut` that a write has ended
}

pub fn a_borrow_that_saw_no_write_is_kept_through_collections() {
    let x = 0;
    let p = ptr::from_ref(&x).cast_mut(); //~ 1
    for _ in 0..10_000 {
        *&mut 0 += 1;
    }
    unsafe { *p = 1 }; //~ 2 written through a pointer that comes from a `&`
}

pub fn a_fault_is_remembered_through_collections() {
    let mut x = 0;
    let p = &raw mut x;
    let a = unsafe { &mut *p }; //~ 1
    x = 1; //~ 2
    let mut other = 0;
    for _ in 0..10_000 {
        let b = &mut other;
        *b += 1;
    }
    *a = 2; //~ 3 written through a `&mut` that a write has ended
}
