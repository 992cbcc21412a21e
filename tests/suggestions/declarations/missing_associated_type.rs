//@ unfinished: the type is left to the programmer
struct Unit;
impl Iterator for Unit {
    fn next(&mut self) -> Option<u8> {
        None
    }
}

fn main() {}
