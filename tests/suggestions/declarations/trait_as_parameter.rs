fn show(_value: std::fmt::Debug) {}

fn main() {}
