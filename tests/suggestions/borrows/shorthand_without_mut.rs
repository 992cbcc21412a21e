struct Point {
    x: u8,
}

fn main() {
    let Point { x } = Point { x: 1 };
    x += 1;
    println!("{x}");
}
