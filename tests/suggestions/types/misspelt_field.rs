struct Point {
    width: u8,
}

fn main() {
    let point = Point { width: 1 };
    println!("{}", point.widht);
}
