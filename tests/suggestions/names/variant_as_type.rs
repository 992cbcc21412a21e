enum Shape {
    Dot,
}
fn draw(_shape: Shape::Dot) {}

fn main() {}
