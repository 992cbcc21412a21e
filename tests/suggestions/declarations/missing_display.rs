struct Unit;
impl std::fmt::Display for Unit {}

fn main() {}
