use std::collections::HashMap;
use std::fmt::{self, Debug, Display};
use std::ops::Mul;

#[derive(Clone, Copy)]
struct Meters<T = u8>(T);

impl Mul for Meters {
    type Output = u8;
    fn mul(self, other: Meters) -> u8 {
        self.0 * other.0
    }
}

impl<T: Debug> Debug for Meters<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<T: Display> Display for Meters<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

trait Family<A> {
    type Of<B>;
}

struct Parser<'a>(&'a str);

impl<'a> Parser<'a> {
    fn lengths(&self) -> impl Iterator<Item = usize> {
        self.0.split(' ').map(|word| word.len())
    }

    fn types<F: Family<u8>>(
        &self,
        table: HashMap<u8, Meters>,
        wide: Meters<u64>,
        test: &(dyn Fn(&u8) -> bool + Send),
        member: F::Of<bool>,
        shown: impl Display,
    ) {
        let first = || 1;
        let second = || 2;
        let lengths = self.lengths();
        let swap = std::mem::swap::<u8>;
        let multiply = <Meters as Mul>::mul;
    }
}

fn main() {
    println!("{}", Meters(2) * Meters(3));
}
