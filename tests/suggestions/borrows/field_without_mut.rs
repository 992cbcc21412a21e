struct Point {
    x: u8,
}

fn main() {
    let point = Point { x: 1 };
    point.x = 2;
    println!("{}", point.x);
}
