use std::ops::RangeInclusive;

#[allow(dead_code)]
enum Token {
    Word(String),
    Symbol(Box<str>),
    Number(u64),
}

fn facts() -> (&'static usize, &'static RangeInclusive<u8>, &'static *const u8) {
    (&size_of::<Token>(), &(1..=2), &std::ptr::null())
}

fn one_less<const N: usize>() {
    if N > 0 {
        println!("{}", N - 1);
    }
}

fn main() {
    one_less::<0>();
    one_less::<5>();
    println!("{:?}", facts());
    println!("{}", size_of::<Option<Option<Vec<u8>>>>());
}
