struct Point {
    x: u8,
}

fn main() {
    let _x = Point { x: 1 }.x();
}
