//! A literal must fit in a pattern and in a type, too.

struct Buffer<const SIZE: u8>;

type Large = Buffer<300>; //~ overflowing_literals

fn in_a_pattern(byte: u8) -> bool {
    matches!(byte, 200..=456) //~ overflowing_literals
}

fn main() {}
