//! `..` and `return` can stand after any operator, and take all that is to their right.

#![allow(unreachable_code, unused_braces)]

#[derive(Debug)]
struct Point {
    x: u8,
}

fn block_in_a_condition() -> u8 {
    while return { 1 + 2 } {}
    0
}

fn struct_in_a_condition() -> Point {
    if return Point { x: 4 } {}
    Point { x: 0 }
}

fn nothing_returned() {
    let _ = return as u8;
    println!("not reached");
}

fn main() {
    println!("{:?} {:?} {:?}", &.., &..1 + 2, &mut ..=5);
    println!("{} {:?}", (..) == .., .. ..7);
    println!("{} {}", block_in_a_condition(), struct_in_a_condition().x);
    nothing_returned();
}
