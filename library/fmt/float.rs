//! Floats. libc rounds a float to any number of digits exactly; without a
//! precision we ask for more and more until they read back as the same float.

use super::{Debug, Display, Formatter, LowerExp, Result, UpperExp};
use crate::sys;

#[derive(Clone, Copy)]
enum Style {
    Plain,
    Debug,
    Exponent(char),
}

/// `digits` with a point after the first, times ten to the `exponent`.
struct Decimal {
    digits: String,
    exponent: i32,
}

impl Decimal {
    fn rounded(value: f64, decimals: usize) -> Decimal {
        let text = sys::float_to_text(value, decimals, 'e');
        let (mantissa, power) = text.split_at(text.bytes().position(|byte| byte == b'e').unwrap());
        let mut exponent = 0i32;
        for byte in power[2..].bytes() {
            exponent = exponent * 10 + (byte - b'0') as i32;
        }
        if power.as_bytes()[1] == b'-' {
            exponent = -exponent;
        }
        Decimal { digits: mantissa.chars().filter(|c| *c != '.').collect(), exponent }
    }

    fn shortest(value: f64, is_single: bool) -> Decimal {
        let mut decimals = 0;
        while sys::float_from_text(&sys::float_to_text(value, decimals, 'e'), is_single) != value {
            decimals += 1;
        }
        Decimal::rounded(value, decimals)
    }

    fn scientific(&self, letter: char) -> String {
        let (first, rest) = self.digits.split_at(1);
        let point = if rest.is_empty() { "" } else { "." };
        format!("{}{}{}{}{}", first, point, rest, letter, self.exponent)
    }

    /// Without an exponent. A whole number ends in `whole_suffix`.
    fn positional(&self, whole_suffix: &str) -> String {
        let digits = self.digits.as_str();
        if self.exponent < 0 {
            return format!("0.{:0>1$}", digits, digits.len() + (-self.exponent - 1) as usize);
        }
        let point = self.exponent as usize + 1;
        if point < digits.len() {
            format!("{}.{}", &digits[..point], &digits[point..])
        } else {
            format!("{:0<2$}{}", digits, whole_suffix, point)
        }
    }
}

fn write_float(f: &mut Formatter<'_>, value: f64, is_single: bool, style: Style) -> Result {
    if value.is_nan() {
        return f.pad_number("", "", "NaN");
    }
    let (sign, size) = (f.sign(value.is_sign_positive()), value.abs());
    if size.is_infinite() {
        return f.pad_number(sign, "", "inf");
    }
    let text = match (style, f.precision) {
        (Style::Exponent(letter), Some(decimals)) => {
            Decimal::rounded(size, decimals).scientific(letter)
        }
        (_, Some(decimals)) => sys::float_to_text(size, decimals, 'f'),
        (_, None) => {
            let decimal = Decimal::shortest(size, is_single);
            match style {
                Style::Plain => decimal.positional(""),
                Style::Debug if decimal.exponent >= -4 && decimal.exponent < 16 => {
                    decimal.positional(".0")
                }
                Style::Debug => decimal.scientific('e'),
                Style::Exponent(letter) => decimal.scientific(letter),
            }
        }
    };
    f.pad_number(sign, "", &text)
}

macro_rules! float {
    ($Trait:ident, $style:expr) => {
        impl $Trait for f32 {
            fn fmt(&self, f: &mut Formatter<'_>) -> Result {
                write_float(f, *self as f64, true, $style)
            }
        }

        impl $Trait for f64 {
            fn fmt(&self, f: &mut Formatter<'_>) -> Result {
                write_float(f, *self, false, $style)
            }
        }
    };
}

float!(Display, Style::Plain);
float!(Debug, Style::Debug);
float!(LowerExp, Style::Exponent('e'));
float!(UpperExp, Style::Exponent('E'));
