i32 twice(i32 n) { 2 * n }

fn main() {}
