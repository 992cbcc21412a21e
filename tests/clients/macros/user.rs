#![allow(dead_code)]

use macros::{Described, declare, described, literals, position, recorded, same};

/// A point.
#[derive(Clone, Debug, Described)]
#[note(whole)]
#[cfg_attr(all(), repr(C))]
pub(crate) struct Point {
    #[cfg_attr(all(), note = "first")]
    x: u8,
    #[cfg(any())]
    gone: std::collections::HashMap<u8, Vec<u8>>,
    y: Option<Vec<u8>>,
}

#[derive(PartialEq)]
#[recorded(BEFORE_DERIVE)]
#[derive(Clone, macros::Described)]
enum Level {
    #[cfg(any())]
    Gone = 1 << 2,
    Low,
}

#[recorded(FUNCTION)]
#[inline]
fn first<'a, T>(all: &'a [T]) -> Option<&'a T> {
    all.first()
}

#[macros::removed]
fn first() {}

mod shadowed {
    use macros::Default;

    #[derive(Default)]
    struct Unit;
}

struct Counter;

impl Counter {
    #[recorded(METHOD)]
    fn next(&mut self) {}
}

#[macros::removed]
no_such_macro! {}

macro_rules! passed_on {
    ($name:ident, $value:expr) => {
        println!("{} {}", described!($name $value), same!($value * 2))
    };
}

fn main() {
    println!("{}\n{}\n{BEFORE_DERIVE}", Point::TEXT, Level::TEXT);
    println!("{FUNCTION}\n{}", Counter::METHOD);
    println!("{:?} {}", Point { x: 1, y: None }.clone(), Level::Low == Level::Low);
    println!("{:?} {}", first(&[7]), shadowed::REPLACED);

    println!("{}", described!(a += r#match <<= 1.5 ..= "s" [x; y]));
    println!("{}\n{:?}", position!(  here), literals!());
    passed_on!(n, 1 + 2);

    let (seen, hidden) = (0, 0);
    println!("{seen} {hidden}");
    declare!();
    println!("{seen} {hidden}");

    #[derive(Described)]
    struct Local;
    println!("{}", Local::TEXT);
}
