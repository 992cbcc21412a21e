trait Shape {
    fn area(&self) -> f64;
}

fn measure<T>(shape: &T) -> f64 {
    shape.area()
}

fn main() {}
