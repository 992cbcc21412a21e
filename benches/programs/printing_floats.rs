//! Printing floats: as briefly as possible, and to a number of places.

use std::fmt::Write;

fn main() {
    let mut text = String::new();
    let mut digest = 0_u64;
    for n in 1..400_000 {
        let value = f64::from(n).sqrt() * 1.37;
        text.clear();
        write!(text, "{value} {value:.3} {:e} {}", 1.0 / value, value as f32).unwrap();
        digest = text.bytes().fold(digest, |digest, byte| digest.rotate_left(5) ^ u64::from(byte));
    }
    println!("{digest}");
}
