def one() -> u8 { 1 }

fn main() {}
