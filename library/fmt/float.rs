//! Floats. Without a precision, one is shown with the fewest digits that read back as the same
//! float. Floats of everyday size need only integer arithmetic. libc rounds any float to any number
//! of digits exactly, and does the rest.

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
        let (mantissa, power) = text.split_once('e').expect("libc writes an exponent");
        let exponent = power.parse().expect("libc writes a whole exponent");
        Decimal { digits: mantissa.replace('.', ""), exponent }
    }

    fn shortest(value: f64, is_single: bool) -> Decimal {
        if (1e-13..1e35).contains(&value) {
            Decimal::by_scaling(value, is_single)
        } else {
            Decimal::by_trial(value, is_single)
        }
    }

    /// For a size at which 128 bits hold the work. Scaled to 18 or 19 digits, the numbers that read
    /// back as this float are a range. Digits are dropped for as long as it keeps a member.
    fn by_scaling(value: f64, is_single: bool) -> Decimal {
        let (bits, width, bias) = if is_single {
            ((value as f32).to_bits() as u64, 23, 150)
        } else {
            (value.to_bits(), 52, 1075)
        };
        let fraction = bits & ((1 << width) - 1);
        let log2 = (bits >> width) as i32 - bias + width;
        // The float is so many quarters of the gap to the next, which halves below a power of two.
        let quarters = 4 * (fraction | 1 << width);
        let below = if fraction == 0 { 1 } else { 2 };

        // The logarithm of 2 is near 1233 / 4096.
        let tens = 17 - ((log2 * 1233) >> 12);
        let twos = log2 - width - 2 + tens;
        let factor = |fives: i32, twos: i32| 5u128.pow(fives.max(0) as u32) << twos.max(0);
        let (times, over) = (factor(tens, twos), factor(-tens, -twos));
        let scaled = |quarters: u64, less: u64| {
            let product = quarters as u128 * times - less as u128;
            // With no fives in it, `over` is a power of two, and a shift is far quicker.
            (if tens >= 0 { product >> (-twos).max(0) } else { product / over }) as u64
        };

        // A number that is exactly half way reads back as the even float.
        let is_odd = fraction % 2;
        let (mut too_low, mut highest) =
            (scaled(quarters - below, 1 - is_odd), scaled(quarters + 2, is_odd));
        let (mut unit, mut dropped) = (1, 0);
        while too_low / 10 < highest / 10 {
            (too_low, highest, unit, dropped) =
                (too_low / 10, highest / 10, unit * 10, dropped + 1);
        }
        let nearest = (scaled(quarters, 0) + unit / 2) / unit;
        let digits = nearest.clamp(too_low + 1, highest).to_string();
        Decimal { exponent: digits.len() as i32 - 1 + dropped - tens, digits }
    }

    /// Asks libc for more and more digits, until they read back.
    fn by_trial(value: f64, is_single: bool) -> Decimal {
        let reads_back =
            |decimal: &Decimal| sys::float_from_text(&decimal.scientific('e'), is_single) == value;
        // Up to `DIGITS` digits survive the round trip, so any shorter answer shows there too,
        // followed by zeros. That does not hold for subnormal numbers.
        let (is_normal, digits) = if is_single {
            ((value as f32).is_normal(), f32::DIGITS)
        } else {
            (value.is_normal(), f64::DIGITS)
        };
        let mut decimals = if is_normal { digits as usize - 1 } else { 0 };
        loop {
            let nearest = Decimal::rounded(value, decimals);
            // Rust rounds an exact half up, where libc rounds it to even. And floats are twice as
            // far apart above a power of two, so `above` may read back when `nearest` does not.
            let above = nearest.next_up();
            if reads_back(&above) && (!reads_back(&nearest) || nearest.is_half_below(value)) {
                return above.trimmed();
            }
            if reads_back(&nearest) {
                return nearest.trimmed();
            }
            decimals += 1;
        }
    }

    fn trimmed(mut self) -> Decimal {
        self.digits.truncate(self.digits.trim_end_matches('0').len().max(1));
        self
    }

    /// One more in the last place.
    fn next_up(&self) -> Decimal {
        let digits =
            (self.digits.parse::<u64>().expect("a float needs 17 digits at most") + 1).to_string();
        Decimal { exponent: self.exponent + (digits.len() - self.digits.len()) as i32, digits }
    }

    /// Whether `value` is exactly these digits and then a 5.
    fn is_half_below(&self, value: f64) -> bool {
        const MOST_DIGITS: usize = 767;
        Decimal::rounded(value, MOST_DIGITS).digits.trim_end_matches('0').strip_suffix('5')
            == Some(&self.digits)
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
            [&digits[..point], ".", &digits[point..]].concat()
        } else {
            format!("{:0<2$}{}", digits, whole_suffix, point)
        }
    }
}

/// `value` with so many `decimals`, if 128 bits can hold the work. A float is a whole number over a
/// power of two, so scaling it is a multiplication and a shift.
fn fixed_point(value: f64, decimals: usize) -> Option<String> {
    let (bits, scale) = (value.to_bits(), 10u64.checked_pow(decimals.try_into().ok()?)?);
    let shift = 1075u64.checked_sub(bits >> 52).filter(|shift| (1..128).contains(shift))?;
    let scaled = (bits & ((1 << 52) - 1) | 1 << 52) as u128 * scale as u128;
    let (kept, dropped) = (scaled >> shift, scaled & ((1 << shift) - 1));
    // An exact half goes to the even digit.
    let rounds_up = dropped + kept % 2 > 1 << (shift - 1);
    let mut text = format!("{:01$}", kept + rounds_up as u128, decimals + 1);
    if decimals > 0 {
        text.insert(text.len() - decimals, '.');
    }
    Some(text)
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
        (_, Some(decimals)) => {
            fixed_point(size, decimals).unwrap_or_else(|| sys::float_to_text(size, decimals, 'f'))
        }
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
