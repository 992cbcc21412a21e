struct Point {
    x: u8,
    y: u8,
}

fn main() {
    let point = Point { x: 1 };
    println!("{}", point.x + point.y);
}
