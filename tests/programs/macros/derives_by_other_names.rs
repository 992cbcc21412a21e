//! A derive is found by name resolution, and what it writes is safe from the program's own names.

#![allow(non_upper_case_globals, non_camel_case_types, dead_code)]

use std::fmt::Debug as Show;
use std::hash::{DefaultHasher, Hash, Hasher};

const f: u8 = 1;
const other: u8 = 2;
static state: u8 = 3;
const args: u8 = 4;
struct bool;
struct isize;

#[derive(Show, traits::Duplicate, traits::Same, Hash, core::cmp::PartialOrd)]
enum Shape {
    Dot,
    Line(u8),
}

mod traits {
    pub use std::clone::Clone as Duplicate;
    pub use std::cmp::PartialEq as Same;
}

mod swapped {
    use std::default::Default as Clone;

    #[::core::prelude::v1::derive(Clone, Debug)]
    pub struct Counter(u8);
}

fn main() {
    let line = Shape::Line(f + other + state + args);
    println!("{:?} {} {}", line.clone(), line == Shape::Dot, Shape::Dot < line);
    println!("{:?} {args}", swapped::Counter::default());

    let hash_of = |shape: &Shape| {
        let mut hasher = DefaultHasher::new();
        shape.hash(&mut hasher);
        hasher.finish()
    };
    println!("{}", hash_of(&line) == hash_of(&line.clone()));
}
