//! Reads and writes vectors of integers, and parts of them.

use super::lanes::{Vector, of_lanes};
use super::{__m128i, __m256i};
use crate::sync::atomic::{Ordering, fence};

/// Declares the ways to read and write a whole vector, through a pointer to `$Pointee`.
macro_rules! accesses {
    ($($feature:literal $Vector:ty, $Pointee:ty:
        $load:ident $loadu:ident $store:ident $storeu:ident $stream:ident;
    )*) => {$(
        unsafe_instructions! {
            $feature
            /// Reads a vector, which must be aligned to its size.
            $load(address: *const $Pointee) -> $Vector = address.cast::<$Vector>().read();
            /// Reads a vector from any address.
            $loadu(address: *const $Pointee) -> $Vector =
                address.cast::<$Vector>().read_unaligned();
            /// Writes a vector, which must be aligned to its size.
            $store(address: *mut $Pointee, value: $Vector) -> () =
                address.cast::<$Vector>().write(value);
            /// Writes a vector to any address.
            $storeu(address: *mut $Pointee, value: $Vector) -> () =
                address.cast::<$Vector>().write_unaligned(value);
        }

        // It would go round the cache, which changes no value.
        pub use $store as $stream;
    )*};
}

/// Declares the accesses that touch only the lanes where a mask is negative.
macro_rules! masked_accesses {
    ($feature:literal $($load:ident $store:ident: $Vector:ident[$Lane:ty] by $Mask:ty,)*) => {
        unsafe_instructions! { $feature $(
            /// Reads the lanes that are picked. The others are zero.
            $load(address: *const $Lane, mask: $Mask) -> $Vector = $Vector::from_fn(|index| {
                let is_picked = mask.has_top_bit::<$Lane>(index);
                if is_picked { address.wrapping_add(index).read_unaligned() } else { 0 as $Lane }
            });
            /// Writes the lanes that are picked.
            $store(address: *mut $Lane, mask: $Mask, value: $Vector) -> () =
                $crate::arch::x86_64::memory::write_picked(address, mask, value);
        )* }
    };
}

/// Declares the accesses that have an address for each half.
macro_rules! split_accesses {
    ($($load:ident $store:ident: $Vector:ty, $Pointee:ty;)*) => {
        unsafe_instructions! { "avx" $(
            /// Reads each half from an address of its own.
            $load(high: *const $Pointee, low: *const $Pointee) -> $Vector =
                of_lanes([low, high].map(|half| half.cast::<u128>().read_unaligned()));
            /// Writes each half to an address of its own.
            $store(high: *mut $Pointee, low: *mut $Pointee, value: $Vector) -> () = {
                low.cast::<u128>().write_unaligned(value.lane(0));
                high.cast::<u128>().write_unaligned(value.lane(1));
            };
        )* }
    };
}

pub(super) use {accesses, masked_accesses, split_accesses};

accesses! {
    "sse2" __m128i, __m128i:
        _mm_load_si128 _mm_loadu_si128 _mm_store_si128 _mm_storeu_si128 _mm_stream_si128;
    "avx" __m256i, __m256i:
        _mm256_load_si256 _mm256_loadu_si256 _mm256_store_si256 _mm256_storeu_si256
        _mm256_stream_si256;
}

pub use {
    _mm_load_si128 as _mm_stream_load_si128, _mm_loadu_si128 as _mm_lddqu_si128,
    _mm256_load_si256 as _mm256_stream_load_si256, _mm256_loadu_si256 as _mm256_lddqu_si256,
};

masked_accesses! {
    "avx2"
    _mm_maskload_epi32 _mm_maskstore_epi32: __m128i[i32] by __m128i,
    _mm_maskload_epi64 _mm_maskstore_epi64: __m128i[i64] by __m128i,
    _mm256_maskload_epi32 _mm256_maskstore_epi32: __m256i[i32] by __m256i,
    _mm256_maskload_epi64 _mm256_maskstore_epi64: __m256i[i64] by __m256i,
}

split_accesses!(_mm256_loadu2_m128i _mm256_storeu2_m128i: __m256i, __m128i;);

macro_rules! first_lane_accesses {
    ($($load:ident $store:ident: $Lane:ty, $Pointee:ty;)*) => {
        unsafe_instructions! { "sse2" $(
            /// Reads the first lane from any address, and puts zeros after it.
            $load(address: *const $Pointee) -> __m128i =
                __m128i::ZERO.with(0, address.cast::<$Lane>().read_unaligned());
            /// Writes the first lane to any address.
            $store(address: *mut $Pointee, value: __m128i) -> () =
                address.cast::<$Lane>().write_unaligned(value.lane(0));
        )* }
    };
}

first_lane_accesses! {
    _mm_loadu_si16 _mm_storeu_si16: u16, u8;
    _mm_loadu_si32 _mm_storeu_si32: u32, u8;
    _mm_loadu_si64 _mm_storeu_si64: u64, u8;
    _mm_loadl_epi64 _mm_storel_epi64: u64, __m128i;
}

unsafe_instructions! {
    "sse2"
    /// Writes the bytes where `mask` is negative.
    _mm_maskmoveu_si128(value: __m128i, mask: __m128i, address: *mut i8) -> () =
        write_picked(address, mask, value);
    /// Writes a number that will not be read soon.
    _mm_stream_si32(address: *mut i32, value: i32) -> () = address.write_unaligned(value);
    /// Writes a number that will not be read soon.
    _mm_stream_si64(address: *mut i64, value: i64) -> () = address.write_unaligned(value);
}

instructions! {
    "sse"
    /// No write is moved across this.
    _mm_sfence() -> () = fence(Ordering::SeqCst);
}

instructions! {
    "sse2"
    /// No read or write is moved across this.
    _mm_mfence() -> () = fence(Ordering::SeqCst);
}

#[inline(always)]
pub(super) unsafe fn write_picked<T: Copy, V: Vector>(
    address: *mut T,
    mask: impl Vector,
    value: V,
) {
    for index in (0..V::count::<T>()).filter(|&index| mask.has_top_bit::<T>(index)) {
        unsafe { address.wrapping_add(index).write_unaligned(value.lane(index)) }
    }
}

/// A lane for which there is no offset is zero.
#[inline(always)]
pub(super) unsafe fn gather<
    const SCALE: i32,
    T: Copy + Default,
    Offset: Copy + Into<i64>,
    V: Vector,
>(
    old: V,
    base: *const T,
    offsets: impl Vector,
    is_picked: impl Fn(usize) -> bool,
) -> V {
    const { assert!(matches!(SCALE, 1 | 2 | 4 | 8), "the scale must be 1, 2, 4 or 8") };
    V::from_fn(|index| {
        if index >= size_of_val(&offsets) / size_of::<Offset>() {
            return T::default();
        }
        let offset = offsets.lane::<Offset>(index).into().wrapping_mul(SCALE.into());
        let address = base.wrapping_byte_offset(offset as isize);
        if is_picked(index) { unsafe { address.read_unaligned() } } else { old.lane(index) }
    })
}

choices! {
    /// How near to the processor `_mm_prefetch` should bring an address.
    _MM_HINT_NTA = 0, _MM_HINT_T2 = 1, _MM_HINT_T1 = 2,
    _MM_HINT_T0 = 3, _MM_HINT_ET1 = 6, _MM_HINT_ET0 = 7,
}
