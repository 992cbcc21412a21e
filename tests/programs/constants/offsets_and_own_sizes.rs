//! `offset_of!` is a constant that needs no value, and a struct may know the size of a pointer to itself.

use std::mem::offset_of;

#[repr(C)]
struct Frame<T> {
    kind: u8,
    inner: Inner<T>,
    padding: [u8; 1 << 40],
    checksum: u8,
}

#[repr(C)]
struct Inner<T>(u8, T);

#[repr(C)]
struct Open {
    first: u8,
    second: u32,
    rest: [u8],
}

struct Link([u8; size_of::<*const Link>()], u8);

fn payload<T>() -> &'static usize {
    &offset_of!(Frame<T>, inner.1)
}

fn main() {
    println!("{} {}", payload::<u8>(), payload::<u64>());
    println!("{} {}", offset_of!(Frame<u8>, checksum), offset_of!(Open, second));
    println!("{}", size_of::<Link>());
}
