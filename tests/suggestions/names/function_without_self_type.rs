struct Square;
impl Square {
    fn sides() -> u8 {
        4
    }
    fn corners(&self) -> u8 {
        sides()
    }
}

fn main() {}
