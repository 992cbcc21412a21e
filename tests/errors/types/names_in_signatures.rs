//! What a signature may name: a visible type, by one name, with every parameter that it holds.

mod vault {
    struct Key;
    pub type Spare = Key;
    pub struct Ring;

    impl Iterator for Ring {
        type Item = Box<Key>; //~ E0446
        fn next(&mut self) -> Option<Box<Key>> {
            None
        }
    }

    impl std::ops::Not for Key {
        type Output = Key;
        fn not(self) -> Key {
            self
        }
    }
}

struct Thief(vault::Spare); //~ error

fn main() {}
