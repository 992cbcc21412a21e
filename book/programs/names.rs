#![allow(warnings)]

mod limits {
    pub const LOW: u32 = 1;
    pub const HIGH: u32 = 9;
}

use limits::LOW;

fn describe(n: u32) -> &'static str {
    match n {
        LOW => "low",
        HIGH => "high",
        _ => "neither",
    }
}

fn main() {
    println!("{}", describe(5));
}
