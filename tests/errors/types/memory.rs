use std::cell::Cell;

#[repr(packed)]
struct Packed {
    flag: u8,
    count: u32,
}

fn misaligned(packed: &Packed) -> (&u8, &u32) {
    let flag = &packed.flag;
    (flag, &packed.count) //~ E0793
}

fn wrong_size(bits: u16) -> u8 {
    unsafe { std::mem::transmute(bits) } //~ E0512
}

fn not_to_the_end(size: usize) {
    match size { //~ E0004
        0..=usize::MAX => {}
    }
    match size {
        0 | 1.. => {}
    }
}

const EMPTY: &Option<Cell<u8>> = &None;
const SHARED: &Cell<u8> = &Cell::new(0); //~ E0492
const UNIQUE: &mut u8 = &mut 0; //~ E0764

const fn first<T>(a: T, b: T) -> T { //~ E0493
    let _nothing: Option<T> = None;
    a
}

fn unused_but_unset() {
    let count: u8;
    let _ignore = || { let _ = count; }; //~ E0381
}

fn main() {}
