struct Square;
impl Square {
    fn side(&self) -> u8 {
        1
    }
    fn area(&self) -> u8 {
        side()
    }
}

fn main() {}
