enum Shape {
    Circle(u8),
}

fn main() {
    match Shape::Circle(1) {
        Shape::Circle => {}
    }
}
