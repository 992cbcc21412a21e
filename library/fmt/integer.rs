//! Integers in bases 2, 8, 10 and 16. Only base 10 has a minus sign; the others show the bits.

use super::{
    Binary, Debug, Display, Formatter, LowerExp, LowerHex, Octal, Result, UpperExp, UpperHex, rt,
};

type Alphabet = &'static [u8; 16];

const LOWER: Alphabet = b"0123456789abcdef";
const UPPER: Alphabet = b"0123456789ABCDEF";

/// Dividing by a constant is a multiplication, and several times as quick.
fn write_digits<const RADIX: u64>(
    f: &mut Formatter<'_>,
    is_nonnegative: bool,
    mut value: u128,
    prefix: &str,
    alphabet: Alphabet,
) -> Result {
    let symbol = |digit: usize| if RADIX <= 10 { b'0' + digit as u8 } else { alphabet[digit] };
    let mut buffer = [0u8; 128];
    let mut start = buffer.len();
    // The processor divides 64 bits by itself, but needs a subroutine for 128.
    while value > u64::MAX as u128 {
        start -= 1;
        buffer[start] = symbol((value % RADIX as u128) as usize);
        value /= RADIX as u128;
    }
    let mut value = value as u64;
    // Each division waits for the one before, so a long number is cut four digits at a time.
    while value >= RADIX * RADIX * RADIX * RADIX {
        let four = (value % (RADIX * RADIX * RADIX * RADIX)) as u32;
        value /= RADIX * RADIX * RADIX * RADIX;
        let radix = RADIX as u32;
        let (high, low) = (four / (radix * radix), four % (radix * radix));
        start -= 4;
        let digits = [high / radix, high % radix, low / radix, low % radix];
        buffer[start..start + 4].copy_from_slice(&digits.map(|digit| symbol(digit as usize)));
    }
    loop {
        start -= 1;
        buffer[start] = symbol((value % RADIX) as usize);
        value /= RADIX;
        if value == 0 {
            break;
        }
    }
    f.pad_integral(is_nonnegative, prefix, unsafe {
        crate::str::from_utf8_unchecked(&buffer[start..])
    })
}

/// `1200` is `1.2e3`. A precision rounds a half to the even digit.
fn write_scientific(
    f: &mut Formatter<'_>,
    is_nonnegative: bool,
    value: u128,
    letter: char,
) -> Result {
    let mut exponent = value.checked_ilog10().unwrap_or(0) as usize;
    let digits = match f.precision {
        None if value == 0 => String::from("0"),
        None => String::from(value.to_string().trim_end_matches('0')),
        Some(decimals) if decimals >= exponent => format!("{:0<1$}", value, decimals + 1),
        Some(decimals) => {
            let unit = 10u128.pow((exponent - decimals) as u32);
            let (kept, dropped) = (value / unit, value % unit);
            let rounds_up = dropped + kept % 2 > unit / 2;
            let mut digits = (kept + rounds_up as u128).to_string();
            exponent += digits.len() - (decimals + 1);
            digits.truncate(decimals + 1);
            digits
        }
    };
    let (first, rest) = digits.split_at(1);
    let point = if rest.is_empty() { "" } else { "." };
    f.pad_integral(is_nonnegative, "", &format!("{first}{point}{rest}{letter}{exponent}"))
}

macro_rules! scientific {
    ($Trait:ident, $t:ty, $letter:literal) => {
        impl $Trait for $t {
            #[inline]
            fn fmt(&self, f: &mut Formatter<'_>) -> Result {
                write_scientific(f, *self >= 0, self.abs_diff(0) as u128, $letter)
            }
        }
    };
}

macro_rules! radix {
    ($Trait:ident, $t:ty, $unsigned:ty, $radix:literal, $prefix:literal, $alphabet:ident) => {
        impl $Trait for $t {
            fn fmt(&self, f: &mut Formatter<'_>) -> Result {
                write_digits::<$radix>(f, true, *self as $unsigned as u128, $prefix, $alphabet)
            }
        }
    };
}

macro_rules! integer {
    ($t:ty, $unsigned:ty) => {
        radix!(Binary, $t, $unsigned, 2, "0b", LOWER);
        radix!(Octal, $t, $unsigned, 8, "0o", LOWER);
        radix!(LowerHex, $t, $unsigned, 16, "0x", LOWER);
        radix!(UpperHex, $t, $unsigned, 16, "0x", UPPER);
        scientific!(LowerExp, $t, 'e');
        scientific!(UpperExp, $t, 'E');

        impl Display for $t {
            fn fmt(&self, f: &mut Formatter<'_>) -> Result {
                write_digits::<10>(f, *self >= 0, self.abs_diff(0) as u128, "", LOWER)
            }
        }

        impl Debug for $t {
            fn fmt(&self, f: &mut Formatter<'_>) -> Result {
                if f.flags & rt::DEBUG_LOWER_HEX != 0 {
                    LowerHex::fmt(self, f)
                } else if f.flags & rt::DEBUG_UPPER_HEX != 0 {
                    UpperHex::fmt(self, f)
                } else {
                    Display::fmt(self, f)
                }
            }
        }
    };
}

integer!(u8, u8);
integer!(u16, u16);
integer!(u32, u32);
integer!(u64, u64);
integer!(u128, u128);
integer!(usize, usize);
integer!(i8, u8);
integer!(i16, u16);
integer!(i32, u32);
integer!(i64, u64);
integer!(i128, u128);
integer!(isize, usize);
