fn one() -> u8 { retrun 1; }

fn main() {}
