//! Reading numbers from text.

use crate::fmt::{self, Display, Formatter};
use crate::str::FromStr;
use crate::sys;

/// Why some text is not an integer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum IntErrorKind {
    Empty,
    InvalidDigit,
    PosOverflow,
    NegOverflow,
    Zero,
}

/// The text is not an integer of the type that was asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseIntError {
    pub(super) kind: IntErrorKind,
}

impl ParseIntError {
    /// What was wrong with it.
    #[inline]
    pub const fn kind(&self) -> &IntErrorKind {
        &self.kind
    }
}

impl Display for ParseIntError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(match self.kind {
            IntErrorKind::Empty => "cannot parse integer from empty string",
            IntErrorKind::InvalidDigit => "invalid digit found in string",
            IntErrorKind::PosOverflow => "number too large to fit in target type",
            IntErrorKind::NegOverflow => "number too small to fit in target type",
            IntErrorKind::Zero => "number would be zero for non-zero type",
        })
    }
}

impl crate::error::Error for ParseIntError {}

/// Reads an integer in `min..=max`, and gives its two's complement.
#[track_caller]
const fn parse_integer(text: &str, radix: u32, min: i128, max: u128) -> Result<u128, IntErrorKind> {
    assert!(
        radix >= 2 && radix <= 36,
        "from_ascii_radix: radix must lie in the range `[2, 36]` - found {}",
        radix
    );
    let (is_negative, mut digits) = match text.as_bytes() {
        [] => return Err(IntErrorKind::Empty),
        [b'+' | b'-'] => return Err(IntErrorKind::InvalidDigit),
        [b'+', digits @ ..] => (false, digits),
        [b'-', digits @ ..] if min < 0 => (true, digits),
        digits => (false, digits),
    };
    let (limit, too_far) = if is_negative {
        (min.unsigned_abs(), IntErrorKind::NegOverflow)
    } else {
        (max, IntErrorKind::PosOverflow)
    };
    let mut size = 0u128;
    while let [first, rest @ ..] = digits {
        let Some(digit) = (*first as char).to_digit(radix) else {
            return Err(IntErrorKind::InvalidDigit);
        };
        size = match size.checked_mul(radix as u128) {
            Some(shifted) if shifted <= limit - digit as u128 => shifted + digit as u128,
            _ => return Err(too_far),
        };
        digits = rest;
    }
    Ok(if is_negative { size.wrapping_neg() } else { size })
}

/// The usual case: decimal digits, too few to overflow an `i64`. It leaves errors to be explained
/// by `parse_integer`.
fn short_integer(text: &[u8], is_signed: bool) -> Option<i64> {
    match text {
        [b'-', digits @ ..] if is_signed => Some(-short_digits(digits)?),
        digits => short_digits(digits),
    }
}

#[inline]
fn short_digits(digits: &[u8]) -> Option<i64> {
    if !(1..=18).contains(&digits.len()) {
        return None;
    }
    let mut value = 0;
    for byte in digits {
        let digit @ 0..10 = byte.wrapping_sub(b'0') else { return None };
        value = 10 * value + digit as i64;
    }
    Some(value)
}

macro_rules! integer {
    ($t:ty, $unsigned:ty) => {
        impl $t {
            /// Reads an optional sign and then digits in a base from 2 to 36.
            #[track_caller]
            #[inline]
            pub const fn from_str_radix(text: &str, radix: u32) -> Result<$t, ParseIntError> {
                match parse_integer(text, radix, Self::MIN as i128, Self::MAX as u128) {
                    Ok(value) => Ok(value as $t),
                    Err(kind) => Err(ParseIntError { kind }),
                }
            }
        }

        impl FromStr for $t {
            type Err = ParseIntError;

            #[inline]
            fn from_str(text: &str) -> Result<$t, ParseIntError> {
                match short_integer(text.as_bytes(), Self::MIN != 0) {
                    Some(value) if value as $t as i64 == value => Ok(value as $t),
                    _ => Self::from_str_radix(text, 10),
                }
            }
        }
    };
}

for_each_integer!(integer);

#[derive(Clone, Debug, PartialEq, Eq)]
enum FloatErrorKind {
    Empty,
    Invalid,
}

/// The text is not a float.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseFloatError {
    kind: FloatErrorKind,
}

impl Display for ParseFloatError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(match self.kind {
            FloatErrorKind::Empty => "cannot parse float from empty string",
            FloatErrorKind::Invalid => "invalid float literal",
        })
    }
}

impl crate::error::Error for ParseFloatError {}

/// libc finds the nearest float, but it accepts more spellings than Rust does.
fn parse_float(text: &str, is_single: bool) -> Result<f64, ParseFloatError> {
    if let Some(value) = short_float(text.as_bytes(), is_single) {
        Ok(value)
    } else if text.is_empty() {
        Err(ParseFloatError { kind: FloatErrorKind::Empty })
    } else if is_float(text) {
        Ok(sys::float_from_text(text, is_single))
    } else {
        Err(ParseFloatError { kind: FloatErrorKind::Invalid })
    }
}

/// The usual case: so few digits that the float holds them exactly as a whole number, and the power
/// of ten too. Their quotient is then the nearest float, as that of any division is.
fn short_float(text: &[u8], is_single: bool) -> Option<f64> {
    let (sign, text) = if let [b'-', rest @ ..] = text { (-1.0, rest) } else { (1.0, text) };
    if text.len() > if is_single { 7 } else { 15 } {
        return None;
    }
    let (digits, scale) = match text.iter().position(|&byte| byte == b'.') {
        Some(point) => {
            let (whole, fraction) = (&text[..point], &text[point + 1..]);
            let scale = 10i64.pow(fraction.len() as u32);
            (short_digits(whole)? * scale + short_digits(fraction)?, scale)
        }
        None => (short_digits(text)?, 1),
    };
    let size = if is_single {
        (digits as f32 / scale as f32) as f64
    } else {
        digits as f64 / scale as f64
    };
    Some(sign * size)
}

fn is_float(text: &str) -> bool {
    let text = without_sign(text);
    if ["inf", "infinity", "nan"].iter().any(|name| text.eq_ignore_ascii_case(name)) {
        return true;
    }
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let exponent = without_sign(exponent);
    let only_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    whole.len() + fraction.len() > 0
        && !exponent.is_empty()
        && [whole, fraction, exponent].into_iter().all(only_digits)
}

fn without_sign(text: &str) -> &str {
    text.strip_prefix(['+', '-']).unwrap_or(text)
}

impl FromStr for f32 {
    type Err = ParseFloatError;

    #[inline]
    fn from_str(text: &str) -> Result<f32, ParseFloatError> {
        Ok(parse_float(text, true)? as f32)
    }
}

impl FromStr for f64 {
    type Err = ParseFloatError;

    #[inline]
    fn from_str(text: &str) -> Result<f64, ParseFloatError> {
        parse_float(text, false)
    }
}
