//! What AVX2 cannot do to a float.

use crate::arch::x86_64::floats::converting::rounded;
use crate::arch::x86_64::lanes::Vector;

// A processor only estimates these. Here they are exact.
every_width! {
    "avx512f"
    /// The reciprocals.
    _mm_rcp14_ps _mm256_rcp14_ps _mm512_rcp14_ps(a: Singles) -> Singles = a.map(f32::recip);
    /// The reciprocals.
    _mm_rcp14_pd _mm256_rcp14_pd _mm512_rcp14_pd(a: Doubles) -> Doubles = a.map(f64::recip);
}

/// The high half of `how` says how many bits of the fraction to keep, and the low how to round.
#[inline(always)]
pub(super) fn rounded_to_bits(value: f64, how: usize) -> f64 {
    let scale = f64::from(1 << (how >> 4));
    let scaled = value * scale;
    if scaled.is_infinite() { value } else { rounded(scaled, how & 0xF) / scale }
}

pub(super) trait Float {
    /// A bit for each class of floats that this one is in.
    fn classes(self) -> usize;

    /// One of the two. The lowest two bits of `how` say which, and the next two what sign it gets.
    fn range(self, other: Self, how: usize) -> Self;
}

const QUIET_NAN: usize = 1;
const SIGNALLING_NAN: usize = 1 << 7;

/// `$quiet` is the bit that tells the two kinds of NaN apart.
macro_rules! floats {
    ($($Float:ty, $quiet:expr;)*) => {$(
        impl Float for $Float {
            #[inline]
            fn classes(self) -> usize {
                if self.is_nan() {
                    return if self.to_bits() & $quiet != 0 { QUIET_NAN } else { SIGNALLING_NAN };
                }
                usize::from(self == 0.0 && self.is_sign_positive()) << 1
                    | usize::from(self == 0.0 && self.is_sign_negative()) << 2
                    | usize::from(self == Self::INFINITY) << 3
                    | usize::from(self == Self::NEG_INFINITY) << 4
                    | usize::from(self.is_subnormal()) << 5
                    | usize::from(self.is_finite() && self < 0.0) << 6
            }

            #[inline]
            fn range(self, other: Self, how: usize) -> Self {
                for operand in [self, other] {
                    if operand.classes() == SIGNALLING_NAN {
                        return Self::from_bits(operand.to_bits() | $quiet);
                    }
                }

                let by_value = self.total_cmp(&other);
                let by_magnitude = self.abs().total_cmp(&other.abs()).then(by_value);
                let is_first = match how & 3 {
                    _ if other.is_nan() => true,
                    _ if self.is_nan() => false,
                    0 => by_value.is_le(),
                    1 => by_value.is_ge(),
                    2 => by_magnitude.is_le(),
                    _ => by_magnitude.is_ge(),
                };

                let chosen = if is_first { self } else { other };
                chosen.copysign([self, chosen, 1.0, -1.0][how >> 2])
            }
        }
    )*};
}

floats! {
    f32, 1 << 22;
    f64, 1 << 51;
}
