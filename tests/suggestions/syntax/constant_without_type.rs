const LIMIT = 10;

fn main() {}
