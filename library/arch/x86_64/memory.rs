//! Reads and writes whole vectors.

use super::{__m128i, __m256i, _mm_cvtsi64_si128, _mm_cvtsi128_si64};

macro_rules! accesses {
    ($($feature:literal $Vector:ty: $load:ident $loadu:ident $store:ident $storeu:ident;)*) => {$(
        /// Reads a vector, which must be aligned to its size.
        #[inline]
        #[target_feature(enable = $feature)]
        pub unsafe fn $load(address: *const $Vector) -> $Vector {
            unsafe { address.read() }
        }

        /// Reads a vector from any address.
        #[inline]
        #[target_feature(enable = $feature)]
        pub unsafe fn $loadu(address: *const $Vector) -> $Vector {
            unsafe { address.read_unaligned() }
        }

        /// Writes a vector, which must be aligned to its size.
        #[inline]
        #[target_feature(enable = $feature)]
        pub unsafe fn $store(address: *mut $Vector, value: $Vector) {
            unsafe { address.write(value) }
        }

        /// Writes a vector to any address.
        #[inline]
        #[target_feature(enable = $feature)]
        pub unsafe fn $storeu(address: *mut $Vector, value: $Vector) {
            unsafe { address.write_unaligned(value) }
        }
    )*};
}

accesses! {
    "sse2" __m128i: _mm_load_si128 _mm_loadu_si128 _mm_store_si128 _mm_storeu_si128;
    "avx" __m256i: _mm256_load_si256 _mm256_loadu_si256 _mm256_store_si256 _mm256_storeu_si256;
}

/// Reads eight bytes from any address, and puts zeros after them.
#[inline]
#[target_feature(enable = "sse2")]
pub unsafe fn _mm_loadl_epi64(address: *const __m128i) -> __m128i {
    _mm_cvtsi64_si128(unsafe { address.cast::<i64>().read_unaligned() })
}

/// Writes the first eight bytes to any address.
#[inline]
#[target_feature(enable = "sse2")]
pub unsafe fn _mm_storel_epi64(address: *mut __m128i, value: __m128i) {
    unsafe { address.cast::<i64>().write_unaligned(_mm_cvtsi128_si64(value)) }
}
