#[derive(PartialEq)]
struct Point {
    x: i32,
    y: i32,
}

fn main() {
    let same = Point { x: 1, y: 2 } == Point { x: 1, y: 2 };
    println!("same: {same}");
}
