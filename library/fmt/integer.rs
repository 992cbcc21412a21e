//! Integers in bases 2, 8, 10 and 16. Only base 10 has a minus sign; the others show the bits.

use super::{Binary, Debug, Display, Formatter, LowerHex, Octal, Result, UpperHex, rt};

const LOWER: &str = "0123456789abcdef";
const UPPER: &str = "0123456789ABCDEF";

fn write_digits(
    f: &mut Formatter<'_>,
    is_nonnegative: bool,
    mut value: u128,
    radix: u128,
    prefix: &str,
    alphabet: &str,
) -> Result {
    let mut buffer = [0u8; 128];
    let mut start = buffer.len();
    loop {
        start -= 1;
        buffer[start] = alphabet.as_bytes()[(value % radix) as usize];
        value /= radix;
        if value == 0 {
            break;
        }
    }
    f.pad_integral(is_nonnegative, prefix, unsafe {
        crate::str::from_utf8_unchecked(&buffer[start..])
    })
}

macro_rules! radix {
    ($Trait:ident, $t:ty, $unsigned:ty, $radix:literal, $prefix:literal, $alphabet:ident) => {
        impl $Trait for $t {
            fn fmt(&self, f: &mut Formatter<'_>) -> Result {
                write_digits(f, true, *self as $unsigned as u128, $radix, $prefix, $alphabet)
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

        impl Display for $t {
            fn fmt(&self, f: &mut Formatter<'_>) -> Result {
                write_digits(f, *self >= 0, self.abs_diff(0) as u128, 10, "", LOWER)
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
