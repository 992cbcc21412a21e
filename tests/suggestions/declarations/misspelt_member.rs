trait Shape {
    fn area(&self);
}
impl Shape for u8 {
    fn aera(&self) {}
}

fn main() {}
