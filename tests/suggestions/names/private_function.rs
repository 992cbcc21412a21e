mod shapes {
    fn area() {}
}

fn main() {
    shapes::area();
}
