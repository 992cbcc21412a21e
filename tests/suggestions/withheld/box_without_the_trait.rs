trait Shape {}

fn make() -> Box<dyn Shape> {
    1_u8
}

fn main() {}
