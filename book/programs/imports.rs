use shapes::Circle; // Which `shapes`?
use geometry::*;

mod geometry {
    pub mod shapes {
        pub struct Circle;
    }
}

fn main() {
    let _ = Circle;
}
