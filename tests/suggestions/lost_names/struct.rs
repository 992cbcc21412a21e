#[derive(Debug)]
pub(crate) struct Point {
    x: u8;
}

impl Point {}

fn main() {
    Point { x: undeclared };
}
