//! Unsigned integers of any size.
use std::{
    cmp::Ordering,
    fmt,
    iter::Product,
    ops::{Add, Mul, Shl},
    str::FromStr,
};
#[derive(Clone, Default, PartialEq, Eq, Hash, Debug)]
struct Big(Vec<u32>);
impl Big {
    fn trimmed(mut limbs: Vec<u32>) -> Self {
        limbs.truncate(limbs.iter().rposition(|&l| l != 0).map_or(0, |i| i + 1));
        Big(limbs)
    }
    fn divide(&self, by: u32) -> (Big, u32) {
        let mut rest = 0u64;
        let mut limbs: Vec<u32> = self
            .0
            .iter()
            .rev()
            .map(|&l| {
                let n = rest << 32 | l as u64;
                rest = n % u64::from(by);
                (n / by as u64) as u32
            })
            .collect();
        limbs.reverse();
        (Self::trimmed(limbs), rest.try_into().unwrap())
    }
    fn bits(&self) -> u32 {
        self.0.last().map_or(0, |top| self.0.len() as u32 * u32::BITS - top.leading_zeros())
    }
}
impl<T: Into<u128>> From<T> for Big {
    fn from(n: T) -> Self {
        Self::trimmed(
            n.into()
                .to_le_bytes()
                .chunks_exact(4)
                .map(|c| u32::from_le_bytes(c.try_into().unwrap()))
                .collect(),
        )
    }
}
impl Add for &Big {
    type Output = Big;
    fn add(self, other: Self) -> Big {
        let limb = |b: &Big, i| b.0.get(i).map_or(0, |&l: &u32| l as u64);
        Big::trimmed(
            (0..=self.0.len().max(other.0.len()))
                .scan(0, |carry, i| {
                    let s = limb(self, i) + limb(other, i) + *carry;
                    *carry = s >> 32;
                    Some(s as u32)
                })
                .collect(),
        )
    }
}
impl<'a> Mul<&'a Big> for &Big {
    type Output = Big;
    fn mul(self, other: &'a Big) -> Big {
        let mut out = vec![0u32; self.0.len() + other.0.len()];
        for (i, &a) in self.0.iter().enumerate() {
            let mut carry = 0;
            for (slot, &b) in out[i..].iter_mut().zip(other.0.iter().chain(&[0])) {
                let t = a as u64 * b as u64 + *slot as u64 + carry;
                (*slot, carry) = (t as u32, t >> 32);
            }
        }
        Big::trimmed(out)
    }
}
macro_rules! by_value { ($($Trait:ident :: $method:ident),*) => {$( impl<R: Into<Big>> $Trait<R> for Big { type Output = Big; fn $method(self, other: R) -> Big { $Trait::$method(&self, &other.into()) } } )*}; }
by_value!(Add::add, Mul::mul);
impl Shl<usize> for Big {
    type Output = Big;
    fn shl(self, n: usize) -> Big {
        Big([vec![0; n / 32], self.0].concat()) * (1u32 << (n % 32))
    }
}
impl Product<u32> for Big {
    fn product<I: Iterator<Item = u32>>(i: I) -> Big {
        i.fold(true.into(), Mul::mul)
    }
}
impl Ord for Big {
    fn cmp(&self, o: &Self) -> Ordering {
        self.0.len().cmp(&o.0.len()).then_with(|| self.0.iter().rev().cmp(o.0.iter().rev()))
    }
}
impl PartialOrd for Big {
    fn partial_cmp(&self, o: &Self) -> Option<Ordering> {
        Some(self.cmp(o))
    }
}
impl FromStr for Big {
    type Err = char;
    fn from_str(s: &str) -> Result<Big, char> {
        s.chars()
            .filter(|&c| c != '_')
            .try_fold(Big::default(), |n, c| Ok(n * 10u8 + c.to_digit(10).ok_or(c)?))
    }
}
impl fmt::Display for Big {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut n, mut text) = (self.clone(), String::new());
        while n.bits() > 0 {
            let group;
            (n, group) = n.divide(1_000_000_000);
            text.insert_str(0, &format!("{group:09}"));
        }
        f.pad_integral(
            true,
            "",
            match text.trim_start_matches('0') {
                "" => "0",
                digits => digits,
            },
        )
    }
}
impl fmt::LowerHex for Big {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad_integral(
            true,
            "0x",
            self.0
                .iter()
                .rev()
                .map(|l| format!("{l:08x}"))
                .collect::<String>()
                .trim_start_matches('0'),
        )
    }
}
fn main() {
    let factorial: Big = (1..=40).product();
    let power = Big::from(1u8) << 200;
    let (fibonacci, _) = (0..200).fold((Big::default(), Big::from(1u8)), |(a, b), _| {
        let c = &a + &b;
        (b, c)
    });
    let mut all = [power, factorial, fibonacci, u128::MAX.into(), Big::default()];
    all.sort();
    for n in &all {
        println!("{n:>+64} {:3} {n:#x}", n.bits());
    }
    println!("{:?} {:?}", "4_294_967_296".parse::<Big>(), "12x".parse::<Big>());
}
#[cfg(test)]
mod tests {
    use super::*;
    #[test]
    fn products_match_u128() {
        for n in [0, 1, u64::MAX] {
            assert_eq!(Big::from(n) * n, Big::from((n as u128).pow(2)), "for {n}");
        }
    }
}
