//! The instructions that work on the bits of ordinary integers.

/// Declares the same instructions for 32 bits and for 64.
macro_rules! for_one_width {
    (
        $Word:ty, $Signed:ty:
        $add:ident $addx:ident $sub:ident $mulx:ident $bswap:ident $popcnt:ident
        $lzcnt:ident $tzcnt:ident $signed_tzcnt:ident $andn:ident $blsi:ident $blsmsk:ident
        $blsr:ident $bextr:ident $bextr2:ident $bzhi:ident $pdep:ident $pext:ident
    ) => {
        /// Puts `a + b + carry` in `sum`, and gives the new carry.
        #[inline]
        pub fn $add(carry: u8, a: $Word, b: $Word, sum: &mut $Word) -> u8 {
            let (low, carries) = a.carrying_add(b, carry != 0);
            *sum = low;
            carries.into()
        }

        /// Puts `a - b - borrow` in `difference`, and gives the new borrow.
        #[inline]
        pub fn $sub(borrow: u8, a: $Word, b: $Word, difference: &mut $Word) -> u8 {
            let (low, borrows) = a.borrowing_sub(b, borrow != 0);
            *difference = low;
            borrows.into()
        }

        /// The same bytes, backwards.
        #[inline]
        pub fn $bswap(a: $Signed) -> $Signed {
            a.swap_bytes()
        }

        instructions! {
            "adx"
            /// Puts `a + b + carry` in `sum`, and gives the new carry.
            $addx(carry: u8, a: $Word, b: $Word, sum: &mut $Word) -> u8 = $add(carry, a, b, sum);
        }

        instructions! {
            "popcnt"
            /// How many bits are set.
            $popcnt(a: $Signed) -> i32 = a.count_ones() as i32;
        }

        instructions! {
            "lzcnt"
            /// How many zeros are above the highest bit that is set.
            $lzcnt(a: $Word) -> $Word = a.leading_zeros().into();
        }

        instructions! {
            "bmi1"
            /// How many zeros are below the lowest bit that is set.
            $tzcnt(a: $Word) -> $Word = a.trailing_zeros().into();
            /// The same, as a signed number.
            $signed_tzcnt(a: $Word) -> $Signed = a.trailing_zeros() as $Signed;
            /// The bits that are in the second, and not in the first.
            $andn(a: $Word, b: $Word) -> $Word = !a & b;
            /// Only the lowest bit that is set.
            $blsi(a: $Word) -> $Word = a & a.wrapping_neg();
            /// The lowest bit that is set, and all below it.
            $blsmsk(a: $Word) -> $Word = a ^ a.wrapping_sub(1);
            /// All but the lowest bit that is set.
            $blsr(a: $Word) -> $Word = a & a.wrapping_sub(1);
            /// The `len` bits from `start` on.
            $bextr(a: $Word, start: u32, len: u32) -> $Word =
                a.unbounded_shr(start & 0xFF) & !<$Word>::MAX.unbounded_shl(len & 0xFF);
            /// The same, with the start in the first byte of `both` and the length in the second.
            $bextr2(a: $Word, both: $Word) -> $Word = $bextr(a, both as u32, both as u32 >> 8);
        }

        instructions! {
            "bmi2"
            /// Only the lowest `len` bits.
            $bzhi(a: $Word, len: u32) -> $Word = a & !<$Word>::MAX.unbounded_shl(len & 0xFF);
            /// Spreads the lowest bits of `a` over the places that `mask` has.
            $pdep(a: $Word, mask: $Word) -> $Word =
                places(mask.into()).fold(0, |all, (nth, place)| all | (a >> nth & 1) << place);
            /// Collects the bits of `a` from the places that `mask` has.
            $pext(a: $Word, mask: $Word) -> $Word =
                places(mask.into()).fold(0, |all, (nth, place)| all | (a >> place & 1) << nth);
            /// The low half of the product. The other is put in `high`.
            $mulx(a: $Word, b: $Word, high: &mut $Word) -> $Word = {
                let (low, rest) = a.carrying_mul(b, 0);
                *high = rest;
                low
            };
        }
    };
}

for_one_width! {
    u32, i32:
    _addcarry_u32 _addcarryx_u32 _subborrow_u32 _mulx_u32 _bswap _popcnt32
    _lzcnt_u32 _tzcnt_u32 _mm_tzcnt_32 _andn_u32 _blsi_u32 _blsmsk_u32 _blsr_u32
    _bextr_u32 _bextr2_u32 _bzhi_u32 _pdep_u32 _pext_u32
}

for_one_width! {
    u64, i64:
    _addcarry_u64 _addcarryx_u64 _subborrow_u64 _mulx_u64 _bswap64 _popcnt64
    _lzcnt_u64 _tzcnt_u64 _mm_tzcnt_64 _andn_u64 _blsi_u64 _blsmsk_u64 _blsr_u64
    _bextr_u64 _bextr2_u64 _bzhi_u64 _pdep_u64 _pext_u64
}

instructions! {
    "bmi1"
    /// How many zeros are below the lowest bit that is set.
    _tzcnt_u16(a: u16) -> u16 = a.trailing_zeros() as u16;
}

/// The place of each bit that is set, after the number of those below it.
#[inline]
fn places(mask: u64) -> impl Iterator<Item = (usize, u32)> {
    (0..64).filter(move |place| mask >> place & 1 != 0).enumerate()
}

/// Long multiplication, with exclusive or in place of addition. No branch depends on a bit.
///
/// An ordinary product of every fifth bit has room for its carries in the gaps. So five such parts
/// of `a` are multiplied by five of `b`, and what falls in the gaps is thrown away.
#[inline]
pub(super) fn carryless_product(a: u64, b: u64) -> u128 {
    const EVERY_FIFTH: u128 = 0x2108_4210_8421_0842_1084_2108_4210_8421;
    let part = |bits: u64, first: u32| u128::from(bits) & EVERY_FIFTH << first;

    let mut product = 0;
    for first in 0..5 {
        let mut sum = 0;
        for of_a in 0..5 {
            sum ^= part(a, of_a) * part(b, (5 + first - of_a) % 5);
        }
        product |= sum & EVERY_FIFTH << first;
    }
    product
}

/// Goes on with a CRC-32C, over the lowest `bits` of `input`.
#[inline]
fn checksum(so_far: u32, input: u64, bits: u32) -> u32 {
    const POLYNOMIAL: u64 = 0x82F6_3B78;
    let mut rest = u64::from(so_far) ^ input;
    for _ in 0..bits {
        rest = rest >> 1 ^ POLYNOMIAL * (rest & 1);
    }
    rest as u32
}

instructions! {
    "sse4.2"
    /// Adds one byte to a checksum.
    _mm_crc32_u8(so_far: u32, input: u8) -> u32 = checksum(so_far, input.into(), 8);
    /// Adds two bytes to a checksum.
    _mm_crc32_u16(so_far: u32, input: u16) -> u32 = checksum(so_far, input.into(), 16);
    /// Adds four bytes to a checksum.
    _mm_crc32_u32(so_far: u32, input: u32) -> u32 = checksum(so_far, input.into(), 32);
    /// Adds eight bytes to a checksum.
    _mm_crc32_u64(so_far: u64, input: u64) -> u64 = checksum(so_far as u32, input, 64).into();
}
