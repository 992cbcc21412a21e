trait Shape {
    fn new() -> Self;
}
fn draw(_shape: &dyn Shape) {}

fn main() {}
