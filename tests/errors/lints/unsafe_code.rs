//! `unsafe_code` finds what the crate wrote, and not what the library's macros did.

#![deny(unsafe_code)]

unsafe trait Zeroable {} //~ unsafe_code

unsafe impl Zeroable for u8 {} //~ unsafe_code

unsafe fn trust_me() {} //~ unsafe_code

unsafe extern "C" { //~ unsafe_code
    unsafe fn abort();
}

#[unsafe(no_mangle)] //~ unsafe_code
fn exported() {}

#[allow(unsafe_code)]
#[unsafe(no_mangle)]
fn excused() {
    unsafe { trust_me() }
}

fn main() {
    unsafe { trust_me() } //~ unsafe_code
    let _pinned = std::pin::pin!(1);
    println!("{}", std::mem::offset_of!((u8, u8), 1));
}
