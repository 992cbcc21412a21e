//! The C functions that take and give floats. A float travels as its bits.

use crate::memory::Word;

/// Does each C function by the method of `f64` that is paired with it.
/// The name of the function for `f32` is that for `f64`, with an `f` after it.
macro_rules! libm {
    ($name:expr, $args:expr; $($c_name:literal => $method:ident($($other:ident)?),)*) => {
        match ($name, $args) {
            $(
                ($c_name, &[value $(, $other)?]) => {
                    Word::number(double(value).$method($(double($other))?).to_bits())
                }
                (concat!($c_name, "f"), &[value $(, $other)?]) => {
                    Word::number(single(value).$method($(single($other))?).to_bits().into())
                }
            )*
            _ => return None,
        }
    };
}

pub(super) fn mathematics(name: &str, args: &[Word]) -> Option<Word> {
    let difference = |left: f64, right: f64| if left <= right { 0.0 } else { left - right };
    Some(match (name, args) {
        ("abs", &[number]) => Word::number((number.bits as i32).unsigned_abs().into()),
        ("labs" | "llabs", &[number]) => Word::number((number.bits as i64).unsigned_abs()),
        ("fdim", &[left, right]) => Word::number(difference(double(left), double(right)).to_bits()),
        ("fdimf", &[left, right]) => Word::number(
            (difference(single(left).into(), single(right).into()) as f32).to_bits().into(),
        ),
        _ => libm! { name, args;
            "pow" => powf(exponent), "hypot" => hypot(other), "atan2" => atan2(other),
            "exp" => exp(), "exp2" => exp2(), "expm1" => exp_m1(),
            "log" => ln(), "log1p" => ln_1p(), "log2" => log2(), "log10" => log10(),
            "sqrt" => sqrt(), "cbrt" => cbrt(), "fabs" => abs(),
            "floor" => floor(), "ceil" => ceil(),
            "sin" => sin(), "cos" => cos(), "tan" => tan(),
            "asin" => asin(), "acos" => acos(), "atan" => atan(),
            "sinh" => sinh(), "cosh" => cosh(), "tanh" => tanh(),
            "asinh" => asinh(), "acosh" => acosh(), "atanh" => atanh(),
        },
    })
}

/// For the formats `%.Nf` and `%.Ne`.
pub(super) fn to_text(format: &[u8], value: Word) -> Option<String> {
    let (&conversion, decimals) = format.strip_prefix(b"%.")?.split_last()?;
    let decimals: usize = str::from_utf8(decimals).ok()?.parse().ok()?;
    // No float has more decimals than this that are not zero.
    let exact = decimals.min(1100);
    let zeros = "0".repeat(decimals - exact);
    let value = double(value);
    match conversion {
        _ if !value.is_finite() => Some(value.to_string().to_lowercase()),
        b'f' => Some(format!("{value:.exact$}{zeros}")),
        // Rust writes `1.5e3`, where C writes `1.5e+03`.
        b'e' => {
            let text = format!("{value:.exact$e}");
            let (digits, exponent) = text.split_once('e')?;
            Some(format!("{digits}{zeros}e{:+03}", exponent.parse::<i32>().ok()?))
        }
        _ => None,
    }
}

pub(super) fn parse_double(text: &[u8]) -> Option<Word> {
    let value: f64 = str::from_utf8(text).ok()?.parse().ok()?;
    Some(Word::number(value.to_bits()))
}

pub(super) fn parse_single(text: &[u8]) -> Option<Word> {
    let value: f32 = str::from_utf8(text).ok()?.parse().ok()?;
    Some(Word::number(value.to_bits().into()))
}

fn double(word: Word) -> f64 {
    f64::from_bits(word.as_u64())
}

fn single(word: Word) -> f32 {
    f32::from_bits(word.bits as u32)
}
