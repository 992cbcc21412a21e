//! An integer as a row of bits or bytes. The target is little-endian.

use crate::intrinsics;

macro_rules! bits {
    ($t:ty, $unsigned:ty) => {
        impl $t {
            /// How many bits the type has.
            pub const BITS: u32 = size_of::<$t>() as u32 * 8;

            /// How many bits are set.
            #[inline]
            pub const fn count_ones(self) -> u32 {
                intrinsics::ctpop(self)
            }

            /// How many bits are clear.
            #[inline]
            pub const fn count_zeros(self) -> u32 {
                intrinsics::ctpop(!self)
            }

            /// How many clear bits lie above the highest set one.
            #[inline]
            pub const fn leading_zeros(self) -> u32 {
                intrinsics::ctlz(self)
            }

            /// How many clear bits lie below the lowest set one.
            #[inline]
            pub const fn trailing_zeros(self) -> u32 {
                intrinsics::cttz(self)
            }

            /// How many set bits lie above the highest clear one.
            #[inline]
            pub const fn leading_ones(self) -> u32 {
                intrinsics::ctlz(!self)
            }

            /// How many set bits lie below the lowest clear one.
            #[inline]
            pub const fn trailing_ones(self) -> u32 {
                intrinsics::cttz(!self)
            }

            /// Shifts left; what falls off comes back on the right.
            #[inline]
            pub const fn rotate_left(self, bits: u32) -> $t {
                let value = self as $unsigned;
                (value.wrapping_shl(bits) | value.wrapping_shr(bits.wrapping_neg())) as $t
            }

            /// Shifts right; what falls off comes back on the left.
            #[inline]
            pub const fn rotate_right(self, bits: u32) -> $t {
                self.rotate_left(bits.wrapping_neg())
            }

            /// Shifts left by any amount, even past the width.
            #[inline]
            pub const fn unbounded_shl(self, bits: u32) -> $t {
                if bits < Self::BITS { self << bits } else { 0 }
            }

            /// Shifts right by any amount, even past the width.
            #[inline]
            pub const fn unbounded_shr(self, bits: u32) -> $t {
                if bits < Self::BITS { self >> bits } else { self >> (Self::BITS - 1) >> 1 }
            }

            /// The bytes in the opposite order.
            #[inline]
            pub const fn swap_bytes(self) -> $t {
                intrinsics::bswap(self)
            }

            /// The bits in the opposite order.
            #[inline]
            pub const fn reverse_bits(self) -> $t {
                intrinsics::bitreverse(self)
            }

            /// From the target's byte order to big-endian.
            #[inline]
            pub const fn to_be(self) -> $t {
                self.swap_bytes()
            }

            /// From the target's byte order to little-endian.
            #[inline]
            pub const fn to_le(self) -> $t {
                self
            }

            /// From big-endian to the target's byte order.
            #[inline]
            pub const fn from_be(value: $t) -> $t {
                value.swap_bytes()
            }

            /// From little-endian to the target's byte order.
            #[inline]
            pub const fn from_le(value: $t) -> $t {
                value
            }

            /// The bytes as they lie in memory.
            #[inline]
            pub const fn to_ne_bytes(self) -> [u8; size_of::<$t>()] {
                unsafe { intrinsics::transmute(self) }
            }

            /// The bytes, lowest first.
            #[inline]
            pub const fn to_le_bytes(self) -> [u8; size_of::<$t>()] {
                self.to_le().to_ne_bytes()
            }

            /// The bytes, highest first.
            #[inline]
            pub const fn to_be_bytes(self) -> [u8; size_of::<$t>()] {
                self.to_be().to_ne_bytes()
            }

            /// Reads bytes as they lie in memory.
            #[inline]
            pub const fn from_ne_bytes(bytes: [u8; size_of::<$t>()]) -> $t {
                unsafe { intrinsics::transmute(bytes) }
            }

            /// Reads bytes, lowest first.
            #[inline]
            pub const fn from_le_bytes(bytes: [u8; size_of::<$t>()]) -> $t {
                Self::from_le(Self::from_ne_bytes(bytes))
            }

            /// Reads bytes, highest first.
            #[inline]
            pub const fn from_be_bytes(bytes: [u8; size_of::<$t>()]) -> $t {
                Self::from_be(Self::from_ne_bytes(bytes))
            }
        }
    };
}

for_each_integer!(bits);
