//! A library with the name of the binary beside it.

#[derive(Debug)]
pub struct Frame<S>(pub S);

impl<S: shapes::Shape> shapes::Shape for Frame<S> {
    fn area(&self) -> f64 {
        self.0.area() + 1.0
    }
}

pub fn title() -> &'static str {
    "the library's"
}
