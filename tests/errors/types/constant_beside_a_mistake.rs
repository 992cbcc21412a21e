// A constant is evaluated though some function has a type error.

const SHARE: u8 = 1 / (2 - 2); //~ E0080

fn main() {
    let _share: bool = 1_u8; //~ E0308
}
