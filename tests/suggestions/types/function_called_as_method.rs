struct Point;
impl Point {
    fn new() -> Point {
        Point
    }
}

fn main() {
    let _point = Point.new();
}
