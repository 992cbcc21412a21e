//! `NonZero`, `Wrapping` and `Saturating`, at the limits of their types.

use std::num::{NonZero, NonZeroI8, NonZeroU8, Saturating, Wrapping};

fn signed() {
    for n in [NonZeroI8::MIN, NonZero::new(-3).unwrap(), NonZeroI8::MAX] {
        println!(
            "{n}: {:?} {:?} {} {}",
            n.checked_abs(),
            n.overflowing_neg(),
            n.saturating_abs(),
            n.wrapping_neg()
        );
        println!("  {} {} {}", n.unsigned_abs(), n.cast_unsigned(), n.is_negative());
        println!("  {:?} {} {:?}", n.checked_pow(3), n.saturating_pow(3), n.checked_mul(n));
        println!("  {:?} {:?}", NonZero::<i64>::from(n), NonZeroU8::try_from(n));
    }
    println!("{} {}", -NonZeroI8::MAX, NonZero::new(-5i32).unwrap().abs());
}

fn unsigned() {
    let seven = NonZeroU8::new(7).unwrap();
    for n in [NonZeroU8::MIN, NonZero::new(100).unwrap(), NonZeroU8::MAX] {
        println!(
            "{n}: {:?} {} {} {}",
            n.checked_next_power_of_two(),
            n.ilog10(),
            n.isqrt(),
            n.cast_signed()
        );
        println!("  {} {} {} {:e}", n.midpoint(seven), n.div_ceil(seven), 8 | n | 2, n);
    }
    let (mut quotient, mut remainder, mut flags) = (200u8, 200u8, seven);
    quotient /= seven;
    remainder %= seven;
    flags |= 64;
    println!("{quotient} {remainder} {flags:b}");
}

fn by_reference() {
    let all = [Wrapping(200u8), Wrapping(100), Wrapping(7)];
    let [a, b, _] = all.each_ref();
    println!("{} {} {} {} {} {}", a + b, *a * b, b - *a, -a, !b, a << 9);
    println!("{} {}", all.iter().sum::<Wrapping<u8>>(), all.iter().product::<Wrapping<u8>>());
    let mut total = Wrapping(1u8).reverse_bits();
    total += a;
    total ^= &3;
    total >>= &1;
    println!("{total}");

    let all = [Saturating(200u8), Saturating(100)];
    println!("{} {}", all.iter().sum::<Saturating<u8>>(), &all[1] - &all[0]);
    let least = Saturating::<i16>::MIN;
    println!("{} {} {} {}", least.abs(), -&least, least.signum(), Saturating(-40i16).pow(3));
    println!("{} {}", least.rotate_left(2), least.trailing_zeros());
}

/// A type called `u8` does not hide the real one from a path.
#[allow(non_camel_case_types)]
fn redefined() {
    struct u8(std::primitive::u8);
    println!("{} {}", u8(std::primitive::u8::MAX).0, std::f32::MANTISSA_DIGITS);
}

fn main() {
    signed();
    unsigned();
    by_reference();
    redefined();
}
