struct Point {
    x: u8,
    y: u8,
}

fn main() {
    let _point = Point(1, 2);
}
