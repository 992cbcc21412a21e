//@ unfinished: the type is left to the programmer
fn twice(n) {}

fn main() {}
