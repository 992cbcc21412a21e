//! Arithmetic on polynomials over the bits, where to add is `^`. Checksums are made of it.

use super::lanes::Lanes;
use super::types::{poly64x2_t, uint8x16_t, uint64x2_t};
use crate::mem::transmute;

/// The divisors of the two checksums, with the highest power in the lowest bit.
const ETHERNET: u32 = 0xEDB8_8320;
const CASTAGNOLI: u32 = 0x82F6_3B78;

/// Goes on with a long division, for `bits` more bits of `data`.
#[inline]
fn remainder(so_far: u32, data: u64, bits: u32, divisor: u32) -> u32 {
    let mut rest = u64::from(so_far) ^ data;
    for _ in 0..bits {
        rest = rest >> 1 ^ (rest & 1) * u64::from(divisor);
    }
    rest as u32
}

macro_rules! checksums {
    ($($name:ident $Data:ident $divisor:ident,)*) => {$(
        /// Adds `data` to a checksum.
        #[inline]
        #[target_feature(enable = "crc")]
        pub fn $name(checksum: u32, data: $Data) -> u32 {
            remainder(checksum, data.into(), $Data::BITS, $divisor)
        }
    )*};
}

checksums! {
    __crc32b u8 ETHERNET, __crc32h u16 ETHERNET, __crc32w u32 ETHERNET, __crc32d u64 ETHERNET,
    __crc32cb u8 CASTAGNOLI, __crc32ch u16 CASTAGNOLI, __crc32cw u32 CASTAGNOLI,
    __crc32cd u64 CASTAGNOLI,
}

/// Multiplies with no carries.
#[inline]
#[target_feature(enable = "aes")]
pub fn vmull_p64(a: u64, b: u64) -> u128 {
    let mut product = 0;
    for bit in 0..u64::BITS {
        product ^= u128::from(a * (b >> bit & 1)) << bit;
    }
    product
}

/// The same, for the second lane of each.
#[inline]
#[target_feature(enable = "aes")]
pub fn vmull_high_p64(a: poly64x2_t, b: poly64x2_t) -> u128 {
    vmull_p64(a.lane(1), b.lane(1))
}

/// Gets such a product into a vector, or out of one.
macro_rules! products {
    ($($name:ident $From:ty => $To:ty,)*) => {$(
        /// The same bits.
        #[inline]
        #[target_feature(enable = "aes")]
        pub fn $name(a: $From) -> $To {
            // SAFETY: any bits make either.
            unsafe { transmute(a) }
        }
    )*};
}

products! {
    vreinterpretq_u8_p128 u128 => uint8x16_t, vreinterpretq_p128_u8 uint8x16_t => u128,
    vreinterpretq_u64_p128 u128 => uint64x2_t, vreinterpretq_p128_u64 uint64x2_t => u128,
    vreinterpretq_p64_p128 u128 => poly64x2_t, vreinterpretq_p128_p64 poly64x2_t => u128,
}
