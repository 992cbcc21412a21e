struct Point {
    x: u8,
}

fn main() {
    let point = Point { x: 1 };
    let copy = point.clone();
    println!("{}", copy.x);
}
