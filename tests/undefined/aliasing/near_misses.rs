use std::cell::{Cell, RefCell, UnsafeCell};
use std::marker::PhantomPinned;
use std::pin::Pin;
use std::ptr::NonNull;
use std::{panic, ptr, slice};

pub fn two_unique_references_take_turns() {
    let mut x = 0;
    let p = &raw mut x;
    *unsafe { &mut *p } += 1;
    *unsafe { &mut *p } += 1;
    assert_eq!(x, 2);
}

pub fn raw_pointers_from_one_reference_interleave() {
    let mut x = 0;
    let unique = &mut x;
    let a = unique as *mut i32;
    let b: *mut i32 = unique;
    unsafe {
        *a += 1;
        *b += 1;
        *a += 1;
    }
    assert_eq!(x, 3);
}

pub fn a_raw_pointer_and_its_owner_interleave() {
    let mut x = 0;
    let p = &raw mut x;
    x = 1;
    unsafe { *p += 1 };
    x += 1;
    assert_eq!(unsafe { *p }, 3);
}

pub fn a_raw_pointer_writes_again_after_a_read() {
    let mut row = [0; 2];
    let p = row.as_mut_ptr();
    for round in 1..5_000 {
        *unsafe { &mut *p } = round;
        assert_eq!(row[0], round);
    }

    let mut x = 0;
    let p = &mut x as *mut i32;
    unsafe { *p = 1 };
    assert_eq!(x, 1);
    unsafe { *p = 2 };
}

pub fn the_halves_of_a_split_are_apart() {
    let mut row = [0; 4];
    let p = row.as_mut_ptr();
    let left = unsafe { slice::from_raw_parts_mut(p, 2) };
    let right = unsafe { slice::from_raw_parts_mut(p.add(2), 2) };
    right[1] = 1;
    left[1] = 2;
    right[0] = 3;
    assert_eq!(row, [0, 2, 3, 1]);
}

pub fn another_field_is_written() {
    let mut pair = (0, 0);
    let first: *const i32 = &pair.0;
    pair.1 = 1;
    assert_eq!(unsafe { *first }, 0);
}

pub fn a_cell_is_written_through_shared_references() {
    fn call(a: &UnsafeCell<u8>, b: &UnsafeCell<u8>) -> u8 {
        unsafe {
            *a.get() = 1;
            *b.get() += 1;
            *a.get()
        }
    }
    let cell = UnsafeCell::new(0);
    assert_eq!(call(&cell, &cell), 2);
}

pub fn a_borrow_has_two_phases() {
    struct Counter(Cell<u8>);
    impl Counter {
        fn add(&mut self, more: u8) {
            *self.0.get_mut() += more;
        }
    }
    let mut numbers = vec![0];
    numbers.push(numbers.len());
    let mut counter = Counter(Cell::new(0));
    counter.add(counter.0.replace(5));
    assert_eq!((numbers[1], counter.0.get()), (1, 5));
}

pub fn a_pinned_value_points_into_itself() {
    struct Pinned(u8, *mut u8, PhantomPinned);
    fn poke(this: &mut Pinned) {
        this.0 += 1;
        unsafe { *this.1 += 1 };
        this.0 += 1;
    }
    let mut pinned = Box::new(Pinned(0, ptr::null_mut(), PhantomPinned));
    pinned.1 = &raw mut pinned.0;
    let mut moved = pinned;
    poke(&mut moved);
    assert_eq!(moved.0, 3);
}

pub fn a_pinned_value_keeps_a_unique_reference_to_itself() {
    struct Task<'a>(u8, Option<&'a mut u8>, PhantomPinned);
    fn poll(task: Pin<&mut Task>) {
        let task = unsafe { task.get_unchecked_mut() };
        if task.1.is_none() {
            task.1 = Some(unsafe { &mut *&raw mut task.0 });
        }
        **task.1.as_mut().unwrap() += 1;
    }
    let mut task = Box::pin(Task(0, None, PhantomPinned));
    for _ in 0..3 {
        poll(task.as_mut());
        assert_eq!(size_of_val::<Task>(&task), 16);
    }
    assert_eq!(task.0, 3);
}

pub fn a_pointer_goes_through_a_number() {
    let mut x = 0;
    let unique = &mut x;
    let address = unique as *mut i32 as usize;
    unsafe { *(address as *mut i32) = 1 };
    *unique += 1;
    assert_eq!(x, 2);
}

pub fn a_vec_leaves_pointers_to_its_elements_alone() {
    let mut numbers = Vec::with_capacity(4);
    numbers.push(1);
    let first = unsafe { &mut *numbers.as_mut_ptr() };
    *first += 1;
    numbers.push(5);
    assert!(numbers.len() == 2 && !numbers.is_empty() && !numbers.as_ptr().is_null());
    unsafe { *numbers.as_mut_ptr().add(1) = 6 };
    *first += 1;
    assert_eq!(numbers, [3, 6]);
}

pub fn a_protector_ends_with_its_call() {
    fn returns(a: &mut u8) {
        *a += 1;
    }
    fn panics(a: &mut u8) {
        *a += 1;
        panic::resume_unwind(Box::new(()));
    }
    let p = Box::into_raw(Box::new(0));
    returns(unsafe { &mut *p });
    assert!(panic::catch_unwind(|| panics(unsafe { &mut *p })).is_err());
    assert_eq!(*unsafe { Box::from_raw(p) }, 2);
}

pub fn an_argument_is_used_through_its_own_pointer() {
    fn call(a: &mut u8, owned: Box<u8>) {
        let p = NonNull::from(&mut *a);
        unsafe { p.write(*owned) };
        drop(owned);
        *a += 1;
    }
    let mut x = 0;
    call(&mut x, Box::new(1));
    assert_eq!(x, 2);
}

pub fn a_guard_is_dropped_inside_a_call() {
    fn call(guard: std::cell::Ref<'_, u8>, cell: &RefCell<u8>) {
        drop(guard);
        *cell.borrow_mut() = 1;
    }
    let cell = RefCell::new(0);
    call(cell.borrow(), &cell);
    assert_eq!(cell.into_inner(), 1);
}

pub fn a_list_is_linked_both_ways() {
    struct Node(u8, *mut Node);
    let a = Box::into_raw(Box::new(Node(1, ptr::null_mut())));
    let b = Box::into_raw(Box::new(Node(2, a)));
    unsafe {
        (*a).1 = b;
        (*(*(*a).1).1).0 += 10;
        assert_eq!(Box::from_raw(a).0 + Box::from_raw(b).0, 13);
    }
}

pub fn references_are_kept_through_collections() {
    fn descend(depth: u32, total: &mut u32) {
        *total += 1;
        if depth > 0 {
            descend(depth - 1, total);
        }
        *total += 1;
    }
    let mut numbers = vec![0; 500];
    let mut each: Vec<&mut u32> = numbers.iter_mut().map(|number| &mut *number).collect();
    descend(6_000, each[7]);
    for number in &mut each {
        **number += 1;
    }
    assert_eq!(numbers.iter().sum::<u32>(), 12_502);
}
