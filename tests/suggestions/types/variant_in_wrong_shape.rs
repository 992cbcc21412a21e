enum Shape {
    Circle { radius: u8 },
}

fn main() {
    let Shape::Circle(_r) = Shape::Circle(1);
}
