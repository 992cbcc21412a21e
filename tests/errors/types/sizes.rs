//! No value is unsized, and `transmute` must be right for every instance.

use std::mem::{MaybeUninit, transmute};
use std::ptr::NonNull;

struct Label(u8, str);

trait Shape {
    fn unit() -> Self;
    fn scaled(&self) -> Self;
}

unsafe extern "C" {
    static TABLE: [u8]; //~ E0277
}

fn constructor() {
    let _make = Label; //~ E0277
}

fn function<S: Shape + ?Sized>() {
    let _make = S::unit; //~ E0277
}

fn method<S: Shape + ?Sized>(shape: &S) {
    shape.scaled(); //~ E0161
}

fn in_a_tuple(bytes: Box<[u8]>) {
    let _ = &(0, *bytes); //~ E0277
}

fn discarded(text: Box<str>) {
    *text; //~ E0161
}

fn wrapped<T>(value: T) -> MaybeUninit<T> {
    unsafe { transmute(value) } //~ E0512
}

fn may_be_wide<T: ?Sized>(value: &T) -> usize {
    unsafe { transmute(value) } //~ E0512
}

fn both_wide_or_both_thin<T: ?Sized>(value: Option<Box<T>>) -> NonNull<T> {
    unsafe { transmute(value) }
}

fn never_called() {
    let _convert = transmute::<u8, u32>; //~ E0512
}

fn main() {}
