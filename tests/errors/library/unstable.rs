use std::ops::Try; //~ E0658
use std::str::pattern::Pattern; //~ E0658
use std::intrinsics::*; //~ E0658

fn bounds<T: std::iter::Step>() {} //~ E0658
fn unsizes<T: std::marker::Unsize<[u8]>>() {} //~ E0658
fn angled<F: Fn<(u8,)>>() {} //~ E0658
fn rounded<T: std::ops::Add(u8) -> u8>() {} //~ E0658

fn calls(f: impl Fn(u8)) {
    f.call((1,)); //~ E0658
    FnOnce::call_once(f, (1,)); //~ E0658
    std::intrinsics::ctpop(1u8); //~ E0658
}

fn variants() {
    type Kind = std::io::ErrorKind;
    let _ = std::io::ErrorKind::Uncategorized; //~ E0658
    let _ = Kind::FilesystemLoop; //~ E0658
}

// A macro of the user's has no more right than its author.
macro_rules! count_ones {
    ($value:expr) => {
        std::intrinsics::ctpop($value) //~ E0658
    };
}

// Nor has the argument of a standard macro.
fn arguments() {
    count_ones!(1u8);
    println!("{}", std::intrinsics::bswap(1u8)); //~ E0658
}

fn main() {}
