//@ not-interpreted: its loops are too long
//! Integer methods over every pair of bytes, and floats to text and back.

use std::fmt::{Debug, Write};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::num::{NonZero, Saturating, Wrapping};

fn digest<T: Hash>(values: impl Iterator<Item = T>) -> u64 {
    let mut hasher = DefaultHasher::new();
    values.for_each(|value| value.hash(&mut hasher));
    hasher.finish()
}

macro_rules! every_pair {
    ($left:ty, $right:ty: $($method:ident)*) => {$(
        let pairs = (0..=u16::MAX).map(|both| ((both >> 8) as $left, both as u8 as $right));
        println!("{} {:x}", stringify!($method), digest(pairs.map(|(a, b)| a.$method(b))));
    )*};
}

fn integers() {
    every_pair!(i8, i8: saturating_sub saturating_mul checked_div_euclid checked_rem_euclid);
    every_pair!(i8, i8: midpoint abs_diff checked_ilog);
    every_pair!(i8, u32: overflowing_pow saturating_pow unbounded_shr rotate_right);
    every_pair!(i8, u8: overflowing_add_unsigned saturating_sub_unsigned);
    every_pair!(u8, i8: saturating_add_signed overflowing_sub_signed);
    every_pair!(u8, u8: checked_signed_diff checked_next_multiple_of midpoint);
    println!("{:x}", digest((0..=u16::MAX).map(|n| (n.isqrt(), n.checked_next_power_of_two()))));
    println!("{} {:?}", u128::MAX.isqrt(), u128::MAX.carrying_mul_add(u128::MAX - 7, 9, u128::MAX));
    let (wide, narrow) = (&3u64, &2i8);
    println!("{} {} {} {}", wide << narrow, wide << 4, 1u8 << wide, (wide >> 1) & 1);
    for text in ["", "+", "-0", "127", "128", "-128", "-129", "1_0", "999x", "12x"] {
        println!("{:?} {:?}", text.parse::<i8>(), text.parse::<NonZero<u8>>());
    }
    println!("{:?} {}", i64::from_str_radix("-Zz", 36), size_of::<Option<NonZero<u32>>>());
    println!("{} {:?}", (Wrapping(200u8) * Wrapping(3)) << 9, Saturating(-100i8) - Saturating(100));
    println!("{:e} {:.1e} {:.1e} {:.0E} {:.3e} {:e}", 1200, 1250, 1351, -96, 7, 0);
}

fn floats() {
    for text in ["", ".", "5.", "-.5e+1", "1e", "0x10", " 1", "+INF", "nan", "1e400", "4.9e-324"] {
        println!("{:?} {:?}", text.parse::<f64>(), text.parse::<f32>());
    }
    let mut text = String::new();
    for exponent in 1..2047 {
        write!(text, "{:?} ", f64::from_bits(exponent << 52)).unwrap();
    }
    for step in 0..4000u32 {
        write!(text, "{:?} ", f32::from_bits(step.wrapping_mul(2654435761))).unwrap();
        write!(text, "{} ", 2097152.0 + step as f32 / 4.0).unwrap();
    }
    for step in 0..3000 {
        let (exact, scaled) = (step as f64 / 64.0, 1.07f64.powi(step / 2 - 800));
        write!(text, "{exact:.0$} {scaled:.1$} ", step as usize % 7, step as usize % 23).unwrap();
    }
    println!("{:x}", digest(text.split(' ')));
    println!("{:+08.2} {:>8.1e} {:.0} {:.0} {:?}", -1.005, 1234.5, 0.5, 2.5, 1e21);
    println!("{:.6} {:.6}", 1f64.atan2(2.0).to_degrees(), std::f32::consts::E.powf(1.5).ln_1p());
    show(unsafe { (255.9f32.to_int_unchecked::<u8>(), (-7.9f64).to_int_unchecked::<i128>()) });
    let mut values = [f64::NAN, 0.0, -0.0, f64::MIN, 0f64.next_down(), 1f64.next_up()];
    values.sort_by(f64::total_cmp);
    show(values.map(|value| (value, value.classify())));
}

fn show(value: impl Debug) {
    println!("{value:?}");
}

fn main() {
    integers();
    floats();
}
