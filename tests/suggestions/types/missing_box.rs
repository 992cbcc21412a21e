trait Shape {}

struct Square;

impl Shape for Square {}

fn make() -> Box<dyn Shape> {
    Square
}

fn main() {
    make();
}
