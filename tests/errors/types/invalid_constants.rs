//! The finished value of a constant is checked all the way down.

use std::mem::transmute;

union Bytes {
    nothing: (),
    pair: [u8; 2],
}

const UNWRITTEN: [u8; 2] = unsafe { Bytes { nothing: () }.pair }; //~ E0080
const BEHIND_A_REFERENCE: &[bool; 3] = unsafe { transmute(&[1_u8, 1, 2]) }; //~ E0080
const TOO_LONG: &[u8] = unsafe { transmute((&1_u8, 2_usize)) }; //~ E0080
const NOWHERE: &u8 = unsafe { transmute(16_usize) }; //~ E0080
const NO_FUNCTION: fn() = unsafe { transmute(&0_u8) }; //~ E0080
const ADDRESS: usize = unsafe { transmute(&0_u8) }; //~ E0080
static NO_CHARACTER: Option<&char> = unsafe { transmute(&0xDFFF_u32) }; //~ E0080

const EMPTY: &[u64] = unsafe { transmute((8_usize, 0_usize)) };
const RAW: *const bool = unsafe { transmute(&7_u8) };

fn main() {}
