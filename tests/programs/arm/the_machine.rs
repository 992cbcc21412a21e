//@ only: aarch64
//! What the library and `cfg` say of Arm.

#![allow(deprecated)]

use std::ffi::c_char;
use std::mem::offset_of;
use std::os::linux::raw::stat;

fn main() {
    println!("{} {} {}", std::env::consts::ARCH, c_char::MIN, c_char::MAX);
    println!("{} {}", cfg!(target_feature = "neon"), cfg!(target_feature = "sse2"));
    println!("{}", std::arch::is_aarch64_feature_detected!("neon"));

    let offsets = [offset_of!(stat, st_mode), offset_of!(stat, st_size), offset_of!(stat, st_ctime)];
    println!("{} {offsets:?}", size_of::<stat>());
}
